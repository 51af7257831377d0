"""The rewrite realiser: a model rewords the draft, and the fact checker decides what is kept."""

from nlg_pipeline.realisers.rewrite.realiser import DEFAULT_MODEL, TASK, RewriteRealiser

__all__ = ["DEFAULT_MODEL", "TASK", "RewriteRealiser"]
