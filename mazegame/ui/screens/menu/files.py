"""The "Files & settings" menu: picking a file to play or to edit, and changing the settings."""

import os
from contextlib import suppress
from functools import partial
from itertools import count, islice
from pathlib import Path

from mazegame.core.text import shortened
from mazegame.formats.levelfile.code import is_code
from mazegame.formats.problems import LevelError
from mazegame.gameplay.daily import as_daily
from mazegame.gameplay.names import meaning_of
from mazegame.gameplay.session import Session, from_file
from mazegame.ui.app import MazeApp
from mazegame.ui.keys import COMMANDS, FIXED, key_name
from mazegame.ui.screens.base import Action
from mazegame.ui.screens.menu.items import Item, Menu, blurb, open_named, sample_picture, submenu
from mazegame.ui.screens.play.screen import PlayScreen

_MOST_LISTED = 500


def files_item(app: MazeApp) -> Item:
    items = [OpenFile(app).item, Editor(app).item, settings_item(app)]
    text = "Play your own mazes, draw new ones, and change the look and the keys."
    return submenu(
        "Files & settings", lambda: items, blurb("Files & settings", text, sample_picture("doors"))
    )


def _is_listed(entry: os.DirEntry[str]) -> bool:
    """Return whether an entry is a file or a folder that is not hidden."""
    with suppress(OSError):  # One broken link must not stop the rest from being listed.
        return not entry.name.startswith(".") and (entry.is_dir() or entry.is_file())
    return False


class _Browser:
    """A menu of the files in a folder. A subclass says what opening a file does."""

    name: str
    about: str

    def __init__(self, app: MazeApp) -> None:
        self.app, self.folder = app, Path()
        self._menu = Menu(self.name, self.items)
        about = blurb(self.name, self.about, sample_picture("doors"))
        self.item = Item(self.name, blurb=about, menu=self._menu)

    async def open(self, path: Path) -> None:
        raise NotImplementedError

    def items(self) -> list[Item]:
        entries: list[tuple[bool, str]] = []
        with suppress(OSError), os.scandir(self.folder) as found:
            shown = islice(filter(_is_listed, found), _MOST_LISTED)
            entries = [(entry.is_file(), entry.name) for entry in shown]
        about = blurb(self.name, self.about, None, (f"In {os.path.realpath(self.folder)}", "faint"))
        items = [Item("Type a path or a code…", self._ask, about)]
        for is_file, name in [(False, ".."), *sorted(entries)]:
            choose = partial(self._choose, self.folder / name)
            items.append(Item(name if is_file else f"{name}/", choose, about))
        return items

    async def _choose(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112 (never raises)
            self.folder, self._menu.chosen = Path(os.path.realpath(path)), 0
        else:
            await self.open(path)

    def _path_for(self, text: str) -> Path:
        """Return the path or the code that was typed. Raises ValueError if it can be neither."""
        from mazegame.ui.screens.form import typed_path

        return Path(text) if is_code(text) else typed_path(text, self.folder)

    def _ask(self) -> None:
        from mazegame.ui.screens.form import FormDialog

        def accept(answers: dict[str, str]) -> Action:
            return partial(self._choose, self._path_for(answers["path"]))

        self.app.push_screen(FormDialog(self.name, "", {"path": ""}, accept))


class OpenFile(_Browser):
    name = "Open a file"
    about = "Play any maze: a text file, a table, a drawing, a picture or a level's code."

    async def open(self, path: Path) -> None:
        """Play a maze. If it lacks only its start or its exit, open it in the editor instead."""

        def prepare() -> Session | None:
            try:
                return as_daily(from_file(path, {}))
            except LevelError as error:
                if error.lacks_only_endpoints:
                    return None
                raise

        async def begin(session: Session | None) -> None:
            if session:
                self.app.push_screen(PlayScreen(session))
            else:
                await Editor(self.app).open(path)

        await self.app.when_ready(shortened(path.name), prepare, begin)

    async def open_pasted(self, text: str) -> None:
        """Open the game that a seed, a code or a path stands for."""
        if meaning_of(text):
            await open_named(self.app, text)
        else:
            with suppress(ValueError):
                await self.open(self._path_for(text))


class Editor(_Browser):
    name = "Editor"
    about = "Draw a level, and see as you draw whether it can be won."

    def items(self) -> list[Item]:
        items = [
            Item("New level", self._new, self.item.blurb),
            Item("New generated level…", partial(self._new, generated=True), self.item.blurb),
        ]
        for path in self.app.progress.draft_paths():
            about = blurb(path.name, f"You have not saved your changes to {path}")
            items.append(Item(path.name, partial(self.open, path), about, [("draft", "accent")]))
        return items + super().items()

    async def open(self, path: Path, *, generated: bool = False) -> None:
        from mazegame.editor.document import Document
        from mazegame.ui.screens.editor.screen import EditScreen

        def begin(document: Document) -> None:
            self.app.push_screen(EditScreen(document, offer_generator=generated))

        await self.app.when_ready(path.name, partial(Document, path), begin)

    async def _new(self, *, generated: bool = False) -> None:
        taken = self.app.progress.draft_paths()
        paths = (Path(os.path.realpath(self.folder), f"level-{n}.maze") for n in count(1))
        unused = next(path for path in paths if path not in taken and not os.path.lexists(path))
        await self.open(unused, generated=generated)


def settings_item(app: MazeApp) -> Item:
    about = blurb(
        "Settings", "Change the colours, the animations and the keys.", sample_picture("beacon")
    )
    return submenu("Settings", partial(_settings, app), about)


def _settings(app: MazeApp) -> list[Item]:
    def setting(label: str, name: str, shown: str, following: object, text: str) -> Item:
        about = blurb(label, text, sample_picture("beacon"))
        return Item(label, partial(app.choose, name, following), about, [(shown, "accent")])

    def switch(label: str, name: str, is_on: bool, text: str) -> Item:
        return setting(label, name, "on" if is_on else "off", not is_on, text)

    looks = list(app.looks)
    next_look = looks[(looks.index(app.look.name) + 1) % len(looks)]
    has_animations = app.animation_level != "none"
    return [
        setting(
            "Look",
            "look",
            app.look.name,
            next_look,
            f"This terminal can show these themes: {', '.join(looks)}.",
        ),
        switch(
            "ASCII only",
            "ascii",
            app.ascii_only,
            "Turn on ASCII only if your font shows boxes or gaps.",
        ),
        switch(
            "Animations",
            "animations",
            has_animations,
            "Animations never delay a key.",
        ),
        *(_key_item(app, name) for name in COMMANDS if name not in FIXED),
    ]


def _key_item(app: MazeApp, command: str) -> Item:
    def ask() -> None:
        from mazegame.ui.screens.dialogs import KeyPrompt

        app.push_screen(KeyPrompt(label, partial(app.choose_key, command)))

    label = COMMANDS[command].label
    keys = [key_name(key) for key in app.keys.keys_for(command, app.keys.custom)]
    about = blurb(
        label,
        "Press Enter to give this command another key.",
        None,
        (f"Keys: {'  '.join(keys)}", "accent"),
    )
    return Item(label, ask, about, [(key, "faint") for key in keys[:1]])
