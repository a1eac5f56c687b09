"""Searching and looking up papers."""

from dataclasses import asdict

from apiflask import APIBlueprint
from flask import Response, jsonify

from citetree.api import inputs, outputs
from citetree.api.answers import Values, gives, paged, part, service
from citetree.schema.paper import Paper

routes = APIBlueprint("papers", __name__, tag="Papers")


@routes.get("/info")
@routes.input(inputs.Within, "query", arg_name="query")
@routes.doc(responses=gives(outputs.INFO))
def info(query: Values) -> Response:
    """Count what the graph holds."""
    counts = asdict(service().reader.info(query["collection"]))
    return jsonify({name: counts[name] for name in outputs.INFO["properties"]})


@routes.get("/papers")
@routes.input(inputs.Search, "query", arg_name="query")
@routes.doc(responses=gives(outputs.page(outputs.HIT)))
def search(query: Values) -> Response:
    """Find papers, the best match first."""
    return paged(
        service().reader.search(query["q"], query["collection"], part(query)), query, asdict
    )


@routes.get("/papers/<anything:paper>")
@routes.doc(responses=gives(outputs.PAPER_SUMMARY))
def show(paper: str) -> Response:
    """Look up a paper by id, DOI, arXiv id, URL or title. Slashes need no escaping."""
    found = service().reader.paper(paper)
    return jsonify(found.paper.to_dict() | {k: v for k, v in vars(found).items() if k != "paper"})


@routes.get("/papers/<anything:paper>/references")
@routes.input(inputs.Paging, "query", arg_name="query")
@routes.doc(responses=gives(outputs.page(outputs.PAPER)))
def references(paper: str, query: Values) -> Response:
    """List the papers that it cites, newest first."""
    found = service().reader.neighbours(paper, part(query), citing=False)
    return paged(found, query, Paper.to_dict)


@routes.get("/papers/<anything:paper>/citations")
@routes.input(inputs.Paging, "query", arg_name="query")
@routes.doc(responses=gives(outputs.page(outputs.PAPER)))
def citations(paper: str, query: Values) -> Response:
    """List the papers that cite it, newest first."""
    found = service().reader.neighbours(paper, part(query), citing=True)
    return paged(found, query, Paper.to_dict)
