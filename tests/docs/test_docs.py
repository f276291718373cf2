"""Every example in the README and docs/ runs, and prints what it shows."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.mazes import level_of, write

from mazegame import judge

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def first_light(home):
    write(blocks(ROOT / "docs" / "level-files.md", "maze")[0], "first-light.maze")


@pages_with("maze")
def test_mazes(page):
    assert all(judge(level_of(text)).winnable for text in blocks(page, "maze"))


@pages_with("pycon")
def test_python(page):
    examples = doctest.DocTestParser().get_doctest("".join(blocks(page, "pycon")), {}, "", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted and not results.failed


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pages_with("console")
def test_shell(page):
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, shown = example.partition("\n")
        done = subprocess.run(command, shell=True, env=env, capture_output=True, text=True)
        assert done.stdout == shown, command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
