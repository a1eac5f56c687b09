"""Seeded papers for round trips, and seeded damage."""

import random
from contextlib import suppress

from citetree.schema.errors import InputError
from tests.support.reading import read_file

WORDS = [
    *("graph", "Über", "naïve", "磁気", "x-ray", "50%", "R&D", "(in vivo)", "a,b", "one; two"),
    *('"so-called"', "it's", "@home", "#1", "ER", "and", "p < 0.05", "TY"),
]
NAMES = ["Ek, Jan", "van der Berg, Anna Maria", "Müller, K.-H.", "O'Neil, Pat", "Li, Wei"]
_DAMAGE = [*"{}()[]\"',;|\t\n\r\\@#%=$- ", "\n\n", "\x00", "²", "9" * 5000, "ER  - \n", "\nER\n"]


def papers(seed, count=6):
    generator = random.Random(seed)

    def words(most):
        return " ".join(["On", *generator.choices(WORDS, k=generator.randint(1, most))])

    return [
        {
            "title": words(12),
            "abstract": words(60),
            "year": generator.randint(1900, 2030),
            "authors": tuple(generator.sample(NAMES, generator.randint(1, 4))),
            "venue": words(3),
            "doi": f"10.1000/{seed}.{number}",
        }
        for number in range(count)
    ]


def facts(read):
    names = ("title", "abstract", "year", "authors", "venue")
    return [
        {name: getattr(entry.record.paper, name) for name in names} | {"doi": doi(entry.record)}
        for entry in read.entries
    ]


def doi(record):
    return next((key[4:] for key in record.keys if key.startswith("doi:")), None)


def damaged(text, rounds):
    generator = random.Random(0)
    for _ in range(rounds):
        changed = text
        for _ in range(generator.randint(1, 4)):
            at = generator.randrange(len(changed) + 1)
            cut = generator.choice([0, 0, 1, 5, 40])
            changed = changed[:at] + generator.choice(["", *_DAMAGE]) + changed[at + cut :]
        yield changed[: generator.randrange(len(changed))] if generator.random() < 0.1 else changed


def assert_survives_damage(path, text, rounds=100):
    """Each damaged copy loads or is refused with a message, and most of them load."""
    loaded = 0
    for changed in damaged(text, rounds):
        with suppress(InputError):
            read = read_file(path, changed)
            assert all(skip.reason and skip.line > 0 for skip in read.skips)
            loaded += bool(read.entries)
    assert loaded > rounds / 2


def with_odd_values(obj):
    """Copies of a JSON object, each with one field of the wrong kind."""
    odd = [None, 0, -1.5, True, "", "x", [], [None], [[]], [{"a": []}], {}, {"date-parts": 3}]
    return [obj | {name: value} for name in obj for value in odd]
