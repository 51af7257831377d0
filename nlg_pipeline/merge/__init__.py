"""Mail merge: one letter for each row of a table."""

from nlg_pipeline.merge.job import merge

__all__ = ["merge"]
