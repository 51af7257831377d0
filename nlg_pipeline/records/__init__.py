"""Files, frames and iterables, read as records."""

from nlg_pipeline.records.header import respell
from nlg_pipeline.records.opening import open_source
from nlg_pipeline.records.source import RejectedRow, Source

__all__ = ["RejectedRow", "Source", "open_source", "respell"]
