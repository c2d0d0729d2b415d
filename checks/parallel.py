"""Work on all cores, with progress on standard error."""

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")


def progress(items: Sequence[Item], title: str) -> Iterator[Item]:
    """A log gets a line now and then, and a terminal a bar."""
    yield from tqdm(items, title, leave=False, mininterval=0.2 if sys.stderr.isatty() else 15)


def in_parallel(
    function: Callable[[Item], Result], items: Sequence[Item], title: str
) -> Iterator[Result]:
    """The results, in order. An error cancels what has not started."""
    pool = ProcessPoolExecutor()
    try:
        for future in progress([pool.submit(function, item) for item in items], title):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
