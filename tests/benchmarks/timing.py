"""Stopwatches."""

import multiprocessing
import re
import statistics
import time
import tracemalloc
from pathlib import Path


def timed(work, *arguments, clock=time.perf_counter):
    """The seconds that the work takes, and its result."""
    start = clock()
    result = work(*arguments)
    return clock() - start, result


def seconds(work, *arguments):
    return timed(work, *arguments)[0]


def usual_seconds(work):
    """The median of three runs, unless the first is slow enough to stand alone."""
    first = seconds(work)
    return first if first > 0.2 else statistics.median((first, seconds(work), seconds(work)))


def processor_seconds(work, *arguments):
    """For pure computation, in all its threads. Other work on the machine does not lengthen it."""
    return timed(work, *arguments, clock=time.process_time)[0]


def megabytes(work, *arguments):
    tracemalloc.start()
    work(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def medians(runs):
    """The median of each figure, over runs that each give several. Taking turns spreads any noise evenly."""
    return [statistics.median(figures) for figures in zip(*runs, strict=True)]


def in_fresh_process(work, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as fresh:
        return fresh.apply(work, arguments)


def peak_megabytes():
    """Of this process, on Linux. ``getrusage`` would count the process that started it too."""
    return int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text(encoding="utf-8"))[1]) / 1024
