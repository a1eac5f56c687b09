"""Baselines and experiments. Nothing on the main path imports these."""
