"""The game, with a clock that `clock.txt` moves, noting in `shown.txt` each frame that counts."""

import json
import time
from pathlib import Path

from mazegame.gameplay.daily import DailySession
from mazegame.ui.screens.play.screen import PlayScreen

real_time, redraw = time.time, PlayScreen.redraw


def noted_redraw(screen):
    session = screen.session
    if not screen.judging and (session.counts or session.first_game is screen.game):
        if isinstance(session, DailySession):
            name, history = session.level.title, session.first.history if session.first else ""
        else:
            name, history = str(session.descent.started), session._after(screen.game).history
        with Path("shown.txt").open("a") as shown:
            print(json.dumps([name, history, screen.game.over]), file=shown)
    redraw(screen)


if __name__ == "__main__":
    time.time = lambda: real_time() + float(Path("clock.txt").read_text())
    PlayScreen.redraw = noted_redraw
    from mazegame.cli.commands import main

    main()
