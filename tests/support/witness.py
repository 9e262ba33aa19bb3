"""Which calls a campaign's play has had accepted, and from whom."""

from collections import defaultdict

from starlette.routing import compile_path

from api.openapi import PREFIX
from tests.guards.routes import operations


class Witness:
    """Stands in for ``Web``, and notes the tokens with which each call that is no reading has succeeded."""

    def __init__(self, web):
        self.web, self.server, self.accepted = web, web.server, defaultdict(set)
        self.routes = {
            name: (method, compile_path(PREFIX + path)[0])
            for name, (method, path) in operations(web.app).items()
            if method != "GET"
        }

    def request(self, method, path, **options):
        reply = self.web.request(method, path, **options)
        if reply.is_success and method != "GET":
            name = next(name for name, (verb, at) in self.routes.items() if verb == method and at.match(path))
            self.accepted[name].add(options["headers"]["Authorization"].removeprefix("Bearer "))
        return reply
