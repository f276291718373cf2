"""The level that the editor has open: its undo history, its file, and a backup of unsaved work."""

import hashlib
import os
import secrets
from pathlib import Path

from mazegame.editor.draft import Draft
from mazegame.editor.opening import draft_from_reading, draft_from_text, read_leniently
from mazegame.formats.atomic_write import write_atomically
from mazegame.formats.levelfile.code import code_named
from mazegame.formats.levelfile.grid import TEXT_GRID
from mazegame.formats.levelfile.header import Options
from mazegame.formats.loading import read_maze
from mazegame.formats.problems import LevelError, Problem
from mazegame.formats.source import read_bytes
from mazegame.gameplay.storage.progress import Progress
from mazegame.gameplay.storage.records import LongText, SavedDraft

_NO_FILE = "absent"
"""Stands in for the hash of a file that does not exist yet. Backups store it, so keep it as is."""
_LAYOUT_PROBLEMS = ("empty-line", "misplaced-key", "stray-line", "bad-map")
"""The errors in a file's layout that the editor fixes by itself when it opens the file."""


class Document:
    def __init__(self, path: Path, options: Options | None = None) -> None:
        """Open a file, a level code, or a blank level if there is no such file yet.

        Raises `LevelError` if the file exists but no maze can be found in it.
        """
        code = code_named(path)
        # A pasted level code gets a file name of its own, as unsaved work is backed up by name.
        self.path = Path(
            os.path.realpath(f"shared-{_digest(read_bytes(code))[:6]}.maze" if code else path)
        )
        self.file_digest = _NO_FILE
        """The hash of the file when it was last read or written, to notice changes on disk."""
        self.imported = False
        """Whether the file is in another format than a level file, which saving would destroy."""
        self.draft = Draft.blank()
        self.mended: list[Problem] = []
        """The errors of layout, such as a blank line in the maze, that opening the file fixed."""
        self.read_as: str | None = None
        """A note of any guess made in reading the file, such as which symbol is the wall."""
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
        """Make `draft` the current state of the level, and return whether that changed anything.

        With `same_stroke`, the edit joins the one before it, so that one undo takes back a drag.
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


class DraftKeeper:
    """Backs up unsaved work in the progress store, and restores it when the file is next opened.

    Several editors may have one file open, so each replaces only the backup that it wrote itself.
    A restored backup stays in the store until the work that was built on it is saved or discarded.
    """

    def __init__(self, progress: Progress, document: Document) -> None:
        self._progress, self._document = progress, document
        self._own: list[str] = []
        self._restored: Draft | None = None
        self._restored_keys: list[str] = []
        self._settled = document.draft
        """The level as it was when last opened, saved or discarded, which needs no backup."""

    def restore(self) -> bool:
        """Bring back the latest unsaved work as an undoable edit. Return False if there is none."""
        document = self._document
        for saved in self._progress.drafts(document.path):
            try:
                draft = draft_from_text(saved.text)
            except LevelError:
                continue
            keys = [saved.key, *saved.ancestors]
            if document.edit(draft):
                # If the file has changed since the backup was made, saving must ask first.
                document.file_digest = saved.original
                self._restored, self._restored_keys = draft, keys
                return True
            self._progress.replace_drafts(keys)  # Drop a backup that is the same as the file.
        return False

    def keep(self) -> None:
        """Back up any unsaved work, in place of this editor's previous backup."""
        document, saved = self._document, None
        is_safe = document.draft is self._settled or document.draft is self._restored
        if document.changed and not is_safe:
            text = LongText(document.draft.text())
            key, path = secrets.token_hex(8), str(document.path)
            saved = SavedDraft(key, path, text, document.file_digest, self._ancestors())
        self._progress.replace_drafts(self._own, saved)
        self._own = [saved.key] if saved else []

    def forget(self) -> None:
        """Delete the backups of this work, once it has been saved or discarded."""
        self._progress.replace_drafts([*self._own, *self._ancestors()])
        self._own, self._settled = [], self._document.draft

    def _ancestors(self) -> list[str]:
        """Return the keys of the restored backups that the current work was built on."""
        if self._restored and self._document.grew_from(self._restored):
            return self._restored_keys
        return []
