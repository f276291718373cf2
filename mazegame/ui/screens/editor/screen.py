"""The editor's screen.

Every edit starts a background job, and cancels the one before it. The job shows whether the level
can be won, then how hard it is, then a suggested change, each as soon as it is known.
"""

import asyncio
from functools import partial
from itertools import islice

from textual import events

from mazegame.core.grid import HEADINGS, Position
from mazegame.editor.assessment import (
    Assessment,
    assess,
    with_suggestion_applied,
    with_tightest_budget,
)
from mazegame.editor.document import Document
from mazegame.editor.draft import DOOR, ENDPOINTS, EXIT, FLOOR, WALL, Draft, Stroke
from mazegame.formats.levelfile.code import to_code
from mazegame.formats.loading import parse
from mazegame.gameplay.session import Playtest, Session, titled
from mazegame.ui.background import off_thread
from mazegame.ui.keys import MOVES, PLACED, bind
from mazegame.ui.screens.editor import dialogs, view
from mazegame.ui.screens.framed import MazeScreen
from mazegame.ui.screens.play.screen import PlayScreen
from mazegame.ui.text import Span

_PAUSE_BEFORE_JUDGING = 0.03
"""The editor waits this many seconds after an edit to solve the level, so held keys stay fast."""
_PAUSE_BEFORE_SUGGESTING = 0.3
"""After solving a level, the editor waits this many seconds before it searches for a fix."""
_HELP = (
    "After every change, the editor checks whether the level can be won, and draws the best route "
    "with an arrow at each compass press. If the level has a warning, the panel suggests a fix.",
    "Hold Shift with a move key to draw a line of what you placed last: wall, floor or terrain. "
    "If Shift+↑ and Shift+↓ only move, use Shift+W and Shift+S. With the mouse, drag from floor "
    "to draw walls, from a wall to erase, or from anything else to move it.",
    "In a beacon level, put the cursor on a marked fork to see if it needs the compass.",
)


