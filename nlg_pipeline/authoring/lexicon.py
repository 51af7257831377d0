"""How a domain says things in one language: its language file, compiled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from nlg_pipeline.authoring.expressions import Scope, checked_name
from nlg_pipeline.authoring.files import Text, choices
from nlg_pipeline.authoring.pieces import PieceMaker
from nlg_pipeline.authoring.program import Line, Program
from nlg_pipeline.authoring.rules import Roles, role_names
from nlg_pipeline.authoring.schema import (
    ConnectSpec,
    DomainSpec,
    LanguageSpec,
    LinkSpec,
    NameSpec,
    ReferSpec,
    WordingSpec,
)
from nlg_pipeline.authoring.wordings import RESERVED, Vocabulary, Wording
from nlg_pipeline.language import Language
from nlg_pipeline.plan.choices import Chooser, Option, Synonyms
from nlg_pipeline.plan.clauses import Piece, Word
from nlg_pipeline.plan.errors import DomainError
from nlg_pipeline.plan.facts import Entity, Facts
from nlg_pipeline.plan.features import Form, Tense

Say = Callable[[Facts, Chooser, Roles], tuple[str, list[Piece]]]


class Links(NamedTuple):
    """Connectives that mean the same, each with the verb form that it governs."""

    options: tuple[tuple[Word, Form], ...]
    synonyms: Synonyms


class Connectives(NamedTuple):
    join: Links | None  # before a clause with a subject of its own
    shared: Links | None  # before a clause whose subject is dropped
    open: Links | None  # before a new sentence
    relative: Word | None


class Trait(NamedTuple):
    """Something about an entity, and the words for it."""

    of: Callable[[Facts, Entity], Any]
    words: Callable[[Facts, Chooser, Entity], list[Piece]]


@dataclass(frozen=True)
class Referring:
    spec: ReferSpec
    names: Mapping[str, NameSpec]
    descriptions: Sequence[Trait]
    distinguishing: Sequence[Trait]


@dataclass(frozen=True, eq=False)
class Lexicon:
    language: Language
    tense: Tense
    say: Mapping[str, Say]
    sizes: Mapping[str, float]  # the usual length of each kind of message, in words
    connectives: Mapping[str, Connectives]
    referring: Mapping[str, Referring]


def compile_lexicon(
    spec: LanguageSpec,
    domain: DomainSpec,
    file: str,
    scope: Scope,
    program: Program,
    maker: PieceMaker,
) -> Lexicon:
    _check_coverage(spec, domain, file)
    phrases = {
        str(checked_name(name)): [s.text for rule in rules.values() for s in rule.text]
        for name, rules in spec.phrases.items()
    }
    vocabulary = Vocabulary(program, maker, spec.repeatable, phrases)
    compiler = _Compiler(vocabulary, scope.plus(opening="c.opening"))
    for name, rules in spec.phrases.items():
        compiler.phrase(name, rules)
    say = {
        str(k): compiler.message(k, r, role_names(domain.messages[k])) for k, r in spec.say.items()
    }
    sizes = {kind: compiler.size(f"say.{kind}") for kind in say}
    connectives = {str(name): _connectives(c, vocabulary) for name, c in spec.connect.items()}
    referring = {
        kind: compiler.referring(spec.refer.get(kind, ReferSpec()), spec.names.get(kind, {}))
        for kind in {*spec.refer, *spec.names, ""}
    }
    return Lexicon(maker.language, spec.tense, say, sizes, connectives, referring)


def _check_coverage(spec: LanguageSpec, domain: DomainSpec, file: str) -> None:
    for kind in spec.say:
        if kind not in domain.messages:
            raise kind.error(
                f"there is no message called '{kind}'. {choices(kind, domain.messages)}"
            )
    for kind in domain.messages:
        if kind not in spec.say:
            raise DomainError(f"{file}: `say` has no wording for '{kind}' ({kind.where}). Add one.")
    for relation in (*domain.aggregate.subordinate, *domain.aggregate.coordinate):
        if relation not in spec.connect:
            raise DomainError(f"{file}: `connect` has nothing for '{relation}' ({relation.where}).")


def _connectives(spec: ConnectSpec, vocabulary: Vocabulary) -> Connectives:
    def links(options: Sequence[LinkSpec]) -> Links | None:
        synonyms = vocabulary.synonyms([link.text for link in options])
        return Links(tuple((Word(o.text), o.form) for o in options), synonyms) if options else None

    relative = None if spec.relative is None else Word(spec.relative)
    return Connectives(links(spec.join), links(spec.shared), links(spec.open), relative)


class _Eligible(dict[int, Synonyms]):
    """A rule's synonyms, by which of their conditions hold (a bit for each)."""

    def __init__(self, name: str, options: Sequence[Option]) -> None:
        self.name, self.options = name, options

    def __missing__(self, holding: int) -> Synonyms:
        options = [option for option in self.options if holding >> option[0] & 1]
        return self.setdefault(holding, Synonyms.of(self.name, options))


