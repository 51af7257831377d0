"""Findings as rules and wordings read them. The arithmetic is in `nlg_pipeline.insights`."""

from typing import Any, Literal

from typing_extensions import TypedDict

from nlg_pipeline.plan.clauses import Figure
from nlg_pipeline.plan.facts import Entity, Facts, Situation
from nlg_pipeline.plan.tracing import derive


class Record(TypedDict):
    version: Literal[1]
    measure: dict[str, Any]
    dimensions: list[dict[str, str]]
    period: dict[str, Any] | None
    findings: list[dict[str, Any]]


class Fields:
    """A JSON object read by attribute. A field that it lacks is `none`."""

    def __init__(self, fields: dict[str, Any]) -> None:
        vars(self).update({k: Fields(v) if type(v) is dict else v for k, v in fields.items()})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "origin":
            raise AttributeError(name)
        return None

    def __repr__(self) -> str:
        return str(self.text or self.start or self.kind or self.name)


class Analysis(Facts):
    measure: Any
    topic: Entity | None  # the measure as something to refer to, if it has a name
    latest: Any  # the period reported on
    found: Any  # by kind, the findings that are not redundant
    key: str

    def __init__(self, record: Record, situation: Situation) -> None:
        super().__init__(record, situation)
        self.measure = measure = Fields(record["measure"])
        # A column's name is no proper noun, so it takes a capital where it opens a sentence.
        name = measure.name and derive(Figure(measure.name), measure.name)
        self.topic = self.entity("measure", name, plural=measure.plural, gender="neuter")
        self.latest = record["period"] and Fields(record["period"])
        names = {dimension["column"]: dimension["name"] for dimension in record["dimensions"]}
        found: dict[str, list[Fields]] = {}
        for position, finding in enumerate(record["findings"]):
            if not finding.get("redundant"):
                by = names.get(finding.get("dimension", ""))
                item = Fields(finding | {"position": position, "by": by})
                found.setdefault(str(finding.get("kind")), []).append(item)
        self.found = Fields(found)
        self.key = f"{measure.name}|{self.latest and self.latest.start}"
