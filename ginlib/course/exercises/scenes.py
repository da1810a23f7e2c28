"""The parts that questions draw on the baize."""

from collections.abc import Collection

from ginlib.course.exercises.question import Question
from ginlib.rules.cards import Card, Cards
from ginlib.rules.fields import FIELDS
from ginlib.rules.hand import Arrangement, meld_name
from ginlib.rules.presets import PAGAT, is_assumed, preset_name, title
from ginlib.rules.rule_set import Rules
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.markup import Child, Node, el

_DEADWOOD = say("Deadwood")
KNOCK_FIELDS = ("knock_limit", "upcard_sets_limit", "ace_means_gin", "return_upcard")
SCORE_FIELDS = ("gin_bonus", "undercut_bonus", "tie_undercuts", "big_gin_bonus", "spade_doubles")


def heading(label: object) -> Node:
    return el("div", drawing.rich(label), class_="gin-heading")


def caption(text: object) -> Node:
    return el("p", drawing.rich(text), class_="gin-caption")


def rules_line(question: Question) -> Child:
    """The rule set, if it is not the base one or its bonuses matter."""
    rules, fields = question.rules, question.rule_fields
    scored = any(field.endswith("_bonus") for field in fields)
    if not fields or (rules == PAGAT and not scored):
        return None
    name = say("{rules} rules", rules=title(rules)) if preset_name(rules) else title(rules)
    if question.first_upcard and rules.needs_upcard:
        name = say("{rules}, first upcard {card}", rules=name, card=question.first_upcard)
    line = el("p", drawing.rich(name), class_="gin-caption gin-rule-set")
    # No learner can know a house rule, or a value that we had to assume.
    differing = [field for field in fields if getattr(rules, field) != getattr(PAGAT, field)]
    if not preset_name(rules) and differing:
        return [line, caption(say("As Pagat, except: {values}.", values=stated(rules, differing)))]
    if assumed := [field for field in differing if is_assumed(rules, field)]:
        return [line, caption(say("Assumed values. {values}.", values=stated(rules, assumed)))]
    return line


def stated(rules: Rules, fields: Collection[str]) -> Series:
    """These fields in words."""
    lines = [
        say("{rule}: {value}", rule=FIELDS[name].label, value=FIELDS[name].answer(value))
        for name, value in vars(rules).items()
        if name in fields
    ]
    return Series(tuple(lines), "; ")


def uncounted(laid: Arrangement, rest: Phrase = _DEADWOOD) -> Node:
    """Melds and deadwood, with the sum left to the learner."""
    groups = [drawing.group(meld_name(meld), drawing.row(meld)) for meld in laid.melds]
    if laid.unmatched:
        groups.append(drawing.group(rest, drawing.row(laid.unmatched), kind="deadwood"))
    return drawing.groups(groups)


def counted(laid: Arrangement, *more: Child) -> Node:
    return fanned(drawing.groups(laid.groups(), more))


def fanned(*children: Child) -> Node:
    """Cards that are only looked at overlap, so that two hands fit a phone."""
    return el("div", children, class_="gin-fanned")


def single(label: Phrase, card: Card) -> Node:
    return drawing.group(label, drawing.row(Cards([card])), kind="layoff")


def figures(*pairs: tuple[Phrase, object]) -> Node:
    """Large numbers, each with its label."""
    tiles = [
        el("p", el("strong", drawing.rich(value)), " ", el("span", label)) for label, value in pairs
    ]
    return el("div", tiles, class_="gin-figures")


def totals(knocker: int, defender: int) -> Node:
    return figures(
        (say("Knocker's deadwood"), knocker), (say("Defender's final deadwood"), defender)
    )
