"""Drift runs, their clusters and their terms."""

from typing import get_args

from apiflask import APIBlueprint
from flask import Response, jsonify

from citetree.api import inputs, outputs
from citetree.api.answers import (
    A_JOB,
    REMOVED,
    Values,
    accepted,
    file,
    gives,
    listed,
    paged,
    paged_whole,
    part,
    service,
)
from citetree.library.service.reader import at_rank
from citetree.render.drift import data
from citetree.render.drift.formats import DriftFormat

routes = APIBlueprint("drifts", __name__, tag="Drift")

_FORMATS = get_args(DriftFormat)


@routes.post("/vocabulary")
@routes.input(inputs.NewVocabulary, arg_name="body")
@routes.doc(responses=A_JOB)
def vocabulary(body: Values) -> Response:
    """Find and store the terms. The job's result has those that rose and fell most."""
    notify = body.pop("notify")
    return accepted(service().vocabulary(body, notify))


@routes.post("/drifts")
@routes.input(inputs.NewDrift, arg_name="body")
@routes.doc(responses=A_JOB)
def measure(body: Values) -> Response:
    """Measure and store how the papers' words changed meaning."""
    notify = body.pop("notify")
    return accepted(service().drift(body, notify))


@routes.get("/drifts")
@routes.input(inputs.Paging, "query", arg_name="query")
@routes.doc(responses=gives(outputs.page(outputs.LISTED)))
def drifts(query: Values) -> Response:
    """List the stored drifts, newest first."""
    return paged(service().reader.drifts(part(query)), query, listed)


@routes.get("/drifts/<drift>")
@routes.input(inputs.format_among(_FORMATS, "json"), "query", arg_name="query")
@routes.doc(responses=gives(outputs.DRIFT, _FORMATS))
def show(drift: str, query: Values) -> Response:
    """Get a stored drift, in any output format."""
    return file(service().drifts.rendered(drift, query["format"]), query["format"])


@routes.delete("/drifts/<drift>")
@routes.doc(responses=REMOVED)
def remove(drift: str) -> Response:
    """Remove a drift."""
    service().drifts.remove(drift)
    return Response(status=204)


@routes.get("/drifts/<drift>/clusters")
@routes.input(inputs.Paging, "query", arg_name="query")
@routes.doc(responses=gives(outputs.page(outputs.CLUSTER)))
def clusters(drift: str, query: Values) -> Response:
    """List its clusters by rank."""
    return paged_whole(service().drifts.get(drift).clusters, query, data.cluster_values)


@routes.get("/drifts/<drift>/clusters/<int:rank>")
@routes.doc(responses=gives(outputs.CLUSTER))
def cluster(drift: str, rank: int) -> Response:
    """Get one cluster."""
    found = at_rank(service().drifts.get(drift).clusters, rank, "cluster")
    return jsonify(data.cluster_values(found))


@routes.get("/drifts/<drift>/terms")
@routes.input(inputs.Paging, "query", arg_name="query")
@routes.doc(responses=gives(outputs.page(outputs.TERM)))
def terms(drift: str, query: Values) -> Response:
    """List its measured terms, the most changed first."""
    found = service().drifts.get(drift)
    usage = found.vocabulary.by_name
    return paged_whole(found.terms, query, lambda each: data.term_values(usage[each.term], each))


@routes.get("/drifts/<drift>/terms/<anything:term>")
@routes.doc(responses=gives(outputs.STORY))
def term_in(drift: str, term: str) -> Response:
    """Get one term's story in this drift."""
    return jsonify(service().reader.term(term, drift).to_dict())


@routes.get("/terms/<anything:term>")
@routes.doc(responses=gives(outputs.STORY))
def term(term: str) -> Response:
    """Get a term's story from the newest drift that has it."""
    return jsonify(service().reader.term(term, None).to_dict())
