"""Expands wildcards and sets up the console, which a program has to do itself on Windows."""

import glob
import io
import os
import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise

_STDOUT, _STDERR, _ESCAPE_CODES = -11, -12, 0x4


def expanded(arguments: Sequence[str]) -> Iterator[str]:
    """Yield the arguments with `~`, `*` and `?` expanded, as a Unix shell would.

    Click's own expansion is not used. It would also change the text of --seed, expand `$` and `%`,
    and take `level[1].maze` for `level1.maze`.
    """
    for before, word in pairwise(["", *arguments]):
        if before == "--seed":
            yield word
        else:
            path = os.path.expanduser(word) if word.startswith(("~/", "~\\")) else word  # noqa: PTH111
            is_pattern = "*" in word or "?" in word
            pattern = path.replace("[", "[[]")
            yield from (is_pattern and sorted(glob.glob(pattern, recursive=True))) or [path]  # noqa: PTH207


def prepare_output() -> None:
    """Turn on colour in a console, and make redirected output UTF-8."""
    for stream, number in ((sys.stdout, _STDOUT), (sys.stderr, _STDERR)):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if stream.isatty():
            _obey_escape_codes(number)
        elif not os.environ.get("PYTHONIOENCODING"):
            # Level files are UTF-8, and Windows's default encoding cannot hold most alphabets.
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def _obey_escape_codes(stream_number: int) -> None:
    """Tell the console to act on escape codes. The classic console otherwise prints them."""
    if sys.platform == "win32":
        from ctypes import WinDLL, byref, wintypes

        kernel, mode = WinDLL("kernel32"), wintypes.DWORD()
        kernel.GetStdHandle.restype = wintypes.HANDLE
        console = wintypes.HANDLE(kernel.GetStdHandle(stream_number))
        if kernel.GetConsoleMode(console, byref(mode)):
            kernel.SetConsoleMode(console, mode.value | _ESCAPE_CODES)
