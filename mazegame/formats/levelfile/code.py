"""A whole level as one word of letters and digits, which no chat app will change.

Codes are stored data, so version 1 never changes. One is `MZG1`, a body, and the CRC-32 of both in
eight hex digits. The body is base64, with Z, + and / written Za, Zb and Zc, of a deflate stream of:

    27x21 28S40E    the size, then each mark after the number of tiles since the last
    rule: fork      the header of a `.maze` file, and an empty line
    ...             a bit for each tile, 1 for wall, with zeros in front to fill a byte
"""

import binascii
import os
import re
import zlib

from mazegame.core.level import Level
from mazegame.formats.levelfile.writing import header_lines, marked_rows
from mazegame.formats.problems import Report

_PREFIX, _VERSION = "MZG", "1"
_ESCAPES = (("Z", "Za"), ("+", "Zb"), ("/", "Zc"))
_COMMON_WORDS = (
    b"\nauthor: \nnote: \nhint: \nlight: all\n\n\ntitle: The \ntitle: Seed \nrule: beacon"
    b"\ncompass: \nrule: step\ncompass: \nrule: doors\ncompass: \nrule: fork\ncompass: \nsteps: "
)
_RAW_DEFLATE = -15
_LONGEST_HEADER = 2**16
_STAMP, _PNG_END = b"tEXtmazegame\0", 12
# Chats wrap a code in quotes or a fence, and break it with spaces, seen and unseen.
_BEGINNING = re.compile(rf"(?i)[^\w/]{{0,200}}+{_PREFIX}[0-9]")


def is_code(text: str) -> bool:
    """Whether the text is meant as a code, be it whole or not."""
    return bool(_BEGINNING.match(text))


def code_named(name: str | os.PathLike[str]) -> str | None:
    """The code that was given where a file's name may be. A file that is there comes first."""
    text = os.fsdecode(name)
    has_suffix = re.search(r"\.\w{1,4}$", text)
    return text if is_code(text) and not has_suffix and not os.path.lexists(text) else None


def to_code(level: Level) -> str:
    """Raises ValueError for a level that no code can hold."""
    header = "\n".join(header_lines(level)).encode()
    if len(header) > _LONGEST_HEADER:
        raise ValueError("a code holds at most 64 KiB of title, author and note")
    tiles = "".join(marked_rows(level))
    *pieces, _ = re.split("([^#.])", tiles)
    marks = "".join(piece if n % 2 else str(len(piece)) for n, piece in enumerate(pieces))
    bits = int(tiles.encode().translate(bytes(b"01"[byte == ord("#")] for byte in range(256))), 2)
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_COMMON_WORDS)
    data = packer.compress(f"{level.grid.cols}x{level.grid.rows} {marks}\n".encode() + header)
    data += packer.compress(b"\n\n" + bits.to_bytes(-(-len(tiles) // 8))) + packer.flush()
    body = binascii.b2a_base64(data).decode().rstrip("=\n")
    for symbol, escape in _ESCAPES:
        body = body.replace(symbol, escape)
    return _with_checksum(_PREFIX + _VERSION + body)


def _with_checksum(text: str) -> str:
    return f"{text}{zlib.crc32(text.encode()):08x}"


def unpacked(text: str) -> str:
    """The `.maze` file that a code stands for. Raises `LevelError`."""
    code = re.sub("[^A-Za-z0-9]+", "", text)
    if code != _with_checksum(code[:-8]):
        cure = "Copy all of it again, with nothing after it."
        Report().fail("bad-code", "The level code has been cut short or changed.", cure)
    if not code.startswith(_PREFIX + _VERSION):
        Report().fail("bad-code", "The level code is from a later release.", "Upgrade mazegame.")
    body = code[len(_PREFIX + _VERSION) : -8]
    for symbol, escape in reversed(_ESCAPES):
        body = body.replace(escape, symbol)
    try:
        return _maze_file(*_inflated(binascii.a2b_base64(body + "==")))
    except (binascii.Error, zlib.error, UnicodeError, IndexError):
        cure = "Make it again with: mazegame convert FILE --to code"
        Report().fail("bad-code", "The level code does not hold a level.", cure)


def _inflated(data: bytes) -> tuple[int, int, bytes]:
    """The size, and then no more of the rest than a level of that size can need."""
    unpacker = zlib.decompressobj(_RAW_DEFLATE, _COMMON_WORDS)
    beginning = unpacker.decompress(data, 24)
    size = re.match(rb"([1-9][0-9]*)x([1-9][0-9]*) ", beginning)
    if not size:
        raise zlib.error
    cols, rows = int(size[1]), int(size[2])
    Report().limit_tiles(rows, cols)
    rest = unpacker.decompress(unpacker.unconsumed_tail, 3 * rows * cols + _LONGEST_HEADER)
    if not unpacker.eof:
        raise zlib.error
    return rows, cols, beginning[size.end() :] + rest


def _maze_file(rows: int, cols: int, data: bytes) -> str:
    count = rows * cols
    marks, _, data = data.partition(b"\n")
    header, _, bits = data.partition(b"\n\n")
    if len(bits) != -(-count // 8):
        raise zlib.error
    digits = f"{int.from_bytes(bits):0{count}b}".encode()
    tiles, at = bytearray(digits.translate(bytes.maketrans(b"01", b".#"))), -1
    for mark in re.finditer(rb"([0-9]{1,9})([^0-9])", marks):
        at += int(mark[1]) + 1
        tiles[at] = mark[2][0]
    text = tiles.decode("ascii")
    grid = (text[first : first + cols] for first in range(0, count, cols))
    return "\n".join([header.decode(), "", *grid, ""])


def stamped(png: bytes, code: str) -> bytes:
    """A PNG with its level's code in a last text chunk, beside a checksum of all before it."""
    picture, end = png[:-_PNG_END], png[-_PNG_END:]
    chunk = _stamp_for(picture) + code.encode()
    return picture + (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + end


def stamp_on(data: bytes) -> bytes | None:
    """The code in such a PNG, unless a byte of the picture has changed since."""
    at = data.rfind(_STAMP) if data.startswith(b"\x89PNG") else -1
    if at < 0 or not data.startswith(stamp := _stamp_for(data[: at - 4]), at):
        return None
    return data[at + len(stamp) : at + 4 + int.from_bytes(data[at - 4 : at])]


def _stamp_for(picture: bytes) -> bytes:
    return b"%s%08x " % (_STAMP, zlib.crc32(picture))
