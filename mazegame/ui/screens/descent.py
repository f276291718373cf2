"""The Descent's own screens: the shaft, where the player plans and takes stairs, and a vault."""

from functools import partial

from textual.geometry import Region

from mazegame.core.level import Level
from mazegame.core.text import counted
from mazegame.gameplay.descent import (
    DARK,
    VAULT,
    DescentSession,
    descent_session,
    gems_of,
    leaving,
    most_gems,
    name_of,
    new_descent,
    on_landing,
    share_line,
    stairs_of,
    taking,
    vault_entered,
    vault_level,
    was_lost,
)
from mazegame.gameplay.descent_map import DEPTH, best_plan, presses_along, vaults_of
from mazegame.gameplay.introductions import ideas_in
from mazegame.gameplay.session import CAUGHT_UP
from mazegame.gameplay.storage.records import Descent
from mazegame.rules.generation.rng import fresh_seed
from mazegame.ui.keys import bind
from mazegame.ui.panels import preview
from mazegame.ui.screens.base import Action, perform
from mazegame.ui.screens.descent_shaft import WIDEST_ROOM, Shaft
from mazegame.ui.screens.dialogs import HelpDialog
from mazegame.ui.screens.menu.surface import PaintedScreen, Surface, after_jump, wrap_paragraphs
from mazegame.ui.screens.play.cards import Illustration, card_lines
from mazegame.ui.screens.play.screen import PlayScreen
from mazegame.ui.text import Span

RULES = (
    "Go down ten floors on one life, and win as many gems as you can. There is no restart, undo "
    "or hint. If you lose, you keep the gems that you have won.",
    "The left stair leads to a dark maze, which gives you just enough compass presses to solve it. "
    "Further presses come out of your own. Win three stars there, and you earn one press.",
    "The right stair leads to a vault, which is a doors level. You may study it first. To go in, "
    "you pay some of your presses, and play with only those. Win, and its gems are yours.",
    "You cannot afford every vault. Choose stairs on the floors below to try out a plan. The plan "
    "supposes that you win three stars in each dark maze.",
)
_PLAN_SETTING = "descent plan"
_NARROWEST_CARD = 30


