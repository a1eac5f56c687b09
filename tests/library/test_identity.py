"""One work, one node, whatever the order; and every id resolves for ever."""

import random

import pytest

from citetree import AmbiguousPaperError
from tests.support.helpers import assert_is_one_tree, dump, paper, shuffled, three_topics


def test_stubs_under_two_names_become_one_paper(library, load):
    load([paper("x", "10.1/a"), paper("y", "arXiv:1810.04805", "10.1/A")])
    report = load([paper("mine", doi="10.1/a", arxiv="1810.04805")], "later")
    assert (report.added, report.citations) == (1, 0)
    for name in ("mine", "https://doi.org/10.1/A", "arxiv.org/abs/1810.04805v2"):
        assert (library.show(name).paper.id, library.show(name).times_cited) == ("mine", 2)
    rows = library.cypher("MATCH ()-[c:CITES]->() RETURN c.matched_by AS how")
    assert rows == [{"how": "doi"}] * 2
    assert library.info().stubs == 0


def test_an_id_that_its_source_took_back_still_resolves(library, load):
    load([paper("a", doi="10.1/old")])
    load([paper("a", doi="10.1/new")])
    assert library.show("10.1/old").paper.doi == "10.1/new"


def test_correcting_a_doi_splits_a_wrong_merge(library, load):
    load([paper("10.1/b", "r"), paper("citer", "10.1/b")], "theirs")
    load([paper("a", doi="10.1/b")], "mine")
    assert library.info().papers == 2
    load([paper("a", doi="10.1/a")], "mine")
    assert [p.id for p in library.show("citer").references] == ["10.1/b"]
    assert [len(library.show(name).references) for name in ("a", "10.1/b")] == [0, 1]


def test_a_doi_on_two_papers_is_reported_and_ambiguous(library, load):
    report = load([paper("a", doi="10.1/x"), paper("b", doi="10.1/x")])
    assert [warning.line for warning in report.warnings] == [1, 2]
    with pytest.raises(AmbiguousPaperError) as ambiguity:
        library.show("10.1/x")
    assert [candidate.id for candidate in ambiguity.value.candidates] == ["a", "b"]


def test_a_merge_carries_roadmaps_along(library, load):
    _, *others = papers = three_topics()
    cited = [*papers[0]["references"], "10.1/twin", "pmid:7"]
    load([paper("10.1/q", *cited), *others])
    built = library.roadmap("10.1/q", model="none")
    load([{"id": "query", "doi": "10.1/q"}, {"id": "twin", "doi": "10.1/twin", "pmid": 7}], "names")

    carried = library.show(built.id)
    assert_is_one_tree(carried)
    assert (carried.query.id, carried.stale) == ("query", True)
    assert {e.id for e in carried.entries()} == {"twin", *(each["id"] for each in others)}
    rebuilt = library.roadmap("10.1/q", model="none")
    assert [item.id for item in library.list() if item.kind == "roadmap"] == [rebuilt.id]


def test_a_roadmap_goes_when_its_only_ancestor_turns_out_to_be_its_query(library, load):
    load([paper("q", "10.1/q")])
    library.roadmap("q", model="none")
    load([paper("q", doi="10.1/q")], "later")
    assert (library.info().roadmaps, library.info().stubs) == (0, 0)


def tangled_files(chance):
    """Records drawn from so few ids that they merge, conflict and cite each other's aliases."""
    dois, pmids = [f"10.1/{n}" for n in range(7)], [f"pmid:{n}" for n in range(7)]
    ids = [*"abcdef", *dois, *pmids, "10.1/0".upper(), "doi:10.1/1"]

    def record():
        return {
            "id": chance.choice(ids),
            "doi": chance.choice([*dois, *[None] * 7]),
            "pmid": chance.choice([*pmids, *[None] * 7]),
            "title": chance.choice([None, "One", "Two", "Two: and more"]),
            "year": chance.choice([None, 2000, 2001]),
            "references": chance.sample([*ids, "nowhere"], chance.randrange(4)),
        }

    return {f"file{n}": [record() for _ in range(chance.randint(1, 5))] for n in range(5)}


@pytest.mark.parametrize("seed", range(6))
def test_the_graph_does_not_depend_on_load_order(library, load, database, seed):
    files = tangled_files(random.Random(seed))
    graphs = []
    for order in (list(files), shuffled(files, seed)[::-1]):
        for name in order:
            load(files[name], name)
        graphs.append(dump(database, without=["CitetreeFormat"]))
        library.remove("default")
        assert not any(dump(database, without=["CitetreeFormat"]).values())
    assert graphs[0] == graphs[1]

    load([record for records in files.values() for record in records], "at once")
    at_once = dump(database)
    for kind in ("Paper", "CITES", "IDENTIFIES", "CONTAINS"):
        assert at_once[kind] == graphs[0][kind]
