"""From the lines of a text file to its header, its maze and the text around them."""

from array import array
from contextlib import suppress
from itertools import compress

from mazegame.core.kinds import Kind
from mazegame.importers.block import Block
from mazegame.importers.readers import text_grid
from mazegame.importers.surroundings import Surroundings
from mazegame.importers.symbol_grid import SymbolGrid
from mazegame.levelfile.header import (
    Header,
    Options,
    is_comment,
    key_of,
    sets_a_known_key,
    value_of,
)
from mazegame.levelfile.problems import Report
from mazegame.levelfile.symbols import OWN_SYMBOLS, Legend, parse_legend


def read_text(
    lines: list[str], header: Header, options: Options, report: Report
) -> tuple[SymbolGrid, Surroundings]:
    keys, block = without_keys_and_comments(lines)
    legend = _legend_of(options.get("legend"), keys)
    if not block.lines:
        header.read_around(keys, block, len(lines) + 1)
        report.fail_empty()
    has_rule = options.get("rule") or "rule" in map(key_of, keys.lines)
    if _is_plain(block.lines, has_rule=bool(has_rule)) and (has_rule or not legend):
        header.read_around(keys, block.part(range(0)), block.numbers[0])
        header.override(options)
        return SymbolGrid(text_grid.FORM, block.lines, text_grid.locator(block)), Surroundings(
            block.numbers[0]
        )

    from mazegame.importers.readers.choice import choose_reader  # A plain level needs none.

    rows, read, beside = choose_reader(block, legend, report)
    above, below = block.part(range(rows.start)), block.part(range(rows.stop, len(block.lines)))
    first = block.numbers[rows.start]
    above, footer = header.read_around(keys, above, first)
    below = Block(below.lines + footer.lines, [*below.numbers, *footer.numbers])
    around = Surroundings(first, above, below, beside)
    header.override(options)
    return read(), around


def without_keys_and_comments(lines: list[str]) -> tuple[Block, Block]:
    """The lines that set a key, and all others but comments and blank lines at either end."""
    first, last, keys = 0, len(lines), []
    while first < last and not lines[last - 1].strip():
        last -= 1
    while first < last:
        if sets_a_known_key(lines[first]):
            keys.append(first + 1)
        elif lines[first].strip() and not is_comment(lines[first]):
            break
        first += 1
    block = Block(lines[first:last], range(first + 1, last + 1))
    if ":" in (joined := "".join(block.lines)) or "/" in joined:
        keys += compress(block.numbers, map(sets_a_known_key, block.lines))
        kept = bytearray(not (is_comment(line) or sets_a_known_key(line)) for line in block.lines)
        block = Block([*compress(block.lines, kept)], array("i", compress(block.numbers, kept)))
        last = len(block.lines)
        while last and not block.lines[last - 1].strip():
            last -= 1
        block = block.part(range(last))
    return Block([lines[number - 1] for number in keys], keys), block


def _legend_of(option: str | None, keys: Block) -> Legend:
    """It is needed to find the maze, and so before the header is read and its faults are told."""
    texts = [value_of(line) for line in keys.lines if key_of(line) == "legend"]
    for text in texts[:1] if option is None else [str(option)]:
        with suppress(ValueError):
            return parse_legend(text)
    return {}


def _is_plain(lines: list[str], *, has_rule: bool) -> bool:
    """Even rows of this program's own symbols, where a tile is surely one character."""
    if lines[0][:9].strip(OWN_SYMBOLS) or lines[len(lines) // 2][:9].strip(OWN_SYMBOLS):
        return False
    has_lone_wall = any(line[:2].count("#") == 1 for line in lines[:4])
    if len(set(map(len, lines))) > 1 or not (has_lone_wall or has_rule):
        return False
    own = OWN_SYMBOLS if has_rule else OWN_SYMBOLS[: Kind.DOOR + 1]
    return not "".join(lines).encode().translate(None, own.encode())
