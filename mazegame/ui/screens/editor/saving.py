"""The editor's questions about its file. No answer but a deliberate one loses anything."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from mazegame.editor.document import Document
from mazegame.editor.draft import Draft
from mazegame.formats.problems import LevelError
from mazegame.storage.progress import SavedDraft
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.dialogs import Action, Choice
from mazegame.ui.screens.form import Form, typed_path


class Saver:
    def __init__(self, app: MazeApp, document: Document) -> None:
        self._app, self._document = app, document
        self._kept = document.draft
        self._question: Choice | None = None

    def keep_draft(self) -> None:
        """Put unsaved work in the progress store, where it survives a kill."""
        document, progress = self._document, self._app.progress
        if document.draft is self._kept:
            return
        self._kept = document.draft
        if document.changed:
            progress.save_draft(document.path, SavedDraft(document.draft.text(), document.original))
        else:
            progress.forget_draft(document.path)

    def restore_draft(self) -> bool:
        """Bring back unsaved work from last time, as an edit that can be undone."""
        document = self._document
        saved = self._app.progress.draft(document.path)
        with suppress(LevelError):
            if saved and document.edit(Draft.from_text(saved.text)):
                # If the file has changed since the draft began, saving has to ask.
                document.original, self._kept = saved.original, document.draft
                return True
        return False

    def save(self, then: Action) -> None:
        if self._document.imported:
            self.save_as(then)
        else:
            self._save_to(self._document.path, then)

    def save_as(self, then: Action) -> None:
        path = self._document.path

        def accept(answers: dict[str, str]) -> Action:
            chosen = typed_path(answers["name"], path.parent)
            return partial(self._save_to, chosen if chosen.suffix else Path(f"{chosen}.maze"), then)

        self._app.push_screen(
            Form("Save as", f"In {path.parent}", {"name": f"{path.stem}.maze"}, accept)
        )

    def may_leave(self, leave: Action) -> bool:
        """If not, asks the author, and calls `leave` once the work is saved or given up."""
        if not self._document.changed:
            return True

        def discard() -> None:
            self._app.progress.forget_draft(self._document.path)
            self._kept = self._document.draft
            leave()

        if self._question in self._app.screen_stack:
            return True  # A second Ctrl+C insists. The draft is kept.
        choices = {"Save": partial(self.save, leave), "Keep editing": None, "Discard them": discard}
        self._question = Choice(
            "Unsaved changes", f"{self._document.path.name} has changes.", choices
        )
        self._app.push_screen(self._question)
        return False

    def _save_to(self, path: Path, then: Action) -> None:
        if objection := self._document.objection(path):
            choices = {
                "Save under another name": partial(self.save_as, then),
                "Overwrite it": partial(self._write, path, then),
                "Cancel": None,
            }
            self._app.push_screen(Choice("Overwrite?", objection, choices))
        else:
            self._write(path, then)

    def _write(self, path: Path, then: Action) -> None:
        before = self._document.path
        try:
            self._document.save(path)
        except OSError as error:
            text = f"{path}: {error.strerror}. Your work is still here, and the file is untouched."
            choices = {"Save somewhere else": partial(self.save_as, then), "Keep editing": None}
            self._app.push_screen(Choice("Not saved", text, choices))
        else:
            self._app.progress.forget_draft(before)
            self._kept = self._document.draft
            then()
