"""The parts of an XLSX file, streamed.

openpyxl gives a cell's formula or its value but not both, so it cannot tell a formula that was
never calculated from an empty cell. It is also several times slower.
"""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from lxml import etree

from nlg_pipeline.plan.cell import Cell
from nlg_pipeline.plan.errors import InputError
from nlg_pipeline.records import date_format, limits, number_format

_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff])_")  # how a control character is stored
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
_MAX_PART_BYTES = 100_000_000  # of a part that is parsed whole

Element = etree._Element


class BadCell(str):
    """A cell that has no value to print. It reads as Excel's mark for that."""

    cause: str


def _bad(shown: str, cause: str) -> BadCell:
    cell = BadCell(shown)
    cell.cause = cause
    return cell


class Workbook:
    def __init__(self, path: Path, name: str) -> None:
        limits.check_zip(path)
        self._name = name
        self._zip = zipfile.ZipFile(path)
        with self._explained():
            main = next(part for kind, part in self._links("").values() if kind == "officeDocument")
            if not main.endswith(".xml") or (root := self._parse(main)).find("{*}sheets") is None:
                raise KeyError(main)
            links = self._links(main)
            parts = dict(links.values())
            self.sheets: dict[str, str] = {}  # a part for each name
            self.hidden: set[str] = set()
            for sheet in root.iterfind("{*}sheets/{*}sheet"):
                link = next(value for key, value in sheet.items() if key.endswith("}id"))
                if links[link][0] == "worksheet":
                    self.sheets[sheet.get("name", "")] = links[link][1]
                if sheet.get("state", "visible") != "visible":
                    self.hidden.add(sheet.get("name", ""))
            self._date1904 = _says(root.find("{*}workbookPr"), "date1904")
            # Programs that cannot calculate store 0 for each formula, and ask Excel to do it.
            self._uncalculated = _says(root.find("{*}calcPr"), "fullCalcOnLoad")
            self._codes = self._read_codes(parts.get("styles"))
            strings = parts.get("sharedStrings")
            self._strings = [_text(item) for item in self._stream(strings, "si")] if strings else []
        self._show = lru_cache(maxsize=4096)(self._show_number)

    def close(self) -> None:
        self._zip.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (
            *(LookupError, ValueError, StopIteration, EOFError, OSError, RuntimeError),
            *(etree.LxmlError, zipfile.BadZipFile, zlib.error),
        ):
            self.close()
            raise InputError(
                f"{self._name}: is damaged, or is not an XLSX workbook. "
                "Open it in a spreadsheet program, and save it as .xlsx or .csv."
            ) from None

    def _parse(self, part: str) -> Element:
        if self._zip.getinfo(part).file_size > _MAX_PART_BYTES:
            raise ValueError(part)
        return etree.fromstring(self._zip.read(part), etree.XMLParser(resolve_entities=False))

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and path of each part that `part` refers to."""
        folder, file = posixpath.split(part)
        return {
            link.get("Id", ""): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))[1:],
            )
            for link in self._parse(posixpath.join(folder, "_rels", f"{file}.rels"))
        }

    def _read_codes(self, part: str | None) -> dict[str | None, str]:
        """The number format of each cell style."""
        if part is None:
            return {}
        styles = self._parse(part)
        formats = number_format.BUILT_IN | {
            int(entry.get("numFmtId", "")): entry.get("formatCode", "")
            for entry in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        codes: dict[str | None, str] = {
            str(at): formats.get(int(style.get("numFmtId", "0")), "General")
            for at, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }
        return codes | {None: codes.get("0", "General")}

    def _stream(self, part: str, tag: str) -> Iterator[Element]:
        with self._zip.open(part) as stream:
            for _, element in etree.iterparse(stream, tag=f"{{*}}{tag}", resolve_entities=False):
                yield element
                element.clear()
                parent = element.getparent()
                while parent is not None and element.getprevious() is not None:
                    del parent[0]

    def rows(self, sheet: str) -> Iterator[tuple[int, list[str]]]:
        """Each row's number on the sheet, and its cells up to the last that holds something."""
        number = 0
        with self._explained():
            for row in self._stream(self.sheets[sheet], "row"):
                number = int(row.get("r") or number + 1)
                cells: list[str] = []
                column = -1
                for element in row:
                    reference = element.get("r")
                    column = _column(reference.rstrip("0123456789")) if reference else column + 1
                    if cell := self._cell(element):
                        cells += [""] * (column + 1 - len(cells))
                        cells[column] = cell
                yield number, cells

    def _cell(self, element: Element) -> str:
        kind, stored, has_formula = element.get("t"), None, False
        for child in element:
            tag = str(child.tag)
            if tag.endswith("}v"):
                stored = child.text or ""
            elif tag.endswith("}f"):
                has_formula = True
            elif tag.endswith("}is"):
                return _text(child)
        is_missing = stored is None or (not stored and kind != "str")  # a formula may give ""
        if has_formula and (is_missing or (self._uncalculated and stored == "0")):
            cause = "holds a formula that was never calculated. Open the file in Excel and save it"
            return _bad("#N/A", cause)
        if not stored:
            return ""
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "str":
            return _unescape(stored)
        if kind == "e":
            return _bad(stored, f"holds the error {stored}. Mend the cell")
        return self._show(stored, kind, element.get("s"))

    def _show_number(self, stored: str, kind: str | None, style: str | None) -> str:
        if kind == "b":
            return Cell("TRUE", True) if stored in ("1", "true") else Cell("FALSE", False)
        code = self._codes.get(style, "General")
        try:
            if kind == "d":
                stored = date_format.to_serial(stored, self._date1904)
                code = date_format.LOCALE_DATE if code == "General" else code
            return number_format.show(stored, code, self._date1904)
        except ValueError as error:
            return _bad("#VALUE!", str(error))
        except ArithmeticError:
            return _bad("#VALUE!", f"holds {stored[:40]!r}, which is not a number. Mend the cell")

    def merged(self, sheet: str) -> dict[int, list[tuple[int, int]]]:
        """For each row where cells merged downwards begin: their column, and their last row.

        The list stands after the rows, and a search finds it far sooner than a parser would.
        """
        found: set[tuple[bytes, bytes, bytes]] = set()
        with self._explained(), self._zip.open(self.sheets[sheet]) as stream:
            overlap = b""
            while chunk := stream.read(1 << 20):
                found.update(_MERGED.findall(overlap + chunk))
                overlap = chunk[-100:]
            merged: dict[int, list[tuple[int, int]]] = {}
            for letters, first, last in found:
                if first != last:
                    merged.setdefault(int(first), []).append((_column(letters.decode()), int(last)))
        return merged


def _says(element: Element | None, flag: str) -> bool:
    return element is not None and element.get(flag) in ("1", "true")


def _text(item: Element) -> str:
    """A string's runs, without the phonetic guides that Japanese text carries."""
    if len(item) == 1 and str(item[0].tag).endswith("}t"):
        return _unescape(item[0].text or "")
    runs = [*item.iterfind("{*}t"), *item.iterfind("{*}r/{*}t")]
    return _unescape("".join(run.text or "" for run in runs))


def _unescape(text: str) -> str:
    if "_x" in text:
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return text.strip()


@lru_cache(maxsize=limits.MAX_COLUMNS)
def _column(letters: str) -> int:
    index = 0
    for letter in letters.upper():
        index = index * 26 + ord(letter) - ord("A") + 1
    if not 0 < index <= limits.MAX_COLUMNS:
        raise ValueError(letters)
    return index - 1
