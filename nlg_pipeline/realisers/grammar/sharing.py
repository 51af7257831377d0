"""What coordinated clauses can say once, without changing what they mean."""

import dataclasses
from collections.abc import Sequence
from typing import Literal

from nlg_pipeline.realisers.grammar.phrases import (
    And,
    Clause,
    Coordination,
    Noun,
    Or,
    Part,
    Preposition,
    Pronoun,
    Wh,
    several,
)

Said = Literal["subject", "auxiliaries"] | None  # the auxiliaries go with the subject


def merged(items: Sequence[Part]) -> list[Part]:
    """Neighbouring clauses that differ only in their objects become one, which keeps them all."""
    kept: list[Part] = []
    for item in items:
        last = kept[-1] if kept else None
        if isinstance(last, Clause) and isinstance(item, Clause) and _same_but_object(last, item):
            objects = last.object.items if isinstance(last.object, And) else (last.object,)
            kept[-1] = dataclasses.replace(last, object=And(*filter(None, (*objects, item.object))))
        else:
            kept.append(item)
    return kept


def _same_but_object(first: Clause, second: Clause) -> bool:
    # "Did not score a penalty and a header" denies less than the two clauses do.
    if first.negated or first.adverb or first.modal or first.asks or second.asks:
        return False
    objects = (first.object, second.object)
    if not all(objects) or first.object == second.object or any(type(o) is Or for o in objects):
        return False
    same = dataclasses.replace(first, object=second.object) == second
    return same and (first.subject is Pronoun.THERE or _is_definite(first.subject))


def in_common(before: Part | None, clause: Clause) -> Said:
    if not isinstance(before, Clause) or clause.front or before.front:
        return None
    subject = clause.surface[0]
    if before.surface[0] != subject or not _is_definite(subject):
        return None
    if (before.asks or clause.asks) and not isinstance(subject, Wh):
        return None
    # After "said that Brell left", a bare "and scored" would be Brell's.
    if any(map(_has_clause, (before.object, before.complement, *several(before.modifiers)))):
        return None
    features = ("tense", "aspect", "passive", "modal", "form")
    same = all(getattr(before, name) == getattr(clause, name) for name in features)
    # A denial or an adverb in the first would reach over the second.
    bare = not (before.negated or clause.negated or before.adverb)
    return "auxiliaries" if same and bare else "subject"


def _is_definite(part: Part | None) -> bool:
    """Said twice, "a player" may be two players."""
    if isinstance(part, Noun):
        return part.owner is not None or part.determiner in ("the", "this", "that")
    if isinstance(part, Coordination):
        return isinstance(part, And) and all(map(_is_definite, part.items))
    return part is not Pronoun.THERE


def _has_clause(part: Part | None) -> bool:
    if isinstance(part, Preposition):
        return _has_clause(part.object)
    inner = part.items if isinstance(part, Coordination) else several(getattr(part, "after", ()))
    return isinstance(part, Clause) or any(map(_has_clause, inner))
