"""Looking at a graph that was fetched from the simulated services."""

from tests.support.services_papers import doi


def described(library):
    """The numbers of the simulation's papers that are more than stubs."""
    rows = library.cypher("MATCH (p:Paper) WHERE NOT p.stub RETURN p.title AS title")
    titles = (row["title"].split() for row in rows)
    return sorted(int(words[2]) for words in titles if words[0] == "Measuring")


def paper_of(library, number):
    return library.show(doi(number)).paper


def references_of(library, number):
    return sorted(paper.id for paper in library.show(doi(number)).references)
