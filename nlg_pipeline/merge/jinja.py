"""One sandboxed Jinja compiler for letters of every type, file names, subjects and `--where`."""

from collections.abc import Callable, Iterator
from decimal import DecimalException

import jinja2
from jinja2 import meta, nodes

from nlg_pipeline.merge.sandbox.rewrite import Rewrite, column_of
from nlg_pipeline.merge.sandbox.runtime import Sandbox, Scope
from nlg_pipeline.merge.template import Row, Setting
from nlg_pipeline.merge.values import OverLimit
from nlg_pipeline.plan.errors import Held, Rejected, TemplateError

_MISUSE = (
    jinja2.TemplateError,
    ArithmeticError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)
_KEEP_ITEMS = ("sort", "selectattr", "rejectattr", "reverse", "unique", "list")


class Jinja:
    """A compiled template. It keeps nothing between rows.

    Rendered text holds `values.BLANK` wherever a value, an `if` or a loop printed nothing.
    The caller drops the lines or paragraphs that hold nothing else, and removes the marks.
    """

    columns: frozenset[str]  # all that it reads from a row
    guarded: frozenset[str]  # those that it tests for, or gives a default
    attributes: frozenset[str]  # what it reads from the items of `rows` and the like
    group_columns: frozenset[str]  # those that it reads in a loop over `rows`
    whole_row: bool  # whether it may read columns that it does not name
    branches: dict[int, str]

    def __init__(
        self, source: str, sandbox: Sandbox, name: str, first_branch: int, lines: bool
    ) -> None:
        self._sandbox = sandbox
        self._name = name
        tree = sandbox.parse(source)
        rewrite = Rewrite(tree, sandbox.setting.optional, sandbox.filters, first_branch)
        self.guarded = frozenset(_guarded(tree))
        self.attributes = frozenset(_attributes(tree))
        self.group_columns = frozenset(_group_columns(tree))
        named_in_row = set(_named_in_row(tree))
        indexes_row = "row" in _subscripted(tree)
        tree = rewrite.visit(tree).set_lineno(1).set_environment(sandbox)
        self._root = sandbox.from_string(tree).root_render_func
        self.branches = {
            number: f"{name}{f', line {line}' if lines else ''}: {condition}"
            for number, (line, condition) in rewrite.branches.items()
        }
        # A column may share its name with a function, such as "range". Only a call means that.
        called = {c.node.name for c in tree.find_all(nodes.Call) if isinstance(c.node, nodes.Name)}
        self._functions = {key: sandbox.globals[key] for key in called & sandbox.globals.keys()}
        free = _free_names(tree, sandbox) - self._functions.keys()
        if unknown := sorted(free & called):
            known = ", ".join(sorted(sandbox.globals))
            raise TemplateError(f"{name}: no function named {unknown[0]!r}; use {known}")
        self.whole_row = "row" in free or any(
            hasattr(function, "takes_row") for function in self._functions.values()
        )
        if "row" in free and indexes_row:
            free = free - {"row"} | named_in_row
        self.columns = frozenset(free)

    def render(self, row: Row, taken: set[int] | None = None) -> str:
        """The text for one row, or `Rejected`. The branches it used are added to `taken`."""
        names = row
        if self._functions or self.whole_row:
            names = {"row": row, **row, **self._functions}
        try:
            return "".join(self._root(Scope(self._sandbox, row, names, taken)))  # type: ignore[arg-type]
        except Held as error:
            raise Rejected(error.reason) from None
        except (RecursionError, MemoryError):
            raise OverLimit(f"{self._name} nests too deeply; does a macro call itself?") from None
        except DecimalException:
            raise Rejected(f"{self._name}: a sum has no result that can be printed") from None
        except _MISUSE as error:
            raise Rejected(f"{self._name} cannot use this row's values: {error}") from None


