"""Word forms, figures and punctuation, one language behind one protocol."""

from nlg_pipeline.language.protocol import Language, Style
from nlg_pipeline.plan.errors import NlgError

__all__ = ["ENTRY_POINTS", "Language", "Style", "load_language"]

ENTRY_POINTS = "nlg_pipeline.languages"
_SIMPLIFIED_CHINESE = ("zh", "zh-cn", "zh-sg", "zh-hans", "zh-hans-cn")


def load_language(code: str, style: Style = Style()) -> Language:  # noqa: B008 (immutable)
    """The language for a code such as en, en-GB or zh, in a house style."""
    _check(style)
    tag = _normalise(code)
    if tag in ("en", "en-us", "en-gb"):
        from nlg_pipeline.language.english import English

        return English(style, british=tag == "en-gb")
    if tag in _SIMPLIFIED_CHINESE:
        from nlg_pipeline.language.chinese import Chinese

        return Chinese(style)
    return _load_plugin(code, style)


def _normalise(code: str) -> str:
    return code.strip().replace("_", "-").lower()


def _check(style: Style) -> None:
    if type(style.words_below) is not int or style.words_below < 0:
        raise NlgError(f"style: words_below is {style.words_below!r}; give a whole number from 0")
    if style.serial_comma not in (None, True, False):
        raise NlgError(f"style: serial_comma is {style.serial_comma!r}; give true or false")
    if style.collective not in (None, "singular", "plural"):
        raise NlgError(f"style: collective is {style.collective!r}; choose singular or plural")


def _load_plugin(code: str, style: Style) -> Language:
    from importlib.metadata import entry_points  # scans every installed package

    plugins = entry_points(group=ENTRY_POINTS)
    for plugin in plugins:
        if _normalise(plugin.name) == _normalise(code):
            language: Language = plugin.load()(style)
            return language
    choices = ", ".join(["en", "en-GB", "zh", *sorted(plugins.names)])
    raise NlgError(f"unknown language {code!r}; choose one of {choices}")
