"""Word templates, with MERGEFIELDs or Jinja tags, merged into Word files or PDFs."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from nlg_pipeline.merge.template import Row, Setting, Template
from nlg_pipeline.merge.word.package import Package
from nlg_pipeline.merge.word.program import Program
from nlg_pipeline.plan.errors import TemplateError

__all__ = ["load_word"]


class WordTemplate:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.columns = program.columns
        self.guarded = program.guarded
        self.attributes = program.attributes
        self.branches: Mapping[int, str] = program.branches
        self.rows_per_letter = program.rows_per_letter

    def render(self, rows: Sequence[Row], taken: set[int] | None = None) -> bytes:
        layout, values = self._program.run(rows, taken)
        return layout.file(values)

    def combine(self, letters: Iterable[Sequence[Row]], target: Path) -> None:
        from nlg_pipeline.merge.word.combine import combine

        combine(map(self._package, letters), target)

    def _package(self, rows: Sequence[Row], taken: set[int] | None = None) -> Package:
        layout, values = self._program.run(rows, taken)
        return layout.package(values)


def load_word(path: str | Path, setting: Setting, to: str = "docx") -> Template:
    """Parse a template once, or raise `TemplateError`."""
    if to not in ("docx", "pdf"):
        raise TemplateError(f"{path}: a Word template gives docx or pdf, not {to}; change --to")
    program = Program(Path(path), setting)
    return WordTemplate(program)
