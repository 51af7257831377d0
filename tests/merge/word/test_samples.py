"""Templates that people saved from Word, LibreOffice and Pages."""

import io
import re

import docx
import pytest

from nlg_pipeline.plan.errors import TemplateError

REFUSED = {"custom_jinja_filters_tpl": "my_filterB", "template_error_tpl": "paragraph 5.*endif"}
NO_PDF = {
    "inline_image_tpl": "Word 2003",
    "merge_paragraph_tpl": "a frame",
    "test_input_duplicate_id": "TIFF",
}
RECORDS = ("alerts", "tbl_contents", "projects", "frameworks", "items")


def row_for(template):
    item = dict.fromkeys(template.attributes, "value") | {"bg": "FF0000", "cols": ["a", "b"]}
    lists = dict.fromkeys(["col_labels", "skills", "images"], ("a", "b"))
    flags = {"json_true_var": True, "json_false_var": False}
    return (
        dict.fromkeys(template.columns, "value") | dict.fromkeys(RECORDS, (item,)) | lists | flags
    )


@pytest.mark.parametrize("to", ["docx", "pdf"])
def test_every_sample_is_merged_or_refused_by_name(word, corpora, to):
    paths = sorted(corpora.glob("mailmerge/*/*.docx"))
    refused = REFUSED | (NO_PDF if to == "pdf" else {})
    assert paths
    for path in paths:
        if path.stem in refused:
            with pytest.raises(TemplateError, match=refused[path.stem]):
                word.open(path, to)
            continue
        template = word.open(path, to)
        rows = [row_for(template)]
        template.combine([rows, rows], combined := word.folder / f"all.{to}")
        for data in (template.render(rows), combined.read_bytes()):
            if to == "pdf":
                assert data.startswith(b"%PDF")
                continue
            assert docx.Document(io.BytesIO(data)).sections
            left = b"".join(
                d for name, d in word.read(data).members.items() if name.endswith(".xml")
            )
            assert not re.search("MERGEFIELD|<w:mailMerge|«\\w|\ufdd0".encode(), left), path
            # Some samples print braces on purpose.
            assert b"{_" in b"".join(
                word.read(path.read_bytes()).members.values()
            ) or not re.search(rb"\{[{%]", left), path


@pytest.mark.parametrize(("value", "line"), [("one", "- one -"), ("two", "two"), ("3", "more: 3")])
def test_words_own_nested_if(word, corpora, value, line):
    template = word.open(corpora / "mailmerge/mergefield/test_nested_if_inside.docx")
    assert word.read(template.render([{"fieldname": value}])).lines == [line]


def test_merged_cells_match_the_samples_own_answer(word, corpora):
    template = word.open(corpora / "mailmerge/docxtpl/horizontal_merge_tpl.docx")
    cells = word.read(template.render([{}])).cells
    assert cells[:6] == cells[6:]
