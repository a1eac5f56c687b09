"""Following and cancelling jobs."""

from apiflask import APIBlueprint
from flask import Response, jsonify

from citetree.api import inputs, outputs
from citetree.api.answers import Values, gives, job_values, paged, part, service

routes = APIBlueprint("jobs", __name__, tag="Jobs")


@routes.get("/jobs")
@routes.input(inputs.Paging, "query", arg_name="query")
@routes.doc(responses=gives(outputs.page(outputs.JOB)))
def jobs(query: Values) -> Response:
    """List the jobs, newest first."""
    return paged(service().jobs.newest_first(part(query)), query, job_values)


@routes.get("/jobs/<job>")
@routes.doc(responses=gives(outputs.JOB))
def show(job: str) -> Response:
    """Get a job's status, progress and result."""
    return jsonify(job_values(service().jobs.get(job)))


@routes.delete("/jobs/<job>")
@routes.doc(responses=gives(outputs.JOB))
def cancel(job: str) -> Response:
    """Cancel a job. One that has ended stays as it is."""
    return jsonify(job_values(service().jobs.cancel(job)))
