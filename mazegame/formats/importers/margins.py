"""Remove what stands beside every row of a maze: quotes, row numbers, bars, or a function call.

Such text is replaced by blanks and not cut off, so that the column of a problem stays true.
"""

import re
from collections import Counter

from mazegame.formats.importers.cell_rows import is_numbering
from mazegame.formats.importers.find_rows import SAMPLE
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend
from mazegame.formats.problems import Report

_LABEL = r"\s(?:<[-=]|←|//|(?!True|False)(?:[A-Za-z](?![wx]{2})[a-z]{2}|START|EXIT|END))"
"""Matches the beginning of a label after a row, such as ` <- exit` or ` start`."""
_QUOTED = r"""(\s*+(?:- )?)(["'])([^"']*+)\2[\s,+;\\]*+"""
_NUMBERED = r"\s*+(\d{1,8}+)(?:[:.)] |\s++\|(?= )|(?=\s))"
_MARKDOWN_RULE = r"\s*+\|(?:[ :]*+-++[ :]*+\|){2,}+\s*+"
_LITERAL = r""""[^"]*+"|'[^']*+'|\[[^\]]*+\]"""
_WRAPPED_ROWS = (
    rf"\s*+(?:list|\w++\.(?:append|push|add))\(({_LITERAL})\)(,?);?\s*+",
    rf"""\s*+({_LITERAL})\.(?:[tT]oCharArray\(\)|split\((?:""|'')\))(,?)\s*+""",
    r"""\s*+\[("[^"]{2,}+"|'[^']{2,}+')\](,?)\s*+""",
    r"\s*+- (\[[^\]]*+\])()\s*+",
)
"""Patterns that capture a row and its comma from the code round it.

They match `list("#S#")` or `maze.append([1, 0])`; `"#S#".toCharArray()`; `["#S#"]`; and YAML's `-
[1, 0]`.
"""
_LIST_MAKER = r"\b(?:\w{0,7}(?:[aA]rray|[lL]ist)(?:Of|\.of|s\.asList)?)(?=\((?!\s*+[\[(]))"
"""Matches the name of a function that makes a list of its arguments, such as `arrayOf`."""


def without_calls(block: Block) -> Block:
    """Return a text without the code that a program has put round each row, if it has any."""

    def bare(line: str) -> str:
        for wrapper in _WRAPPED_ROWS:
            if row := re.fullmatch(wrapper, line):
                return " " * row.start(1) + row[1] + row[2]
        if "rray" not in line and "ist" not in line:
            return line
        return re.sub(_LIST_MAKER, lambda name: " " * len(name[0]), line)

    may_be_wrapped = any(sign in block.glance() for sign in ("(", '["', "['", "- ["))
    if not may_be_wrapped or sum(bare(line) != line for line in block.lines[:SAMPLE]) < 3:
        return block
    return Block([*map(bare, block.lines)], block.numbers)


def without_margins(block: Block, header: Header) -> tuple[Block, list[str]]:
    """Return a maze's rows without what stands beside each, and notes on what was removed.

    Raises `LevelError` if a label stands beside only some of the rows.
    """
    notes = []
    for without_margin, note in (
        (_without_quotation_signs, "passed over the > of a quotation"),
        (_without_quotes, "passed over the quotes round each row"),
        (_without_numbers, "passed over row numbers"),
        (_without_bars, "bars split the cells"),
    ):
        if len(block.lines) > 1 and (bare := without_margin(block, header.legend)):
            block = bare
            notes.append(note)
    _refuse_text_beside(block, header.report)
    return block, notes


def _refuse_text_beside(block: Block, report: Report) -> None:
    """Raise `LevelError` for a label after a row.

    It is not passed over, because it may say where the start is.
    """
    lengths = Counter(map(len, block.lines[:SAMPLE]))
    if len(lengths) < 2 or any(separator in block.lines[0].strip() for separator in ",;\t"):
        return
    usual = lengths.most_common(1)[0][0]
    for row, line in enumerate(block.lines[:SAMPLE]):
        if len(line) > usual + 2 and (label := re.search(_LABEL, line[usual:][:SAMPLE])):
            place = block.place(row, usual + label.start() + 1)
            report.fail("text-beside", "There is text beside this row.", "Remove it.", place)


def _without_quotation_signs(block: Block, legend: Legend) -> Block | None:
    """Return the rows without the `>` of a quotation, or None if they have none."""
    if ">" in legend or not all(line.startswith(">") for line in block.lines):
        return None
    width = min(len(line) - len(line.lstrip("> ")) for line in block.lines)
    return Block([" " * width + line[width:] for line in block.lines], block.numbers)


def _without_quotes(block: Block, _: Legend) -> Block | None:
    """Return the rows without the quotes round each, or None if they have none."""
    if block.lines[0].lstrip("\t -")[:1] not in ("'", '"'):
        return None
    rows = [re.fullmatch(_QUOTED, line) for line in block.lines]
    if not all(rows):
        return None
    indent = " " * (len(rows[-1][1]) + 1 if rows[-1] else 0)
    return Block([indent + row[3].removesuffix("\\n") for row in rows if row], block.numbers)


def _without_numbers(block: Block, _: Legend) -> Block | None:
    """Return the rows without their row numbers, or None if they have none.

    Numbers beside a table of digits are left in, because the table's reader can tell them from
    tiles.
    """
    if block.lines[0].lstrip()[:2] not in ("0 ", "1 ", "0:", "1:", "1.", "1\t", "00", "01"):
        return None
    if not re.match(_NUMBERED + r"\s*+(?:[^\d\s]|\d\d)", block.lines[0]):
        return None
    found = [match for line in block.lines if (match := re.match(_NUMBERED, line))]
    if len(found) < len(block.lines) or not is_numbering([str(int(m[1])) for m in found], least=4):
        return None
    # If the numbers are not padded, the rows from 10 on stand one column further right.
    is_ragged = len({len(line.rstrip()) for line in block.lines}) > 1
    if is_ragged and len({len(m.string.rstrip()) - m.end() for m in found}) == 1:
        return Block([" " * found[0].end() + m.string[m.end() :] for m in found], block.numbers)
    return Block([" " * m.end() + m.string[m.end() :] for m in found], block.numbers)


def _without_bars(block: Block, legend: Legend) -> Block | None:
    """Return a table that is split by `|`, as in Markdown, with commas in place of the bars.

    Return None if the lines are not such a table.
    """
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
