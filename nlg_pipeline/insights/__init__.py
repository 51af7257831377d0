"""Finds what matters in a table, and tells it through the six stages."""

from nlg_pipeline.insights.description import Description, FigureSpan
from nlg_pipeline.insights.figures import Figure, Finding
from nlg_pipeline.insights.narration import describe
from nlg_pipeline.insights.periods import Period

__all__ = ["Description", "Figure", "FigureSpan", "Finding", "Period", "describe"]
