"""A released import path, kept for the programs and books that use it."""

from ginlib.present.classroom.links import *  # noqa: F403
