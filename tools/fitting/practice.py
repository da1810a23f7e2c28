"""Practice games, in which the expert now and then tries another move, and every choice is kept."""

from dataclasses import dataclass, fields
from random import Random

import numpy as np

from ginlib import PRESETS, Deal, Match, bot, showdown
from ginlib.play.arena import EAAI
from ginlib.play.expert.bot import Expert
from ginlib.play.expert.judge import Estimate, Judge, is_tempting
from ginlib.play.expert.model import Model
from ginlib.play.expert.stakes import POINTS_UNIT
from ginlib.play.player import Player
from ginlib.rules.bits import each_card, least_deadwood
from ginlib.rules.moves import DRAW, PASS, Verb
from ginlib.rules.showdown import Outcome, Showdown
from ginlib.rules.view import Phase, View
from tools.fitting.networks import Array

RULES = {EAAI: 44, PRESETS["pagat"]: 34} | {
    PRESETS[name]: share
    for name, share in (("oklahoma", 7), ("gra", 7), ("straight", 3), ("modern", 5))
}
OPPONENTS = {"simple": 68, "gin-waiter": 14, "itself": 18}
FORGETFUL = 0.06  # the share of deals played without their history, as a typed position is
KEPT_OPTIONS = 4
NO_OPTION = 0


@dataclass
class Experience:
    """Options are numbered from 1: upwards in `playing`, downwards in `knocks`."""

    playing: Array  # features
    knocks: Array  # features
    knock_ends: Array  # how each knock would have ended, played or not
    options: Array  # for each decision; the first is the one played
    stakes: Array
    counts: Array  # whether the option played is one to learn from
    last: Array  # whether it was the player's last decision of the deal
    ends: Array  # how that deal ended

    def __add__(self, later: "Experience") -> "Experience":
        both = {
            field.name: np.concatenate([getattr(self, field.name), getattr(later, field.name)])
            for field in fields(self)
        }
        moved = both["options"][len(self.options) :]
        moved += np.where(moved > 0, len(self.playing), 0) - np.where(
            moved < 0, len(self.knocks), 0
        )
        return Experience(**both)


class Trainee(Expert):
    def __init__(self, model: Model, rng: Random, daring: float, *, novice: bool) -> None:
        self.model, self.rng, self.daring, self.novice = model, rng, daring, novice
        self.forgetful = False
        self.decisions: list[tuple[list[Estimate], Judge]] = []

    def wants_upcard(self, view: View) -> bool:
        looks = is_tempting(view) or self.rng.random() < 0.25
        return looks and self.best(view).move not in (DRAW, PASS)

    def best(self, view: View) -> Estimate:
        if self.forgetful:
            kept = [event for event in view.history if event.card in view.opponent_holds]
            takes = tuple(event for event in kept if event.verb is Verb.TAKE)
            view = view._replace(history=takes, pile=type(view.pile)(view.pile[-1:]))
        judge = Judge(view, self.model)
        options = sorted(judge.shortlist(), key=self._by_thumb if self.novice else _worth)[::-1]
        chosen = self._wild(judge, options) or max(
            options,
            key=lambda option: (
                (self._by_thumb if self.novice else _worth)(option)
                + self.rng.gauss(0, self.daring * (3 if option.move.verb is Verb.KNOCK else 1))
            ),
        )
        others = [option for option in options if option is not chosen]
        if view.phase is not Phase.LAST_OFFER:
            self.decisions.append(([chosen, *others][:KEPT_OPTIONS], judge))
        return chosen

    def _wild(self, judge: Judge, options: list[Estimate]) -> Estimate | None:
        """Any move at all, once in a while, since the coach must put a value on poor moves too."""
        view = judge.view
        if self.rng.random() > 0.02 or view.stock_size == 2 or not least_deadwood(options[0].kept):
            return None
        taken = view.taken if view.phase is Phase.DISCARD else view.pile[-1]
        card = self.rng.choice([card for card in view.hand if card is not taken])
        return judge.discarding(judge.hand | (taken.bit if taken else 0), card)

    def _by_thumb(self, option: Estimate) -> float:
        """Before anything is fitted: little deadwood, many outs, and an early or a low knock."""
        left = least_deadwood(option.kept)
        if option.move.verb in (Verb.KNOCK, Verb.BIG_GIN):
            return -4.0 if left else 100.0
        drawing = 5 if option.move.card is None else 0
        gain = option.features[15] if option.features else 0  # from one more draw
        return -left + 6 * gain + drawing


