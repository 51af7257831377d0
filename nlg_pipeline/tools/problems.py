"""What the tools tell an author about a line of a domain."""

import re
from typing import NamedTuple

from nlg_pipeline.plan.errors import NlgError

_PLACE = re.compile(r"(.*?\.yaml):(\d+): (.*)", re.DOTALL)


class Problem(NamedTuple):
    file: str
    line: int
    text: str

    @classmethod
    def at(cls, where: str, text: str) -> "Problem":
        file, _, line = where.rpartition(":")
        return cls(file, int(line), text)

    @classmethod
    def of(cls, error: NlgError) -> "Problem":
        found = _PLACE.fullmatch(error.reason)
        return cls(found[1], int(found[2]), found[3]) if found else cls("", 0, error.reason)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}" if self.file else self.text
