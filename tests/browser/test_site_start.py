"""Python's start on a host that stalls or is half-way through an upload, and on an iPhone."""

import threading
from pathlib import Path

from playwright.sync_api import expect

from ginlib.site.server import Handler
from tests.browser.bare_python import answer_in_browser
from tests.browser.hosting import hosted

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3_1 like Mac OS X) AppleWebKit/605.1.15"
# Python itself is compiled as a stream. Of the small modules, count those with wasm-gc's prefix.
AS_ON_AN_IPHONE = """delete WebAssembly.Suspending;
window.helpers = 0;
function compile(Module, bytes) {
    helpers += new Uint8Array(bytes).includes(0xfb);
    return new Module(bytes);
}
WebAssembly.compile = WebAssembly.Module = new Proxy(WebAssembly.Module, {
    apply: async (Module, _, [bytes]) => compile(Module, bytes),
    construct: (Module, [bytes]) => compile(Module, bytes),
});"""


def test_a_stalled_and_then_half_uploaded_python_is_named_so_and_tried_again(visit, site):
    released = threading.Event()

    class Host(Handler):
        """A real one, since the browser's cache keeps the half for a year."""

        fault = "stalled"

        def do_GET(self):
            if not (self.fault and self.path.endswith(".wasm")):
                return super().do_GET()
            whole = Path(self.translate_path(self.path)).read_bytes()
            half, stalls = whole[: len(whole) // 2], self.fault == "stalled"
            self.send_response(200)
            self.send_header("Content-Type", "application/wasm")
            self.send_header("Content-Length", str(len(whole if stalls else half)))
            self.end_headers()
            self.wfile.write(half)
            self.close_connection = stalls and released.wait(120)
            return None

    def try_again(fault):
        Host.fault = fault
        with page.expect_navigation():
            page.get_by_role("button", name="Try again").click()

    visit.allow("missing or damaged")
    with hosted({"/gin/": site.folder}, Host) as host:
        context = visit.context(first_visit=True)
        context.clock.install()
        page = visit(f"{host}/gin/score-my-hand.html", context=context, live=False)
        notice = page.locator("#python")
        page.wait_for_function("document.querySelector('#python progress').value > 0")
        for _ in range(50):  # the last bytes to arrive start the wait again
            page.clock.fast_forward(16_000)
            page.wait_for_timeout(300)
            if "Nothing has arrived" in notice.inner_text():
                break
        expect(notice).to_contain_text("Nothing has arrived", use_inner_text=True)

        try_again("half")
        released.set()
        expect(notice).to_contain_text("missing or damaged", use_inner_text=True)
        try_again(None)
        visit.wait(page)
        expect(notice).to_have_text("", use_inner_text=True)


def test_on_an_iphone_python_runs_without_wasm_gc(browser):
    with browser.new_context(user_agent=IPHONE) as iphone:
        iphone.add_init_script(AS_ON_AN_IPHONE)
        source = "import js, ginlib; answer = f'{js.helpers}, {ginlib.Card(\"KS\").value}'"
        assert answer_in_browser(iphone, source) == "0, 10"
