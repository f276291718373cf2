"""The menu's settings: the look, animations and the keys."""

from functools import partial

from mazegame.ui.app import MazeApp
from mazegame.ui.keys import COMMANDS, FIXED, key_name
from mazegame.ui.screens.menu.items import Item, blurb, sample_picture, submenu


def settings_item(app: MazeApp) -> Item:
    about = blurb(
        "Settings", "Change the colours, the animations and the keys.", sample_picture("beacon")
    )
    return submenu("Settings", partial(_items, app), about)


def _items(app: MazeApp) -> list[Item]:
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
        switch("Animations", "animations", has_animations, "No key ever waits for an animation."),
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
