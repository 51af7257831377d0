"""The grammar realiser: the template realiser's plan, retold and rearranged by English syntax."""

from nlg_pipeline.realisers.grammar.realiser import GrammarRealiser

__all__ = ["GrammarRealiser"]
