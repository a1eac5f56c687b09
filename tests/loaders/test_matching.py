from itertools import permutations

import pytest

from citetree import Paper
from citetree.loaders.matching import Work, group
from citetree.loaders.merging import merged
from citetree.schema.identifiers import key_of
from citetree.schema.paper import SourceRecord


def record(*ids, **fields):
    return SourceRecord("file", Paper(ids[0], **fields), tuple(map(key_of, ids)))


@pytest.mark.parametrize(
    ("records", "ids"),
    [
        ([record("10.1/A"), record("10.1/a")], ["10.1/A"]),
        ([record("a", "10.1/x"), record("10.1/x", "pmid:1"), record("pmid:1")], ["a"]),
        ([record("a", title="Same", year=1), record("b", title="Same", year=1)], ["a", "b"]),
        ([record("10.1/x", "pmid:1"), record("10.1/y", "pmid:1")], ["10.1/x", "10.1/y"]),
        ([record("a", "10.1/x", title="Ée: B"), record("b", "10.1/x", title="ee")], ["a"]),
        ([record("a", "10.1/x", title="One"), record("b", "10.1/x", title="Two")], ["a", "b"]),
        (
            [record("a", "10.1/x", title="Part I"), record("b", "10.1/x", title="Part II")],
            ["a", "b"],
        ),
    ],
    ids=[
        "one id in two spellings",
        "a chain of shared keys",
        "a title is not identity",
        "two DOIs are two works",
        "two corpora name one paper",
        "a DOI on the wrong paper",
        "two chapters with their book's DOI",
    ],
)
def test_works_are_the_same_in_every_order(records, ids):
    for order in permutations(records):
        assert [work.id for work in group(order)] == ids


def test_a_placeholder_doi_merges_nothing():
    assert len(group([record(f"p{n}", "10.0000/none") for n in range(60)])) == 60


def test_fields_merge_one_by_one_in_every_order():
    records = [
        record("10.1/x", title="A SHOUTED TITLE.", year=2019, authors=("A",), cited_by_count=9),
        record("mine", "10.1/x", title="A shouted title", abstract="Text", keywords=("k", "l")),
        record("10.1/x", year=2018, authors=("A", "B"), keywords=("j",), references_status="known"),
    ]
    assert {merged(Work(list(order))) for order in permutations(records)} == {
        Paper(
            "mine",
            title="A shouted title",
            abstract="Text",
            year=2018,
            authors=("A", "B"),
            doi="10.1/x",
            keywords=("j", "k", "l"),
            cited_by_count=9,
            references_status="known",
        )
    }
