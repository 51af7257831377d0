import pickle
import zipfile
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlg_pipeline.plan.cell import LocaleDate
from nlg_pipeline.plan.errors import InputError
from nlg_pipeline.records import limits, open_source
from nlg_pipeline.records.number_format import show

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'
PHONE = "[<=9999999]###\\-####;\\(###\\)\\ ###\\-####"


@pytest.mark.parametrize(
    ("stored", "code", "shown"),
    [
        ("4107", "00000", "04107"),
        ("2087.5", "#,##0.00", "2,087.50"),
        ("2.6749999999999998", "0.00", "2.68"),
        ("-0.004", "0.00", "0.00"),
        ("7.0000000000000007E-2", "0%", "7%"),
        ("-2087.5", '"$"#,##0.00', "-$2,087.50"),
        ("-2087.5", "#,##0.00_);[Red](#,##0.00)", "(2,087.50)"),
        ("2087.5", "#,##0.00\\ [$€-407]", "2,087.50 €"),
        ("2087.5", "#,##0.00 USD", "2,087.50 USD"),
        ("2087.5", ACCOUNTING, "$2,087.50"),
        ("0", ACCOUNTING, "$-"),
        ("5551234", PHONE, "555-1234"),
        ("2125551234", PHONE, "(212) 555-1234"),
        ("1250000", '0.0,,"M"', "1.3M"),
        ("99999", "0.00E+00", "1.00E+05"),
        ("1.5", "# ?/?", "1 1/2"),
        ("0.30000000000000004", "General", "0.3"),
        ("1234567890.12", "General", "1234567890.12"),
        ("12345678901234567", "General", "12345678901234567"),
        ("12", "@", "12"),
        ("46085", "dd/mm/yyyy", "04/03/2026"),
        ("46085", "dddd, mmmm d, yyyy", "Wednesday, March 4, 2026"),
        ("46085", "[$-407]d. mmmm yyyy", "4. März 2026"),
        ("46085", 'yyyy"年"m"月"d"日"', "2026年3月4日"),
        ("46085.75", "d-mmm-yy h:mm AM/PM", "4-Mar-26 6:00 PM"),
        ("46085.99999997", "yyyy-mm-dd", "2026-03-04"),
        ("1.5", "[h]:mm", "36:00"),
        ("59", "yyyy-mm-dd", "1900-02-28"),
    ],
)
def test_a_number_reads_as_excel_shows_it(stored, code, shown):
    assert show(stored, code) == shown


@pytest.mark.parametrize(
    ("stored", "code", "value"),
    [
        ("4107", "00000", 4107),
        ("7.0000000000000007E-2", "0%", Decimal("0.07")),
        ("46085", "mmm-yy", date(2026, 3, 4)),
        ("46085.75", "d/m/yy h:mm", datetime(2026, 3, 4, 18)),
        ("0.75", "h:mm", time(18)),
        ("1.5", "[h]:mm", timedelta(hours=36)),
    ],
)
def test_a_cell_keeps_its_value_even_in_a_worker(stored, code, value):
    kept = pickle.loads(pickle.dumps(show(stored, code))).value
    assert (kept, type(kept)) == (value, type(value))


@pytest.mark.parametrize(
    ("stored", "code"),
    [("0", "d/m/yy"), ("60", "d/m/yy"), ("1E+9", "d/m/yy"), ("1.23456789012345E+16", "General")],
)
def test_a_value_that_would_be_false_is_not_shown(stored, code):
    with pytest.raises(ValueError, match=r"not one|lost"):
        show(stored, code)


@given(st.floats(-1e12, 1e12), st.text('0#?.,%;/ E+"\\[]$-<hmsdy@_*', max_size=10))
def test_any_format_gives_text_or_a_reason(number, code):
    try:
        assert show(repr(number), code).value is not None
    except ValueError as error:
        assert "is not one" in str(error) or "out of Excel's range" in str(error)


