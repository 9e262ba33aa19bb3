"""The web application."""

import importlib
import mimetypes
import pkgutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache, partial, wraps
from importlib.metadata import version
from pathlib import Path

from anyio.to_thread import current_default_thread_limiter
from fastapi import Depends, FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from api import routes
from api.body_limit import BodyLimit
from api.openapi import PREFIX, describe_api
from api.order_lane import OrderLane
from api.pages.toolkit.errors import error_page
from api.pages.toolkit.safety import PageHeaders, is_page
from api.pages.toolkit.slots import page_modules
from api.pages.toolkit.visit import checked_form, visited
from api.problems import REFUSALS, problem_response
from domains.services.core.concurrency_limits import THREADS_ON_POSTGRES
from domains.services.core.server import Server
from domains.services.hosting.health import Health, HealthCheck
from domains.services.orders.queue import OrderQueue

#: Python would ask the system. Windows may call a script plain text, and a browser then refuses to run it.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".csv": "text/csv"}


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    if not app.state.server.database.sqlite:
        current_default_thread_limiter().total_tokens = THREADS_ON_POSTGRES
    yield


async def _answer_error(request: Request, error: Exception) -> Response:
    return error_page(request, error) if is_page(request.url.path) else problem_response(error)


def create_app(server: Server) -> FastAPI:
    app = FastAPI(
        title="Margrave",
        version=version("margrave"),
        description="Runs the domain game of a long tabletop campaign. Money is whole shillings.",
        # The stock reference pages load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
        # FastAPI would otherwise look for a collector at every request.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        generate_unique_id_function=lambda route: route.name,
    )
    serve_from(app, server)
    app.openapi = cache(partial(describe_api, app))  # type: ignore[method-assign]
    app.add_middleware(OrderLane)
    app.add_middleware(BodyLimit)
    for kind in (*REFUSALS, Exception):
        app.add_exception_handler(kind, _answer_error)

    for module in pkgutil.iter_modules(routes.__path__):
        app.include_router(importlib.import_module(f"api.routes.{module.name}").router, prefix=PREFIX)

    @app.get("/healthz", tags=["Server"])
    def health() -> Health:
        """Whether the database can be reached and is whole, and whether backups fail."""
        health_check: HealthCheck = app.state.health_check
        return health_check.health()

    _add_pages(app)
    return app


def serve_from(app: FastAPI, server: Server) -> None:
    app.state.server = server
    app.state.order_queue = OrderQueue(server)
    app.state.health_check = HealthCheck(server)


def _add_pages(app: FastAPI) -> None:
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.add_middleware(PageHeaders)
    # Pages are not compressed: they hold a form's token beside what a visitor typed.
    app.mount("/static", GZipMiddleware(StaticFiles(directory=Path(__file__).parent / "pages" / "static")))
    routers = (module.router for module in page_modules() if hasattr(module, "router"))
    # Routes are tried in turn, and pages are opened far more often than forms are sent.
    for route in sorted(
        (it for each in routers for it in each.routes), key=lambda it: "GET" not in it.methods
    ):
        page = visited(route.endpoint)
        page = _in_one_view(app, page) if "GET" in route.methods else page
        checks = [Depends(checked_form)]
        app.add_api_route(
            route.path, page, methods=route.methods, include_in_schema=False, dependencies=checks
        )


def _in_one_view(app: FastAPI, page: Callable[..., Response]) -> Callable[..., Response]:
    """A page makes many reads. They see the same moment, and find the visitor's seat only once."""

    @wraps(page)
    def viewed(**given: object) -> Response:
        with app.state.server.database.one_view():
            return page(**given)

    return viewed
