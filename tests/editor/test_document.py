import errno
import os
from pathlib import Path

import pytest
from support.mazes import FIRST_LIGHT, THREE_DOORS, write
from support.systems import needs_posix

from mazegame import LevelError, load
from mazegame.editor.assessment import assess, with_tightest_budget
from mazegame.editor.document import Document
from mazegame.editor.draft import Draft, Stroke
from mazegame.editor.opening import draft_from_text

COMMENTED = "// Mine.\nTitle : A\n// Why 2?\ncompass: 2\n\nS.#\n// Middle.\n..E\n// End.\n"


def test_saving_keeps_comments_and_the_authors_layout():
    path = write(COMMENTED)
    document = Document(path)
    document.edit(document.draft.painted((1, 0), "#").with_fields({"compass": "3", "steps": "9"}))
    document.save(path)
    expected = COMMENTED.replace("..E", "#.E").replace("compass: 2\n", "compass: 3\nsteps: 9\n")
    assert path.read_text() == expected


def test_a_level_with_problems_opens_and_can_be_mended():
    draft = Document(write("compas: 3\nsteps: 4\nsteps: 5\nS$S\n..\n#XE")).draft
    assert {problem.position for problem in assess(draft).problems} >= {(0, 1), (0, 2), (2, 1)}
    for position, symbol in [((0, 1), "."), ((0, 0), "S"), ((1, 2), "."), ((2, 1), "#")]:
        draft = draft.painted(position, symbol)
    draft = draft.without_unknown_keys().with_fields({"steps": "4"})
    assert assess(draft).verdict.winnable
    assert "// compas: 3\nsteps: 4\n// steps: 5" in draft.text()


def test_opening_hides_no_problem():
    assert assess(Document(write("S,XX,E")).draft).problems[0].position == (0, 1)
    gapped = Document(write("S#E\n.#.\n\n..."))
    assert (gapped.changed, gapped.mended[0].line) == (True, 3)
    with pytest.raises(LevelError, match="Bad legend"):
        Document(write("legend: wall=0 opn=1\n02130"))


def test_a_legend_is_applied_once():
    path = write("legend: wall=0\nS01\n11E")
    assert assess(Document(path).draft).best.level == load(path)


def test_a_failed_save_loses_nothing(monkeypatch):
    def disk_is_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write(FIRST_LIGHT, "only/level.maze")
    document = Document(path)
    document.edit(document.draft.painted((2, 1), "#"))
    monkeypatch.setattr(os, "fsync", disk_is_full)
    with pytest.raises(OSError, match="No space"):
        document.save(path)
    assert (path.read_text(), document.changed) == (FIRST_LIGHT, True)
    assert list(path.parent.iterdir()) == [path]


@needs_posix
def test_saving_follows_a_link_and_keeps_the_mode():
    path, link = write(FIRST_LIGHT), Path("link.maze")
    path.chmod(0o600)
    link.symlink_to(path)
    document = Document(link)
    document.edit(document.draft.with_fields({"title": "New"}))
    document.save(link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777, load(path).title) == (
        True,
        0o600,
        "New",
    )


def test_it_warns_before_overwriting():
    own, table, new = write(FIRST_LIGHT), write("2,0,3", "table.maze"), Path("new.maze")
    document, unborn = Document(own), Document(new)
    assert document.overwrite_warning(own) is unborn.overwrite_warning(new) is None
    assert "already exists" in document.overwrite_warning(table)
    assert "another format" in Document(table).overwrite_warning(table)
    own.write_text("S.E")
    new.write_text("S.E")
    assert "changed on disk" in document.overwrite_warning(own)
    assert "already exists" in unborn.overwrite_warning(new)


def test_undo_and_redo():
    document = Document(Path("new.maze"))
    blank = document.draft
    document.edit(walled := blank.painted((2, 2), "#"))
    assert (document.undo(), document.draft, document.changed) == (True, blank, False)
    assert (document.redo(), document.draft, document.redo()) == (True, walled, False)


def test_resizing_moves_an_unbroken_outer_wall():
    assert Draft.blank(3, 4).resized(4, 5).rows == ("#####", "#SE.#", "#...#", "#####")
    assert draft_from_text("S.\n.E").resized(1, 3).rows == ("SE.",)


def test_shrinking_keeps_the_marks():
    assert Draft.blank().resized(4, 5).rows == ("#####", "#S..#", "#..E#", "#####")


def test_filling_twice_clears():
    room = Draft.blank(4, 4)
    assert (room.filled().rows[1:3], room.filled().filled()) == (("#S##", "##E#"), room)


def test_the_first_door_turns_exits_into_doors_and_sets_the_rule():
    draft = draft_from_text("rule: fork\nS...E").painted((0, 2), "?")
    assert (draft.rows, draft.field("rule")) == (("S.?.?",), "doors")


