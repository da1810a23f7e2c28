"""The course's ipywidgets. Each feature's are in a module named after it."""

from importlib import import_module
from typing import Any

_MODULES = {
    "Assignment": "classroom",
    "CodeCheck": "code_check",
    "CodeTask": "code_task",
    "Drill": "exercises",
    "Exercise": "exercises",
    "FinalTest": "exercises",
    "Gradebook": "gradebook",
    "GuidedDeal": "table",
    "HandBuilder": "hand_builder",
    "HandReader": "hand_reader",
    "HouseRules": "house_rules",
    "KnockAdvisor": "knock_advisor",
    "Progress": "progress",
    "Projector": "classroom",
    "Puzzles": "puzzles",
    "ScoreKeeper": "score_keeper",
    "SetWork": "classroom",
    "Showdown": "showdown",
    "Simulation": "simulation",
    "Table": "table",
    "Today": "progress",
}
__all__ = list(_MODULES)


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    # On demand, so that a notebook loads only the presenters that it shows.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no widget {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
