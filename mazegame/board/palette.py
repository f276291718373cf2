"""Every colour that the game uses. The rest of the code names a colour and never spells one out.

An *ink* is a style for text. A *paint* is a colour for pixels.
"""

from typing import NamedTuple


class Ink(NamedTuple):
    """One ink as a Rich style in each look. An empty style leaves the terminal's own."""

    dark: str
    light: str
    sixteen: str = ""
    no_colour: str = ""
    colour_blind: str = ""
    """Replaces the dark style in the colour-blind look, if given."""


INKS = {
    "text": Ink("#e9e3d5", "#2b2620"),
    "faint": Ink("#9895a8", "#665f55"),
    "rule": Ink("#4c4a60", "#b0a898"),
    "title": Ink("bold #ffd58a", "bold #6b3a00", "bold", "bold"),
    "accent": Ink("bold #ffb84d", "bold #9c4f00", "bold yellow", "bold"),
    "good": Ink("bold #6fe08a", "bold #14692b", "bold green", "bold", "bold #4fe3c1"),
    "bad": Ink("bold #ff7d6e", "bold #b3200e", "bold red", "bold", "bold #ff9142"),
    "info": Ink("bold #7cc7ff", "bold #0b55a0", "bold cyan", "bold"),
    "gem": Ink("bold #ff8fd0", "bold #b0227a", "bold magenta", "bold"),
    # Marks on the board.
    "player": Ink("bold #1a1200 on #fff6dc", "bold #ffffff on #3b2f5c", *["bold reverse"] * 2),
    "exit": Ink("bold #03260d on #58e07c", "bold #ffffff on #16923f", "black on green", "reverse"),
    "door": Ink(
        "bold #ffffff on #d1531f", "bold #ffffff on #d1531f", "bright_white on red", "bold"
    ),
    "shut-door": Ink("#8f8da3 on #3b3a4c", "#77737f on #d5d2d4", "dim strike", "dim strike"),
    "spare": Ink("bold #3a2400 on #ffd23f", "bold #3a2400 on #ffc91f", "black on yellow", "bold"),
    "milestone": Ink("bold #04262b on #7fdbe8", "bold #04262b on #6fcfdf", "black on cyan", "bold"),
    "lodestone-key": Ink("#c0a8ff on #3c2a78", "#5b3fb0 on #d6c8fa", "magenta"),
    "start": Ink("bold #ffb84d", "bold #9c4f00", "bold yellow", "bold"),
    "arrow": Ink("bold #8fe3ff", "bold #0b55a0", "bold cyan", "bold"),
    "problem": Ink(
        "bold #2b0400 on #ff6b5a",
        "bold #ffffff on #cc2410",
        "bright_white on red",
        "bold underline",
        "bold #000000 on #f0e442",
    ),
    "pointer": Ink(
        "bold #21062b on #e9b8ff", "bold #ffffff on #8a2bb8", "bright_white on magenta", "reverse"
    ),
    # The ground, in a look that cannot draw pixels.
    "stone": Ink("#b4b8dc", "#3c3f58", "blue", "dim"),
    "backdrop": Ink("#9895a8", "#665f55", "dim", "dim"),
    "lodestone-wave": Ink("#c0a8ff", "#5b3fb0", "magenta", "dim"),
    # Lines on the board.
    "path": Ink("#c99e62", "#a8702a", "yellow", "dim"),
    "route": Ink("bold #6fe08a", "bold #17803a", "bold green", "bold", "bold #4fe3c1"),
    "plan": Ink("bold #e9b8ff", "bold #8a2bb8", "bold magenta", "bold", "bold #ffffff"),
    "reason": Ink("bold #ffffff", "bold #14213d", "bold", "bold"),
    "N": Ink("bold #6cc4ff", "bold #0b62b8", "bold cyan", "bold", "bold #6ea0ff"),
    "E": Ink("bold #ffd84a", "bold #946200", "bold yellow", "bold", "bold #f0e442"),
    "S": Ink("bold #ff8fc7", "bold #c01f7c", "bold magenta", "bold", "bold #ff8a3d"),
    "W": Ink("bold #e8e4ff", "bold #3b3566", "bold", "bold", "bold #ffffff"),
}