class DescentScreen(PaintedScreen):
    BINDINGS = bind("copy", "help")

    def __init__(self, seed: str, descent: Descent | None = None) -> None:
        """Show `descent`, or else the unfinished descent on this seed's map, or a new one."""
        super().__init__()
        self._open(descent or self.app.progress.resumed_or_new_descent(new_descent(seed)))

    def _open(self, descent: Descent) -> None:
        self._descent, self._vaults, self._cursor = descent, vaults_of(descent.seed), descent.floor
        self._has_chosen = False
        """Whether a stair has been chosen on this landing. Enter never acts on an older plan."""
        seed, _, letters = str(self.app.progress.settings.get(_PLAN_SETTING)).partition(" ")
        stored = zip(self._vaults, letters if seed == descent.seed else "", strict=False)
        self._plan = {floor: stair for floor, stair in stored if stair in (DARK, VAULT)}

    @property
    def descent(self) -> Descent:
        """The descent as it is stored now. The play screen or another window may have moved on."""
        floor, self._descent = self._descent.floor, self.app.progress.latest(self._descent)
        if self._descent.floor != floor:
            self._cursor, self._has_chosen = self._descent.floor, False
        return self._descent

    # The plan

    @property
    def _stairs(self) -> dict[int, str]:
        """The stair of each floor that has one taken or planned."""
        taken = dict(enumerate(stairs_of(self.descent), 1))
        return taken if self.descent.over else {1: DARK} | self._plan | taken

    @property
    def _vaults_ahead(self) -> list[int]:
        return [
            n for n, stair in self._stairs.items() if stair == VAULT and n >= self.descent.floor
        ]

    @property
    def _presses(self) -> dict[int, int]:
        """The presses on reaching each floor ahead. An unplanned floor counts as a dark maze."""
        floor, presses = self.descent.floor, self.descent.presses
        return presses_along(self._vaults, self._vaults_ahead, floor, presses)

    @property
    def _is_out_of_gems(self) -> bool:
        """Whether the player stands on a landing from which no vault can be afforded any more."""
        return on_landing(self.descent) and most_gems(self.descent) == gems_of(self.descent)

    def _choose(self, floor: int, stair: str) -> None:
        self._cursor = floor
        if floor in self._vaults and floor > len(stairs_of(self.descent)):
            self._plan[floor] = stair
            self._has_chosen |= floor == self.descent.floor
            letters = "".join(self._plan.get(number, "-") for number in self._vaults)
            self.app.progress.set(_PLAN_SETTING, f"{self.descent.seed} {letters}")

    # Input

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        over = self.descent.over
        offered = dict.fromkeys(["move", "run", "jump"], not over) | {"copy": over}
        return offered.get(action, True) and super().check_action(action, parameters)

    def action_move(self, direction: str) -> None:
        if direction in "NS":
            floor = self._cursor + (1 if direction == "S" else -1)
            self._cursor = min(max(floor, self.descent.floor), DEPTH)
        else:
            self._choose(self._cursor, VAULT if direction == "E" else DARK)

    def action_jump(self, where: str) -> None:
        self._cursor = max(
            after_jump(where, self._cursor - 1, DEPTH, DEPTH) + 1, self.descent.floor
        )

    def _enter_key(self) -> tuple[str, Action | None]:
        """Return what Enter does just now, with its label for the footer."""
        descent, stair = self.descent, self._stairs.get(self._cursor)
        is_here = self._cursor == descent.floor
        if descent.over:
            return "New descent", partial(
                self._open, self.app.progress.resumed_or_new_descent(new_descent(fresh_seed()))
            )
        if is_here and (not on_landing(descent) or (self._has_chosen and stair == DARK)):
            return "Go down", partial(self._go_down, DARK)
        if is_here and self._is_out_of_gems and not self._has_chosen:
            return "Leave", self._offer_to_leave
        if stair == VAULT:
            level = partial(vault_level, descent.seed, self._cursor)
            return "Study the vault", partial(self.app.when_ready, "Vault", level, self._study)
        return ("", None) if is_here else ("Your floor", partial(self.action_jump, "first"))

    async def action_confirm(self) -> None:
        if action := self._enter_key()[1]:
            await perform(action)

    def _study(self, level: Level) -> None:
        descent, vault = self.descent, self._vaults[self._cursor]
        price, pay = counted(vault.price, "press"), None
        if self._cursor != descent.floor:
            advice = f"When you reach floor {self._cursor}, you can pay {price} to go in."
        elif vault.price > descent.presses:
            advice = f"You must pay {price} to go in, and you have {descent.presses}."
        else:
            enter = self.key_for("confirm")
            advice = f"Can you solve this vault? Press {enter} to pay {price} and go in."
            pay = partial(self._go_down, VAULT, descent)
        self.app.push_screen(VaultScreen(level, advice, pay))

    def _offer_to_leave(self) -> None:
        def leave() -> None:
            if on_landing(self.descent):
                self.app.progress.save_descent(leaving(self.descent))

        choices = {f"Leave with {gems_of(self.descent)} gems": leave, "Stay": None}
        self.app.ask("No more gems are in reach", "", choices)

    async def _go_down(self, stair: str, descent: Descent | None = None) -> None:
        """Take a stair, or return to the floor if its stair is already taken."""
        prepare = partial(descent_session, taking(descent or self.descent, stair))
        await self.app.when_ready(f"Floor {self.descent.floor}", prepare, self._play)

    def _play(self, session: DescentSession) -> None:
        """Store the stair before its floor shows, so that nobody can look and then turn back."""
        progress = self.app.progress
        if on_landing(self.descent):
            progress.wait(progress.save_descent(session.descent))
        if self.descent == session.descent:
            self.app.push_screen(PlayScreen(session))
        else:
            self.notify(CAUGHT_UP)

    def action_copy(self) -> None:
        self.app.share(share_line(self.descent))

    def action_help(self) -> None:
        self.app.push_screen(HelpDialog(RULES, []))

    # Drawing

    def draw(self, surface: Surface) -> None:
        descent, best = self.descent, best_plan(self._vaults)
        status = [(f"♦ Gems: {gems_of(descent)} won", "gem")]
        footer = [("confirm", label) for label in self._enter_key()[:1] if label]
        if descent.over:
            shaft = Shaft(descent, self._stairs, {}, best.floors, descent.floor, self._choose)
            self._draw_ending(surface, shaft.draw(surface))
            message = share_line(descent), "text"
            footer.append(("copy", "Copy the result"))
        else:
            shaft = Shaft(descent, self._stairs, self._presses, (), self._cursor, self._choose)
            shaft.draw(surface)
            presses = descent.presses - (vault.price if (vault := vault_entered(descent)) else 0)
            status.insert(0, (f"● {counted(presses, 'press')}   ", "accent"))
            status += [
                (", ", "faint"),
                self._plan_total(),
                (f", {most_gems(descent)} possible", "faint"),
            ]
            message = self._advice()
            footer.insert(0, ("move", "Choose stairs"))
        self.frame("The Descent", status, message, [*footer, ("help", "Help"), ("back", "Back")])

    def _plan_total(self) -> Span:
        if min(self._presses.values()) < 0:
            return "cannot afford the plan", "bad"
        gems = gems_of(self.descent) + sum(self._vaults[n].gems for n in self._vaults_ahead)
        return f"{gems} planned", "good" if gems == most_gems(self.descent) else "text"

    def _advice(self) -> Span:
        descent, stair = self.descent, self._stairs.get(self._cursor)
        enter = self.key_for("confirm")
        left, right = self.key_for("west"), self.key_for("east")
        choose = f"Press {left} for the dark maze, or {right} for the vault."
        if self._cursor != descent.floor:
            presses = counted(max(self._presses[self._cursor], 0), "press")
            return f"You will have {presses} here. {choose}", "text"
        if descent.floor == 1 and not descent.actions:
            down = self.key_for("south")
            return (
                f"You have one life to win gems. Press {enter} to begin, or {down} to plan ahead.",
                "text",
            )
        if not on_landing(descent):
            return f"You have taken this stair. Press {enter} to go on where you left off.", "text"
        if self._has_chosen and stair == DARK:
            return f"Press {enter} to go down into the dark maze.", "text"
        if self._has_chosen:
            return f"Press {enter} to study the vault. Looking is free.", "text"
        if self._is_out_of_gems:
            return (
                f"No more gems are in reach. Press {enter} to leave with the ones that you have, "
                f"or {left} to go on down."
            ), "info"
        return f"Choose a stair. {choose}", "info"

    def _draw_ending(self, surface: Surface, shaft: Region) -> None:
        """Draw a card with the result left of the shaft, away from the player's last floor."""
        gems, best = gems_of(self.descent), best_plan(self._vaults).gems
        comparison = f'The vaults marked "best" hold {best} gems.'
        if gems >= best:
            comparison = (
                "Lucky guesses beat the best plan!" if gems > best else "No plan wins more gems!"
            )
        floor = self.descent.floor
        ending = f"You {'lost' if was_lost(self.descent) else 'left'} on floor {floor}"
        paragraphs = [
            ("You won all ten floors!" if floor > DEPTH else ending, "title"),
            (f"♦ {gems} gems are yours", "gem"),
            (comparison, "text"),
            (f"A friend can try this map with the seed {name_of(self.descent)}.", "faint"),
        ]
        width = min(max(shaft.x, _NARROWEST_CARD), WIDEST_ROOM)  # As wide as the rooms it covers.
        lines = wrap_paragraphs(paragraphs, width - 4, surface.region.height - 2)
        height = len(lines) + 2
        top = max(shaft.bottom - height, 0) if floor <= DEPTH // 2 else 0
        card = Region(max(shaft.x - width, 0), top, width, height)
        surface.write_lines(surface.box(card, ink="accent"), lines, centred=True)


class VaultScreen(PaintedScreen):
    """Shows a vault's board before the player pays for it."""

    BINDINGS = bind("help")

    def __init__(self, level: Level, advice: str, pay: Action | None) -> None:
        """Show `level`. `pay` enters the vault, and is None if the player cannot enter now."""
        super().__init__()
        self._level, self._scene, self._advice, self._pay = level, preview(level), advice, pay

    async def action_confirm(self) -> None:
        self.leave()
        if self._pay:
            await perform(self._pay)

    def action_help(self) -> None:
        cards = [Illustration(partial(card_lines, idea)) for idea in ideas_in(self._level)]
        self.app.push_screen(HelpDialog(cards, []))

    def draw(self, surface: Surface) -> None:
        level = self._level
        surface.scene(surface.region, self._scene)
        limits = f" with {counted(level.compass or 0, 'press')} and {level.steps} steps"
        footer = [("confirm", "Pay and go in")] if self._pay else []
        status = [("Winnable", "good"), (limits, "faint")]
        advice = f"{self._advice} Press {self.key_for('help')} to see how the tiles work."
        self.frame(
            level.title, status, (advice, "text"), [*footer, ("help", "Help"), ("back", "Back")]
        )