def _no_wording_fits() -> None:
    raise ValueError("none of its wordings fits. Add one with no `when`")


class _Compiler:
    def __init__(self, vocabulary: Vocabulary, scope: Scope) -> None:
        self.vocabulary, self.program, self.scope = vocabulary, vocabulary.program, scope
        self.wordings: dict[str, list[Wording]] = {}
        self.sizes: dict[str, float | None] = {}
        self.program.namespace["no_wording_fits"] = _no_wording_fits

    def message(self, kind: Text, rules: Mapping[str, WordingSpec], roles: dict[str, str]) -> Say:
        body = self.rules("say", kind, rules, self.scope.plus(**roles))
        return self.program.function("f, c, r", body)

    def phrase(self, name: Text, rules: Mapping[str, WordingSpec]) -> None:
        if name in RESERVED:
            raise name.error(f"'{name}' is the name of a filter. Give the phrase another.")
        function = f"phrase_{name}"
        each = f"if isinstance(it, list): return listed([{function}(f, c, one) for one in it])"
        body = self.rules("phrases", name, rules, self.scope.plus(it="it"))
        self.program.function("f, c, it", [(each, name), *body], function)

    def rules(
        self, part: str, name: Text, rules: Mapping[str, WordingSpec], scope: Scope
    ) -> list[Line]:
        """The first rule whose condition holds, and which has a synonym that fits, is used."""
        body: list[Line] = []
        for label, rule in rules.items():
            path = f"{part}.{name}.{label}".rstrip(".")
            wordings = [Wording(synonym.text, scope, self.vocabulary) for synonym in rule.text]
            self.wordings.setdefault(f"{part}.{name}", []).extend(wordings)
            body.append((f"if {self.program.expression(rule.when, scope)}:", rule.when))
            body += self.choice(path, rule, wordings, scope)
            for position, wording in enumerate(wordings):
                origin = f"{f'{path} ({wording.source.where})'!r}, " if part == "say" else ""
                body.append(
                    (f" if chosen == {position}: return {origin}{wording.python}", wording.source)
                )
        return [*body, ("no_wording_fits()", name)]

    def choice(
        self, path: str, rule: WordingSpec, wordings: list[Wording], scope: Scope
    ) -> list[Line]:
        if len(wordings) == 1 and rule.text[0].when is None:
            bits = wordings[0].bits
            return [(f" chosen = 0{f'; c.current |= {bits}' if bits else ''}", None)]
        patterns = (w.bits | self.vocabulary.bit(w.source) for w in wordings)
        eligible = _Eligible(path, list(enumerate(patterns)))
        always = sum(1 << n for n, synonym in enumerate(rule.text) if synonym.when is None)
        tests: list[Line] = [
            (f"| ({1 << n} if {self.program.expression(synonym.when, scope)} else 0)", synonym.when)
            for n, synonym in enumerate(rule.text)
            if synonym.when is not None
        ]
        if not tests:
            return [(f" chosen = c.pick({self.program.constant(eligible[always])})", None)]
        return [
            (f" chosen = c.pick({self.program.constant(eligible)}[{always}", None),
            *tests,
            ("])", None),
        ]

    def size(self, path: str) -> float:
        if path not in self.sizes:
            self.sizes[path] = None
            self.sizes[path] = sum(
                wording.size + sum(self.size(f"phrases.{name}") for name in wording.phrases)
                for wording in self.wordings[path]
            ) / len(self.wordings[path])
        if (size := self.sizes[path]) is None:
            raise self.wordings[path][0].source.error(f"{path} uses itself, so it would never end.")
        return size

    def referring(self, spec: ReferSpec, names: Mapping[str, NameSpec]) -> Referring:
        descriptions = [self.trait(one.when, one.text) for one in spec.descriptions]
        distinguishing = [self.trait(value, text) for value, text in spec.distinguish.items()]
        return Referring(spec, names, descriptions, distinguishing)

    def trait(self, value: Text | None, text: Text) -> Trait:
        scope = self.scope.plus(it="it")
        words = [(f"return {Wording(text, scope, self.vocabulary).python}", text)]
        return Trait(
            self.program.getter("f, it", value, scope), self.program.function("f, c, it", words)
        )