def test_a_stroke_draws_an_unbroken_line_and_carries_a_mark():
    draft = draft_from_text("S...\n....\n...E")
    assert Stroke(draft, (0, 1)).reach((2, 3)).rows == ("S##.", "..##", "...E")
    carrying = Stroke(draft, (2, 3))
    carrying.reach((1, 1))
    assert carrying.reach((0, 3)).rows == ("S..E", "....", "....")


@pytest.mark.parametrize(
    ("text", "budget"),
    [
        (FIRST_LIGHT.replace("compass: 2", "compass: x"), ("2", "10")),
        (THREE_DOORS.replace("compass: 1", "compass: 2"), ("1", "30")),
    ],
)
def test_the_tightest_budget(text, budget):
    draft = with_tightest_budget(draft_from_text(text))
    assert (draft.field("compass"), draft.field("steps")) == budget


def test_doors_get_a_par_for_each_useful_number_of_presses():
    assert (
        assess(draft_from_text(THREE_DOORS)).with_difficulty().difficulty.facts[0][1]
        == "0:38  1:30"
    )


def test_it_says_what_opening_assumed_even_without_marks():
    assert Document(write(FIRST_LIGHT)).read_as is None
    assert Document(write("1,0\n0,0", "a.csv")).read_as == "table, 2 rows of 2; 1 is wall"


@pytest.mark.parametrize(
    ("size", "shift", "rows"),
    [
        ((5, 6), (1, 1), "###### ###### ##S.## ###.E# ######"),
        ((5, 6), (0, 0), "###### #S.### ##.E## ###### ######"),
        ((3, 5), (-1, 0), "##### #S.E# #####"),
        ((4, 4), (0, -1), "#### #S## #.E# ####"),
    ],
)
def test_any_side_can_move_and_no_endpoint_is_lost(size, shift, rows):
    draft = draft_from_text("#####\n#S.##\n##.E#\n#####")
    assert draft.resized(*size, shift).rows == tuple(rows.split())


def test_growing_keeps_the_verdict_and_shrinking_back_restores_the_file():
    draft = draft_from_text(COMMENTED)
    grown = draft.resized(6, 7, (2, 3))
    assert assess(grown).verdict == assess(draft).verdict
    assert grown.resized(2, 3, (-2, -3)).text() == COMMENTED


ROOM = ["#######", "#S..#.#", "#.#...#", "#.###.#", "#...#E#", "#######"]
DRAWING = ["+--+--+--+", "   |     |", "+  +  +  +", "|     |   ", "+--+--+--+"]


def noted(rows, notes, left=0):
    return [notes.get(n, "{}").format(row).rjust(left + len(row)) for n, row in enumerate(rows)]


@pytest.mark.parametrize(
    ("code", "lines", "meant"),
    [
        ("text-beside", noted(ROOM, {1: "{}  <- begin here", 4: "{}  <- the goal"}), ROOM),
        ("text-beside", noted(DRAWING, {1: "in -> {}", 3: "      {} -> out"}, 6), DRAWING),
        ("two-mazes", [*ROOM, "", "Another one:", *ROOM[::-1], "", *ROOM], ROOM),
        ("two-mazes", ["title: Two", "", *ROOM, "Another one", *ROOM[::-1]], ROOM),
        ("text-beside", [*ROOM[:3], "the lower half is harder", *ROOM[3:]], ROOM),
        ("two-mazes", [*ROOM[:3], "", "Page 2", "", *ROOM[3:]], ROOM),
    ],
)
def test_labels_and_later_mazes_become_comments(code, lines, meant):
    path = write("\r\n".join(lines))
    with pytest.raises(LevelError) as refusal:
        load(path)
    assert code in [problem.code for problem in refusal.value.problems]
    document = Document(path)
    assert (document.changed, document.mended[0].code) == (True, code)
    document.save(path)
    assert load(path).rows() == load(write("\n".join(meant), "meant.txt")).rows()
    kept = path.read_text()
    assert all(line.strip() in kept for line in lines if line.strip() not in map(str.strip, meant))
    assert kept.count("S") >= "".join(lines).count("S")


def test_a_faulty_setting_stays_a_problem_until_it_is_mended_and_comments_are_kept():
    text = "title: A // B\nsteps: 9 // Why?\n- rule: fork\n\nS.#\n..E\ncompass = 1\n"
    draft = Document(write(text)).draft
    assert {problem.code for problem in assess(draft).problems} == {"bulleted-key", "missing-colon"}
    draft = draft.with_fields({"title": "C", "steps": "5", "rule": "fork", "compass": "1"})
    assert draft.head == ("title: C", "// Why?", "steps: 5", "rule: fork", "", "compass: 1", "")
