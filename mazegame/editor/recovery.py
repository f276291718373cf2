"""Unsaved work, kept with the player's progress, where it survives a kill."""

import secrets

from mazegame.editor.document import Document
from mazegame.editor.draft import Draft
from mazegame.editor.opening import draft_from_text
from mazegame.formats.problems import LevelError
from mazegame.gameplay.storage.progress import Progress
from mazegame.gameplay.storage.records import LongText, SavedDraft


class DraftKeeper:
    """Several editors may have one file open, so each replaces only the draft that it wrote.

    A draft that was restored goes only when the work that carries it on is saved or discarded.
    """

    def __init__(self, progress: Progress, document: Document) -> None:
        self._progress, self._document = progress, document
        self._own: list[str] = []
        self._restored: Draft | None = None
        self._restored_keys: list[str] = []
        self._settled = document.draft
        """Needs no keeping: it was just opened, saved or discarded."""

    def restore(self) -> bool:
        """Bring back the latest unsaved work, as an edit that can be undone."""
        document = self._document
        for saved in self._progress.drafts(document.path):
            try:
                draft = draft_from_text(saved.text)
            except LevelError:
                continue
            keys = [saved.key, *saved.ancestors]
            if document.edit(draft):
                # If the file has changed since the draft began, saving has to ask.
                document.original = saved.original
                self._restored, self._restored_keys = draft, keys
                return True
            self._progress.replace_drafts(keys)  # The file has it all.
        return False

    def keep(self) -> None:
        document, saved = self._document, None
        is_safe = document.draft is self._settled or document.draft is self._restored
        if document.changed and not is_safe:
            text = LongText(document.draft.text())
            key, path = secrets.token_hex(8), str(document.path)
            saved = SavedDraft(key, path, text, document.original, self._ancestors())
        self._progress.replace_drafts(self._own, saved)
        self._own = [saved.key] if saved else []

    def forget(self) -> None:
        """Call once the work has been saved, or given up on purpose."""
        self._progress.replace_drafts([*self._own, *self._ancestors()])
        self._own, self._settled = [], self._document.draft

    def _ancestors(self) -> list[str]:
        if self._restored and self._document.grew_from(self._restored):
            return self._restored_keys
        return []
