"""The level that the editor has open: its draft, its undo history and its file."""

import hashlib
import os
from pathlib import Path

from mazegame.editor.draft import Draft
from mazegame.editor.opening import draft_from_reading, read_leniently
from mazegame.formats.levelfile.atomic import write_atomically
from mazegame.formats.levelfile.code import code_named
from mazegame.formats.levelfile.grid import TEXT_GRID
from mazegame.formats.levelfile.header import Options
from mazegame.formats.loading import read_maze
from mazegame.formats.problems import LevelError, Problem
from mazegame.formats.source import read_bytes

_NO_FILE = "absent"
"""Takes the place of the digest while there is no file. Stored drafts hold this word."""
_LAYOUT_PROBLEMS = ("empty-line", "misplaced-key", "stray-line", "bad-map")
"""The problems that go away when a file is turned into a draft, which has a layout of its own."""


class Document:
    def __init__(self, path: Path, options: Options | None = None) -> None:
        """Open a file, a level code, or a blank level if there is no such file yet.

        Raises `LevelError` if the file is there but no grid can be made out in it.
        """
        code = code_named(path)
        # Each code gets a name of its own, so that unsaved work on one is never taken for another.
        self.path = Path(
            os.path.realpath(f"shared-{_digest(read_bytes(code))[:6]}.maze" if code else path)
        )
        self.file_digest = _NO_FILE
        """The digest of the file when it was last read or written, to notice changes on disk."""
        self.imported = False
        """Whether the file is in another format than a level file, which saving would destroy."""
        self.draft = Draft.blank()
        self.mended: list[Problem] = []
        """The problems of layout that were put right when the file was opened."""
        self.read_as: str | None = None
        """What was assumed or passed over in reading the file, if anything."""
        if code:
            self.draft = draft_from_reading(read_maze(code, **options or {}))
        elif os.path.lexists(self.path):
            data = read_bytes(self.path)
            self.file_digest = _digest(data)
            if data.strip():
                file, self.mended = read_leniently(data, path.name, options or {})
                self.draft, self.read_as = draft_from_reading(file), file.read_as
                is_plain = file.symbols.form == TEXT_GRID and not file.symbols.notes
                self.imported = not is_plain or path.suffix != ".maze"
                self.mended += [it for it in file.problems if it.code in _LAYOUT_PROBLEMS]
        self._saved = None if self.mended or code else self.draft
        self._undo: list[Draft] = []
        self._redo: list[Draft] = []

    @property
    def exists(self) -> bool:
        return self.file_digest != _NO_FILE

    @property
    def changed(self) -> bool:
        return self.draft != self._saved

    def edit(self, draft: Draft, *, same_stroke: bool = False) -> bool:
        """Replace the draft, and return whether the new one differs.

        With `same_stroke`, the edit joins the one before it, so that a drag is undone at once.
        """
        if draft == self.draft:
            return False
        if not same_stroke:
            self._undo.append(self.draft)
        self.draft = draft
        self._redo.clear()
        return True

    def undo(self) -> bool:
        return self._step_through_history(self._undo, self._redo)

    def redo(self) -> bool:
        return self._step_through_history(self._redo, self._undo)

    def _step_through_history(self, source: list[Draft], target: list[Draft]) -> bool:
        if not source:
            return False
        target.append(self.draft)
        self.draft = source.pop()
        return True

    def grew_from(self, draft: Draft) -> bool:
        """Return whether the current draft is the given one, or was made by editing it."""
        return any(step is draft for step in (*self._undo, self.draft))

    def overwrite_warning(self, path: Path) -> str | None:
        """Return a sentence that says what saving to `path` would destroy, or None if nothing."""
        if not os.path.lexists(path):
            return None
        if Path(os.path.realpath(path)) != self.path or not self.exists:
            return f"{path.name} already exists."
        if self.imported:
            return f"{path.name} is the original, in another format."
        try:
            unchanged = _digest(read_bytes(path)) == self.file_digest
        except LevelError:
            unchanged = False
        return None if unchanged else f"{path.name} has changed on disk since it was opened."

    def save(self, path: Path) -> None:
        """Write the draft to `path`. If that fails, raise OSError and leave the file as it was."""
        path, data = Path(os.path.realpath(path)), self.draft.text().encode()
        write_atomically(path, data)
        self.path, self.file_digest, self.imported = path, _digest(data), False
        self._saved = self.draft


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
