"""Plays at the table in a browser, knowing only what the page shows."""

from ginlib import best_discards, deadwood
from ginlib.play.record import write_record

IDLE = "!document.querySelector('.gin-table[data-waiting], .gin-table [data-after]')"
# The computer's pauses are for people.
HURRY = "const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms < 2000 ? 0 : ms);"
ENDED = ("Next deal", "Final score", "Compare")
SHOWN = """() => {
    const all = (selector) => [...document.querySelectorAll(`.gin-table ${selector}`)];
    return {
        hand: all("[data-hand] [data-card]").map((card) => card.dataset.card),
        upcard: all("[data-key=pile]")[0]?.dataset.card,
        main: all("[data-key=action-1]")[0].textContent,
        places: all(".gin-felt-play > *").map((part) => [part.offsetTop, part.offsetHeight]),
    };
}"""


def press(page, name):
    page.locator(".gin-table").get_by_role("button", name=name).click()
    page.wait_for_function(IDLE)


def centre(page, selector):
    box = page.locator(f".gin-table {selector}").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def held(page):
    return page.evaluate(SHOWN)["hand"]


def resume(page, match, names=("", "")):
    """A game with known cards, opened as a record."""
    press(page, "Menu")
    text = write_record(match, names)
    record = {"name": "game.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Open a record").set_input_files(record)
    press(page, "Resume game")


class Player:
    """Takes the upcard if it helps much, discards the most deadwood, and knocks at once."""

    def __init__(self, page, use):
        self.page, self.use, self.taken, self.places = page, use, None, set()

    def move(self):
        """One move, unless the deal has ended. Gives the label of the main button."""
        self.page.wait_for_function(IDLE)
        shown = self.page.evaluate(SHOWN)
        hand, upcard, main = shown["hand"], shown.get("upcard"), shown["main"]
        if shown["places"]:
            self.places.add(str(shown["places"]))
        if main == "Discard":
            card = best_discards(hand, taken=self.taken)[0].code
            self.use(f"[data-hand] [data-card='{card}']")
            knocks = deadwood([other for other in hand if other != card]) <= 10
            self.use("[data-key=action-2]" if knocks else "[data-key=action-1]")
            self.taken = None
        elif main in ("Pass", "Draw") and self._wants(hand, upcard):
            self.taken = upcard
            self.use("[data-key=pile]")
        elif main not in ENDED:
            self.use("[data-key=action-1]")
        return main

    def _wants(self, hand, upcard):
        offered = "both passed" not in self.page.locator(".gin-table [role=status]").inner_text()
        return offered and deadwood([*hand, upcard]) < deadwood(hand)

    def finish_deal(self):
        while (main := self.move()) not in ENDED:
            pass
        return main
