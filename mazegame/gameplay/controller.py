"""The controller of play: it carries out the player's commands, and keeps the game saved.

The play screen turns each key into one call here, and then draws `Controller.attempt`. Every
command ends in `_settle`, which saves the game if that cannot wait and then catches up with any
other window. So by the time that anything is drawn, it is safe to show.

An ordinary game in progress is not saved at each step. It is `unsaved` until someone calls `save`.
"""

from collections.abc import Callable
from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.core.grid import PRESS, Direction, Tile
from mazegame.core.referee import Remark
from mazegame.gameplay.attempt import Attempt
from mazegame.gameplay.session import CAUGHT_UP, Session
from mazegame.gameplay.storage.progress import Progress

_POINTER_LEAP = 4
"""How many tiles Shift+move takes the pointer."""


class Snapshot(NamedTuple):
    """Enough of a game to tell later whether it has changed."""

    game: Game
    actions: int
    presses: int
    helped: bool
    resigned: bool


class _OtherGame(NamedTuple):
    """A second game of the same level: one left unfinished, or the one before a restart."""

    actions: str
    helped: bool


class Controller:
    """Plays the level of one session, through any number of restarts."""

    attempt: Attempt
    """The game being played. A restart or catching up replaces it."""
    greeting: Remark
    """What was said as this attempt began, such as an offer to resume. Its text may be empty."""
    _saved: Snapshot
    _other_game: _OtherGame | None

    def __init__(
        self, session: Session, progress: Progress, game: Game, key_for: Callable[[str], str] = str
    ) -> None:
        """`game` comes from `session.start()`. `key_for` names a command's key, for messages."""
        self.session, self._progress, self._key_for = session, progress, key_for
        self.is_abandoned = False
        """Whether another window has gone on to a later level, so that this one must close."""
        self._begin(game)

    @property
    def game(self) -> Game:
        return self.attempt.game

    @property
    def is_finished(self) -> bool:
        """Whether the player is done with this level: it is won, or lost with no second try."""
        return self.game.won or (self.game.lost and self.session.one_life)

    def allows(self, command: str) -> bool:
        """Return whether a command, named as in `ui/keys.py`, can be used now."""
        over, one_life = self.game.over, self.session.one_life
        return {
            "next": over and bool(self.session.next),
            "rewind": self.attempt.may_go_back,
            "copy": over,
            "hint": not over and (self.attempt.can_ask_why or not one_life),
            "undo": not one_life,
            "redo": not one_life,
            "restart": not one_life,
            "show": over or not one_life,
            "review": over or bool(self.attempt.hopeless),
        }.get(command, True)

    # Commands

    def move(self, direction: Direction, *, shifted: bool = False) -> None:
        """Take a step, or with Shift start a run. While pointing by keys, move the pointer."""
        attempt = self.attempt
        if attempt.pointing_by_keys:
            attempt.move_pointer(direction, _POINTER_LEAP if shifted else 1)
        else:
            attempt.stop_pointing()
            (attempt.run if shifted else attempt.act)(direction)
        self._settle()

    def press(self) -> bool:
        """Press the compass, and return whether the key was taken as a press."""
        if self.attempt.pointing_by_keys:
            # The compass would be pressed on the player's tile, and not at the pointer.
            self.attempt.message = Remark(
                f"Press {self._key_for('confirm')} to walk to that tile before you use the compass."
            )
            return False
        self.attempt.stop_pointing()
        self.attempt.act(PRESS)
        self._settle()
        return True

    def walk_to(self, tile: Tile) -> None:
        if not self.game.over:
            self.attempt.walk_to(tile)
            self._settle()

    def advance(self, steps: int) -> None:
        """Take the next few steps of a run or a walk."""
        self.attempt.advance(steps)
        self._settle()

    def finish_travel(self) -> None:
        """Take all the steps left in a run or a walk, so that the next key acts at its end."""
        self.attempt.advance()
        # Catching up now would let that key act on a game that the player has not seen yet.
        self._save_if_urgent()

    def hint(self) -> None:
        self.attempt.stop_pointing()
        self.attempt.next_hint()
        self._settle()

    def toggle_pointing(self) -> None:
        if self.attempt.pointing_by_keys or self.game.over:
            self.attempt.stop_pointing()
        else:
            self.attempt.pointer, self.attempt.pointing_by_keys = self.game.tile, True

    def confirm(self) -> bool:
        """Walk to the pointer, or switch to this level's other game. Return False if neither."""
        if self.attempt.pointing_by_keys and self.attempt.pointer:
            self.walk_to(self.attempt.pointer)
        elif self._other_game and not self.game.over:
            self._resume(self._other_game)
        else:
            return False
        return True

    def undo(self) -> None:
        """Take back the latest key. Straight after a restart, that is the restart."""
        if self._other_game and not self.game.actions:
            self._resume(self._other_game)
        elif not self.game.won:
            self.attempt.undo()
            self._settle()

    def redo(self) -> None:
        self.attempt.redo()
        self._settle()

    def go_back(self) -> None:
        """Go back to the last moment at which the game could still be won."""
        self.attempt.go_back()
        self._settle()

    def restart(self) -> None:
        """Begin the level again. A first try at a daily puzzle must be given up beforehand."""
        self._switch_to(
            "", False, f"Restarted. Press {self._key_for('confirm')} to undo the restart."
        )

    def give_up(self, *, helped: bool = False) -> bool:
        """End the game as a loss. Return False if another window has played on instead."""
        game = self.game
        game.helped |= helped
        game.resigned = True
        self._settle()
        return self.game is game and not self.is_abandoned

    # Saving and catching up

    @property
    def snapshot(self) -> Snapshot:
        game = self.game
        return Snapshot(game, len(game.actions), game.presses_used, game.helped, game.resigned)

    @property
    def unsaved(self) -> bool:
        return self._saved != self.snapshot

    def save(self) -> None:
        """Save the game if it has changed. This waits for the disk only when it must."""
        if not self.unsaved:
            return
        before, now, counts = self._saved, self.snapshot, self.session.counts
        self._saved = now
        if not (counts or before.actions or now.actions):
            return  # A hint on a fresh board must not take the place of an unfinished game.
        written = self.session.save(self._progress, self.game)
        # Killing the program must not take back a result that the player has seen. In an attempt
        # that counts, the same goes for a hint and for the answer to a press.
        learned_more = (now.presses, now.helped) != (before.presses, before.helped)
        if written and (self.game.over or (counts and learned_more)):
            self._progress.wait(written)

    def catch_up(self) -> None:
        """If another window has played further in this attempt, take over its game."""
        if self.is_abandoned or not self.session.is_behind(self._progress, self.game):
            return
        if session := self.session.caught_up(self._progress):
            self.session = session
            self._begin(self._replayed(session.actions, session.helped), CAUGHT_UP)
        else:
            self.is_abandoned = True

    def _save_if_urgent(self) -> None:
        if self.game.over or self.session.counts:
            self.save()

    def _settle(self) -> None:
        """Save the game if that cannot wait, and catch up with other windows, before drawing."""
        self._save_if_urgent()
        self.catch_up()
        attempt = self.attempt
        if self.game.over:
            attempt.stop_pointing()
        elif attempt.may_go_back:
            offer = f"Press {self._key_for('rewind')} to go back to where you could still win."
            if offer not in attempt.message.text:
                news = "" if attempt.message.tone == "text" else attempt.message.text
                attempt.message = Remark(f"{news} {offer}".strip())

    # Beginning a game

    def _begin(self, game: Game, news: str = "") -> None:
        session, progress = self.session, self._progress
        self.attempt = Attempt(
            game,
            one_life=session.one_life,
            undo_is_free=session.undo_is_free,
            knows_rule=session.knows_rule(progress),
        )
        self._saved = self.snapshot
        self._other_game = None
        sentences = [news, session.greeting(progress)]
        saved = None if game.actions or session.counts else session.unfinished(progress)
        if saved and saved.actions:
            self._other_game = _OtherGame(saved.actions, saved.helped)
            sentences.insert(
                0,
                f"You have an unfinished game here. Press {self._key_for('confirm')} to resume it, "
                "or take a step to start again.",
            )
        self.greeting = Remark(" ".join(filter(None, sentences)))
        if self.greeting.text:
            self.attempt.message = self.greeting

    def _replayed(self, actions: str, helped: bool) -> Game:
        return Game(self.game.level, self.game.verdict, actions, helped=helped)

    def _resume(self, other: _OtherGame) -> None:
        message = (
            f"Press {self._key_for('confirm')} to switch between your two games of this level."
        )
        self._switch_to(other.actions, other.helped or self.game.helped, message)

    def _switch_to(self, actions: str, helped: bool, message: str) -> None:
        """Play another game of this level, and remember this one so that Enter returns to it."""
        left = self.game
        self.save()
        self._begin(self._replayed(actions, helped))
        if actions:
            self.session.save(self._progress, self.game)
        if left.actions and not left.over:
            self._other_game = _OtherGame("".join(left.actions), left.helped)
            # This tone stays up as the player walks on, since they may notice the restart late.
            self.attempt.message = Remark(message, "text")
