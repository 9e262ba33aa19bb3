"""What holds for every call, added to the OpenAPI document once."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from api.calls import LONGEST_KEY
from api.problems import MEDIA_TYPE, ProblemDetails

PREFIX = "/api/v1"

_PROBLEMS = {
    "400": "The request could not be read.",
    "401": "The token is missing, unknown or revoked.",
    "403": "The caller's role does not allow this.",
    "404": "There is no such thing, or the caller may not know of it.",
    "409": "The campaign is not in a state to take this request.",
    "413": "The request is over a size limit.",
    "422": "The request is malformed, or the rules do not allow it.",
    "429": "This token already has as much slow work running as it may.",
    "503": "The database cannot be used just now.",
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Any text of your own. The same request with the same key happens once.",
    "schema": {"type": "string", "maxLength": LONGEST_KEY},
}
_SHOWN = {
    "name": "Margrave-Shown",
    "in": "header",
    "description": "A JSON object of the values that you relied on. If one has changed, the answer is 409.",
    "schema": {"type": "string"},
}


def describe_api(app: FastAPI) -> dict[str, Any]:
    document = get_openapi(
        title=app.title, version=app.version, description=app.description, routes=app.routes
    )
    components = document["components"]
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    problem = ProblemDetails.model_json_schema(ref_template="#/components/schemas/{model}")
    components["schemas"] |= problem.pop("$defs") | {"Problem": problem}
    for unused in ("HTTPValidationError", "ValidationError"):
        del components["schemas"][unused]
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for path, operations in document["paths"].items():
        for method, operation in operations.items() if path.startswith(PREFIX) else ():
            operation["security"] = [{"token": []}]
            for status, meaning in _PROBLEMS.items():
                operation["responses"][status] = {"description": meaning, "content": content}
            if method != "get":
                operation.setdefault("parameters", []).extend([_IDEMPOTENCY_KEY, _SHOWN])
    return document
