"""A small made-up literature in which some words change their meaning and others keep it."""

import random

PERIODS = "1990-1999,2000-2009,2010-2019"
# They belong to the railways in the first two decades, and to machine learning in the third.
MOVERS = ("network", "layer", "weight", "unit", "connection", "training")
STAYERS = ("glacier", "snow", "valley", "protein", "enzyme", "membrane")

_SUBJECTS = {
    "railway": (
        (*MOVERS, "locomotive", "wagon", "freight"),
        "railway steel coal steam track station tunnel cargo bridge driver",
    ),
    "computing": (
        (*MOVERS, "classifier", "gradient", "neuron"),
        "software algorithm image pixel computer accuracy benchmark tensor robot dataset",
    ),
    "ice": (
        ("glacier", "snow", "valley", "mountain", "frost", "avalanche"),
        "winter climate altitude rock summer river ridge storm lake slope",
    ),
    "cell": (
        ("protein", "enzyme", "membrane", "gene", "tissue", "virus"),
        "blood liver acid molecule bacteria mutation kidney hormone yeast plasma",
    ),
}
_FRAMES = (
    "The {0} of each {2} depends on the {3} {1} and on the {4}.",
    "We measure how the {2} {0} affects the {1} in a {3} with some {4}.",
    "Our survey of the {2} compares every {3} {0} with the {1} of the {4}.",
    "In this {2}, a large {0} is combined with the {3} and the {4} {1}.",
)


def literature(each=12, seed=0):
    """`each` papers of three subjects in each of three decades."""
    chance = random.Random(seed)
    return [
        _paper(chance, subject, decade, number)
        for decade in (1990, 2000, 2010)
        for subject in ("railway" if decade < 2010 else "computing", "ice", "cell")
        for number in range(each)
    ]


def _paper(chance, subject, decade, number):
    words, setting = _SUBJECTS[subject][0], _SUBJECTS[subject][1].split()
    own = chance.sample(words, 6)
    sentences = [
        frame.format(*chance.sample(own, 2), *chance.sample(setting, 3))
        for frame in chance.choices(_FRAMES, k=7)
    ]
    return {
        "id": f"{subject}-{decade}-{number}",
        "title": f"On the {setting[number % 10]} and the {own[0]}, part {decade}{number}",
        "abstract": " ".join(sentences),
        "year": decade + number % 10,
        "venue": f"Journal of {subject.title()} Studies",
        "authors": [f"A. Author{number}"],
    }