def _worth(option: Estimate) -> float:
    return option.value


def practise(model: Model, deals: int, seed: str, daring: float, *, novice: bool) -> Experience:
    rng = Random(seed)
    notes: dict[str, list[object]] = {field.name: [] for field in fields(Experience)}
    while deals > 0:
        (rules,) = rng.choices([*RULES], [*RULES.values()])
        (name,) = rng.choices([*OPPONENTS], [*OPPONENTS.values()])
        players: list[Player] = [Trainee(model, rng, daring, novice=novice) for _ in range(2)]
        if name != "itself":
            players[1] = bot(name)
        match = Match.start(rules, f"{seed} {deals}")
        while True:
            match = _play_deal(match, players, rng, notes)
            deals -= 1
            if match.over or len(match.deals) > 20:
                break
            match = match.next_deal()
    kinds = {"options": np.int32, "counts": bool, "last": bool}
    return Experience(
        **{name: np.array(notes[name], kinds.get(name, np.float16)) for name in notes}
    )


def _play_deal(
    match: Match, players: list[Player], rng: Random, notes: dict[str, list[object]]
) -> Match:
    trainees = {
        match.seat_of(number): player
        for number, player in enumerate(players)
        if isinstance(player, Trainee)
    }
    for trainee in trainees.values():
        trainee.decisions, trainee.forgetful = [], rng.random() < FORGETFUL
    deal, moments = match.deal, {}
    standings = [match.standing(match.player_at(seat)) for seat in (0, 1)]
    while (seat := deal.to_move) is not None and deal.knocker is None:
        view = deal.view(seat)._replace(standing=standings[seat])
        moments[seat, view.stock_size, view.hand, view.upcard] = deal
        deal = deal.play(players[match.player_at(seat)].choose(view))
    deal = deal.settle()
    assert deal.result
    for seat, trainee in trainees.items():
        result = deal.result.showdown
        end = _ending(result, deal.knocker == seat) if result else [0.0] * 8
        for place, (options, judge) in enumerate(trainee.decisions, start=1):
            view = judge.view
            then = moments[seat, view.stock_size, view.hand, view.upcard]
            numbers = [_note(option, then, seat, notes) for option in options]
            notes["options"].append(numbers + [NO_OPTION] * (KEPT_OPTIONS - len(numbers)))
            notes["stakes"].append(judge.stakes)
            notes["counts"].append(view.phase is Phase.DISCARD or not options[0].move.card)
            notes["last"].append(place == len(trainee.decisions))
            notes["ends"].append(end)
    return match.with_deal(deal)


def _note(option: Estimate, deal: Deal, seat: int, notes: dict[str, list[object]]) -> int:
    if option.move.verb not in (Verb.KNOCK, Verb.BIG_GIN):
        notes["playing"].append(np.array(option.features, np.float16))
        return len(notes["playing"])
    hands = each_card(option.kept), deal.hands[1 - seat]
    result = showdown(*hands, deal.rules, first_upcard=deal.dealt.upcard)
    notes["knocks"].append(np.array(option.features, np.float16))
    notes["knock_ends"].append(_ending(result, True))
    return -len(notes["knocks"])


def _ending(result: Showdown, knocked: bool) -> list[float]:
    """A showdown as `Endings`, from one player's side."""
    won = knocked != (result.outcome is Outcome.UNDERCUT)
    kind = {Outcome.UNDERCUT: 1, Outcome.KNOCK: 2}.get(result.outcome, 0)
    end = [0.0] * 8
    end[kind if won else 3 + kind] = 1
    end[6 if won else 7] = abs(result.defender_deadwood - result.knocker_deadwood) / POINTS_UNIT
    return end
