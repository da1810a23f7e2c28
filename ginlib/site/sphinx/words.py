"""The theme's own sentences, by the names that its templates use."""

from ginlib.site.sphinx.status_words import STATUS_WORDS
from ginlib.text.catalogue import say, say_as

WORDS = {
    "skip": say("Skip to the text"),
    "contents": say("Contents"),
    "close": say("Close"),
    "search": say("Search"),
    "search_for": say("A question, a word or cards"),
    "found": say("Places found:"),
    "not_found": say("Nothing was found. Try other words."),
    "search_failed": say("Search is not available here. The contents list every page."),
    "resume": say_as("where you stopped", "Continue"),
    "done": say_as("a finished page", "done"),
    "copy_link": say("Copy link"),
    "link_copied": say("Link copied."),
    "link_refused": say("This browser would not copy the link. It is now in the address bar."),
    "no_page": say("There is no such page"),
    "no_page_why": say("The address may be mistyped or cut short, or the page may have moved."),
    "preview": say("Ten playing cards: a set of sevens, a run of hearts, and three court cards."),
    "about_search": say("Ask a question in your own words, or look up a rule or a term."),
    "about_whole_course": say("Every chapter and exercise on one page, with the key at the back."),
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
    **STATUS_WORDS,
}