def compile_jinja(
    source: str,
    setting: Setting,
    *,
    name: str,
    escape: Callable[[str], str] = str,
    first_branch: int = 0,
    lines: bool = True,
) -> Jinja:
    """Compile `source`, or raise `TemplateError`.

    `escape` makes a value text in the target format; `Markup` passes unescaped.
    Branches are numbered from `first_branch`, so that several parts can share one set.
    Without `lines`, messages give no line numbers, which mean nothing in a Word file.
    """
    try:
        return Jinja(source, Sandbox(setting, escape), name, first_branch, lines)
    except jinja2.TemplateSyntaxError as error:
        place = f"{name}, line {error.lineno}" if lines else name
        raise TemplateError(f"{place}: {error.message}") from None
    except (RecursionError, SyntaxError):  # Python itself allows 20 nested loops
        raise TemplateError(f"{name} nests its tags too deeply") from None


def _free_names(tree: nodes.Template, sandbox: Sandbox) -> set[str]:
    functions, sandbox.globals = sandbox.globals, {}
    try:
        free = meta.find_undeclared_variables(tree)
    finally:
        sandbox.globals = functions
    # Jinja also lists a name that is set only inside an `if`.
    assigned = {n.name for n in tree.find_all(nodes.Name) if n.ctx == "store"}
    first_use = {n.name: n.ctx for n in reversed(list(_names_in_order(tree)))}
    return {name for name in free if name not in assigned or first_use[name] == "load"}


def _names_in_order(node: nodes.Node) -> Iterator[nodes.Name]:
    if isinstance(node, nodes.Name):
        yield node
    if isinstance(node, nodes.For):  # its variable ends with the loop
        local = {n.name for n in _names_in_order(node.target)}
        for child in node.iter_child_nodes(exclude=("target",)):
            inner = child is not node.iter
            yield from (n for n in _names_in_order(child) if not (inner and n.name in local))
        return
    children = list(node.iter_child_nodes())
    for child in reversed(children) if isinstance(node, nodes.Assign) else children:
        yield from _names_in_order(child)


def _guarded(tree: nodes.Template) -> Iterator[str]:
    for node in tree.find_all((nodes.If, nodes.CondExpr, nodes.Or, nodes.Filter)):
        match node:
            case nodes.If(test=subject) | nodes.CondExpr(test=subject) | nodes.Or(left=subject):
                pass
            case nodes.Filter(name="default" | "d", node=nodes.Expr() as subject):
                pass
            case _:
                continue
        yield from filter(None, map(column_of, (subject, *subject.find_all(nodes.Expr))))


def _attributes(tree: nodes.Template) -> Iterator[str]:
    yield from filter(None, map(column_of, tree.find_all((nodes.Getattr, nodes.Getitem))))
    for call in tree.find_all(nodes.Filter):
        named = [k.value for k in call.kwargs if k.key == "attribute"]
        first = call.args[:1] if call.name in ("groupby", "selectattr", "rejectattr", "sum") else []
        for argument in (*named, *first):
            if isinstance(argument, nodes.Const) and isinstance(argument.value, str):
                yield from argument.value.split(",")


def _group_columns(tree: nodes.Template) -> Iterator[str]:
    for loop in tree.find_all(nodes.For):
        items: nodes.Node | None = loop.iter
        while isinstance(items, nodes.Filter) and items.name in _KEEP_ITEMS:
            items = items.node
        if column_of(items) == "rows" and isinstance(loop.target, nodes.Name):
            yield from _read_from(loop.target.name, loop)


def _named_in_row(tree: nodes.Template) -> Iterator[str]:
    """Columns read as `row["First name"]`, unless the template has a `row` of its own."""
    if not any(n.name == "row" and n.ctx != "load" for n in tree.find_all(nodes.Name)):
        yield from _read_from("row", tree)


def _read_from(item: str, scope: nodes.Node) -> Iterator[str]:
    methods = [call.node for call in scope.find_all(nodes.Call)]
    for node in scope.find_all((nodes.Getattr, nodes.Getitem)):
        reads_item = column_of(node.node) == item  # type: ignore[attr-defined]
        if reads_item and node not in methods and (column := column_of(node)):
            yield column


def _subscripted(tree: nodes.Template) -> set[str | None]:
    return {column_of(n.node) for n in tree.find_all((nodes.Getattr, nodes.Getitem))}  # type: ignore[attr-defined]
