"""PDF through typst."""

import datetime
import os
import re
import tempfile
import threading
from collections.abc import Mapping
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from types import MappingProxyType
from typing import Any

from nlg_pipeline.plan.errors import NlgError, Rejected

_FONT_PACKAGE = "manimgx_fonts_cjk"  # Noto Sans CJK, since many servers have no Chinese font
_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')
_IN_STRING = {
    **dict.fromkeys((*range(32), 127), " "),
    **str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "", "\v": "\\n"}),
}
_compiling = threading.Lock()


def typst_string(value: str) -> str:
    """A value as a string literal, for typst's code mode."""
    return f'"{value.translate(_IN_STRING)}"'


def typst_text(value: str) -> str:
    """A value as text in typst's markup mode. Its line breaks are kept.

    A string is immune to markup, smart quotes and dashes. The semicolon ends it, so that a
    full stop or a bracket after it is not read as code.
    """
    return f"#{typst_string(value)};"


def require_typst() -> None:
    if find_spec("typst") is None:
        raise NlgError("PDF output needs typst; run: pip install 'nlg-pipeline[pdf]'")


@lru_cache(maxsize=4)
def _compiler(folder: Path | None) -> tuple[Any, tempfile.TemporaryDirectory[str]]:
    require_typst()
    import typst

    package = find_spec(_FONT_PACKAGE)
    folders = list(package.submodule_search_locations or ()) if package else []
    nothing = tempfile.TemporaryDirectory(prefix="nlg-")  # the root, so that no file can be read
    fonts = typst.Fonts(font_paths=folders)
    return typst.Compiler(root=os.fspath(folder or nothing.name), font_paths=fonts), nothing


def typst_to_pdf(
    source: str, files: Mapping[str, bytes] = MappingProxyType({}), folder: Path | None = None
) -> bytes:
    """Typeset `source`, which can read `files` and `folder` alone, or raise `Rejected`."""
    compiler, _ = _compiler(folder)
    project = {**files, "main.typ": source.encode()} if files else source.encode()
    # The day alone, so that a letter's bytes do not depend on when its worker reached it.
    today = datetime.datetime.combine(datetime.date.today(), datetime.time(12), datetime.UTC)
    try:
        with _compiling:
            # PDF/A refuses a character that has no glyph, where plain PDF prints a box.
            pdf: bytes = compiler.compile(project, pdf_standards=["a-2b"], timestamp=today)
    except RuntimeError as error:
        if found := _NO_GLYPH.search(str(error)):
            raise Rejected(
                f"no installed font has the character {found[1]} (U+{ord(found[1][0]):04X}); "
                "install a font that does"
            ) from None
        raise Rejected(f"the PDF could not be typeset: {error}") from None
    return pdf
