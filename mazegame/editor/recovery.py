"""Keeps the editor's unsaved work in the progress store, so that it survives a crash."""

import secrets

from mazegame.editor.document import Document
from mazegame.editor.draft import Draft
from mazegame.editor.opening import draft_from_text
from mazegame.formats.problems import LevelError
from mazegame.gameplay.storage.progress import Progress
from mazegame.gameplay.storage.records import LongText, SavedDraft


class DraftKeeper:
    """Stores a document's unsaved draft, and restores it when the file is next opened.

    Several editors may have one file open, so each replaces only the stored draft that it wrote
    itself. A restored draft stays in the store until the work that was built on it is saved or
    discarded.
    """

    def __init__(self, progress: Progress, document: Document) -> None:
        self._progress, self._document = progress, document
        self._own: list[str] = []
        self._restored: Draft | None = None
        self._restored_keys: list[str] = []
        self._settled = document.draft
        """The draft as it was last opened, saved or discarded, which need not be stored."""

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
                # If the file has changed since the draft began, saving has to ask.
                document.file_digest = saved.original
                self._restored, self._restored_keys = draft, keys
                return True
            self._progress.replace_drafts(keys)  # This draft is the same as the file.
        return False

    def keep(self) -> None:
        """Store the current draft if it has unsaved work, in place of the one stored before."""
        document, saved = self._document, None
        is_safe = document.draft is self._settled or document.draft is self._restored
        if document.changed and not is_safe:
            text = LongText(document.draft.text())
            key, path = secrets.token_hex(8), str(document.path)
            saved = SavedDraft(key, path, text, document.file_digest, self._ancestors())
        self._progress.replace_drafts(self._own, saved)
        self._own = [saved.key] if saved else []

    def forget(self) -> None:
        """Delete the stored drafts of this work, once it has been saved or discarded."""
        self._progress.replace_drafts([*self._own, *self._ancestors()])
        self._own, self._settled = [], self._document.draft

    def _ancestors(self) -> list[str]:
        """Return the keys of the stored drafts that the current work was built on."""
        if self._restored and self._document.grew_from(self._restored):
            return self._restored_keys
        return []
