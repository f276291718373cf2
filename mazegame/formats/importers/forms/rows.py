"""Lines that are alike, among any others, in whichever layout they have.

What stands beside every row, such as quoting or row numbers, is blanked out and not cut off, so
that a problem's column stays true.
"""

import re
from collections import Counter

from mazegame.core.kinds import TERRAIN
from mazegame.formats.importers.cell_rows import counts_up
from mazegame.formats.importers.forms import lists
from mazegame.formats.importers.forms.form import TextForm
from mazegame.formats.importers.forms.layouts import layout_of
from mazegame.formats.importers.locating import SAMPLE, find_rows
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend
from mazegame.formats.problems import Report

_LABEL = r"\s(?:<[-=]|←|//|(?!True|False)(?:[A-Za-z](?![wx]{2})[a-z]{2}|START|EXIT|END))"
_QUOTED = r"""(\s*+(?:- )?)(["'])([^"']*+)\2[\s,+;\\]*+"""
_NUMBERED = r"\s*+(\d{1,8}+)(?:[:.)] |\s++\|(?= )|(?=\s))"
_MARKDOWN_RULE = r"\s*+\|(?:[ :]*+-++[ :]*+\|){2,}+\s*+"


def _find(block: Block, header: Header) -> Block:
    terrain = {kind.symbol: kind for kind in TERRAIN if kind.rule == header.rule}
    return block.part(find_rows(block, {**terrain, **header.legend}, header.report))


def _read(block: Block, header: Header) -> SymbolGrid:
    notes, legend = [], header.legend
    for without_margin, note in (
        (_without_quoting, "passed over the > of a quotation"),
        (_without_quotes, "passed over the quotes round each row"),
        (_without_numbers, "passed over row numbers"),
        (_without_bars, "bars split the cells"),
    ):
        if len(block.lines) > 1 and (bare := without_margin(block, legend)):
            block = bare
            notes.append(note)
    _refuse_text_beside(block, header.report)
    first = block.lines[0].lstrip()
    if first[:1] in "[({" and first[:1] not in legend and first[:2] != "[]":
        grid = lists.LIST.read(block, header)  # Its rows were printed one by one.
    else:
        grid = layout_of(block.lines, legend).read(block, header)
    return grid._replace(notes=(*notes, *grid.notes))


def _refuse_text_beside(block: Block, report: Report) -> None:
    """A label at the end of a row may say where the start is, so it is not passed over."""
    lengths = Counter(map(len, block.lines[:SAMPLE]))
    if len(lengths) < 2 or any(separator in block.lines[0].strip() for separator in ",;\t"):
        return
    usual = lengths.most_common(1)[0][0]
    for row, line in enumerate(block.lines[:SAMPLE]):
        if len(line) > usual + 2 and (label := re.search(_LABEL, line[usual:][:SAMPLE])):
            place = block.place(row, usual + label.start() + 1)
            report.fail("text-beside", "There is text beside this row.", "Remove it.", place)


def _without_quoting(block: Block, legend: Legend) -> Block | None:
    if ">" in legend or not all(line.startswith(">") for line in block.lines):
        return None
    width = min(len(line) - len(line.lstrip("> ")) for line in block.lines)
    return Block([" " * width + line[width:] for line in block.lines], block.numbers)


def _without_quotes(block: Block, _: Legend) -> Block | None:
    if block.lines[0].lstrip("\t -")[:1] not in ("'", '"'):
        return None
    rows = [re.fullmatch(_QUOTED, line) for line in block.lines]
    if not all(rows):
        return None
    indent = " " * (len(rows[-1][1]) + 1 if rows[-1] else 0)
    return Block([indent + row[3].removesuffix("\\n") for row in rows if row], block.numbers)


def _without_numbers(block: Block, _: Legend) -> Block | None:
    """Beside rows of spaced digits, the table's reader tells an index from tiles."""
    if block.lines[0].lstrip()[:2] not in ("0 ", "1 ", "0:", "1:", "1.", "1\t", "00", "01"):
        return None
    if not re.match(_NUMBERED + r"\s*+(?:[^\d\s]|\d\d)", block.lines[0]):
        return None
    found = [match for line in block.lines if (match := re.match(_NUMBERED, line))]
    if len(found) < len(block.lines) or not counts_up([str(int(m[1])) for m in found], least=4):
        return None
    # Numbers that are not padded push the later rows to the right.
    is_ragged = len({len(line.rstrip()) for line in block.lines}) > 1
    if is_ragged and len({len(m.string.rstrip()) - m.end() for m in found}) == 1:
        return Block([" " * found[0].end() + m.string[m.end() :] for m in found], block.numbers)
    return Block([" " * m.end() + m.string[m.end() :] for m in found], block.numbers)


def _without_bars(block: Block, legend: Legend) -> Block | None:
    if "|" in legend or (bars := block.lines[0].count("|")) < 3:
        return None
    if re.fullmatch(_MARKDOWN_RULE, block.lines[1]):
        has_heading = not block.lines[0].strip("| ") or re.search(r"\w\w", block.lines[0])
        block = block.without([0, 1] if has_heading else [1])
    elif re.fullmatch(_MARKDOWN_RULE, block.lines[0]):
        block = block.without([0])
    if not block.lines or any(line.count("|") != bars or "_" in line for line in block.lines):
        return None
    inside = (re.sub(r"^(\s*+)\|(.*)\|\s*+$", r"\1 \2", line) for line in block.lines)
    return Block([line.replace("|", ",") for line in inside], block.numbers)


FORM = TextForm(_find, _read)
