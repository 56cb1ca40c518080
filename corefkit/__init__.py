"""Luo and Zitouni (2005), "Multi-Lingual Coreference Resolution With Syntactic Features"."""

__version__ = "0.1.0"
