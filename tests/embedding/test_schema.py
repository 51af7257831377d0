import json
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from nlg_pipeline import Pipeline, Rejected
from nlg_pipeline.authoring.domain import bundled_domains
from nlg_pipeline.embedding import record_schema

SAMPLES = Path(__file__).parents[2] / "nlg_pipeline" / "server" / "static" / "samples"
MATCH = {"home": "Ashby", "away": "Brell", "score": [1, 0]}


def validator(domain):
    schema = json.loads(json.dumps(record_schema(domain)))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)


def folder(path, rules, wording="hello"):
    (path / "domain.yaml").write_text(rules)
    (path / "en.yaml").write_text(
        f"say: {{{'headline' if 'extends' in rules else 'm'}: {wording}}}"
    )
    return path


@pytest.mark.parametrize("name", bundled_domains())
def test_each_bundled_domain_has_one_that_takes_its_sample(name):
    check = validator(name)
    assert not check.is_valid({"colour": "red"})
    for sample in SAMPLES.glob(f"{name}.json"):
        data = json.loads(sample.read_text())
        for record in data.get("matches", [data]):
            check.validate(record)


def test_it_refuses_what_the_pipeline_rejects():
    check, football = validator("football"), Pipeline.load("football")
    goal = {"team": "home", "player": "Okoro"}
    for change in (
        *({"score": score} for score in ([1], [-1, 0], [True, 0], [1.5, 0], ["x", 0], [201, 0])),
        *({"home": name} for name in ("", None, "a" * 201, "two\nlines")),
        *({"goals": [goal | more]} for more in ({"team": "both"}, {"minute": "late"}, {"x": 1})),
        *({"date": []}, {"neutral": "x"}, {"legs": 3}),
    ):
        assert not check.is_valid(MATCH | change), change
        with pytest.raises(Rejected):
            football.generate(MATCH | change)


def test_every_type_of_a_yaml_record(tmp_path):
    fields = {
        "text": ("A", 3), "integer": (-3, 1.5), "count": (0, -1), "number": (1.5, "x"),
        "decimal": (19.99, []), "boolean": (True, "x"), "date": ("2026-03-04", "x"),
        "instant": ("2026-03-04T10:00:00Z", []), "won | lost": ("won", "drew"),
        "[{a: {x: text}}]": ([{"a": {"x": "A"}}], [{"a": {"y": 1}}]),
        "{a: {y: count}}": ({"a": {"y": 1}}, {"a": {"x": "A"}}),
    }  # fmt: skip
    declared = "".join(f"  f{n}: {kind}\n" for n, kind in enumerate(fields))
    check = validator(folder(tmp_path, f"messages: {{m: {{}}}}\nrecord:\n{declared}  more?: text"))
    good = {f"f{n}": value for n, (value, _) in enumerate(fields.values())}
    check.validate(good)
    assert Pipeline.load(tmp_path).generate(good).text == "Hello."
    for n, (_, bad) in enumerate(fields.values()):
        assert not check.is_valid(good | {f"f{n}": bad}), bad
    assert check.schema["required"] == list(good)


def test_fields_added_to_a_domain_join_its_own(tmp_path):
    check = validator(folder(tmp_path, "extends: football\nrecord: {crowd: count}"))
    assert check.is_valid(MATCH | {"crowd": 900})
    assert not check.is_valid(MATCH) and not check.is_valid({"crowd": 900})


def test_the_command_lists_undeclared_fields_by_name(tmp_path):
    folder(tmp_path, "messages: {m: {}}", "'{{ shop }} sold {{ sold }}'")
    command = [sys.executable, "-m", "nlg_pipeline", "domain", "schema", str(tmp_path)]
    assert json.loads(subprocess.check_output(command))["properties"] == {"shop": {}, "sold": {}}
