"""The editor screen."""

import asyncio
from functools import partial, partialmethod

from textual import events

from mazegame.core.grid import HEADINGS, Position
from mazegame.editor.assessment import Assessment, assess, with_tightest_budget
from mazegame.editor.document import Document
from mazegame.editor.draft import DOOR, EXIT, FLOOR, START, WALL, Draft
from mazegame.editor.stroke import Stroke
from mazegame.gameplay.session import Playtest, Session, titled
from mazegame.levelfile.code import to_code
from mazegame.loading import parse
from mazegame.ui.background import off_thread
from mazegame.ui.keys import MOVES, bind
from mazegame.ui.screens.dialogs import Help
from mazegame.ui.screens.editor import forms, panel
from mazegame.ui.screens.editor.saving import Saver
from mazegame.ui.screens.editor.scene import draft_scene
from mazegame.ui.screens.maze import MazeScreen
from mazegame.ui.screens.play.screen import PlayScreen
from mazegame.ui.screens.waiting import when_ready
from mazegame.ui.text import Line, Span

_PAUSE_BEFORE_JUDGING = 0.03
_PANEL_ROWS = 24
_HELP = (
    "The verdict follows every change; the green dots are its route and the arrows its presses. "
    "The panel says how hard the level is, and names the other marks on the map. "
    "Hold Shift with a move to draw a line of whatever you drew last, wall or floor. "
    "If Shift+↑ and Shift+↓ only move, use Shift+W and Shift+S.",
    "With the mouse, drag from floor to draw walls, from a wall to erase, or from the start, an "
    "exit or a door to move it.",
)
_TOOLS = (
    (("wall", "Wall"), ("floor", "Floor")),
    (("start", "Start"), ("exit", "Exit")),
    (("door", "Door"), ("fill", "Fill")),
    (("undo", "Undo"), ("redo", "Redo")),
    (("details", "Details"), ("resize", "Resize")),
    (("generate", "Generate"), ("share", "Share")),
)


