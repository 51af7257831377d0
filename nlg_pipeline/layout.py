"""Puts finished paragraphs into a Jinja layout from `templates/`."""

import functools
import re
from pathlib import Path

from jinja2 import FileSystemLoader, StrictUndefined, TemplateError, select_autoescape
from jinja2.sandbox import ImmutableSandboxedEnvironment

from nlg_pipeline.authoring.files import BUNDLED
from nlg_pipeline.plan.errors import DomainError

# Inline markup anywhere; and at the start, what would open a list: "1. FC Köln".
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~$]|&(?=#?\w+;)|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= )")


def markdown_text(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text))


@functools.lru_cache(32)
def _environment(folders: tuple[Path, ...]) -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(
        loader=FileSystemLoader([folder / "templates" for folder in (*folders, BUNDLED)]),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
    )
    environment.filters["markdown"] = markdown_text
    return environment


def lay_out(name: str, folders: tuple[Path, ...] = (), **values: object) -> str:
    """A domain's own `templates/` folder comes before the bundled one."""
    try:
        return _environment(folders).get_template(name).render(values).strip("\n")
    except TemplateError as error:
        line = f":{error.lineno}" if hasattr(error, "lineno") else ""
        raise DomainError(f"templates/{name}{line}: {error.message}") from None
