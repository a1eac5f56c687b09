"""The stages of a roadmap, after Yin et al., "MRT: Tracing the Evolution of Scientific
Publications". Equation numbers are that paper's.
"""