@pytest.fixture
def save(tmp_path):
    def save(edit=lambda book: None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        edit(book)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def rows(path, **options):
    return list(open_source(path, **options).rows)


def test_a_table_under_a_title_and_off_the_edge(save):
    def edit(book):
        book["One"]["C4"].number_format = "00000"

    table = [["Members"], [], [None, "First Name", "ZIP", "paid"], [None, " Ann ", 4107, True]]
    path = save(edit, One=[*table, [], [None, "Bob", "K9Z 4T2"]])
    assert rows(path, expect=["First_Name"]) == [
        {"First_Name": "Ann", "ZIP": "04107", "paid": "TRUE"},
        {"First_Name": "Bob", "ZIP": "K9Z 4T2", "paid": ""},
    ]


@pytest.mark.parametrize("storage", ["1900", "1904", "ISO"])
@pytest.mark.parametrize("code", ["mm-dd-yy", "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy"])
def test_a_date_in_the_readers_own_format_is_unambiguous(save, storage, code):
    def edit(book):
        book["One"]["A2"].number_format = code
        book.iso_dates = storage == "ISO"
        if storage == "1904":
            book.epoch = datetime(1904, 1, 1)

    due = rows(save(edit, One=[["due"], [date(2026, 3, 4)]]))[0]["due"]
    assert (due, due.value, type(due)) == ("2026-03-04", date(2026, 3, 4), LocaleDate)


def test_errors_and_uncalculated_formulas_are_not_blanks(save):
    path = save(One=[["name", "fee"], ["Ann", "#DIV/0!"], ["Bob", "=1+1"], ["Cy", 3]])
    error, formula, good = rows(path)
    assert "row 2: the column 'fee' holds the error #DIV/0!" in error.reason
    assert "never calculated" in formula.reason
    assert good == {"name": "Cy", "fee": "3"}
    assert [row["fee"] for row in rows(path, expect=["name"])] == ["#DIV/0!", "#N/A", "3"]


def rewrite(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old, new))


def test_a_formula_gives_its_stored_value_but_not_a_placeholder(save):
    path = save(One=[["name", "fee"], ["Ann", "=1+1"], ["Bob", "=2+2"]])
    rewrite(path, b"<f>1+1</f>", b"<f>1+1</f><v>2</v></c><c r='C2'>")
    rewrite(path, b"<f>2+2</f>", b"<f>2+2</f><v>0</v></c><c r='C3'>")
    good, placeholder = rows(path)
    assert good["fee"] == "2"
    assert "never calculated" in placeholder.reason


def test_cells_merged_downwards_fill_their_rows(save):
    table = [["who", "item"], ["Ann", "nut"], [None, "bolt"], [None, "pin"]]
    path = save(lambda book: book["One"].merge_cells("A2:A3"), One=table)
    assert [row["who"] for row in rows(path)] == ["Ann", "Ann", ""]


def test_the_sheet_is_chosen_only_when_there_is_no_doubt(save):
    path = save(Notes=[["Read me"]], Jan=[["a", "b"], [1, 2]], Feb=[["a", "c"], [3, 4]])
    assert rows(path, expect=["c"]) == rows(path, sheet="feb") == [{"a": "3", "c": "4"}]
    with pytest.raises(InputError, match=r"'Jan', 'Feb'\. Choose with --sheet"):
        rows(path, expect=["a"])
    with pytest.raises(InputError, match=r"no sheet 'Mar'.*'Notes', 'Jan', 'Feb'"):
        rows(path, sheet="Mar")


def test_a_damaged_workbook_is_refused(save):
    path = save(One=[["a"], [1]])
    rewrite(path, b"</sheetData>", b"")
    with pytest.raises(InputError, match="damaged"):
        rows(path)
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(InputError, match="damaged"):
        rows(path)


def test_a_file_that_unpacks_too_far_is_refused(save):
    path = save(One=[["a"], [1]])
    limits.check_zip(path)
    rewrite(path, b"</sheetData>", b" " * 40_000_000 + b"</sheetData>")
    with pytest.raises(InputError, match="unpacks to 40 MB"):
        rows(path)


def test_a_row_of_units_is_not_a_record(save):
    path = save(One=[["name", "fee", "town"], [None, "$"], ["Ann", 3, "Cork"]])
    assert rows(path) == [{"name": "Ann", "fee": "3", "town": "Cork"}]
