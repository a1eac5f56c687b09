import pytest

import citetree
from tests.support.helpers import BERT, SAMPLE, paper, write_jsonl

HOSTILE = [
    '</text><script>alert(1)</script> & "quotes" ]]>',
    "[bold red]markup[/] \x1b[2J\x9b31m\u202e\x00",
    "W" * 300,
    "机器翻译" * 40,
    "МНОГОЯЗЫЧНЫЙ ШИРОКИЙ " * 9,
    'The $\\alpha$ of G\\"odel costs $5 and $6, or $\\frac{$',
]


@pytest.fixture(scope="package")
def bert(tmp_path_factory):
    library = citetree.open(tmp_path_factory.mktemp("bert") / "graph.db")
    library.load(SAMPLE)
    return library.roadmap(BERT)


@pytest.fixture(scope="package")
def hostile(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    ancestors = [
        paper(f'"><{n}', title=text, authors=[text], year=2000 + n % 2, url="javascript:alert(1)")
        for n, text in enumerate(HOSTILE * 2)
    ]
    query = paper(
        "q", *(each["id"] for each in ancestors), title=" ".join(HOSTILE), authors=HOSTILE
    )
    library = citetree.open(folder / "graph.db")
    library.load(write_jsonl(folder / "papers.jsonl", [query, *ancestors]))
    return library.roadmap("q", model="none")
