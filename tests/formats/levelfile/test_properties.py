import io
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support.mazes import FIRST_LIGHT, THREE_DOORS

from mazegame import LevelError, judge, replay
from mazegame.board.game_scene import game_scene
from mazegame.board.looks import looks_for
from mazegame.board.previews import thumbnail
from mazegame.editor.assessment import assess
from mazegame.editor.opening import draft_from_reading
from mazegame.formats.levelfile.writing import to_text
from mazegame.formats.loading import parse, parse_maze


def small_png():
    Image.frombytes("L", (3, 3), b"\0\xff\0" * 3).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


SAMPLES = [
    FIRST_LIGHT.encode(),
    THREE_DOORS.encode(),
    b"light: 0\nlegend: wall=@\nS @\n @E",
    b"1,1,0,0\n0,0,0,1\n2,1,3,1",
    b"S\t\tW\n\tW\tE",
    b"1 0 2\n0 0 3",
    b"[[1, 0, \"S\"], [0, 0.0, 'E']]",
    b'["S.#", "..E"]',
    b"+  +--+\n|     |\n+--+  +",
    b"type octile\nheight 2\nwidth 3\nmap\n.@.\n.@.",
    small_png(),
]
PIECES = [
    *(character.encode() for character in "#.SE?W012 \t\n\r,;:[]()\"'\\+-|o/=█ßİ\0\x1b\x85\u2028"),
    *(b"\xff", b"\n\n", b"title: ", b"sep=,\n", b"//", b"legend: open=", b"1e9", b""),
]


@st.composite
def damaged_samples(draw):
    data = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(0, 4))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(st.sampled_from(PIECES)) + data[at + draw(st.integers(0, 2)) :]
    return data


FILES = damaged_samples() | st.lists(st.sampled_from(PIECES)).map(b"".join) | st.binary()
LOOK = looks_for("truecolor", False)["dark"]


@settings(max_examples=1500)
@given(FILES, st.text("NESWC", max_size=12))
def test_any_bytes_are_refused_or_can_be_judged_played_and_converted(data, actions):
    try:
        level = parse(data)
    except LevelError as error:
        assert error.problems
        assert all(problem.cure and str(problem).isprintable() for problem in error.problems)
        return
    verdict = judge(level)
    assert not verdict.winnable or replay(level, verdict.proof).won
    assert parse(to_text(level).encode()) == level
    scene = game_scene(replay(level, actions))
    for width, height in ((40, 12), (4, 2)):
        lines = thumbnail(scene, LOOK, width, height)
        assert [sum(part.cell_length for part in line) for line in lines] == [width] * height


@settings(max_examples=500)
@given(FILES)
def test_whatever_the_editor_opens_it_can_assess_and_a_valid_level_stays_the_same(data):
    with suppress(LevelError):
        draft = draft_from_reading(parse_maze(data))
        assessment = assess(draft.resized(4, 4))
        assert assessment.problems or assessment.verdict
        level = parse(data)
        assert assess(draft).best.level == level
