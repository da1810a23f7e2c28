import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ginlib.course.progress.backup import read_backup, write_backup
from ginlib.course.progress.journal import journal_of
from ginlib.course.python_track.checking import handle
from ginlib.course.python_track.tasks import TASKS
from ginlib.languages.language import language_named, speaking
from ginlib.present.core.presenter import Host
from ginlib.storage.store import FolderStore
from ginlib.widgets import CodeCheck, CodeTask
from tests.present.driver import Driver, text_of


class Editor(Driver):
    """Plays the page's part too: it runs what the presenter asks it to."""

    def __init__(self, id="is-set", host=None):
        super().__init__("code-task", host, id=id)
        self.journal = journal_of(self.host.store)

    @property
    def code(self):
        return self.find("textarea")[0].attributes["value"]

    def send(self, action, given):
        self.presenter.act({"do": action, "input": given})
        return self

    def type(self, code):
        return self.send(json.loads(self.find("textarea")[0].attributes["data-code"]), code)

    def check(self, button="Check"):
        (run,) = self.press(button).effects
        return self.send(run["then"], json.loads(handle(run["text"])))


def test_a_wrong_answer_shows_the_cards_expected_and_actual_and_how_to_repeat_it(capsys):
    code = "def is_set(cards):\n    print(len(cards))\n    return len(cards) == 3 == len(cards[:3])"
    editor = Editor().type(code).check()
    assert "is_set returned True. These cards are not all of one rank" in editor.status
    assert len([n for n in editor.find(role="img") if "gin-card" in n.attributes["class"]]) == 3
    assert "ExpectedFalse Your answerTrue Your code printed 3" in editor.text
    exec(f"{code}\n{text_of(editor.find('pre', aria_label='The failing call')[0])}", {})
    assert capsys.readouterr().out == "3\nTrue\n"


@pytest.mark.parametrize("id", TASKS)
def test_every_task_can_be_failed_and_then_passed_with_its_own_solution(id):
    editor = Editor(id).check()
    assert editor.status.startswith("Not yet.")
    editor.type(text_of(editor.find("pre", aria_label="A solution")[0])).check()
    assert editor.status.startswith("Passed.")
    assert "Hint" not in editor.text
    assert Editor(id, editor.host).status == "You have passed this task before."


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def is_set(cards)\n    pass", "cannot read your code. Line 1: def is_set(cards)"),
        ("def is_set(cards):\nreturn True", "go in by four more spaces"),
        ("def is_set(cards):\n    return “yes”", "curly quotes"),
        ("x = 1\0", "cannot read your code"),
        ("Def is_set(cards):\n    pass", "have no capitals"),
        ("from ginlib.course.toolbox import makehand", "letter by letter"),
        ("", "begins with def is_set(cards):"),
        ("def is_set():\n    return True", "begins with def is_set(cards):"),
        ("\nprint(crads)", "Line 2: print(crads) Python says: NameError"),
        ("def is_set(cards):\n    return cards[1].rank > 0", "Line 2: return cards[1].rank > 0"),
        ("def is_set(cards):\n    return cards.rank", "A list of cards has neither"),
        ("import ginlib\ndef is_set(cards):\n    ginlib.Card('1X')", "Line 3: ginlib.Card"),
        ("def is_set(cards):\n    return is_set(cards)", "calls itself for ever"),
        ("def is_set(cards):\n    raise SystemExit", "use return"),
        ("cards = input()", "Nobody can answer input()"),
        ("def is_set(cards):\n    print(False)", "Printing an answer only shows it"),
        ("def is_set(cards):\n\u00a0\u00a0pass", "returned nothing"),
        (
            "def is_set(cards):\n    return 'False'",
            "True or False. It returned 'False', of type str",
        ),
        ("def is_set(cards):\n    return 10 ** 9999", "of type int"),
    ],
)
def test_code_that_goes_wrong_is_told_where_and_what_to_try(code, said):
    assert said in Editor().type(code).check().status


def test_a_starters_comment_is_in_the_readers_language():
    with speaking(language_named("sr")):
        editor = Editor().check("Proveri")
        assert "# Vrati True za grupu." in editor.code
    assert "is_set returned False" in editor.status


def test_a_flood_of_printing_is_cut_short():
    editor = Editor().type("for n in range(10 ** 5): print(n)").check()
    assert len(text_of(editor.find("pre", aria_label="Your code printed")[0])) == 2001


def test_stop_keeps_the_code_ignores_a_late_answer_and_a_reload_runs_nothing():
    editor = Editor().type(TASKS["is-set"].solution)
    (run,) = editor.press("Check").effects
    again = Editor(host=editor.host)
    assert (again.code, again.presenter.reply()["effects"]) == (editor.code, [])
    assert {"kind": "stop"} in editor.press("Stop").effects
    assert editor.send(run["then"], json.loads(handle(run["text"]))).status.startswith("Stopped.")


