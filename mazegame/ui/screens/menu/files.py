"""The menu's sections that pick a file: to play it, or to edit it."""

import os
from contextlib import suppress
from functools import partial
from itertools import count, islice
from pathlib import Path

from mazegame.core.text import shortened
from mazegame.editor.document import Document
from mazegame.formats.levelfile.code import is_code
from mazegame.formats.problems import LevelError
from mazegame.gameplay.daily import as_daily
from mazegame.gameplay.session import Session, from_file
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.base import Action
from mazegame.ui.screens.editor.screen import EditScreen
from mazegame.ui.screens.form import FormDialog, typed_path
from mazegame.ui.screens.menu.items import Item, Section

_MOST_LISTED = 500


def _is_listed(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):  # A link that cannot be followed must not hide its neighbours.
        return not entry.name.startswith(".") and (entry.is_dir() or entry.is_file())
    return False


class _Browser(Section):
    def __init__(self, app: MazeApp) -> None:
        super().__init__(app)
        self.folder = Path()

    async def open(self, path: Path) -> None:
        raise NotImplementedError

    def items(self) -> list[Item]:
        entries: list[tuple[bool, str]] = []
        with suppress(OSError), os.scandir(self.folder) as found:
            shown = islice(filter(_is_listed, found), _MOST_LISTED)
            entries = [(entry.is_file(), entry.name) for entry in shown]
        about = f"In {os.path.realpath(self.folder)}", "faint"
        items = [Item("Type a path or a code…", self._ask, about=about)]
        for is_file, name in [(False, ".."), *sorted(entries)]:
            choose = partial(self._choose, self.folder / name)
            items.append(Item(name if is_file else f"{name}/", choose, about=about))
        return items

    async def _choose(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112 (never raises)
            self.folder, self.cursor = Path(os.path.realpath(path)), 0
        else:
            await self.open(path)

    def _path_for(self, text: str) -> Path:
        return Path(text) if is_code(text) else typed_path(text, self.folder)

    def _ask(self) -> None:
        def accept(answers: dict[str, str]) -> Action:
            return partial(self._choose, self._path_for(answers["path"]))

        self.app.push_screen(FormDialog(self.name, "", {"path": ""}, accept))


class OpenFile(_Browser):
    name = "Open a file"
    about = "Play any maze: a text grid, a table, a list, a drawing, an image or a code."

    async def open(self, path: Path) -> None:
        def prepare() -> Session | None:
            try:
                return as_daily(from_file(path, {}))
            except LevelError as error:
                if error.lacks_only_marks:
                    return None
                raise

        async def begin(session: Session | None) -> None:
            if session:
                self.begin(session)
            else:
                await Editor(self.app).open(path)

        await self.app.when_ready(shortened(path.name), prepare, begin)

    async def open_typed(self, text: str) -> None:
        with suppress(ValueError):
            await self.open(self._path_for(text))


class Editor(_Browser):
    name = "Editor"
    about = "Draw a level, and see its verdict change with each wall."

    def items(self) -> list[Item]:
        items = [
            Item("New level", self._new),
            Item("New generated level…", partial(self._new, generated=True)),
        ]
        for path in self.app.progress.draft_paths():
            detail, about = [("unsaved draft", "accent")], (str(path), "faint")
            items.append(Item(path.name, partial(self.open, path), detail, about))
        return items + super().items()

    async def open(self, path: Path, *, generated: bool = False) -> None:
        def begin(document: Document) -> None:
            self.app.push_screen(EditScreen(document, offer_generator=generated))

        await self.app.when_ready(path.name, partial(Document, path), begin)

    async def _new(self, *, generated: bool = False) -> None:
        taken = self.app.progress.draft_paths()
        paths = (Path(os.path.realpath(self.folder), f"level-{n}.maze") for n in count(1))
        unused = next(path for path in paths if path not in taken and not os.path.lexists(path))
        await self.open(unused, generated=generated)
