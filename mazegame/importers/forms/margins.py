"""What stands beside every row: quoting, row numbers, or the bars of a Markdown table.

It is blanked out, not cut off, so that a problem's column stays true.
"""

import re
from collections import Counter

from mazegame.importers.cell_rows import counts_up
from mazegame.importers.forms.form import glance
from mazegame.levelfile.block import Block
from mazegame.levelfile.problems import Report
from mazegame.levelfile.symbols import Legend

_GLANCE = 300
_LABEL = r"\s(?:<[-=]|←|//|(?!True|False)(?:[A-Za-z](?![wx]{2})[a-z]{2}|START|EXIT|END))"
_QUOTED = r"""(\s*+(?:- )?)(["'])([^"']*+)\2[\s,+;\\]*+"""
_NUMBERED = r"\s*+(\d{1,8}+)(?:[:.)] |\s++\|(?= )|(?=\s))"
_LITERAL = r""""[^"]*+"|'[^']*+'|\[[^\]]*+\]"""
_CALL_ROUND = rf"\s*+(?:list|\w++\.(?:append|push|add))\(({_LITERAL})\)(,?);?\s*+"
_LONE_STRING = r"""\s*+\[("[^"]{2,}+"|'[^']{2,}+')\](,?)\s*+"""
_ITEM = r"\s*+- (\[[^\]]*+\])()\s*+"
_MAKER = r"\b(?:\w{0,7}(?:[aA]rray|[lL]ist)(?:Of|\.of|s\.asList)?)(?=\((?!\s*+[\[(]))"
_CALL_AFTER = rf"""\s*+({_LITERAL})\.(?:[tT]oCharArray\(\)|split\((?:""|'')\))(,?)\s*+"""
_MARKDOWN_RULE = r"\s*+\|(?:[ :]*+-++[ :]*+\|){2,}+\s*+"


def without_margins(block: Block, legend: Legend) -> tuple[Block, list[str]]:
    """The block, and notes on what is gone from it."""
    notes = []
    for step, note in (
        (_without_quoting, "passed over the > of a quotation"),
        (_without_quotes, "passed over the quotes round each row"),
        (_without_numbers, "passed over row numbers"),
        (_without_bars, "bars split the cells"),
    ):
        if len(block.lines) > 1 and (bare := step(block, legend)):
            block = bare
            notes.append(note)
    return block, notes


def without_wrappers(block: Block) -> Block:
    """Rows as a program wraps them: `list("#S#")`, `maze.append([1, 0])`, `arrayOf(1, 0)`."""

    def bare(line: str) -> str:
        for wrapper in (_CALL_ROUND, _CALL_AFTER, _LONE_STRING, _ITEM):
            if row := re.fullmatch(wrapper, line):
                return " " * row.start(1) + row[1] + row[2]
        if "rray" not in line and "ist" not in line:
            return line
        return re.sub(_MAKER, lambda name: " " * len(name[0]), line)

    may_be_wrapped = any(sign in glance(block) for sign in ("(", '["', "['", "- ["))
    if not may_be_wrapped or sum(bare(line) != line for line in block.lines[:_GLANCE]) < 3:
        return block
    return Block([*map(bare, block.lines)], block.numbers)


def refuse_one_string(block: Block, report: Report) -> None:
    for row, line in enumerate(block.lines[:_GLANCE]):
        rows = line.split("\\n", 5)[1:-1] if "\\" in line else []
        is_even = len(rows) > 2 and min(map(len, rows)) == max(map(len, rows)) > 2
        if is_even and not rows[0].startswith(("',", '",')):
            message = "The maze is one string, with \\n between its rows."
            cure = "Put each row on a line of its own, without the quotes."
            report.fail("bad-list", message, cure, block.place(row, line.index("\\n")))


def refuse_text_beside(block: Block, report: Report) -> None:
    """A label at the end of a row may say where the start is, so it is not passed over."""
    lengths = Counter(map(len, block.lines[:_GLANCE]))
    if len(lengths) < 2 or any(separator in block.lines[0].strip() for separator in ",;\t"):
        return
    usual = lengths.most_common(1)[0][0]
    for row, line in enumerate(block.lines[:_GLANCE]):
        if len(line) > usual + 2 and (label := re.search(_LABEL, line[usual:][:_GLANCE])):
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
