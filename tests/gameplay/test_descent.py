import hashlib
from dataclasses import replace
from itertools import pairwise, permutations, product
from types import SimpleNamespace

import pytest

from mazegame import judge
from mazegame.gameplay import descent
from mazegame.gameplay.descent import DARK, VAULT
from mazegame.gameplay.descent_map import best_plan, vaults_of
from mazegame.gameplay.storage.progress import Progress, key_of


def played(session, progress, actions=None):
    """The run after those actions, or after the proof."""
    game = session.start()
    for action in game.verdict.proof if actions is None else actions:
        game.act(action)
    session.save(progress, game)
    return progress.latest(session.descent)


def landing(seed, floor, presses=3):
    """A run as stored before there were vaults."""
    log = [[3, 1, 1]] * (floor - 1)
    return descent.new_descent(seed)._replace(floor=floor, presses=presses, log=log)


def gems_by(vaults, stairs, floor=2, presses=4):
    """What those stairs yield, or -1 if they cannot be paid for."""
    gems = 0
    for number, stair in enumerate(stairs, floor):
        if stair == DARK:
            presses += 1
        elif (presses := presses - vaults[number].price) < 0:
            return -1
        else:
            gems += vaults[number].gems
    return gems


def every_plan(floor=2):
    return map("".join, product((DARK, VAULT), repeat=11 - floor))


def taking_all_it_can(vaults, wanted=lambda floor, presses: True):
    stairs, presses = "", 4
    for floor, vault in vaults.items():
        takes = vault.price <= presses and wanted(floor, presses)
        stairs += VAULT if takes else DARK
        presses += -vault.price if takes else 1
    return stairs


def saving_for_the_richest(vaults):
    """A vault is taken only if the richest one still ahead can then be paid for."""

    def wanted(floor, presses):
        richest = max(range(floor, 11), key=lambda number: (vaults[number].gems, number))
        by_then = presses - vaults[floor].price + richest - floor - 1
        return richest == floor or by_then >= vaults[richest].price

    return taking_all_it_can(vaults, wanted)


def test_the_verdict_at_each_landing_is_that_of_trying_every_plan():
    for seed, floor, presses in product("abcde", range(2, 11), range(9)):
        vaults = vaults_of(seed)
        most = max(gems_by(vaults, plan, floor, presses) for plan in every_plan(floor))
        assert descent.most_gems(landing(seed, floor, presses)) == most


def test_the_best_plan_mixes_both_stairs_and_beats_the_rules_of_thumb():
    for seed in map(str, range(1000)):
        vaults = vaults_of(seed)
        best = best_plan(vaults)
        stairs = [VAULT if floor in best.floors else DARK for floor in vaults]
        assert gems_by(vaults, stairs) == best.gems
        assert min(stairs.count(VAULT), stairs.count(DARK)) >= 3
        for rule_of_thumb in (taking_all_it_can, saving_for_the_richest):
            assert gems_by(vaults, rule_of_thumb(vaults)) < best.gems


def test_deeper_and_dearer_vaults_hold_more():
    for seed in map(str, range(100)):
        for (upper, cheap), (lower, dear) in permutations(vaults_of(seed).items(), 2):
            if upper < lower and cheap.price <= dear.price:
                assert cheap.gems < dear.gems


def test_playing_the_best_plan_carries_out_just_what_the_verdict_said(progress):
    run, best = descent.new_descent("48213"), best_plan(vaults_of("48213"))
    while not run.over:
        assert descent.most_gems(run) == best.gems
        run = descent.taking(run, VAULT if run.floor in best.floors else DARK)
        assert descent.most_gems(run) == best.gems
        session = descent.descent_session(run)
        if vault := descent.vault_entered(run):
            verdict = judge(session.level)
            assert verdict.needed == verdict.compass == vault.price <= run.presses
            assert session.level.tiles_of(vault.terrain)
        run = played(session, progress)
    gems = f"{best.gems} of {best.gems} gems"
    assert descent.share_line(run) == f"mazegame descent-48213 ♦ {gems}, all 10 floors, ★ 30"