class EditScreen(MazeScreen):
    BINDINGS = bind(
        *MOVES,
        *("toggle", "wall", "floor", "start", "exit", "door", "fill", "undo", "redo"),
        *("fit", "playtest", "details", "resize", "generate", "problem", "map"),
        *("save", "save_as", "share", "help"),
    )

    def __init__(self, document: Document, *, offer_generator: bool = False) -> None:
        super().__init__()
        self.document = document
        self.cursor: Position = (1, 1)
        self.assessment: Assessment | None = None
        """Always of the current draft: None from each change until it has been judged."""
        self._offer_generator = offer_generator
        self._saver = Saver(self.app, document)
        self._pen = WALL
        self._stroke: Stroke | None = None
        self._news: Span | None = None

    def on_mount(self) -> None:
        restored = self._saver.drafts.restore()
        self._changed()
        if restored:
            undo = self.key_for("undo")
            self._news = f"Your unsaved work is back. {undo} undoes it to the saved file.", "info"
        elif mended := self.document.mended:
            self._news = f"Mended on opening, line {mended[0].line}: {mended[0].message}", "info"
        if self._offer_generator:
            self.app.call_later(self.action_generate)

    def save_state(self) -> None:
        self._saver.drafts.keep()

    def may_quit(self) -> bool:
        return self._saver.may_leave(self.app.exit)

    # Changing the draft

    def _apply(self, draft: Draft, *, same_stroke: bool = False) -> bool:
        if changed := self.document.edit(draft, same_stroke=same_stroke):
            self._changed()
        return changed

    def _changed(self) -> None:
        draft = self.document.draft

        async def judge() -> None:
            await asyncio.sleep(_PAUSE_BEFORE_JUDGING)
            show(assessment := await off_thread(partial(assess, draft)))
            show(await off_thread(assessment.with_difficulty))

        def show(assessment: Assessment) -> None:
            if draft is self.document.draft:
                self.assessment = assessment
                self.redraw()

        self.assessment = self._news = None
        self._move_cursor(0, 0)
        self.start_work(judge)
        self.save_soon()

    def _move_cursor(self, down: int, right: int) -> None:
        draft, (row, col) = self.document.draft, self.cursor
        self.cursor = (
            min(max(row + down, 0), len(draft.rows) - 1),
            min(max(col + right, 0), draft.cols - 1),
        )

    def _place(self, symbol: str) -> None:
        if symbol in (WALL, FLOOR):
            self._pen = symbol
        rival = {DOOR: EXIT, EXIT: DOOR}.get(symbol)
        converts = rival and any(rival in row for row in self.document.draft.rows)
        self._apply(self.document.draft.painted(self.cursor, symbol))
        if converts:
            was, now = ("exits", "doors") if symbol == DOOR else ("doors", "exits")
            self._news = f"A level has exits or doors, so the {was} are now {now}.", "info"

    def action_move(self, direction: str) -> None:
        self.view.following = True
        self._move_cursor(*HEADINGS[direction])

    def action_run(self, direction: str) -> None:
        stroke = Stroke(self.document.draft, self.cursor, self._pen)
        self.action_move(direction)
        self._apply(stroke.reach(self.cursor))

    def action_flip(self) -> None:
        self._place(WALL if self.document.draft.at(self.cursor) == FLOOR else FLOOR)

    action_wall = partialmethod(_place, WALL)
    action_floor = partialmethod(_place, FLOOR)
    action_start = partialmethod(_place, START)
    action_exit = partialmethod(_place, EXIT)
    action_door = partialmethod(_place, DOOR)

    def action_fill(self) -> None:
        self._apply(self.document.draft.filled())
        self._pen = WALL if any(FLOOR in row for row in self.document.draft.rows) else FLOOR

    def action_undo(self) -> None:
        if self.document.undo():
            self._changed()

    def action_redo(self) -> None:
        if self.document.redo():
            self._changed()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        position = self.view.position_at(event)
        if position and self.is_active and not self.too_small:
            self.view.following = False
            draft = self.document.draft
            if draft.at(position) == FLOOR and (missing := draft.missing_marks):
                self.cursor = position
                self._place(missing[0])
                self.redraw()
                return
            self._stroke = Stroke(draft, position)
            self._drag(position)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:
            self._stroke = None  # The button came up outside the window.
        elif (position := self.view.position_at(event)) and position != self.cursor:
            self._drag(position)

    def on_mouse_up(self) -> None:
        self._stroke = None

    def _drag(self, position: Position) -> None:
        stroke, draft = self._stroke, self.document.draft
        # A key pressed in mid-drag may have changed the draft under the stroke.
        if stroke and stroke.draft == draft and self.is_active:
            self.cursor = position
            self._apply(stroke.reach(position), same_stroke=draft != stroke.before)
            self.redraw()

    # Commands

    async def action_fit(self) -> None:
        work = partial(with_tightest_budget, self.document.draft)
        await when_ready(self, "Tightest budget", work, self._apply)

    async def action_playtest(self) -> None:
        text, path = self.document.draft.text(), self.document.path

        def prepare() -> Session:
            return Playtest(titled(parse(text.encode()), path))

        self.save_state()
        await when_ready(self, "Playtest", prepare, lambda it: self.app.push_screen(PlayScreen(it)))

    async def action_share(self) -> None:
        data = self.document.draft.text().encode()
        await when_ready(self, "Share", lambda: to_code(parse(data)), self.app.share)

    def action_details(self) -> None:
        self.app.push_screen(forms.details(self.document.draft, self._apply))

    def action_resize(self) -> None:
        self.app.push_screen(forms.resize(self.document.draft, self._apply))

    def action_generate(self) -> None:
        self.app.push_screen(forms.generator(self, self.document.draft, self._apply))

    def action_problem(self) -> None:
        problems = self.assessment.problems if self.assessment else ()
        if placed := {problem.position: problem for problem in problems if problem.position}:
            self.cursor = min((at for at in placed if at > self.cursor), default=min(placed))
            self._news = panel.explain(placed[self.cursor], self.key_for)
            self._move_cursor(0, 0)  # A short row's problem lies past its end.
            self.view.following = True

    def action_save(self) -> None:
        self._saver.save(self._saved)

    def action_save_as(self) -> None:
        self._saver.save_as(self._saved)

    def _saved(self) -> None:
        self._news = f"Saved {self.document.path}", "good"

    def action_help(self) -> None:
        self.app.push_screen(Help(_HELP, self.key_table()))

    def action_back(self) -> None:
        if self._saver.may_leave(self.leave):
            self.leave()

    # Drawing

    def redraw(self) -> None:
        document, assessment, draft = self.document, self.assessment, self.document.draft
        state = " (unsaved)" if document.changed else "" if document.exists else " (new)"
        where = "{},{} of {}x{} · ".format(*self.cursor, draft.cols, len(draft.rows))
        lines = panel.verdict_panel(assessment)
        # The tools keep their place while the verdict comes and goes, and give way to it.
        lines += [[]] * max(min(self.body_rows, _PANEL_ROWS) - len(lines) - len(_TOOLS), 1)
        lines += self._tool_lines()[: max(self.body_rows - len(lines), 0)]
        hints = [("toggle", "Flip"), ("run", "Line"), ("playtest", "Play")]
        hints += [("save", "Save"), ("fit", "Fit"), ("help", "Help"), ("back", "Back")]
        self.present(
            draft_scene(draft, assessment, self.cursor),
            lines,
            document.path.name + state,
            [(where, "faint"), panel.headline(assessment)],
            self._news or panel.remark(assessment, self.key_for),
            hints,
        )

    def _tool_lines(self) -> list[Line]:
        return [
            [
                span
                for command, label in pair
                for span in ((f"{self.key_for(command):>2} ", "accent"), (f"{label:<9}", "faint"))
            ]
            for pair in _TOOLS
        ]
