from lxml import html

from nlg_pipeline import Pipeline, describe


def test_a_report_shows_its_text_with_sources():
    match = {"home": "<b>Ashby</b>", "away": 'Brell"', "score": [2, 0]}
    report = Pipeline.load("football").generate(match)
    page = html.fromstring(report._repr_html_())
    assert "\n\n".join(part.text_content() for part in page) == report.text
    assert [part.tag for part in page][:2] == ["h3", "p"] and not page.xpath("//b")
    assert {span.text for span in page.xpath("//span[@title='/home']")} == {"<b>Ashby</b>"}


def test_a_report_whose_record_has_changed_still_shows():
    match = {"home": "Ashby", "away": "Brell", "score": [2, 0]}
    report = Pipeline.load("football", length="headline").generate(match)
    match["home"] = "Corwen"
    page = html.fromstring(report._repr_html_())
    assert page.text_content().strip() == report.text and not page.xpath("//span")


def test_dollars_are_kept_from_mathjax_and_warnings_are_shown():
    rows = [{"month": m, "sales": n} for m, n in [("2026-01", 5), ("2026-02", 6)]]
    description = describe(rows, "sales", time="month", unit="USD", aggregate="sum")
    description.warnings.append("a total is left out")
    page = html.fromstring(description._repr_html_())
    assert {"tex2jax_ignore", "mathjax_ignore"} <= set(page.classes)
    assert description.text.count("$") > 1
    assert all(text in page.text_content() for text in [description.text, *description.warnings])
