import json
import random
import re
from dataclasses import replace
from threading import Event

import pytest
from support.commands import run
from support.mazes import FIRST_LIGHT, THREE_DOORS, level_of

from mazegame import generate, judge
from mazegame.core.interrupt import Abandoned, stop_signal
from mazegame.core.kinds import Kind
from mazegame.core.level import specials_of
from mazegame.editor import suggestion as module
from mazegame.editor.assessment import with_suggestion_applied
from mazegame.editor.opening import draft_from_text
from mazegame.editor.suggestion import suggest
from mazegame.formats.levelfile.writing import to_text

CORRIDOR = "rule: fork\n\n#######\n#S...E#\n#######"
SEALED = "rule: fork\n\n#######\n#S.#.E#\n#.###.#\n#######"


def suggestion_for(text, ignored=()):
    return suggest(level := level_of(text), judge(level), ignored)


def rough_level(rule, seed):
    """Return a level such as an author draws: a maze with a rule and a budget picked by guess."""
    pick = random.Random(seed)
    level = generate(size=pick.choice([(7, 7), (9, 7), (11, 7)]), seed=seed, loops=0.1)
    budget = {"compass": pick.choice([None, 1, 3]), "steps": pick.choice([None, 12, 30, 200])}
    level = replace(level, rule=rule, **budget)
    if rule == "doors":
        floor = [level.grid.position(tile) for tile in level.grid.open_tiles()]
        *doors, other = pick.sample([at for at in floor if at != level.start], pick.randint(3, 6))
        terrain = [(other, pick.choice([Kind.SPARE, Kind.MILESTONE]))] if seed % 5 == 0 else []
        level = replace(level, exits=(), specials=specials_of(Kind.DOOR, doors, terrain))
    return to_text(level)


def followed(text, advice):
    """Return the file as an author would change it, given only the words of the advice."""
    draft = draft_from_text(text)
    at = [(int(row), int(col)) for row, col in re.findall(r"(\d+),(\d+)", advice)]
    if advice.startswith("Move"):
        draft = draft.painted(at[1], draft.at(at[0])).painted(at[0], ".")
    elif at:
        symbols = {"Open the wall": ".", "Put a wall": "#", "Put a door": "?"}
        draft = draft.painted(at[0], symbols[advice.partition(" at ")[0]])
    return draft.with_fields(dict(re.findall(r"(compass|steps): (\d+)", advice))).text()


def test_every_suggestion_passes_strict_when_it_is_followed(monkeypatch):
    monkeypatch.setattr(module, "_ALLOWANCE", 30_000)
    kinds = set()
    for rule in ("fork", "beacon", "doors"):
        for text in (rough_level(rule, seed) for seed in range(16)):
            suggestion = suggestion_for(text)
            assert (suggestion is None) == (run("check --strict -", text).exit_code == 0)
            if suggestion and suggestion.was_found:
                mended = with_suggestion_applied(draft_from_text(text), suggestion).text()
                assert mended == followed(text, suggestion.text)
                assert run("check --strict -", mended).exit_code == 0, (text, suggestion)
                kinds.add(suggestion.text.split()[0])
    assert kinds == {"Set", "Open", "Put", "Move"}


def test_a_good_level_gets_none_and_the_budget_comes_before_the_maze():
    assert suggestion_for(FIRST_LIGHT) is suggestion_for(THREE_DOORS) is None
    assert suggestion_for(FIRST_LIGHT.replace("compass: 2", "compass: 1")).text == "Set compass: 2."


def test_an_ignored_warning_needs_no_change():
    assert suggestion_for(CORRIDOR, ["compass-not-needed"]) is None
    assert "suggestion" not in run("check --explain --ignore compass-not-needed -", CORRIDOR).stdout


def test_it_says_when_nothing_was_found(monkeypatch):
    assert "None of the 3 possible single changes" in suggestion_for(CORRIDOR).text
    monkeypatch.setattr(module, "_ALLOWANCE", 0)
    assert "None of the 1 likeliest" in suggestion_for(CORRIDOR).text
    assert "too large" in suggestion_for(f"rule: fork\n\nS{'.' * 9_000}E").text


def test_the_search_can_be_abandoned():
    level, stop = level_of(CORRIDOR), Event()
    verdict, token = judge(level), stop_signal.set(stop)
    stop.set()
    with pytest.raises(Abandoned):
        suggest(level, verdict)
    stop_signal.reset(token)


def test_only_explain_shows_it_and_gives_its_place_in_the_file():
    advice = "Open the wall at 1,3. Tile 1,3 is at line 4, column 4."
    assert "suggestion" not in run("check -", SEALED).stdout
    assert run("check --explain -", SEALED).stdout.endswith(f"  suggestion: {advice}\n")
    assert json.loads(run("check --explain --json -", SEALED).stdout)[0]["suggestion"] == advice
    assert advice in run("check --explain --output-format github -", SEALED).stdout


def test_plain_check_points_to_explain_only_where_its_cure_is_abstract():
    assert "Run check --explain" in run("check -", "?.S.?").stdout
    assert "Run check --explain" not in run("check --explain -", "?.S.?").stdout
    loose = run("check - --steps 37", THREE_DOORS).stdout
    assert ("cure: Set " in loose, "--explain" in loose) == (True, False)
