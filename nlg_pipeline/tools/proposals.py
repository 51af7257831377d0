"""Wordings proposed from example sentences, by finding a record's values in them."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

from nlg_pipeline.language import load_language
from nlg_pipeline.language.filters import filters
from nlg_pipeline.language.parsing import to_date, to_decimal
from nlg_pipeline.plan.errors import InputError, NlgError, Rejected
from nlg_pipeline.tools.sample import Field, Sample

MAX_RECORDS = 2_000  # that an example may be about
MAX_ITEMS = 50  # of one list
MAX_EXAMPLES = 500
MAX_CHARACTERS = 1_000  # of an example, and of a value in one

# The ways in which a value may be written: a filter, and its arguments.
_SPELLINGS: dict[str, list[tuple[Any, ...]]] = {
    "integer": [("number",), ("words",), ("ordinal",), ("ordinal", True), ("number", 2)],
    "decimal": [("number",), ("number", 2), ("number", 1), ("percent",)],
    "date": [("date",), ("date", "d MMMM yyyy"), ("date", "MMMM d"), ("weekday",)],
}
_ENDINGS = (
    *(("ves$", "f"), ("ves$", "fe"), ("(?<=...)ies$", "y")),
    *(("(ch|sh|ss|x)es$", r"\1"), ("(?<=..[^s])s$", "")),
)
_NUMBERS = ("integer", "decimal")


class Slot(NamedTuple):
    """A value of the sample, and one way of writing it."""

    record: int
    item: tuple[str, int] | None  # the list that it is in, and where
    field: Field
    name: str  # as a wording reads it
    value: Any
    filter: str


@dataclass
class Proposal:
    example: str
    wording: str = ""  # empty if none of the sample's values is in it
    each: str | None = None
    roles: dict[str, str] = field(default_factory=dict)
    when: list[str] = field(default_factory=list)
    fields: frozenset[str] = frozenset()
    unexplained: list[str] = field(default_factory=list)  # figures and names that no field holds


def propose(examples: Sequence[str], sample: Sample) -> list[Proposal]:
    """Each example is about one record of the sample, and may have several sentences."""
    if len(examples) > MAX_EXAMPLES or any(len(line) > MAX_CHARACTERS for line in examples):
        raise InputError(
            f"give at most {MAX_EXAMPLES} examples, one a line, of {MAX_CHARACTERS:,} characters."
        )
    try:
        import spacy
        from spacy.matcher import PhraseMatcher
    except ImportError:
        raise NlgError("example sentences need spaCy. Install it: pip install spacy") from None
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    everything = " ".join(examples).lower()
    slots: dict[str, list[Slot]] = {}
    for text, slot in _slots(sample):
        if text in everything:
            slots.setdefault(text, []).append(slot)
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    for text, same in slots.items():
        # Capitals change how text is split into tokens: "St." is one, and "st." two.
        written = {str(slot.value) for slot in same if slot.field.kind == "text"}
        matcher.add(text, [nlp.make_doc(one) for one in (text, *sorted(written))])
    proposals = []
    for doc in nlp.pipe(examples):
        found = [(span, slots[span.label_]) for span in matcher(doc, as_spans=True)]
        found.sort(key=lambda match: (-len(match[0]), match[0].start))
        records = sorted({slot.record for _, same in found for slot in same})
        record = max(records, key=lambda n: _covered(_assign(found, n, ...)), default=0)
        proposals += [_proposal(sentence, found, record) for sentence in doc.sents]
    return proposals


def _slots(sample: Sample) -> Iterator[tuple[str, Slot]]:
    spell, names = filters(load_language("en")), {one.name for one in sample.fields}
    for number, record in enumerate(sample.records[:MAX_RECORDS]):
        for one in sample.fields:
            cells = [] if one.is_list else [(None, one, one.name, one.read(record))]
            for place, item in enumerate((one.parts and one.read(record)) or ()):
                for part in one.parts if place < MAX_ITEMS else ():
                    name = f"{one.name}_{part.name}" if part.name in names else part.name
                    cells.append(((one.name, place), part, name, part.read(item)))  # type: ignore[arg-type]
            for where, part, name, value in cells:
                if value is not None and part.kind != "boolean":
                    for text, code in _spellings(part.kind, value, spell):
                        yield text.lower(), Slot(number, where, part, name, value, code)


def _spellings(kind: str, value: Any, spell: dict[str, Any]) -> Iterator[tuple[str, str]]:
    typed = to_date(value) if kind == "date" else value
    yield " ".join(str(typed).split()), "|date('yyyy-MM-dd')" * isinstance(typed, datetime.date)
    for name, *arguments in _SPELLINGS.get(kind, ()):
        shown = ", ".join("words=true" if one is True else repr(one) for one in arguments)
        try:
            yield spell[name](typed, *arguments), f"|{name}({shown})" if shown else f"|{name}"
        except Rejected:  # such as the ordinal of a negative number
            continue


def _assign(found: list[Any], record: int, item: Any) -> list[tuple[Any, Slot]]:
    """The longest matches in one record, and in one `item` of a list (any, if it is `...`)."""
    taken: set[int] = set()
    chosen: list[tuple[Any, Slot]] = []
    for span, same in found:
        tokens = range(span.start, span.end)
        fits = [s for s in same if s.record == record and (item is ... or s.item in (None, item))]
        if fits and taken.isdisjoint(tokens):
            used = {slot.name for _, slot in chosen}  # the two 2s of "2-2" are two fields
            chosen.append((span, min(fits, key=lambda slot: slot.name in used)))
            taken.update(tokens)
    return sorted(chosen, key=lambda match: match[0].start)


def _covered(chosen: list[tuple[Any, Slot]]) -> tuple[int, int]:
    return len({slot.name for _, slot in chosen}), sum(len(span.text) for span, _ in chosen)


def _proposal(sentence: Any, found: list[Any], record: int) -> Proposal:
    found = [match for match in found if sentence.start <= match[0].start < sentence.end]
    items = {s.item for _, same in found for s in same if s.record == record and s.item}
    chosen = max((_assign(found, record, item) for item in (None, *sorted(items))), key=_covered)
    proposal = Proposal(sentence.text.strip())
    if not chosen:
        return proposal
    slots = list({slot.name: slot for _, slot in chosen}.values())
    source = {s.name: f"item.{s.field.name}" if s.item else s.name for s in slots}
    proposal.wording = _wording(sentence, chosen)
    proposal.fields = frozenset(slot.item[0] if slot.item else slot.name for slot in slots)
    proposal.each = next((slot.item[0] for slot in slots if slot.item), None)
    proposal.roles = {slot.name: source[slot.name] for slot in slots if slot.item}
    proposal.when = [f"{source[s.name]} is defined" for s in slots if s.field.optional]
    numbers = sorted((s for s in slots if s.field.kind in _NUMBERS), key=lambda slot: slot.name)
    for a, b in combinations(numbers, 2):
        if _are_rivals(a, b, proposal.wording):  # "beat" is true only while one is the greater
            x, y = to_decimal(a.value), to_decimal(b.value)
            sign = ">" if x > y else "<" if x < y else "=="
            proposal.when.append(f"{source[a.name]} {sign} {source[b.name]}")
    inside = {position for span, _ in chosen for position in range(span.start, span.end)}
    proposal.unexplained = [
        token.text for token in sentence if token.i not in inside and _is_fact(token)
    ]
    return proposal


def _are_rivals(a: Slot, b: Slot, wording: str) -> bool:
    scores = re.findall(r"\{\{ (\w+)[^}]*\}\} ?[-–:] ?\{\{ (\w+)", wording)
    alike = set(a.name.split("_")) & set(b.name.split("_"))
    return bool(alike) or (a.name, b.name) in scores or (b.name, a.name) in scores


def _is_fact(token: Any) -> bool:
    is_name = token.text[0].isupper() and not token.is_sent_start and token.text != "I"
    return bool(is_name or token.like_num or any(map(str.isdigit, token.text)))


def _wording(sentence: Any, chosen: list[tuple[Any, Slot]]) -> str:
    doc, starts = sentence.doc, {span.start: (span, slot) for span, slot in chosen}
    parts, position, counted = [], sentence.start, None
    while position < sentence.end:
        token = doc[position]
        article = token.lower_ in ("a", "an") and position + 1 in starts
        span, slot = starts.get(position + article, (token.doc[position : position + 1], None))
        if slot:
            text = f"{{{{ {slot.name}{slot.filter}{'|a' * article} }}}}"
        elif counted and token.is_alpha and (noun := _counted_noun(token.text, counted)):
            text = f"{{{{ noun('{noun}', {counted.name}) }}}}"
        else:
            text = token.lower_ if token.is_sent_start and token.is_stop else token.text
            text = re.sub(r"\{", "{{ '{' }}", text)
        is_count = slot and slot.field.kind == "integer" and "ordinal" not in slot.filter
        counted = slot if is_count and span[-1].whitespace_ else None
        parts.append(text + span[-1].whitespace_)
        position = span.end
    return "".join(parts).strip().removesuffix(".")


def _counted_noun(word: str, count: Slot) -> str | None:
    """The singular of a plural that follows a count, so that it can agree with another."""
    if to_decimal(count.value) == 1 or not word.islower():
        return None
    stems = (re.sub(ending, singular, word) for ending, singular in _ENDINGS)
    plural = load_language("en").plural
    return next((stem for stem in stems if stem != word and plural(stem) == word), None)
