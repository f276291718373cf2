"""Saves the editor's file, and asks before anything is overwritten or discarded.

The first choice of each question is a safe one, so a stray Enter loses nothing.
"""

from functools import partial
from pathlib import Path

from mazegame.editor.document import Document
from mazegame.editor.recovery import DraftKeeper
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.base import Action, BaseScreen
from mazegame.ui.screens.form import FormDialog, typed_path


class Saver:
    """Each way to save takes an action, `then`, which is called once the file has been written."""

    def __init__(self, app: MazeApp, document: Document) -> None:
        self._app, self._document = app, document
        self.drafts = DraftKeeper(app.progress, document)
        self._question: BaseScreen | None = None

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
            FormDialog("Save as", f"In {path.parent}", {"name": f"{path.stem}.maze"}, accept)
        )

    def may_leave(self, leave: Action) -> bool:
        """Return whether the editor can close now.

        If there is unsaved work, ask the author, and call `leave` once it is saved or discarded.
        """
        if not self._document.changed:
            return True

        def discard() -> None:
            self.drafts.forget()
            leave()

        if self._question in self._app.screen_stack:
            return True  # A second Ctrl+C quits anyway. The stored draft keeps the work.
        choices = {"Save": partial(self.save, leave), "Keep editing": None, "Discard them": discard}
        text = f"{self._document.path.name} has changes."
        self._question = self._app.ask("Unsaved changes", text, choices)
        return False

    def _save_to(self, path: Path, then: Action) -> None:
        if warning := self._document.overwrite_warning(path):
            choices = {
                "Save under another name": partial(self.save_as, then),
                "Overwrite it": partial(self._write, path, then),
                "Cancel": None,
            }
            self._app.ask("Overwrite?", warning, choices)
        else:
            self._write(path, then)

    def _write(self, path: Path, then: Action) -> None:
        try:
            self._document.save(path)
        except OSError as error:
            text = f"{path}: {error.strerror}. Your work is still here, and the file is untouched."
            choices = {"Save somewhere else": partial(self.save_as, then), "Keep editing": None}
            self._app.ask("Not saved", text, choices)
        else:
            self.drafts.forget()
            then()
