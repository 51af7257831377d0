"""Errors that are the user's to mend. The command prints them without a traceback."""


class NlgError(Exception):
    """A mistake in what the user gave us. The message names the place, cause and remedy."""

    @property
    def reason(self) -> str:
        return str(self)


class DomainError(NlgError):
    """A domain's files are wrong."""


class TemplateError(NlgError):
    """A merge template is wrong, or uses something that is not supported."""


class InputError(NlgError):
    """A whole input cannot be read."""


class Rejected(NlgError):
    """One record is invalid. The others are still written."""


class Held(NlgError):
    """One record contradicts itself, so any text about it might be false."""
