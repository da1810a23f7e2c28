"""What a page says of Python's start and of the offline copy: see theme/status.html."""

from ginlib.text.catalogue import say

STATUS_WORDS = {
    "starting": say("Getting ready. You can tap already."),
    "slow": say("Getting ready: downloading up to 12 MB, just once. You can read and tap."),
    "download": say("Downloaded so far"),
    "downloaded": say("Still getting ready, with nothing more to download."),
    "part": say("Downloading another part of the course."),
    "stalled": say("Nothing has arrived for a while. Check the connection."),
    "late": say("This is taking longer than it should."),
    "damaged": say(
        "A file of the course is missing or damaged. If the site is being updated, wait a minute."
    ),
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
