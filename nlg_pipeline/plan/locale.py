"""How the record being validated spells its numbers and dates, if the user has said."""

from contextvars import ContextVar

# Validators are built once for every pipeline of a domain, so they cannot hold it themselves.
INPUT_LOCALE: ContextVar[str | None] = ContextVar("input_locale", default=None)
