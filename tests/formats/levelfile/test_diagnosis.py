import random
import re
from collections import Counter

import pytest
from support.mazes import CAMPAIGN, FIRST_LIGHT, THREE_DOORS, random_doors_level, random_level

from mazegame import generate
from mazegame.editor.opening import draft_from_text
from mazegame.formats.checking import diagnose
from mazegame.formats.levelfile.writing import to_text
from mazegame.formats.loading import parse_maze
from mazegame.rules import RULES

RULES_OWN = {code for rule in RULES.values() for code in rule.weakness_codes}
SEALED = "rule: step\n\nS.E#E\n####.\nE#E#."


def problems(text):
    return diagnose(parse_maze(text.encode())).problems


def edited(text, **fields):
    return draft_from_text(text).with_fields({k: str(v) for k, v in fields.items()}).text()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (edited(FIRST_LIGHT, compass=1), [("too-few-presses", 3, 10)]),
        (edited(FIRST_LIGHT, compass=1, steps=9), [("too-few-steps", 4, 8)]),
        (edited(THREE_DOORS, steps=29), [("too-few-steps", 2, 8)]),
        ("title: x\n\n.S#E", [("no-way-out", 3, 2)]),
        ("rule: fork\n\n#S\n#E", [("compass-not-needed", 3, 2)]),
        (edited(THREE_DOORS, steps=36), [("hasty-player-wins", 2, 8)]),
        (edited(FIRST_LIGHT, compass=6, steps=30), []),
        (
            edited(FIRST_LIGHT, compass=7, steps=31),
            [("too-many-steps", 4, 8), ("too-many-presses", 3, 10)],
        ),
        (SEALED, [("sealed-exit", 3, 5), ("sealed-exit", 5, 1), ("sealed-exit", 5, 3)]),
        ("E.S.E.E", []),
        (f"note: {'x' * 78}\nhint: {'x' * 170}\nS.E", []),
        (f"note: {'x' * 79}\nhint: {'x' * 171}\nS.E", [("long-note", 1, 7), ("long-hint", 2, 7)]),
    ],
)
def test_each_problem_has_its_place(text, expected):
    assert [(it.code, it.line, it.column) for it in problems(text)] == expected


def test_many_sealed_exits_are_counted():
    found = problems("SE#" + "E" * 500)
    assert (len(found), found[-1].message.endswith("Nor can 490 more.")) == (10, True)


@pytest.mark.parametrize("letters", ["x", "字", "é", "e\u0301", "a😀"])
def test_a_note_shortened_as_told_just_fits(letters):
    note = letters * 100
    length = int(re.search(r"\d+", problems(f"note: {note}\nS.E")[0].cure)[0])
    assert not problems(f"note: {note[:length]}\nS.E")
    assert problems(f"note: {note[: length + 1]}\nS.E")


def ways_to_follow(text, problem):
    """The texts that come of doing just what a cure says, where it says exactly what to do."""
    if problem.code == "sealed-exit":
        return [draft_from_text(text).painted(problem.position, ".").text()]
    choices = [re.findall(r"(compass|steps): (\d+)", it) for it in problem.cure.split(" or ")]
    return [edited(text, **dict(fields)) for fields in choices if fields]


def test_cures_followed_to_the_letter_lead_to_a_level_that_needs_no_more_of_them():
    followed = Counter()

    def follow(text, history):
        for problem in problems(text):
            assert problem.line
            assert problem.severity == "warning" or not history, history
            if mended := ways_to_follow(text, problem):
                step = problem.code, problem.position
                assert step not in history, history
                followed[problem.code] += 1
                for each in mended:
                    follow(each, [*history, step])
                return

    for seed in range(240):
        rng, rule = random.Random(seed), RULES[list(RULES)[seed % len(RULES)]]
        level = random_doors_level(seed) if rule.has_doors else random_level(seed, rule=rule.name)
        budget = {key: rng.choice(["", 0, 1, 2, 5, 9, 14, 99]) for key in ("compass", "steps")}
        follow(edited(to_text(level), **budget), [])
    assert len(followed) == 7, followed


def test_the_campaign_and_generated_levels_get_none_of_the_general_warnings():
    texts = [path.read_text(encoding="utf-8") for path in CAMPAIGN]
    texts += [to_text(generate(rule=rule, seed=seed)) for rule in RULES for seed in range(3)]
    assert {problem.code for text in texts for problem in problems(text)} <= RULES_OWN
