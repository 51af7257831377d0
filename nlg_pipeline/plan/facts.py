"""What is known about one record: the ground that every rule and wording stands on."""

import datetime
from dataclasses import dataclass
from typing import Any

from nlg_pipeline.plan.features import Gender


class Entity:
    """Someone or something that the text refers to. There is one object for each, per record."""

    short: str | None = None
    gender: Gender | None = None  # never assumed
    plural: bool | None = None  # None leaves it to the kind and the house style

    def __init__(self, kind: str, name: str) -> None:
        self.kind = kind
        self.name = name

    @property
    def origin(self) -> object:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"


@dataclass(frozen=True, slots=True)
class Situation:
    """All that a record's analysis may depend on, besides the record."""

    as_of: datetime.date
    timezone: datetime.tzinfo | None
    settings: dict[str, Any]
    history: Any  # the domain's index of the context, if there is one


class Facts:
    """A domain's analysis subclasses this. Its annotated attributes are the names rules can use."""

    record: Any = None  # the fields that `record:` declares in YAML

    def __init__(self, record: Any, situation: Situation) -> None:
        self.situation = situation
        self.cast: dict[object, Entity] = {}
        self.warnings: list[str] = []

    def entity(self, kind: str, name: str | None, key: object = None, **traits: object) -> Any:
        """The one entity of this kind with this key, which is its name unless given."""
        if name is None:
            return None
        identity = (kind, name if key is None else key)
        entity = self.cast.get(identity)
        if entity is None:
            entity = self.cast[identity] = Entity(kind, name)
        vars(entity).update(traits)
        return entity
