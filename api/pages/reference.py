"""The API reference: Swagger UI, from our own files."""

from fastapi import APIRouter, Response

from api.pages.toolkit import At

router = APIRouter()


@router.get("/docs")
def reference(at: At) -> Response:
    return at.render("reference.html")
