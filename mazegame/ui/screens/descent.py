"""A descent's landings and its summary: the map, on which the player plans and takes stairs."""

from functools import partial

from textual.containers import Horizontal

from mazegame.core.text import counted
from mazegame.gameplay import descent
from mazegame.gameplay.descent import DARK, VAULT
from mazegame.gameplay.descent_map import DEPTH, best_plan, presses_along, vaults_of
from mazegame.gameplay.session import CAUGHT_UP
from mazegame.gameplay.storage.records import Descent
from mazegame.ui.keys import MOVES, bind
from mazegame.ui.screens import descent_chart
from mazegame.ui.screens.dialogs import HelpDialog
from mazegame.ui.screens.framed import FramedScreen
from mazegame.ui.screens.play.screen import PlayScreen
from mazegame.ui.text import PANEL_WIDTH, Line, Span, figure, prose
from mazegame.ui.widgets.canvas import Lines

RULES = (
    "Ten floors on one life, with no restart, undo or hint. Gems are the score.",
    "The dark stair leads to a beacon floor, which gives the presses that it needs. A press wasted "
    "there is one of yours, and a lucky guess saves one. Three stars earn one more.",
    "A vault is a doors level with terrain. You pay its price in presses and play it with those "
    "alone; none comes back. Escape, and its gems are yours.",
    "You cannot pay for every vault. Mark a stair on each floor to try a plan: the last column is "
    "what it leaves. Flawless is what the best plan yields, with three stars on each dark "
    "floor and no press wasted.",
)
_PLAN_SETTING = "descent plan"


