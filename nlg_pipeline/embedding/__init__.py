"""For programs that host the engine: a Jinja extension, and each record's JSON Schema."""

from nlg_pipeline.embedding.jinja import NlgExtension
from nlg_pipeline.embedding.schema import record_schema

__all__ = ["NlgExtension", "record_schema"]
