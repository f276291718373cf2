"""Notices when files change, for `check --watch`.

It polls the files instead of using the system's notifications. Those stop when a watched folder is
replaced by another of the same name, and they miss the targets of links and network drives.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

_SHORTEST_PAUSE = 0.1
"""The fewest seconds between two looks at the files."""
_PAUSE_RATIO = 10
"""A pause lasts this many times as long as the look before it, so a huge folder costs little."""


def changes(list_files: Callable[[], Iterable[str]]) -> Iterator[None]:
    """Yield once at the start, and again whenever a file is saved, added or removed."""
    before = None
    while True:
        began = time.monotonic()
        now = [(path, _fingerprint(path)) for path in list_files()]
        pause = max(_PAUSE_RATIO * (time.monotonic() - began), _SHORTEST_PAUSE)
        if now != before:
            before = now
            yield
        time.sleep(pause)


def _fingerprint(path: str) -> object:
    """Return a value that changes whenever the file does."""
    try:
        status = Path(path).stat()
    except OSError as error:
        return error.errno
    # A folder is listed only if it has no levels. Its times change with files that do not matter.
    if Path(path).is_dir():
        return status.st_mode
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
