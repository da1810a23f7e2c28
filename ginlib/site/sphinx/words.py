"""The theme's own sentences, by the names that its templates use."""

from ginlib.text.catalogue import say

WORDS = {
    "skip": say("Skip to the text"),
    "contents": say("Contents"),
    "close": say("Close"),
    "search": say("Search"),
    "search_for": say("Search the book"),
    "found": say("Places found:"),
    "not_found": say("Nothing was found. Try fewer words, or a shorter one."),
    "search_failed": say("Search is not available here. The contents list every page."),
    "previous": say("Previous"),
    "next": say("Next"),
    "neighbours": say("Previous and next page"),
    "tools": say("Notebook, code and printing"),
    "notebook": say("Download the notebook"),
    "notebook_needs": say("For JupyterLab, with ginlib installed"),
    "course_files": say("Download the files that it needs"),
    "course_files_go": say("Unpack them beside the notebook"),
    "lite": say("Open the notebook in the browser"),
    "lite_needs": say("Nothing to install, but a large download"),
    "show_code": say("Show the code"),
    "edit": say("Suggest an edit"),
    "whole_course": say("The whole course, to print"),
    "print": say("Print, or save as a PDF"),
    "on_paper": say(
        "Where the text says to tap or group cards, circle them. The buttons that it names are on "
        "the site. Cover each answer until you have made your guess. The key is at the back."
    ),
    "screen_only": say("only on a screen"),
    "key": say("Key to the exercises"),
    "dark": say("Dark colours"),
    "four": say("Four-colour deck"),
    "private": say("Played for points, never money. Nothing you do here leaves your device."),
    "licences": say("Licences"),
    "partly_english": say("Parts of this page are not translated yet, and are shown in English."),
    "starting": say("Getting ready. You can tap already."),
    "slow": say("Getting ready: downloading up to 14 MB, just once. You can read and tap."),
    "download": say("Downloaded so far"),
    "downloaded": say("Still getting ready, with nothing more to download."),
    "kept": say("The whole course is saved on this device, and works with no connection."),
    "failed": say("The part that checks your answers did not load."),
    "stuck": say("Something went wrong. Your saved progress is safe."),
    "retry": say("Try again"),
    "no_script": say("JavaScript is off. You can read, but the cards will not answer."),
    "file": say("Opened as a file, so the cards cannot answer. Use the book's web address."),
    "old": say(
        "This browser is too old to check answers. You can still read everything. "
        "To play, use Chrome 112, Firefox 121, Safari 16.4 or a newer one."
    ),
}
