"""A released import path, kept for the programs and books that use it."""

from ginlib.course.exercises.answers import *  # noqa: F403
