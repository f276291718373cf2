"""Textual's OptionList, without its two crashes."""

from textual import events
from textual.widgets import OptionList


class GuardedList(OptionList, can_focus=False):
    def on_click(self, event: events.Click) -> None:
        # A key may have shortened the list since the click, which OptionList does not check.
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()

    def action_page_up(self) -> None:
        if self.scrollable_content_region:  # Paging fails without room.
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]
