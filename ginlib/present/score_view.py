"""A released import path, kept for the programs and books that use it."""

from ginlib.present.score_keeper.sheet import *  # noqa: F403
