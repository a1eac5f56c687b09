"""What readers say of a roadmap, where they click, and what to recommend to them."""

from dataclasses import asdict
from datetime import UTC, datetime, timedelta

from apiflask import APIBlueprint
from flask import Response, jsonify

from citetree.api import inputs, outputs
from citetree.api.answers import A_JOB, Values, accepted, gives, paged_whole, service

routes = APIBlueprint("feedback", __name__, tag="Feedback")


@routes.post("/roadmaps/<roadmap>/feedback")
@routes.input(inputs.NewFeedback, arg_name="body")
@routes.doc(responses=gives({201: outputs.ROADMAP}))
def give(roadmap: str, body: Values) -> tuple[Response, int]:
    """Like a paper, mark it read, rename a track, or move a paper to a track.

    It holds for every roadmap of the same paper. The answer is the roadmap as it is now.
    """
    if "track_of" in body and "track" not in body:
        body["track"] = body.pop("track_of")
    return jsonify(service().audience.give(roadmap, **body).to_dict()), 201


@routes.get("/roadmaps/<roadmap>/feedback")
@routes.input(inputs.Paging, "query", arg_name="query")
@routes.doc(responses=gives(outputs.page(outputs.FEEDBACK)))
def feedback(roadmap: str, query: Values) -> Response:
    """List its feedback, oldest first."""
    return paged_whole(service().roadmaps.get(roadmap).feedback, query, asdict)


@routes.delete("/roadmaps/<roadmap>/feedback/<feedback>")
@routes.doc(responses=gives(outputs.ROADMAP))
def undo(roadmap: str, feedback: str) -> Response:
    """Take feedback back."""
    return jsonify(service().audience.undo(roadmap, feedback).to_dict())


@routes.post("/roadmaps/<roadmap>/clicks")
@routes.input(inputs.Clicks, arg_name="body")
@routes.doc(responses=gives({204: None}))
def click(roadmap: str, body: Values) -> Response:
    """Store one visitor's clicks, for `train`."""
    now = datetime.now(UTC)
    # Clicks that give no time keep their order.
    clicks = [
        (each["paper"], now - timedelta(seconds=each["seconds_ago"], microseconds=-at))
        for at, each in enumerate(body["clicks"])
    ]
    service().audience.click(roadmap, body["visitor"], clicks)
    return Response(status=204)


@routes.get("/roadmaps/<roadmap>/recommendations")
@routes.input(inputs.Path, "query", arg_name="query")
@routes.doc(responses=gives(outputs.RECOMMENDED))
def recommend(roadmap: str, query: Values) -> Response:
    """Get the papers to look at next, by a trained policy or else the nearest embeddings."""
    return jsonify(asdict(service().audience.recommend(roadmap, query["path"])))


@routes.post("/train")
@routes.input(inputs.Train, arg_name="body")
@routes.doc(responses=A_JOB)
def train(body: Values) -> Response:
    """Learn what to recommend from the stored clicks. The server needs the torch extra."""
    return accepted(service().train(**body))