class EditScreen(MazeScreen):
    BINDINGS = bind(
        *MOVES,
        *("toggle", *PLACED, "fill", "undo", "redo"),
        *("fit", "playtest", "details", "resize", "generate", "problem", "improve", "map"),
        *("save", "save_as", "share", "help"),
    )

    def __init__(self, document: Document, *, offer_generator: bool = False) -> None:
        super().__init__()
        self.document = document
        self.cursor: Position = (1, 1)
        self.assessment: Assessment | None = None
        """The result of checking the level. After an edit, it is None until the check ends."""
        self._drawn = Assessment()
        """The last finished check. Its route stays on the maze after an edit, to avoid flicker."""
        self._offer_generator = offer_generator
        self._saver = dialogs.Saver(self.app, document)
        self._pen = WALL
        self._stroke: Stroke | None = None
        self._news: Span | None = None
        """A message about the last action, shown under the maze until the next edit."""
        self._exit_moved_from: Position | None = None
        """The exit's old position, if the last edit moved it, so a second press can restore it."""

    def on_mount(self) -> None:
        restored = self._saver.drafts.restore()
        self._changed()
        if restored:
            undo = self.key_for("undo")
            self._news = f"Your unsaved work is back. Press {undo} to undo that work.", "info"
        elif mended := self.document.mended:
            cure = "The editor has fixed the file's layout, and kept any stray text as a comment."
            self._news = f"Line {mended[0].line}: {mended[0].message} {cure}", "info"
        if self._offer_generator:
            self.app.call_later(self.action_generate)

    def save_state(self) -> None:
        self._saver.drafts.keep()

    def may_quit(self) -> bool:
        return self._saver.may_leave(self.app.exit)

    def _apply(self, draft: Draft, *, same_stroke: bool = False) -> bool:
        if changed := self.document.edit(draft, same_stroke=same_stroke):
            self._changed()
        return changed

    def _changed(self) -> None:
        draft = self.document.draft

        async def judge() -> None:
            await asyncio.sleep(_PAUSE_BEFORE_JUDGING)
            assessment = await off_thread(partial(assess, draft))
            if assessment.best:
                await off_thread(partial(view.route_line, assessment.best))
            show(assessment)
            show(assessment := await off_thread(assessment.with_difficulty))
            if assessment.problems:
                await asyncio.sleep(_PAUSE_BEFORE_SUGGESTING)
                show(await off_thread(assessment.with_suggestion))

        def show(assessment: Assessment) -> None:
            if draft is self.document.draft:
                self.assessment = self._drawn = assessment
                self.redraw()

        self.assessment = self._news = self._exit_moved_from = None
        self._move_cursor(0, 0)
        self.start_work(judge)
        self.save_soon()

    def _move_cursor(self, down: int, right: int) -> None:
        draft, (row, col) = self.document.draft, self.cursor
        self.cursor = (
            min(max(row + down, 0), len(draft.rows) - 1),
            min(max(col + right, 0), draft.cols - 1),
        )

    def action_place(self, symbol: str) -> None:
        before, again = self.document.draft, self._exit_moved_from
        if symbol not in ENDPOINTS:
            self._pen = symbol
        draft, exits = before.painted(self.cursor, symbol), list(islice(before.find(EXIT), 2))
        if symbol == EXIT and again and exits == [self.cursor]:
            self._apply(before.painted(again, EXIT))
        elif symbol == EXIT and len(exits) == 1 and exits != [self.cursor]:
            self._apply(draft.painted(exits[0], FLOOR))
            self._exit_moved_from, key = exits[0], self.key_for("exit")
            self._news = f"The exit has moved. Press {key} again to keep both exits.", "info"
        else:
            self._apply(draft)
            for old, new, change in (EXIT, DOOR, "exits to doors"), (DOOR, EXIT, "doors to exits"):
                if before.has(old) and draft.has(new):
                    self._news = f"Changed the {change}, since a level cannot have both.", "info"

    def action_move(self, direction: str) -> None:
        self.view.following = True
        self._move_cursor(*HEADINGS[direction])

    def action_run(self, direction: str) -> None:
        stroke = Stroke(self.document.draft, self.cursor, self._pen)
        self.action_move(direction)
        self._apply(stroke.reach(self.cursor))

    def action_flip(self) -> None:
        self.action_place(WALL if self.document.draft.at(self.cursor) == FLOOR else FLOOR)

    def action_fill(self) -> None:
        self._apply(self.document.draft.filled())
        self._pen = WALL if self.document.draft.has(FLOOR) else FLOOR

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
            if draft.at(position) == FLOOR and (missing := draft.missing_endpoint):
                self.cursor = position
                self.action_place(missing)
                self.redraw()
            else:
                self._stroke = Stroke(draft, position)
                self._drag(position)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:
            self._stroke = None  # The mouse button was released outside the window.
        elif (position := self.view.position_at(event)) and position != self.cursor:
            self._drag(position)

    def on_mouse_up(self) -> None:
        self._stroke = None

    def _drag(self, position: Position) -> None:
        stroke, draft = self._stroke, self.document.draft
        # Ignore the rest of a drag if a key has changed the level since the drag began.
        if stroke and stroke.draft == draft and self.is_active:
            self.cursor = position
            self._apply(stroke.reach(position), same_stroke=draft != stroke.before)
            self.redraw()

    async def action_fit(self) -> None:
        work = partial(with_tightest_budget, self.document.draft)
        await self.app.when_ready("Fit presses and steps", work, self._apply)

    def action_improve(self) -> None:
        suggestion = self.assessment and self.assessment.suggestion
        if suggestion and suggestion.was_found:
            self.cursor = [self.cursor, *suggestion.tiles][-1]
            self.view.following = True
            self._apply(with_suggestion_applied(self.document.draft, suggestion))
            undo = self.key_for("undo")
            self._news = f"Change made: {suggestion.text} Press {undo} to undo the change.", "good"
        else:
            self._news = "The editor has no change to suggest for this level right now.", "info"

    async def action_playtest(self) -> None:
        text, path = self.document.draft.text(), self.document.path

        def prepare() -> Session:
            return Playtest(titled(parse(text.encode()), path))

        self.save_state()
        await self.app.when_ready(
            "Playtest", prepare, lambda it: self.app.push_screen(PlayScreen(it))
        )

    async def action_share(self) -> None:
        data = self.document.draft.text().encode()
        await self.app.when_ready("Share", lambda: to_code(parse(data)), self.app.share)

    def action_details(self) -> None:
        self.app.push_screen(dialogs.details(self.document.draft, self._apply))

    def action_resize(self) -> None:
        self.app.push_screen(dialogs.resize(self.document.draft, self._apply))

    def action_generate(self) -> None:
        self.app.push_screen(dialogs.generator(self.app, self.document.draft, self._apply))

    def action_problem(self) -> None:
        problems = self.assessment.problems if self.assessment else ()
        if placed := {problem.position: problem for problem in problems if problem.position}:
            self.cursor = min((at for at in placed if at > self.cursor), default=min(placed))
            self._news = view.explain(placed[self.cursor], self.key_for)
            self._move_cursor(0, 0)  # Keep the cursor inside the maze.
            self.view.following = True

    def action_save(self) -> None:
        self._saver.save(self._saved)

    def action_save_as(self) -> None:
        self._saver.save_as(self._saved)

    def _saved(self) -> None:
        self._news = f"Saved {self.document.path}", "good"

    def action_help(self) -> None:
        self.open_help(_HELP)

    def action_back(self) -> None:
        if self._saver.may_leave(self.leave):
            self.leave()

    def redraw(self) -> None:
        document, assessment, draft = self.document, self.assessment, self.document.draft
        state = " (unsaved)" if document.changed else "" if document.exists else " (new)"
        where = " Cursor {},{} · Size {}x{} · ".format(*self.cursor, draft.cols, len(draft.rows))
        reason = view.reason_at(assessment, self.cursor)
        lines = view.verdict_panel(assessment, reason, self.room, self.key_for)
        board = view.draft_scene(draft, self._drawn, self.cursor, reason)
        message = self._news or view.main_message(assessment, self.key_for)
        if document.read_as and not document.changed:
            if message:
                lines += self.room.prose(f"Read as: {document.read_as}", "info")
            else:
                message = f"Read as: {document.read_as}", "info"
        # The list of keys stays at the foot of the panel, and is cut short to make room for text.
        tools = view.tool_lines(self.key_for)
        lines += [[]] * max(self.room.rows - len(lines) - len(tools), 1)
        lines += tools[: max(self.body_rows - len(lines), 0)]
        footer = [("toggle", "Flip"), ("run", "Line"), ("playtest", "Play")]
        footer += [("save", "Save"), ("help", "Help"), ("back", "Back")]
        status = [(view.CURSOR, "pointer"), (where, "faint"), view.headline(assessment)]
        self.present(
            board, lines, document.path.name + state, status, message or ("", "text"), footer
        )
