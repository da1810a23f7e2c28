"""A pupil's three decisions, made into a bot that plays against `simple`."""

from typing import Any

from ginlib.course.python_track import functions as f
from ginlib.course.python_track.judging import Program, right_answer
from ginlib.course.python_track.report import Failed, Finding, Report
from ginlib.course.python_track.tasks import DEALS, WINS_NEEDED
from ginlib.play.autoplay import play_deal
from ginlib.play.bots import bot
from ginlib.play.player import Bot
from ginlib.rules.deal import Deal
from ginlib.rules.hand import deadwood
from ginlib.rules.moves import DISCARD, KNOCK, Move
from ginlib.rules.view import View


class _Theirs(Bot):
    def __init__(self, program: Program) -> None:
        super().__init__()
        self.program = program
        self.printed = ""  # by the first call that printed

    def _ask(self, function: f.Function, *case: object) -> Any:
        answer, printed = right_answer(self.program, function, case)
        self.printed = self.printed or printed
        return answer

    def wants_upcard(self, view: View) -> bool:
        return bool(self._ask(f.WANTS_UPCARD, view.hand, view.upcard))

    def end_turn(self, view: View) -> Move:
        card = self._ask(f.CHOOSE_DISCARD, view.hand, view.taken)
        kept = view.hand.without([card])
        knocks = deadwood(kept) <= view.limit and self._ask(f.WANTS_TO_KNOCK, kept)
        return KNOCK[card] if knocks else DISCARD[card]


def duel(program: Program) -> Report:
    """Each shuffle is played twice with the seats swapped, so neither gets the better cards."""
    theirs, simple = _Theirs(program), bot("simple")
    won, lost = list[int](), list[int]()
    for number in range(DEALS):
        seat = number % 2
        deal = Deal.shuffled("pagat", f"python bot {number // 2}")
        try:
            result = play_deal(deal, [simple, theirs] if seat else [theirs, simple]).result
        except Failed as failure:
            return failure.report
        if result and result.winner is not None:
            (won if result.winner == seat else lost).append(result.points)
    return Report(
        Finding.PASSED if len(won) >= WINS_NEEDED else Finding.OUTPLAYED,
        printed=theirs.printed,
        deals=(len(won), len(lost), DEALS - len(won) - len(lost), sum(won), sum(lost)),
    )
