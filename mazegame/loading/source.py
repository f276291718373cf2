"""From a path or stream to bytes, and from bytes to lines."""

import os
import re
from typing import BinaryIO, TextIO

import webencodings

from mazegame.core.grid import MAX_TILES
from mazegame.levelfile.code import code_named, is_code, unpacked
from mazegame.levelfile.header import is_comment, sets_a_known_key
from mazegame.levelfile.problems import Place, Report
from mazegame.levelfile.symbols import NO_WIDTH

MAX_BYTES = 128 * 2**20

Source = str | os.PathLike[str] | BinaryIO | TextIO

_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
# Where pixels are digits, they must follow the size: P1 may also be the title of a maze.
_GAP = rb"(?:\s++|#[^\r\n]*+)++"
_NETPBM = rb"P[4-6]%b\d++%b\d++\s|P[1-3]%b(?![01]\s|[01]{5})\d++%b\d++%b[\d\s]++(?:#|$)" % (
    (_GAP,) * 5
)
_OTHER_FORMS = (
    ((b"\x93NUMPY",), "a NumPy array file", "Save it as CSV, with numpy.savetxt."),
    ((b"%PDF-",), "a PDF", "Save it as a PNG, or take a screenshot of the maze."),
    ((b"{\\rtf",), "rich text", "Save it as plain text."),
    (
        (b"PK\3\4", b"\xd0\xcf\x11\xe0"),
        "an archive or an office document",
        "Unpack the maze, or save a spreadsheet as CSV and a document as plain text.",
    ),
    ((b"\x1f\x8b", b"BZh91", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!"), "an archive", "Unpack it."),
)
_COLOUR = r"\x1b\[(?:[0-9;]{0,40}+[mKJ]|H)"
_LONG_QUOTE = r"""^[\w .]{1,40}+= ?r?(?:"{3}|'{3})\\?|(?:"{3}|'{3})[\w.()]{0,40}+$"""
_GLUED_FENCE = r"^```(?=[^A-Za-z\s`])|(?<=[^\s`])```$"


def read_bytes(source: Source) -> bytes:
    try:
        data = _contents(source)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        cure = "Check the name and its permissions."
        if isinstance(error, UnicodeDecodeError):
            cure = 'Open it in binary mode, "rb".'
        Report().fail("unreadable", f"The file cannot be read: {reason}.", cure)
    if len(data) > MAX_BYTES:
        Report().fail("too-large", "The file is past the limit of 128 MiB.", "Use a smaller maze.")
    return data


def _contents(source: Source) -> bytes:
    if not isinstance(source, str | os.PathLike):
        data = source.read(MAX_BYTES + 1)
        return data.encode(errors="replace") if isinstance(data, str) else data
    if code := code_named(source):
        return code.encode(errors="replace")
    with open(source, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
        return _contents(file)


def refuse_other_forms(data: bytes, report: Report) -> None:
    """Name the forms that people try and that are not read, and say what to save instead."""

    def refuse(name: str, cure: str) -> None:
        report.fail("other-form", f"This is {name}, which cannot be read.", cure)

    for beginnings, name, cure in _OTHER_FORMS:
        if data.startswith(beginnings):
            refuse(name, cure)
    if data[257:262] == b"ustar":
        refuse("an archive", "Unpack it.")
    start = data[:4096].lstrip(b"\xef\xbb\xbf \t\r\n").lower() if b"<" in data[:64] else b""
    if start.startswith(b"<") and (b"<svg" in start or b"</" in data or b"/>" in data):
        name = "an SVG drawing" if b"<svg" in start else "XML or HTML"
        refuse(name, "Save the maze as a PNG, or as plain text.")


def is_binary(data: bytes) -> bool:
    has_zero = b"\0" in data[:4096] and not data.startswith(_UTF16_MARKS)
    return has_zero or (data.startswith(b"P") and bool(re.match(_NETPBM, data[:4096])))


def read_lines(data: bytes, report: Report) -> list[str]:
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        place = Place(before.count(b"\n") + 1, len(before) - before.rfind(b"\n"))
        report.fail("encoding", "This is not UTF-8 text.", "Save the file as UTF-8.", place)
    if is_code(text):
        text = unpacked(text)
    # Looking for one character first is far quicker than replacing two.
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\xa0", " ")  # As copied from a web page.
    if len(text) > MAX_TILES and text.count("\n") > MAX_TILES:
        message = "The file has more lines than the limit of 20 million tiles."
        report.fail("too-large", message, "Use a smaller maze.")
    lines = text.split("\n")
    if _may_have_debris(text):
        tidy = [_without_debris(line) if _may_have_debris(line) else line for line in lines]
        if "\x1b" in text:
            _refuse_if_painted(lines, tidy, report)
        lines = tidy
    report.lines = lines
    return lines


def _refuse_if_painted(lines: list[str], tidy: list[str], report: Report) -> None:
    """Many lines of one symbol that differ in their colours: the colours are the walls."""
    pairs = zip(lines, tidy, strict=True)
    coloured = {line: bare for line, bare in pairs if "\x1b" in line and len(bare) > 4}
    plain = sum(len(set(bare)) == 1 for bare in coloured.values())
    if plain > 2 and 2 * plain > len(coloured):
        message = "The walls and the floor differ only in their terminal colours."
        report.fail("other-form", message, "Print the walls as #, or take a screenshot.")


def _may_have_debris(text: str) -> bool:
    has_long_quote = ('"' in text and '"""' in text) or ("'" in text and "'''" in text)
    return has_long_quote or any(map(text.__contains__, "\x1b`" + NO_WIDTH))


def _without_debris(line: str) -> str:
    """Without what copying from a terminal, a chat or a program adds. An author's words stay."""
    if sets_a_known_key(line) or is_comment(line):
        return line
    return re.sub(f"{_COLOUR}|[{NO_WIDTH}]|{_LONG_QUOTE}|{_GLUED_FENCE}", "", line)
