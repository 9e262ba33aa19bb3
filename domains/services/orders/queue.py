"""Gathering into one batch the orders that arrive while the last is being written."""

import asyncio
from collections.abc import Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from domains.services.core.server import Server
from domains.services.orders.given import OrderView
from domains.services.orders.intake import (
    LARGEST_BATCH,
    Held,
    Result,
    Submission,
    place_at_once,
    place_in_turn,
)

#: One for new arrivals, and one for each campaign that is waited for. Each starts only when it is needed.
_MOST_THREADS = 1000


async def _until_still(queue: Sized) -> None:
    """Let in the orders that have already reached the machine. A transaction costs as much as thirty do."""
    seen = 0
    while seen < len(queue) < LARGEST_BATCH:
        seen = len(queue)
        # One turn of the event loop reads a request, and the next brings it here.
        await asyncio.sleep(0)
        await asyncio.sleep(0)


class OrderQueue:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._threads = ThreadPoolExecutor(_MOST_THREADS)
        #: By the campaign that they wait for. New arrivals are under None.
        self._queues: dict[str | None, list[tuple[Submission, asyncio.Future[OrderView]]]] = {}
        self._writers: dict[str | None, asyncio.Task[None]] = {}

    async def place(self, sent: Submission) -> OrderView:
        """Returns once the order is on disk."""
        receipt: asyncio.Future[OrderView] = asyncio.get_running_loop().create_future()
        self._queue(None, sent, receipt)
        return await receipt

    def _queue(self, campaign_id: str | None, sent: Submission, receipt: asyncio.Future[OrderView]) -> None:
        self._queues.setdefault(campaign_id, []).append((sent, receipt))
        if campaign_id not in self._writers:
            self._writers[campaign_id] = asyncio.create_task(self._write(campaign_id))

    async def _write(self, campaign_id: str | None) -> None:
        while queue := self._queues[campaign_id]:
            await _until_still(queue)
            batch, self._queues[campaign_id] = queue[:LARGEST_BATCH], queue[LARGEST_BATCH:]
            results = await self._results(campaign_id, [sent for sent, _ in batch])
            for (sent, receipt), result in zip(batch, results, strict=True):
                if receipt.cancelled():
                    continue
                if isinstance(result, Held):
                    self._queue(result.campaign_id, sent, receipt)
                elif isinstance(result, Exception):
                    receipt.set_exception(result)
                else:
                    receipt.set_result(result)
        del self._queues[campaign_id], self._writers[campaign_id]

    async def _results(self, campaign_id: str | None, batch: Sequence[Submission]) -> list[Result]:
        if campaign_id:
            place = partial(place_in_turn, self._server, campaign_id, batch)
        else:
            place = partial(place_at_once, self._server, list(filter(None, self._queues)), batch)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, place)
        except Exception as failure:
            return [failure] * len(batch)
