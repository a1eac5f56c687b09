"""Read-only Cypher."""

from apiflask import APIBlueprint
from flask import Response, jsonify

from citetree.api import inputs, outputs
from citetree.api.answers import Values, gives, service

routes = APIBlueprint("cypher", __name__, tag="Cypher")


@routes.post("/cypher")
@routes.input(inputs.Cypher, arg_name="body")
@routes.doc(responses=gives(outputs.ROWS))
def cypher(body: Values) -> Response:
    """Run one statement that only reads: at most 1,000 rows and 10 seconds."""
    return jsonify(service().sandbox.run(body["query"], body["parameters"] or {}))
