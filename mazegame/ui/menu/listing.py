"""A list to choose from, given as lines."""

from collections.abc import Sequence

from rich.text import Text
from textual.widgets import OptionList

from mazegame.core.words import harmless
from mazegame.picture.looks import Look
from mazegame.ui.lines import Line


class Listing(OptionList):
    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._shown: list[Text] = []

    def show(self, rows: Sequence[Line], highlighted: int, look: Look) -> None:
        """The row in focus gets a marker, so that the choice does not rest on colour."""
        marked = highlighted if self.screen.focused is self else None
        texts = [
            Text.assemble(
                "›" if number == marked else " ",
                *((harmless(text), look.text(ink)) for text, ink in row),
            )
            for number, row in enumerate(rows)
        ]
        with self.prevent(OptionList.OptionHighlighted):
            if len(texts) != len(self._shown):
                self.set_options(texts)
            else:
                for number, text in enumerate(texts):
                    if text != self._shown[number]:
                        self.replace_option_prompt_at_index(number, text)
            self._shown, self.highlighted = texts, highlighted
