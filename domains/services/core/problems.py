"""How a service says no. Each message names the cause and what to do. The rules say no with ``Illegal``."""


class Problem(Exception):
    status = 400


class Unauthorized(Problem):
    status = 401


class Forbidden(Problem):
    status = 403


class NotFound(Problem):
    """Also for what exists but is not the caller's to know of."""

    status = 404


class Conflict(Problem):
    """The request is sound, but the campaign is not in a state to take it."""

    status = 409


class TooLarge(Problem):
    status = 413


class Busy(Problem):
    status = 429
