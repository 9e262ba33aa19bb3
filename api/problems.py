"""Every refusal as an RFC 9457 problem whose ``detail`` names the cause."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from domains.rules.base.mistakes import worded
from domains.rules.base.refusal import Illegal
from domains.services.core.problems import Problem
from domains.services.hosting.outages import OUTAGES, report_outage

MEDIA_TYPE = "application/problem+json"
MOST_ERRORS = 20
#: What a request can fail with through no fault of the code.
REFUSALS = Problem, Illegal, RequestValidationError, HTTPException, ClientDisconnect, *OUTAGES


class FieldError(BaseModel):
    field: str
    message: str

    def __str__(self) -> str:
        # A sentence may begin with the name of a field, which keeps its case.
        first, space, rest = self.message.partition(" ")
        opening = first if "_" in first else first[:1].upper() + first[1:]
        return f"{self.field}: {self.message}." if self.field else f"{opening}{space}{rest}."


class ProblemDetails(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    errors: list[FieldError] = []


def _field_error(error: Mapping[str, Any]) -> FieldError:
    """A fault of the whole body or query has an empty ``field``."""
    place = error["loc"][1:] if error["loc"][:1] in (("body",), ("query",), ("path",)) else error["loc"]
    message = worded(error)
    if error["type"] == "json_invalid":
        place, message = (), f"is not valid JSON: {error['ctx']['error']}"
    elif isinstance(error.get("input"), bytes):
        message = "must be JSON, sent with the header 'Content-Type: application/json'"
    if not place and message.startswith(("is ", "must ")):
        message = f"The body {message}"
    return FieldError(field=".".join(map(str, place)).encode(errors="replace").decode(), message=message)


def describe(error: Exception) -> ProblemDetails:
    errors = []
    match error:
        case Problem():
            status, detail = error.status, str(error)
        case Illegal():
            status, detail = 422, str(error)
        case RequestValidationError():
            errors = [_field_error(each) for each in error.errors()[:MOST_ERRORS]]
            status, detail = 422, " ".join(map(str, errors))
        case HTTPException(status_code=404):
            status, detail = 404, "There is nothing at this address. The API's calls are listed at /docs."
        case HTTPException():
            status, detail = error.status_code, error.detail
        case ClientDisconnect():
            status, detail = 400, "The connection was lost before the whole request had arrived."
        case _ if isinstance(error, OUTAGES):
            status, detail = 503, f"{report_outage(error)} Try again shortly."
        case _:
            status, detail = 500, "Margrave met a fault of its own. The host's log has the details."
    return ProblemDetails(title=HTTPStatus(status).phrase, status=status, detail=detail, errors=errors)


def problem_response(error: Exception) -> Response:
    problem = describe(error)
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if problem.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif problem.status in (429, 503):
        headers["Retry-After"] = "5"
    return Response(json.dumps(problem.model_dump()), problem.status, headers, MEDIA_TYPE)
