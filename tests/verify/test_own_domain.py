"""A user's domain, with no verify file and then with one."""

import pytest

from nlg_pipeline import DomainError, Pipeline, Verifier

DOMAIN = """
version: 1
record:
  buyer: text
  bought: text
  city: text
  units: integer
  target: integer
  change: integer
  family: boolean
  sales?: [{seller: text, day: date}]
messages:
  deal: {roles: {who: "entity('firm', buyer)", whom: "entity('firm', bought)"}}
  result: {roles: {who: "entity('firm', buyer)"}}
  weather: {}
  family: {roles: {who: "entity('firm', bought)"}}
  sale:
    each: sales
    roles: {seller: "entity('person', item.seller)", day: item.day}
document: [[deal, result, weather, family, sale]]
relations: [{between: [deal, result], is: addition}]
aggregate:
  collect: [{message: sale, roles: day}]
  coordinate: [addition]
"""
ENGLISH = """
connect:
  addition: {join: ", and ", shared: " and "}
say:
  deal: "{{ who|subject }} {{ verb('buy', 'acquire') }} {{ whom }} in {{ city }}"
  result:
    - when: units >= target
      text: "{{ who|subject }} {{ verb('meet') }} the target with {{ units|count('unit') }}"
    - text: "{{ who|subject }} {{ verb('miss') }} the target with {{ units|count('unit') }}"
  weather: "the change was {{ change }} degrees"
  family:
    - when: family
      text: "{{ who|subject }} {{ verb('welcome') }} children"
    - text: "{{ who|subject }} {{ verb('welcome', negated=true) }} children"
  sale: "{{ seller|subject }} {{ verb('sell') }} on {{ day|weekday }}"
"""
CHINESE = """
connect:
  addition: {join: "，", shared: "，并"}
say:
  deal: "{{ who|subject }}在{{ city }}{{ verb('收购', '买下') }}了{{ whom }}"
  result: "{{ who|subject }}{{ verb('售出') }}{{ units }}台"
  weather: "气温变化为{{ change }}度"
  family: "{{ who|subject }}{{ verb('欢迎', negated=true) }}儿童"
  sale: "{{ seller|subject }}在{{ day|weekday }}成交"
"""
RECORD = {
    **{"buyer": "Orbis", "bought": "Lumen Labs", "city": "Leeds", "family": False},
    **{"units": 860, "target": 1000, "change": -5},
    "sales": [{"seller": "Ada Ruiz", "day": day} for day in ("2026-03-02", "2026-03-04")],
}


@pytest.fixture
def folder(tmp_path):
    for name, text in (("domain", DOMAIN), ("en", ENGLISH), ("zh", CHINESE)):
        (tmp_path / f"{name}.yaml").write_text(text, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_its_own_text_reads_back_to_its_messages(folder, lang):
    text = Pipeline.load(folder, lang=lang).generate(RECORD).text
    result = Verifier.load(folder, lang=lang).verify(RECORD, text)
    kinds = [message.kind for sentence in result.sentences for message in sentence.messages]
    assert kinds == ["deal", "result", "weather", "family", "sale", "sale"]
    assert result.passes(strict=True)
    assert all(sentence.whole and not sentence.unexplained for sentence in result.sentences)


@pytest.mark.parametrize(
    "drawn",
    [
        "Orbis has acquired Lumen Labs in Leeds.",
        "[Lumen Labs>Orbis] bought [Orbis>Lumen Labs] in Leeds.",
        "Orbis bought Lumen Labs in [York>Leeds].",
        "Orbis bought [Vega Group>Lumen Labs] in Leeds.",
        "Orbis missed the target with [680>860] units.",
        "Orbis met the target with {860} units.",
        "The change was [5>-5] degrees.",
        "Lumen Labs [welcomed>did not welcome] children.",
        "Ruiz sold on Wednesday.",
        "Ruiz sold on Monday and [Friday>Wednesday].",
        "Last year, Orbis missed the target with {9} units.",
    ],
)
def test_slots_are_checked_against_the_record(folder, marked, plain, drawn):
    assert marked(Verifier.load(folder).verify(RECORD, plain(drawn))) == drawn


def test_chinese_slots_are_checked(folder, marked):
    result = Verifier.load(folder, lang="zh").verify(
        RECORD, "Orbis在Leeds买下了Lumen Labs，并售出八十台。"
    )
    assert marked(result) == "Orbis在Leeds买下了Lumen Labs，并售出[八十>860]台。"


def test_added_words_are_unexplained(folder):
    text = "Orbis bought Lumen Labs in Leeds, and the staff cheered. Orbis met the target."
    first, second = Verifier.load(folder).verify(RECORD, text).sentences
    assert ([m.kind for m in first.messages], first.unexplained) == (["deal"], ["staff", "cheered"])
    assert (second.messages, second.unexplained) == ([], ["met", "target"])


MEANINGS = """
entities: {firm: {}}
claims:
  units: {of: firm, n: units if it.name == buyer else none}
  met: {of: firm, holds: units >= target}
"""


def test_verify_files_add_other_peoples_words(folder, marked):
    (folder / "verify.yaml").write_text(MEANINGS)
    words = "read:\n  units: <n> (units | items)\n  met: '[meet+ | hit+] its target'\n"
    (folder / "verify.en.yaml").write_text(words + "instead: {met: missed}")
    result = Verifier.load(folder).verify(RECORD, "Orbis shifted 900 items and hit its target.")
    assert marked(result) == "Orbis shifted [900>860] items and [hit>missed] its target."


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("read:\n  unit: <n> units", "verify.en.yaml:2: there is no claim called 'unit'"),
        ("read:\n  units: (<n> units", "verify.en.yaml:2: `(<n> units` is no pattern"),
        ("read:\n  units: many units", "the claim 'units' takes <n>"),
        ("read:\n  units: <n> $things", "there is no list called 'things'"),
        ("lists: {a: $a}\nread:\n  units: <n> $a", "the list 'a' uses itself"),
        ("reads: {}", "Did you mean 'read'?"),
    ],
)
def test_a_mistake_in_a_verify_file_names_its_line(folder, words, error):
    (folder / "verify.yaml").write_text(MEANINGS)
    (folder / "verify.en.yaml").write_text(words)
    with pytest.raises(DomainError) as raised:
        Verifier.load(folder)
    assert error in str(raised.value)
