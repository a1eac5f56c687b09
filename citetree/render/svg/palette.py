"""The colours of every picture."""

INK, SOFT_INK, FAINT, STRIPE, PAPER = "#1c2430", "#5b6675", "#dfe4ea", "#f5f7f9", "#ffffff"
# Dark enough for text on white. Position and line style carry the meaning; colour only helps.
COLOURS = ("#1f5fae", "#c2500f", "#0b7d62", "#9b3d96", "#8a6a00", "#c02f4e", "#0d7490", "#5a55b5")


def track_colour(rank: int) -> str:
    return COLOURS[(rank - 1) % len(COLOURS)]
