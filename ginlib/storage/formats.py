"""Every format that ginlib stores. What a release has written must open in every later one."""

from ginlib.storage.format import Format
from ginlib.text.catalogue import say

# A learner's own

PROGRESS = Format(
    "ginlib-progress",
    say("Progress"),
    most_bytes=50_000_000,  # a backup holds all that a browser or a folder has gathered
    foreign=say("It is not a progress backup."),
    learner_prefix="progress",
)
PACKED_PROGRESS = Format(
    "ginlib-packed-progress",
    say("Progress"),
    most_bytes=PROGRESS.most_bytes,
    learner_prefix="packed",
)
DRILL_ROUND = Format("", say("Unfinished round"), learner_prefix="drill", spaced=True)
TABLE_GAME = Format("", say("Saved game"), learner_prefix="table", spaced=True)
KEPT_DEAL = Format("", say("Finished deal"), learner_prefix="deal")
PUZZLE_TRY = Format("", say("Puzzle rating"), learner_prefix="puzzle")
DRAFT = Format("ginlib-draft", say("Unfinished work"), learner_prefix="draft")

# Made from those, for all the learners of a browser

SUMMARY = Format("ginlib-summary", say("Progress"))

# Written by the page's script, for Python to carry out when it has arrived

WAITING_TAP = Format("ginlib-waiting-tap", say("Unfinished work"))

# Playing

GAME_RECORD = Format(
    "ginlib game record",
    say("Game record"),
    foreign=say("That file is not a game record. Choose one that was saved from the table."),
)
SCORE_SHEET = Format(
    "ginlib score sheet",
    say("Score sheet"),
    foreign=say("That file is not a score sheet. Choose one that was saved from this page."),
    spaced=True,
)
HOUSE_RULES = Format("", say("House rules"), spaced=True)
LINK = Format("", say("Link"))

# The classroom

EXERCISE = Format("", say("Exercise"))
ASSIGNMENT = Format(
    "ginlib-assignment",
    say("Assignment"),
    version=2,  # with Python tasks; one without is still written as 1
    most_bytes=500_000,
    foreign=say("It is cut short, or is not an assignment. Ask your teacher for it again."),
)
ASSIGNMENT_LINK = Format("", say("Link"), version=ASSIGNMENT.version)
HAND_IN = Format(
    "ginlib-hand-in",
    say("Hand-in"),
    version=2,  # has its assignment's version
    most_bytes=500_000,
    foreign=say("It is cut short, or is not a hand-in. Ask the pupil for it again."),
)
HAND_IN_CODE = Format("", say("Hand-in code"), most_bytes=500_000)
PAPER = Format("ginlib-paper", say("Assignment"), most_bytes=500_000)
SCHOOL_RECORD = Format("", say("Assignment"))  # in a school's system, by SCORM
ISSUED = Format("ginlib-issued", say("Assignment"), most_bytes=500_000)
DRAFTED = Format("ginlib-drafted", say("Your own exercises"), most_bytes=500_000)
GRADEBOOK = Format("ginlib-gradebook", say("Gradebook"), version=2, most_bytes=50_000_000)

# The publisher's

NOTEBOOK_MARK = Format("", say("Notebook"))  # in the metadata of each notebook that we write
BUILD_MANIFEST = Format("", say("The list of a site's files"))

LEARNERS_OWN = tuple(
    each for each in list(globals().values()) if isinstance(each, Format) and each.learner_prefix
)