class Paint(NamedTuple):
    """One paint in the dark look and the light one.

    Where several colours are given, they run from no lantern light to full light.
    """

    dark: str
    light: str
    plain: str = " "
    """The character that stands for the paint in a look that cannot draw pixels."""
    ink: str = "text"
    """The ink of that character."""
    texture: str = " "
    """A character that is drawn faintly over the paint, in a look that can draw pixels."""


PAINTS = {
    "void": Paint("#0b0b12", "#f3eee2"),
    "highlight": Paint("#3a2e1c", "#f7d9a0"),
    "fog": Paint("#0d0f24", "#b4b9d4", "░", "backdrop", "░"),
    "floor": Paint("#25232a #5e3d14", "#fffcf4 #ffe48f"),
    "floor-dot": Paint("#25232a #5e3d14", "#fffcf4 #ffe48f", "·", "backdrop", "·"),
    "shadow": Paint("#1a181e #452a0c", "#e9e5dd #f2cf74"),
    "wall": Paint("#6f7694 #b39a6a #f2be5c", "#565b75 #6b6260", "█", "stone"),
    "brick": Paint("#767d9b #bba270 #fac868", "#5e637d #756a66", "█", "stone"),
    "mortar": Paint("#5c627e #978056 #d29e44", "#484c64 #5a5150", "█", "stone"),
    "ledge": Paint("#959cba #d8c08c #ffe6a0", "#7d829c #9a8c7c", "█", "stone"),
    "face": Paint("#4c526c #84693e #bc8430", "#3c4056 #4d4340", "█", "stone"),
    "face-mortar": Paint("#3d4258 #695230 #986824", "#2e3144 #3a3230", "█", "stone"),
    "rock": Paint("#555b78 #8c7a58 #c39646", "#666b85 #827462", "█", "stone"),
    "maze": Paint("#4c4e5a #b07a3a", "#aaabb4 #dba250", "▒", "stone"),
    "lodestone": Paint("#3c2a78 #5c3688", "#d6c8fa #e4c4ec", "~", "lodestone-wave", "~"),
    "lodestone-joint": Paint("#2d1f5a #47286e", "#c2b0f2 #d2ace4", "~", "lodestone-wave"),
    "shaded": Paint("#1d5c94", "#9fd0fa", ":", "info"),
    "shaded-wall": Paint("#5aa8e8", "#3f7fc0", "▒", "info"),
    "shaded-fog": Paint("#16436e", "#7fb0ec", ":", "info", "░"),
    "shaded-lodestone": Paint("#4160c8", "#a5b4fa", ":", "lodestone-wave", "~"),
    "striped": Paint("#5a2430", "#fbd0d2", "/", "bad", "/"),
    "striped-fog": Paint("#341629", "#d9b0c4", "/", "bad", "/"),
    "explored": Paint("#1f4a70", "#b5d8f7", ".", "info"),
    "frontier": Paint("#7cc7ff", "#0b62b8", "+", "info"),
    # The small pictures. Every paint of the ground must come before "outline".
    "outline": Paint("#17131a", "#17131a"),
    "cloak": Paint("#62b0ff", "#2f62c8"),
    "skin": Paint("#f5bf8e", "#e8a670"),
    "hat": Paint("#e8483c", "#d5352a"),
    "flame": Paint("#fff07a", "#ff9500"),
    "frame": Paint("#efd6a8", "#4a2c18"),
    "dark-wood": Paint("#8a3010", "#8a3010"),
    "bars": Paint("#6a6980", "#9a97a3"),
    "deep-green": Paint("#1c9447", "#0c6329"),
    "pale-green": Paint("#d4ffdd", "#8fe8a6"),
    "deep-gold": Paint("#e0a21c", "#d99400"),
    "deep-teal": Paint("#3a97a8", "#2a8697"),
    # The compass dial.
    "brass": Paint("#f2c879", "#d9a441"),
    "mid-brass": Paint("#cf9a48", "#b07c28"),
    "dark-brass": Paint("#9a6628", "#84541a"),
    "dial": Paint("#181826", "#fffdf7"),
    "needle": Paint("#ff5747", "#d92b1a"),
    "needle-tail": Paint("#b9bacb", "#6d7088"),
}
