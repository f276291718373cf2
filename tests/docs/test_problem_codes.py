"""docs/checking.md lists just the problem codes that the source has."""

import ast
import re
from pathlib import Path

import mazegame
from mazegame.formats.checking import WARNINGS

PAGE = (Path(__file__).parents[2] / "docs" / "checking.md").read_text(encoding="utf-8")
REPORTERS = re.compile(r"Flaw|Problem|(.*report|Report\(\)|self)\.(add|add_each|fail)")


def listed(heading):
    """The codes in the first column of the tables from a heading to the next of its rank."""
    section = PAGE.split(f"\n{heading}\n")[1].split(f"\n{heading.split()[0]} ")[0]
    return set(re.findall(r"`([a-z-]+)`", " ".join(re.findall(r"(?m)^\| `[^|]*", section))))


def codes_in(module):
    calls = (node for node in ast.walk(module) if isinstance(node, ast.Call))
    for call in calls:
        if len(call.args) < 2 or not REPORTERS.fullmatch(ast.unparse(call.func)):
            continue
        match call.args[0]:
            case ast.Constant(code):
                yield code
            case ast.JoinedStr(parts):
                for mark in ("start", "exit"):
                    yield "".join(it.value if type(it) is ast.Constant else mark for it in parts)
            case ast.Name("code"):  # Chosen elsewhere in the module.
                yield from re.findall(r"'([a-z]+(?:-[a-z]+)+)'", ast.unparse(module))


def test_every_code_is_listed_and_no_other():
    texts = (it.read_text(encoding="utf-8") for it in Path(mazegame.__file__).parent.rglob("*.py"))
    reporting = (text for text in texts if re.search(r"(?i)report|Flaw|Problem", text))
    assert {code for text in reporting for code in codes_in(ast.parse(text))} == listed("## Codes")


def test_the_listed_warnings_are_those_that_can_be_ignored():
    assert listed("### Warnings") == set(WARNINGS)
