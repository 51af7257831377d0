"""One Jinja wording as the Python source of a list of pieces."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from jinja2 import nodes

from nlg_pipeline.authoring.expressions import Scope
from nlg_pipeline.authoring.files import Text, choices
from nlg_pipeline.authoring.pieces import SPELLING, PieceMaker, is_plural, is_several, spaced
from nlg_pipeline.authoring.program import Program
from nlg_pipeline.plan.choices import Synonyms
from nlg_pipeline.plan.clauses import Mark, Phrase, Verb, Word

_WORD = re.compile(r"[^\W\d]+")
_CALL = re.compile(r"\{\{ *(?:(\w+)\(\)|[\w.]+ *\| *(\w+)) *\}\}")
_BREAK = re.compile(r"\s*\n\s*")
_VERB_FEATURES: dict[str, tuple[object, ...]] = {
    "tense": ("past", "present", "future"),
    "aspect": ("simple", "perfect", "progressive"),
    "passive": (True, False),
    "negated": (True, False),
    "modal": ("can", "could", "may", "might", "must", "should", "would"),
}
# Filters that say how an entity is mentioned: its function in the clause, and a fixed form.
_MENTIONS = {
    "subject": ("subject", None),
    "object": ("object", None),
    "possessive": ("possessive", None),
    "their": ("possessive", "pronoun"),
    "name": (None, "name"),
}
RESERVED = (*_MENTIONS, *SPELLING, "a", "aside", "listing", "verb", "noun", "one_of")


class Vocabulary:
    """What the wordings of one language file share."""

    def __init__(
        self,
        program: Program,
        maker: PieceMaker,
        repeatable: Iterable[str],
        phrases: Mapping[str, Sequence[Text]],
    ) -> None:
        self.program, self.maker, self.phrases = program, maker, phrases
        self._bits = dict.fromkeys(repeatable, 0)
        self._words: dict[str, str] = {}
        program.namespace.update(
            say=maker.say, listed=maker.listed, spell=maker.spell, Phrase=Phrase, Mark=Mark
        )
        program.namespace.update(is_plural=is_plural, is_several=is_several, spaced=spaced)
        self._empty: dict[str, bool] = {}

    def can_be_empty(self, phrase: str) -> bool:
        """True of a phrase with an empty text, or one made only of other such phrases."""
        if phrase not in self._empty:
            self._empty[phrase] = False  # a phrase that uses itself is refused later
            texts = self.phrases.get(phrase, ())
            self._empty[phrase] = any(not _CALL.sub(self._unless_empty, t).strip() for t in texts)
        return self._empty[phrase]

    def _unless_empty(self, call: re.Match[str]) -> str:
        return "" if self.can_be_empty(call[1] or call[2]) else call[0]

    def word(self, text: str) -> str:
        if text not in self._words:
            self._words[text] = self.program.constant(Word(text))
        return self._words[text]

    def bits(self, text: str) -> int:
        """A bit for each word of `text` that should not come again soon."""
        bits = 0
        for word in _WORD.findall(text.lower()):
            if len(word) > 3 or not word.isascii():
                bits |= self.bit(word)
        return bits

    def bit(self, name: str) -> int:
        return self._bits.setdefault(name, 1 << len(self._bits))

    def synonyms(self, texts: Sequence[str]) -> Synonyms:
        options = [(n, self.bits(text) | self.bit(text.strip())) for n, text in enumerate(texts)]
        return Synonyms.of("|".join(texts), options)


@dataclass
class Wording:
    """Compiles `source`. Afterwards the other fields describe it."""

    source: Text
    scope: Scope
    vocabulary: Vocabulary
    bits: int = 0
    size: float = 0  # in words, without its phrases
    phrases: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.program = self.vocabulary.program
        self.body = self.program.sandbox.parse_wording(self.source)
        self.python = self.display(self.body)

    def display(self, body: Iterable[nodes.Node]) -> str:
        return f"[{', '.join(self.sequence(body))}]"

    def expression(self, node: nodes.Node) -> str:
        return self.program.python(node, self.scope, self.source)

    def sequence(self, body: Iterable[nodes.Node]) -> Iterable[str]:
        flat = [n for node in body for n in (node.nodes if type(node) is nodes.Output else [node])]
        spaced = False  # a space is due before this node, if it prints and something came before
        sure = False  # something before it is sure to print
        python: list[str] = []
        for node, following in zip(flat, [*flat[1:], None], strict=False):
            if isinstance(node, nodes.TemplateData):
                text = _BREAK.sub(" ", node.data)
                spaced = text.endswith(" ") and (
                    self.optional(following) or (text == " " and not sure)
                )
                python += self.text(text[:-1] if spaced else text)
                sure |= bool(text.strip())
                continue
            if not spaced:
                python += self.pieces(node)
            elif sure:
                space = self.vocabulary.word(" ")
                python.append(f"*(({space}, *some) if (some := {self.display([node])}) else ())")
            else:
                python = [f"*spaced([{', '.join(python)}], {self.display([node])})"]
            spaced, sure = False, sure or not self.optional(node)
        return python

    def optional(self, node: nodes.Node | None) -> bool:
        """Whether it can come out empty."""
        if isinstance(node, nodes.If):
            return not node.else_
        if isinstance(node, nodes.CondExpr):
            return node.expr2 is None
        named = node.node if isinstance(node, nodes.Call) else node
        called = isinstance(node, nodes.Call | nodes.Filter)
        return called and self.vocabulary.can_be_empty(getattr(named, "name", ""))

    def text(self, text: str) -> Iterable[str]:
        self.bits |= self.vocabulary.bits(text)
        self.size += len(_WORD.findall(text))
        return [self.vocabulary.word(text)] if text else []

    def pieces(self, node: nodes.Node) -> Iterable[str]:
        if isinstance(node, nodes.Const) and isinstance(node.value, str):
            return self.text(node.value)
        if isinstance(node, nodes.Concat):
            return self.sequence(node.nodes)
        if isinstance(node, nodes.If):
            cases = [(case.test, case.body) for case in (node, *node.elif_)]
            return self.conditional(cases, node.else_)
        if isinstance(node, nodes.CondExpr):
            return self.conditional([(node.test, [node.expr1])], [node.expr2] if node.expr2 else [])
        if isinstance(node, nodes.FilterBlock) and node.filter.name in (*_MENTIONS, "aside", "a"):
            return self.marked(node.filter, node.body)
        if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name):
            return self.call(node, node.node.name)
        if isinstance(node, nodes.Filter):
            return self.filtered(node)
        if isinstance(node, nodes.Expr):
            return self.value(node)
        raise self.source.error(
            "a wording takes only {% if %} and {% filter subject|object|aside|a %} tags. "
            "Name a value under `roles`, and apply a phrase to a list in place of a loop."
        )

    def conditional(self, cases: Sequence[tuple[Any, Any]], otherwise: Any) -> Iterable[str]:
        before = self.size
        tried = "".join(
            f"{self.display(body)} if {self.expression(test)} else " for test, body in cases
        )
        python = f"*({tried}{self.display(otherwise)})"
        self.size = before + (self.size - before) / (len(cases) + 1)
        return [python]

    def value(
        self, node: nodes.Node, function: str | None = None, form: Any = None
    ) -> Iterable[str]:
        self.size += 1.5
        return [f"*say({self.expression(node)}, {function!r}, {form!r})"]

    def call(self, node: nodes.Call, name: str) -> Iterable[str]:
        built_in: dict[str, Callable[[nodes.Call], str]] = {
            "verb": self.verb,
            "noun": self.noun,
            "one_of": self.one_of,
        }
        if name in built_in:
            self.size += 1
            return [built_in[name](node)]
        if name in self.vocabulary.phrases and not node.args:
            return self.phrase(name, "None")
        if name in self.scope.functions:
            return self.value(node)
        hint = choices(name, [*built_in, *self.vocabulary.phrases])
        if name in self.vocabulary.phrases:
            raise self.source.error(f"a phrase takes its value as a filter does: `value|{name}`.")
        raise self.source.error(f"there is no phrase called '{name}'. {hint}")

    def phrase(self, name: str, value: str) -> Iterable[str]:
        self.phrases.append(name)
        return [f"*phrase_{name}(f, c, {value})"]

    def filtered(self, node: nodes.Filter) -> Iterable[str]:
        assert node.node is not None
        if node.name in self.vocabulary.phrases:
            return self.phrase(node.name, self.expression(node.node))
        if node.name in (*_MENTIONS, "aside", "a"):
            return self.marked(node, [node.node])
        if node.name == "listing":
            return self.pieces(node.node)
        if node.name not in SPELLING or (node.name == "count" and not node.args):
            return self.value(node)
        self.size += 1 + (node.name == "count")
        value = self.expression(node.node)
        given = [*node.args, *(keyword.value for keyword in node.kwargs)]
        if all(isinstance(argument, nodes.Const) for argument in given):
            args = [argument.as_const() for argument in node.args]
            kwargs = dict(keyword.as_const() for keyword in node.kwargs)
            speller = self.vocabulary.maker.speller(node.name, *args, **kwargs)
            return [f"*{self.program.constant(speller)}({value})"]
        arguments = ", ".join(map(self.expression, (*node.args, *node.kwargs)))
        return [f"*spell({node.name!r}, {value}, {arguments})"]

    def marked(self, mark: nodes.Filter, body: Sequence[nodes.Node]) -> Iterable[str]:
        if mark.name == "a":
            self.size += 1
            return ["Mark.ARTICLE", *self.sequence(body)]
        function, form = _MENTIONS.get(mark.name, ("aside", None))
        only: Any = body[0] if len(body) == 1 else None
        if isinstance(only, nodes.Filter) and only.name == "name":  # `team|name|subject`
            only, form = only.node, "name"
        if function != "aside" and not mark.args and self.is_value(only):
            return self.value(only, function, form)
        plural = f"is_plural({self.expression(mark.args[0])})" if mark.args else "False"
        return [f"Phrase({function!r}, {self.display(body)}, {plural})"]

    def is_value(self, node: nodes.Node | None) -> bool:
        if isinstance(node, nodes.Filter):
            return node.name not in (*self.vocabulary.phrases, *SPELLING, "a", "listing")
        if isinstance(node, nodes.Call):
            return getattr(node.node, "name", "") in self.scope.functions
        return isinstance(node, nodes.Name | nodes.Getattr | nodes.Getitem | nodes.Or | nodes.List)

    def literals(self, node: nodes.Call, arguments: Sequence[nodes.Expr]) -> Sequence[str]:
        if arguments and all(isinstance(getattr(a, "value", None), str) for a in arguments):
            return [argument.as_const() for argument in arguments]
        raise self.source.error(f"{getattr(node.node, 'name', '')}() takes words in quotes.")

    def chosen(self, texts: Sequence[str], pieces: Sequence[object]) -> str:
        if len(pieces) == 1:
            self.bits |= self.vocabulary.bits(texts[0]) | self.vocabulary.bit(texts[0])
            return self.program.constant(pieces[0])
        synonyms = self.program.constant(self.vocabulary.synonyms(texts))
        return f"{self.program.constant(tuple(pieces))}[c.pick({synonyms})]"

    def one_of(self, node: nodes.Call) -> str:
        texts = self.literals(node, node.args)
        return self.chosen(texts, [Word(text) for text in texts])

    def verb(self, node: nodes.Call) -> str:
        lemmas = self.literals(node, node.args)
        features = {keyword.key: getattr(keyword.value, "value", None) for keyword in node.kwargs}
        for name, value in features.items():
            if name not in _VERB_FEATURES:
                raise self.source.error(f"a verb has no '{name}'. {choices(name, _VERB_FEATURES)}")
            if value not in _VERB_FEATURES[name]:
                valid = ", ".join(str(choice).lower() for choice in _VERB_FEATURES[name])
                raise self.source.error(f"a verb's {name} is one of: {valid}.")
        return self.chosen(lemmas, [Verb(lemma, **features) for lemma in lemmas])  # type: ignore[arg-type]

    def noun(self, node: nodes.Call) -> str:
        if len(node.args) != 2:
            raise self.source.error("noun() takes a word and its count: noun('goal', goals).")
        (lemma,), count = self.literals(node, node.args[:1]), node.args[1]
        # "The 12th minute" is one minute: a value printed as a rank is plural only as a list.
        ranks = nodes.Template(self.body).find_all(nodes.Filter)
        ranked = any(rank.name in ("ordinal", "nth") and rank.node == count for rank in ranks)
        plural = f"{'is_several' if ranked else 'is_plural'}({self.expression(count)})"
        forms = map(self.vocabulary.word, (self.vocabulary.maker.language.plural(lemma), lemma))
        return "({} if {} else {})".format(next(forms), plural, next(forms))
