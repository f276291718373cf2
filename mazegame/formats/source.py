"""From a path or stream to bytes, and from bytes to lines."""

import os
import re
from typing import BinaryIO

import webencodings

from mazegame.core.grid import MAX_TILES
from mazegame.formats.code import code_named, is_code, unpacked
from mazegame.formats.problems import Place, Report

MAX_BYTES = 128 * 2**20

Source = str | os.PathLike[str] | BinaryIO

_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_NETPBM = re.compile(rb"P[1-6]\s+(?:#.*\s+)*\d+\s+\d+\s")


def read_bytes(source: Source) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            if code := code_named(source):
                return code.encode(errors="replace")
            with open(source, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
                return read_bytes(file)
        data = source.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        cure = "Check the name and its permissions."
        Report().fail("unreadable", f"The file cannot be read: {reason}.", cure)
    if len(data) > MAX_BYTES:
        Report().fail("too-large", "The file is past the limit of 128 MiB.", "Use a smaller maze.")
    return data


def is_binary(data: bytes) -> bool:
    has_zero = b"\0" in data[:4096] and not data.startswith(_UTF16_MARKS)
    return has_zero or bool(_NETPBM.match(data[:4096]))


def read_lines(data: bytes, report: Report) -> list[str]:
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        place = Place(before.count(b"\n") + 1, len(before) - before.rfind(b"\n"))
        report.fail("encoding", "This is not UTF-8 text.", "Save the file as UTF-8.", place)
    if is_code(text):
        text = unpacked(text)
    # Text copied from a web page has no-break spaces for spaces.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if len(text) > MAX_TILES and text.count("\n") > MAX_TILES:
        message = "The file has more lines than the limit of 20 million tiles."
        report.fail("too-large", message, "Use a smaller maze.")
    report.lines = lines = text.split("\n")
    return lines
