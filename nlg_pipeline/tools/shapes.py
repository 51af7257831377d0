"""What can be known of a value before there is any data. `None` stands for nothing known."""

import ast
import datetime
import functools
import inspect
import types
import typing
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from nlg_pipeline.plan.facts import Entity

_PLAIN = (str, int, float, bool, Decimal)


@dataclass(eq=False)
class Shape:
    parts: dict[str, "Shape | None"] = field(default_factory=dict)
    item: "Shape | None" = None  # of a list
    cases: Collection[str] = ()  # the only words that it can be
    is_list: bool = False


def list_of(item: Shape | None) -> Shape:
    return Shape(item=item, is_list=True)


def common(shapes: Sequence[Shape | None]) -> Shape | None:
    first = shapes[0] if shapes else None
    return first if all(shape is first for shape in shapes) else None


class Types:
    """Shapes from the annotations of a record or of an analysis."""

    def __init__(self) -> None:
        self._known: dict[type, Shape] = {}

    def shape(self, kind: Any) -> Shape | None:
        origin, arguments = typing.get_origin(kind), typing.get_args(kind)
        if origin in (typing.Union, types.UnionType):
            return common([self.shape(one) for one in arguments if one is not type(None)])
        if origin is typing.Literal:
            return Shape(cases=arguments)
        if origin in (list, Sequence) or (origin is tuple and arguments[1:] == (...,)):
            return list_of(self.shape(arguments[0]))
        if origin or not isinstance(kind, type) or kind in (Any, object, Entity):
            return None
        if issubclass(kind, dict) or kind.__module__.startswith("pydantic"):
            return None
        return self._known.get(kind) or self._class(kind)

    def _class(self, kind: type) -> Shape:
        shape = self._known[kind] = Shape()
        if kind in _PLAIN:
            return shape
        for one in (kind,) if kind is datetime.date else (*kind.__subclasses__(), kind):
            names = {*dir(one), *(name for base in one.__mro__ for name in _assigned(base))}
            hints = _hints(one)
            for name in sorted(names | hints.keys()):
                member = getattr(one, name, None)
                getter = getattr(member, "fget", None) or getattr(member, "func", None)
                if not name.startswith("_"):
                    hint = _hints(getter).get("return") if getter else hints.get(name)
                    shape.parts[name] = self.shape(hint)
        return shape


def _hints(annotated: Any) -> dict[str, Any]:
    try:
        return typing.get_type_hints(annotated)
    except (NameError, TypeError):  # such as a name imported only for type checkers
        return dict.fromkeys(getattr(annotated, "__annotations__", ()))


@functools.cache
def _assigned(kind: type) -> frozenset[str]:
    """The attributes that a class sets on `self` without declaring them."""
    try:
        tree = ast.parse(inspect.getsource(kind).strip())
    except (OSError, TypeError, SyntaxError):
        return frozenset()
    return frozenset(
        node.attr
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and getattr(node.value, "id", "") == "self"
    )