class DescentScreen(FramedScreen):
    BINDINGS = bind(*MOVES, "copy", "help", "confirm")

    def __init__(self, seed: str, run: Descent | None = None) -> None:
        """Without a `run`, this is the seed's unfinished one, or else a new one."""
        self._chart, self._panel = Lines("chart"), Lines("panel")
        super().__init__(Horizontal(self._chart, self._panel, id="body"))
        self._run = run or self.app.progress.run_of(descent.new_run(seed))
        self._vaults = vaults_of(seed)
        self._cursor = self._run.floor
        self._chosen_at = 0
        """The landing whose stair was last marked. An older plan never lets one key take it."""
        self._planned = self._stored_plan()

    @property
    def run(self) -> Descent:
        """As stored, since the play screen or another window may have moved it on."""
        floor, self._run = self._run.floor, self.app.progress.latest(self._run)
        if self._run.floor != floor:
            self._cursor = self._run.floor
        return self._run

    # The plan

    @property
    def _stairs(self) -> dict[int, str]:
        taken = dict(enumerate(descent.stairs_of(self.run), 1))
        return taken if self.run.over else self._planned | taken

    @property
    def _vaults_ahead(self) -> list[int]:
        ahead = range(self.run.floor, DEPTH + 1)
        return [floor for floor in ahead if self._stairs.get(floor) == VAULT]

    @property
    def _held(self) -> dict[int, int]:
        """A floor without a mark counts as dark."""
        return presses_along(self._vaults, self._vaults_ahead, self.run.floor, self.run.presses)

    @property
    def _may_go_down(self) -> bool:
        run = self.run
        is_chosen = self._chosen_at == run.floor and self._held.get(run.floor, 0) >= 0
        return is_chosen or not descent.on_landing(run)

    @property
    def _is_spent(self) -> bool:
        """Whether even flawless play would win no more gems."""
        return descent.most_gems(self.run) == descent.gems_of(self.run)

    def _stored_plan(self) -> dict[int, str]:
        seed, _, letters = str(self.app.progress.settings.get(_PLAN_SETTING)).partition(" ")
        marks = zip(self._vaults, letters if seed == self._run.seed else "", strict=False)
        return {floor: stair for floor, stair in marks if stair in (DARK, VAULT)}

    def _store_plan(self) -> None:
        letters = "".join(self._planned.get(floor, "-") for floor in self._vaults)
        self.app.progress.set(_PLAN_SETTING, f"{self.run.seed} {letters}")

    # Input

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        over = self.run.over
        offered = {"move": not over, "run": not over, "copy": over or self._is_spent}
        return offered.get(action, True) and super().check_action(action, parameters)

    def action_move(self, direction: str) -> None:
        if direction in "NS":
            floor = self._cursor + (1 if direction == "S" else -1)
            self._cursor = min(max(floor, self.run.floor), DEPTH)
        elif self._cursor in self._vaults and self._cursor > len(descent.stairs_of(self.run)):
            self._planned[self._cursor] = VAULT if direction == "E" else DARK
            self._store_plan()
            if self._cursor == self.run.floor:
                self._chosen_at = self._cursor

    async def action_confirm(self) -> None:
        run = self.run
        if run.over:
            self.leave()
        elif self._cursor != run.floor:
            self._cursor = run.floor  # Only the stair that is pointed at is ever taken.
        elif self._may_go_down:
            work = partial(descent.descent_session, descent.taking(run, self._stairs[run.floor]))
            await self.app.when_ready(f"Floor {run.floor}", work, self._descend)

    def _descend(self, session: descent.DescentSession) -> None:
        """The stair is stored before its floor shows, so that no one looks and turns back."""
        progress = self.app.progress
        if descent.on_landing(self.run):
            progress.wait(progress.save_descent(session.run))
        if self.run == session.run:
            self.app.push_screen(PlayScreen(session))
        else:
            self.notify(CAUGHT_UP)

    def action_copy(self) -> None:
        self.app.share(descent.share_line(self.run))

    def action_help(self) -> None:
        self.app.push_screen(HelpDialog(RULES, []))

    # Drawing

    def redraw(self) -> None:
        run, width, rows = self.run, self.app.size.width, self.body_rows
        wide = width >= descent_chart.WIDTH
        self._panel.display = width > descent_chart.WIDTH + PANEL_WIDTH
        if run.over:
            best = best_plan(self._vaults)
            notes = dict.fromkeys(best.floors, ("best", "plan"))
            panel, message = self._summary(), (descent.share_line(run), "text")
            status = [(f"{descent.gems_of(run)} of {best.gems} gems", "gem")]
            footer = [("copy", "Copy")]
        else:
            notes = {0: ("Presses", "faint")} | {n: _held(it) for n, it in self._held.items()}
            panel, message = self._outlook(), self._advice()
            status = [(f"{descent.most_gems(run)} gems", "gem"), (" for flawless play", "faint")]
            if not self._panel.display:
                status[1:] = [(" flawless, plan ", "faint"), self._plan_total()]
            footer = [("west", "Dark stair"), ("east", "Vault"), ("south", "Plan ahead")]
            if self._may_go_down:
                footer = [("move", "Plan"), ("confirm", "Go down")]
        cursor = None if run.over else self._cursor
        chart = descent_chart.Shaft(run, self._stairs, notes, cursor, wide).lines(rows)
        above: list[Line] = [[] for _ in range((rows - len(chart)) // 2)]
        self._chart.styles.width = descent_chart.WIDTH if wide else descent_chart.NARROW_WIDTH
        self._chart.show([*above, *chart])
        self._panel.show([*above, *([(" ", "text"), *line] for line in panel)])
        footer += [("help", "Help"), ("back", "Back")]
        self.frame(descent.name_of(run), status, message, footer)

    def _advice(self) -> Span:
        run, stair, enter = self.run, self._stairs.get(self._cursor, ""), self.key_for("confirm")
        left, right = self.key_for("west"), self.key_for("east")
        choose = f"{left} marks the dark stair and {right} the vault."
        if self._cursor != run.floor:
            return f"Plan: {choose} {enter} returns to your floor.", "text"
        if run.floor == 1 and not run.actions:
            return (
                "Dark stairs earn presses, and vaults turn presses into gems. "
                f"{self.key_for('south')} plans your way down; {enter} begins."
            ), "text"
        if not descent.on_landing(run):
            return f"You have taken this stair. {enter} goes on where you left off.", "text"
        if self._is_spent:
            copy = self.key_for("copy")
            return (
                f"No more gems are in reach. Yours are safe: {copy} copies your score. "
                f"For depth, {left} and {enter} take the dark stair."
            ), "info"
        if self._chosen_at != run.floor:
            planned = {DARK: "You planned on the dark stair. ", VAULT: "You planned on the vault. "}
            return f"{planned.get(stair, '')}Before {enter}, choose: {choose}", "info"
        if stair == DARK:
            return f"{enter} takes the dark stair.", "text"
        price = counted(self._vaults[run.floor].price, "press")
        if self._held[run.floor] < 0:
            return f"This vault costs {price}, and you have {run.presses}.", "bad"
        return f"{enter} pays {price} and opens the vault.", "text"

    def _plan_total(self) -> Span:
        if min(self._held.values()) < 0:
            return "too dear", "bad"
        gems = descent.gems_of(self.run) + sum(self._vaults[n].gems for n in self._vaults_ahead)
        return f"{gems} ♦", "good" if gems == descent.most_gems(self.run) else "plan"

    def _outlook(self) -> list[Line]:
        run, inside = self.run, descent.vault_entered(self.run)
        in_hand = run.presses - inside.price if inside else run.presses
        most, at_first = descent.most_gems(run), best_plan(self._vaults).gems
        lines = [
            _figure("In hand", (f"{in_hand} ●", "info")),
            _figure("Won", (f"{descent.gems_of(run)} ♦", "gem")),
            _figure("Your plan", self._plan_total()),
            _figure("Flawless", (f"{most} ♦", "gem")),
            _figure("  at the start", (f"{at_first} ♦", "faint")) if most != at_first else [],
            [],
        ]
        dark = descent.FLOORS[self._cursor - 1]
        lines += prose(f"Dark stair {self._cursor}", "title")
        lines += prose(f"A {dark.cols}×{dark.rows} beacon level. Three stars earn a press.")
        if vault := self._vaults.get(self._cursor):
            lines += [[], *prose(f"Vault {self._cursor}", "title")]
            lines += prose(
                f"{vault.recipe.doors} doors, and {vault.terrain.word}: {vault.terrain.about}. "
                f"Pay {counted(vault.price, 'press')} and earn none; "
                f"win {vault.gems} gems, or the run ends."
            )
        return lines

    def _summary(self) -> list[Line]:
        run, best, gems = self.run, best_plan(self._vaults), descent.gems_of(self.run)
        title = ("Through the deep", "good")
        if run.floor <= DEPTH:
            title = f"Lost on floor {run.floor}", "bad"
        verdict = "The best plan takes the vaults marked best."
        if gems >= best.gems:
            verdict = "Lucky guesses beat the best plan!" if gems > best.gems else "A perfect haul!"
        return [
            *prose(*title),
            [],
            _figure("Won", (f"{gems} ♦", "gem")),
            _figure("Flawless", (f"{best.gems} ♦", "gem")),
            [],
            *prose(verdict),
            [],
            *prose(f"Your deepest: {descent.depth_in_words(self.app.progress.best_depth)}."),
            [],
            *prose(f"A friend can try the same map with the seed {descent.name_of(run)}.", "faint"),
        ]


def _held(presses: int) -> Span:
    return (f"{presses}●", "faint") if presses >= 0 else ("short", "bad")


def _figure(label: str, value: Span) -> Line:
    return figure(label, value, ink="text")
