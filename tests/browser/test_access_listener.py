"""The audit's stand-in for a screen reader hears what a widget says, and not the page arriving."""

import threading

from ginlib.site.server import Handler
from tests.browser.audit import IDLE, auditing
from tests.browser.hosting import PATIENCE, hosted


def test_a_page_that_arrives_in_pieces_is_silent_until_it_is_asked(visit, site_folder):
    parsed = threading.Event()

    class PausesInTheLastStatus(Handler):
        """A busy parser may stop anywhere. This makes it stop there."""

        def copyfile(self, source, output):
            content = source.read()
            if self.path.endswith("score-my-hand.html"):
                cut = content.index(b"</p>", content.rindex(b'role="status"'))
                output.write(content[:cut])
                parsed.wait(PATIENCE / 1000)
                content = content[cut:]
            output.write(content)

    with hosted({"/gin/": site_folder}, PausesInTheLastStatus) as host:
        page = auditing(visit).new_page()
        page.goto(f"{host}/gin/score-my-hand.html", wait_until="commit")
        page.wait_for_selector("[data-ginlib=knock-advisor] [role=status] p")
        parsed.set()
        page.wait_for_load_state()
        visit.wait(page)
        assert page.evaluate("audit.heard") == []

        page.get_by_role("button", name="Should I knock?", exact=True).click()
        page.wait_for_function(IDLE)
        [advice] = page.evaluate("audit.heard")
        assert "undercut" in advice
