"""What the puzzle page draws around the table: the rating, the menu and the measured margin."""

from collections.abc import Sequence
from math import ceil

from ginlib.course.puzzles.rating import ROUGH_TRIES, ratings
from ginlib.course.puzzles.tries import Try
from ginlib.course.table.game import BOTS, COMPUTER, YOU, Game
from ginlib.play.coach.wording import signed
from ginlib.play.puzzles import THEMES, Puzzle, puzzles
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.table import felt, panels
from ginlib.present.table.felt import Screen
from ginlib.present.table.posed import label
from ginlib.rules.cards import HAND_SIZE
from ginlib.rules.presets import title
from ginlib.rules.view import Standing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child, Node, el

MIXED, DAILY = say("All themes"), say("Puzzle of the day")


def of_theme(theme: str) -> list[Puzzle]:
    return [each for each in puzzles() if theme in ("", each.theme)]


def arriving() -> Screen:
    """The first view can know neither the learner nor the link, so it shows no puzzle."""
    stage = [*felt.undealt(str(say("Opponent")), ""), felt.timer(do("begin"), 0)]
    return Screen("play", stage, [say("The cards are on their way.")], [], felt.backs(HAND_SIZE))


def heading(about: Phrase, tries: Sequence[Try], *, counts: bool) -> Node:
    rating = ratings(tries)[-1]
    small = say("Your rating: {rating}", rating=rating)
    if not counts:
        small = say("Tried before, so not rated")
    elif len(tries) < ROUGH_TRIES:
        small = say("Your rating: {rating}, a first guess", rating=rating)
    return _title(about, small)


def rating_change(tries: Sequence[Try], puzzle: Puzzle) -> Phrase | None:
    found = ratings(tries)
    for each, before, now in zip(tries, found, found[1:], strict=False):
        if each.puzzle == puzzle.id:
            return say("Rating {change}.", change=signed(now - before))
    return None


def margin(puzzle: Puzzle) -> Phrase:
    """Only the first right move and the trap were measured against each other."""
    leads = {name: round(each.lead) for name, each in puzzle.margins.items()}
    facts = {"right": label(puzzle.best[0]), "trap": label(puzzle.trap), **leads}
    facts |= {"one": BOTS["simple"], "other": BOTS["expert"]}
    if puzzle.view.standing == Standing():
        return say(
            "Measured: {right} beats {trap} by about {simple} points a deal against {one}, and "
            "by {expert} against {other}.",
            **facts,
        )
    return say(
        "Measured: {right} wins about {simple} more games in 100 than {trap} against {one}, and "
        "{expert} more against {other}.",
        **facts,
    )


def notes(puzzle: Puzzle, *, answered: bool) -> Child:
    """The theme and the difficulty would be hints, so they wait for the answer."""
    rules, margins = puzzle.view.rules, puzzle.margins.values()
    bonuses = {"rules": title(rules), "gin": rules.gin_bonus, "undercut": rules.undercut_bonus}
    played = say("Rules: {rules}. Gin bonus {gin}, undercut bonus {undercut}.", **bonuses)
    if not answered:
        return ui.note(played)
    about = say(
        "Theme: {theme}. Difficulty {difficulty}, estimated from bots and not from people.",
        theme=THEMES[puzzle.theme],
        difficulty=puzzle.difficulty,
    )
    how = say(
        "To measure it, the computer played both moves out on {guesses} guesses at the hidden "
        "cards. The figures are averages, and may be off by about {error}.",
        guesses=min(each.guesses for each in margins),
        error=ceil(2 * max(each.error for each in margins)),
    )
    return [ui.note([about, played]), ui.note(how)]


def menu(chosen: str, tries: Sequence[Try], daily: Puzzle, more: Sequence[Node]) -> Screen:
    right = {each.puzzle: each.right for each in tries}

    def tile(name: Phrase, small: Phrase, action: str, *, current: bool = False) -> Node:
        words = [el("b", name), el("small", small)]
        return ui.button(words, action, aria_current=current or None)

    def count(theme: str) -> Phrase:
        tried = [right[each.id] for each in of_theme(theme) if each.id in right]
        counts = {"tried": len(tried), "all": len(of_theme(theme)), "right": sum(tried)}
        return say("Tried {tried} of {all}, right {right}", **counts)

    today = say("You have tried it") if daily.id in right else say("The same for everyone")
    tiles = [
        tile(name, count(key), do("theme", key), current=key == chosen)
        for key, name in {"": MIXED, **THEMES}.items()
        if of_theme(key)
    ]
    stage = [
        el("div", tile(DAILY, today, do("daily")), tiles, class_="gin-tiles"),
        ui.note(
            say(
                "Your rating picks the next puzzle, and only a first try changes it. Difficulties "
                "are estimated from bots, not from people."
            )
        ),
    ]
    return Screen("panel", stage, [], [*more, panels.back(say("Back"))])


def practice_heading(puzzle: Puzzle) -> Node:
    own, theirs = standing = puzzle.view.standing
    points = {"own": own, "theirs": theirs, "target": puzzle.view.rules.target}
    small = say("You {own}, they {theirs}. Game to {target}.", **points)
    return _title(say("Play it out"), say("Not rated") if standing == Standing() else small)


def _title(large: Phrase, small: Phrase) -> Node:
    return el("div", el("b", large), " ", el("small", small), class_="gin-felt-title")


def after_playing(game: Game, puzzle: Puzzle) -> list[Phrase]:
    lines = [say("This was one deal. The best move is the one that does best on average.")]
    if puzzle.view.standing == Standing():
        return lines
    race = game.match.sheet.games[0]
    if race.winner is None:
        own, theirs = race.points[YOU], race.points[COMPUTER]
        return [say("The score is now {own} to {theirs}.", own=own, theirs=theirs), *lines]
    return [say("That ends the game."), *lines]
