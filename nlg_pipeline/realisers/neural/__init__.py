"""The neural realiser: a language model chooses among the domain's own ways to say each thing."""

from nlg_pipeline.realisers.neural.search import DEFAULT_MODEL, LatticeSearch
from nlg_pipeline.realisers.neural.steering import SteeredLexicaliser

__all__ = ["DEFAULT_MODEL", "LatticeSearch", "SteeredLexicaliser"]
