"""Noticing that files have changed.

This polls. The system's notifications follow a folder, not its name, so they stop when it is
replaced; they also miss the targets of links, and network drives.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

_SHORTEST_PAUSE = 0.1
_PAUSE_A_SECOND_OF_LOOKING = 10
"""Keeps the cost low under a very large folder."""


def changes(list_files: Callable[[], Iterable[str]]) -> Iterator[None]:
    """Yields at once, and then whenever a file is saved, added or removed."""
    before = None
    while True:
        began = time.monotonic()
        now = [(path, _stamp(path)) for path in list_files()]
        pause = max(_PAUSE_A_SECOND_OF_LOOKING * (time.monotonic() - began), _SHORTEST_PAUSE)
        if now != before:
            before = now
            yield
        time.sleep(pause)


def _stamp(path: str) -> object:
    try:
        status = Path(path).stat()
    except OSError as error:
        return error.errno
    # A folder stands in for levels that it lacks, and its other files do not matter.
    if Path(path).is_dir():
        return status.st_mode
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