def test_three_stars_earn_a_press_a_waste_is_paid_for_and_a_gamble_saves_one(progress):
    first = descent.descent_session(descent.new_descent("1"))
    verdict = judge(first.level)
    wasteful = "".join(f"C{move}" for move in verdict.route)
    assert verdict.compass == verdict.needed + 3
    games = (verdict.proof, 4), (wasteful, 0), (verdict.route, 3 + verdict.needed)
    for started, (actions, carried) in enumerate(games):
        session = replace(first, descent=first.descent._replace(started=started))
        below = judge(descent.descent_session(played(session, progress, actions)).level)
        assert (below.winnable, below.compass - below.needed) == (True, carried)


@pytest.mark.parametrize("stair", [DARK, VAULT])
def test_presses_that_a_flawless_game_leaves_over_never_beat_the_verdict(progress, stair):
    run = descent.taking(landing("1", 2), stair)
    thrifty = SimpleNamespace(
        over=True, won=True, lost=False, stars=3, actions=[], presses_used=0, presses_left=9
    )
    thrifty.verdict = SimpleNamespace(needed=2)
    descent.DescentSession(None, descent=run).save(progress, thrifty)
    assert progress.latest(run).presses == (4 if stair == DARK else 3 - vaults_of("1")[2].price)


def test_a_run_resumes_in_its_vault_and_a_loss_there_wins_nothing(home, progress):
    session = descent.descent_session(descent.taking(landing("2", 2), VAULT))
    begun = judge(session.level).proof[:4]
    played(session, progress, begun)
    progress.store.close()

    later = Progress(home)
    resumed = descent.descent_session(descent.taking(later.descents()[0], DARK))
    assert (resumed.level, resumed.actions) == (session.level, begun)
    run = played(resumed, later, "NSEW" * 200)
    assert (run.over, later.best_depth, descent.gems_of(run)) == (True, 2, 0)
    later.store.close()


def test_a_run_from_before_the_vaults_has_taken_the_dark_stair_so_far(progress):
    waiting = landing("2", 4)
    assert descent.on_landing(waiting)
    assert descent.stairs_of(descent.taking(waiting, VAULT)) == DARK * 3 + VAULT

    proof = judge(descent.descent_session(waiting).level).proof
    midway = descent.taking(waiting._replace(actions=proof[:3]), VAULT)
    run = played(descent.descent_session(midway), progress, proof[3:])
    assert (run.floor, run.actions, descent.stairs_of(run)) == (5, "", DARK * 4)


def test_each_floor_is_larger_or_dimmer_than_the_last():
    assert len(descent.FLOORS) == 10
    for upper, lower in pairwise(descent.FLOORS):
        assert (lower.cells - upper.cells, upper.light - lower.light) > (0, 0)
        assert lower.cells >= upper.cells and lower.light <= upper.light


def test_a_seed_is_read_as_people_type_it():
    assert descent.seed_in(" Descent-A7\n") == "a7"


def digest(texts):
    return hashlib.sha256("".join(texts).encode()).hexdigest()[:12]


def test_a_seed_stands_for_the_same_floors_in_every_release():
    floors = (descent.descent_session(landing("48213", n)).level for n in range(1, 11))
    assert digest(map(key_of, floors)) == "441aa605c7d4"


def test_a_seed_stands_for_the_same_vaults_in_every_release():
    maps = (str([vault[:2] for vault in vaults_of(str(seed)).values()]) for seed in range(50))
    runs = (descent.taking(landing("48213", n), VAULT) for n in range(2, 11))
    keys = (key_of(descent.descent_session(run).level) for run in runs)
    assert (digest(maps), digest(keys)) == ("47c3d6b6d325", "22945cc95169")
