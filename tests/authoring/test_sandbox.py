import pytest

from nlg_pipeline.plan.errors import DomainError, Rejected


@pytest.mark.parametrize(
    "expression",
    [
        "name.__class__",
        "name._private",
        "name.__class__|default(1)",
        "name.__class__ is defined",
        "(names|map('upper')).gi_frame",
        "name.format(name)",
        "names.append(1)",
        "open('file')",
        "range(3)",
        "__builtins__",
        "names|random",
        "name|center(1000000000)",
    ],
)
def test_refused_when_the_domain_loads(say, expression):
    with pytest.raises(DomainError, match=r"en.yaml:2: "):
        say(f"{{{{ {expression} }}}}", name="Ashby", names=["a"])


@pytest.mark.parametrize(
    "expression",
    [
        "name|attr('__class__')",
        "(names|map(attribute='__class__'))[0]",
        "name['__class__']",
        "name * 100000000",
        "9 ** 99999999",
        "name.upper",
        "name ~ f",  # the names in the generated code are out of reach
        "name ~ environment",
    ],
)
def test_refused_when_a_record_reaches_it(say, expression):
    with pytest.raises(Rejected, match=r"en.yaml:2"):
        say(f"{{{{ {expression} }}}}", name="Ashby", names=["a"])


@pytest.mark.parametrize("name", ["{{ 7 * 7 }}", "'); 1/0; ('", "{% raw %}", "%s {0} \\1", "<b>&"])
def test_data_stays_text(say, name):
    assert say("{{ name|subject }} {{ verb('win') }}", name=name) == f"{name} won."


def test_an_authors_quotes_and_backslashes_stay_text(say):
    assert say('he said "a\\b" and \'c\' {{ "}}" }}', n=1) == "He said \"a\\b\" and 'c' }}."
