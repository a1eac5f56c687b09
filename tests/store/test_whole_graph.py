from citetree.store import papers, whole_graph
from tests.support.helpers import paper


def test_every_citation_is_read_once_in_parts_and_past_removed_papers(library, load, monkeypatch):
    load([paper(f"p{n}", *(f"p{(n * step + 1) % 30}" for step in (2, 7))) for n in range(30)], "a")
    load([paper(f"gone{n}", "p0") for n in range(9)], "b", into="gone")
    load([paper("a-late-one", "p3", "stub")], "c")
    library.remove("gone")
    monkeypatch.setattr(whole_graph, "_PAPERS_AT_ONCE", 4)
    with library._connection.read() as session:
        ids = whole_graph.ids(session)
        read = whole_graph.citations(session, {id_: row for row, id_ in enumerate(ids)})
        assert sorted((ids[a], ids[b]) for a, b in read) == papers.citations_from(session, ids)
    assert len(ids) == 32