@pytest.mark.parametrize(
    ("result", "said"),
    [
        ({"ending": "slow"}, "still running after 60 seconds"),
        ({"ending": "no start"}, "could not start"),
        ({"report": ["script", {}, []]}, "brought Python down"),
    ],
)
def test_a_run_without_a_report_says_why(result, said):
    editor = Editor().press("Check")
    assert said in editor.send(editor.effects[0]["then"], result).status


def test_each_learner_has_their_own_code_which_a_backup_carries_and_erasing_removes():
    editor = Editor().type("# first draft").type("# Ana's")
    backup = write_backup(editor.host.store, editor.journal.read().current)
    editor.journal.add_learner("Ben")
    assert editor.code == TASKS["is-set"].starter
    editor.type("# Ben's").journal.switch("first")
    assert editor.code == "# Ana's"
    editor.journal.erase("first", keep_name=True)
    assert editor.code == TASKS["is-set"].starter
    elsewhere = Editor()
    assert elsewhere.journal.merge(read_backup(backup.encode(), "backup.json").events) == 1
    assert elsewhere.code == "# Ana's"


def versions(editor):
    return [text_of(node.children[0]) for node in editor.find(class_="gin-version")]


def test_two_tabs_keep_both_versions_and_typing_makes_no_more():
    one = Editor()
    two = Editor(host=one.host)
    one.type("# o").type("# one")
    two.type("# t").type("# two")
    assert (one.code, versions(one)) == ("# two", ["# one"])
    assert versions(one.type("# two, and more")) == ["# two", "# one"]
    assert one.press("Use version 1").code == "# one"
    assert versions(one) == ["# two, and more", "# two"]


def test_a_backups_code_is_kept_beside_the_code_here():
    here, there = Editor().type("# here"), Editor().type("# there")
    backup = write_backup(there.host.store, there.journal.read().current)
    panel = Driver("progress", here.host).upload({"a": backup.encode()}).press("Add it")
    assert "Other versions of your code" in panel.status
    assert {here.code, *versions(here)} == {"# here", "# there"}


def test_start_again_can_be_undone_after_a_reload_and_after_typing():
    editor = Editor().type("# mine").press("Start again")
    assert Editor(host=editor.host).press("Bring my code back").code == "# mine"
    assert versions(editor.press("Start again").type("# new")) == ["# mine"]


def test_code_that_is_not_kept_is_not_called_saved_and_can_be_backed_up(tmp_path):
    (tmp_path / "file").touch()
    editor = Editor(host=Host(FolderStore(tmp_path / "file" / "progress"))).type("# mine")
    assert "saved" not in editor.status
    assert "# mine" in editor.press("Save a backup").effects[0]["text"]


def test_version_1_code_opens_and_damaged_code_is_never_overwritten():
    editor, key = Editor(), "progress.first.code-is-set-1"
    saved = (
        '{"format":"ginlib-progress","version":1,"events":'
        '[{"id":"a","time":1,"did":"code","task":"is-set","text":"# mine"}]}'
    )
    editor.host.store.write(key, saved)
    assert editor.code == "# mine"
    editor.host.store.write(key, saved[:-9])
    assert "damaged" in editor.text
    assert (editor.type("# new").code, editor.host.store.read(key)) == ("# new", saved[:-9])


def test_starting_again_can_be_taken_back():
    editor = Editor().type("# mine").press("Start again")
    assert editor.code == TASKS["is-set"].starter
    assert editor.press("Bring my code back").code == "# mine"


def test_code_past_the_limit_is_neither_saved_nor_checked():
    editor = Editor().type("# mine").type("#" * 20_001).press("Check")
    assert (editor.effects, editor.code) == ([], "# mine")
    assert "over 20000 characters" in editor.status


def test_in_a_notebook_an_interrupt_shows_the_hand_and_a_pass_is_recorded_once():
    def interrupted(cards):
        raise KeyboardInterrupt

    assert "You stopped the check" in CodeCheck("is-set", {"is_set": interrupted})._view
    names = {}
    exec(TASKS["is-set"].solution, names)
    checks = [CodeCheck("is_set", names) for _ in range(2)]
    events = journal_of(checks[0]._presenter.host.store).read().current.events
    assert [(event["did"], event["task"]) for event in events] == [("passed", "is-set")]


def test_in_a_notebook_a_syntax_error_gets_advice_too():
    cell = CodeTask("is-set").cell_source()
    broken = cell.replace("    return False", "return False")
    program = f"""
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.display_pub.publish = lambda data, **_: print(data["text/html"][:3000])
for cell in {[cell, broken]!r}:
    shell.run_cell(cell)
"""
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3]), "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True)
    assert b"Line 3: <code>return False</code>" in done.stdout, done.stderr
    assert b"go in by four more spaces" in done.stdout
