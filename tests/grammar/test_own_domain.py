"""A user's domain, written in the present tense and about no sport."""

import pytest

from nlg_pipeline import Pipeline

DOMAIN = """
record: {firm: text, buyer: text, staff: integer}
define:
  target: entity('company', firm)
  bidder: entity('company', buyer)
messages: {size: , growth: , deal: , outlook: }
document:
  - [size, growth, deal, outlook]
"""
WORDS = """
tense: present
refer:
  company: {collective: true, again: [short]}
say:
  size: "{{ target|subject }} {{ verb('have') }} {{ staff }} staff"
  growth: "{{ target|subject }} {{ verb('grow', aspect='perfect') }} fast"
  deal: "{{ bidder|subject }} {{ verb('buy') }} {{ target|object }} in the first quarter"
  outlook: "{{ bidder|subject }} {{ verb('profit', modal='can', tense='present') }}?"
"""


@pytest.mark.parametrize(
    ("telling", "verbs"),
    [
        ({}, ("has", "has grown", "is bought")),
        ({"tense": "past"}, ("had", "had grown", "was bought")),
        ({"aspect": "perfect"}, ("has", "has grown", "has been bought")),
        ({"aspect": "progressive"}, ("has", "has grown", "is being bought")),
    ],
)
def test_it_is_retold_from_its_own_tense(tmp_path, telling, verbs):
    (tmp_path / "domain.yaml").write_text(DOMAIN)
    (tmp_path / "en.yaml").write_text(WORDS)
    pipeline = Pipeline.load(tmp_path, realiser="grammar", **telling)
    assert pipeline.generate({"firm": "iLoom", "buyer": "Corwen", "staff": 40}).text == (
        "iLoom {} 40 staff. iLoom {} fast. iLoom {} by Corwen in the first quarter. "
        "Can Corwen profit?"
    ).format(*verbs)
