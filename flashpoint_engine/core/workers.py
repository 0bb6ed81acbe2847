"""Running one function over many inputs, in several processes that never outlive the caller."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import TypeVar

from .errors import FlashpointError

MOST_WORKERS = 60
"""Windows allows no more than 61."""

_Input = TypeVar("_Input")
_Output = TypeVar("_Output")


def cores() -> int:
    """Those that this process may use."""
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, MOST_WORKERS)


def in_order(
    work: Callable[[_Input], _Output], inputs: Sequence[_Input], workers: int
) -> Generator[_Output, None, None]:
    """`map`, in parallel. Closing it early, as Ctrl-C does, stops the workers at once."""
    if (workers := min(workers, len(inputs))) < 2:
        yield from map(work, inputs)
        return
    # A fork of a process that has threads, such as a progress bar's, can deadlock.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (lifeline,))
    try:
        with _interrupts_held():
            futures = [pool.submit(work, each) for each in inputs]
        futures.reverse()
        while futures:
            yield futures.pop().result()
        pool.shutdown()
    except BrokenExecutor:
        raise FlashpointError("a worker process stopped; try again with fewer workers") from None
    finally:
        held.close()
        pool.shutdown()
        lifeline.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so a Ctrl-C while they are starting prints no tracebacks."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection) -> None:
    def end_with_caller() -> None:
        lifeline.poll(None)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_caller, daemon=True).start()
