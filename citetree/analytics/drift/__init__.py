"""Semantic drift, after Paharia, Mohd Pozi and Jatowt, "Change Summarization of Diachronic
Scholarly Paper Collections by Semantic Evolution Analysis". `build.py` runs the stages."""
