"""Just enough WebDriver to use the site in the system's Firefox and WebKit.

Playwright drives only its own builds of these two. Each is given a proxy of ours that refuses
everything, so neither can reach any host but this one.
"""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import threading
import time
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from websocket import WebSocket

from run import find_engine
from tests.browser.hosting import PATIENCE, lacking

SECONDS = PATIENCE / 1000
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}
MIDDLE = """(selector) => {
    const control = document.querySelector(selector);
    control.scrollIntoView({block: "nearest", behavior: "instant"});
    const {x, y, width, height} = control.getBoundingClientRect();
    const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
    return control.contains(document.elementFromPoint(...middle)) && middle;
}"""


def until(condition, what):
    deadline = time.monotonic() + SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Page:
    """A few of the methods of Playwright's page. Clicks and keys are the browser's real ones."""

    def __init__(self, goto, run, perform):
        self.goto, self._run, self._perform = goto, run, perform

    def evaluate(self, script, argument=None):
        value = f"(v => typeof v === 'function' ? v({json.dumps(argument)}) : v)({script})"
        return json.loads(self._run(f"JSON.stringify({value} ?? null)"))

    def wait_for_function(self, script, argument=None, timeout=None):
        return until(lambda: self.evaluate(script, argument), f"{script} {argument or ''}")

    def locator(self, selector):
        return Locator(self, selector)

    def click(self, selector):
        x, y = self.wait_for_function(MIDDLE, selector)
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        move = {"type": "pointerMove", "x": x, "y": y, "duration": 0}
        self._perform({"actions": [{"type": "pointer", "id": "mouse", "actions": [move, *press]}]})

    def fill(self, selector, text):
        self.click(selector)
        self.evaluate("document.activeElement.select()")
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform({"actions": [{"type": "key", "id": "keys", "actions": keys}]})


class Locator:
    def __init__(self, page, selector):
        self.page, self.selector = page, selector

    def inner_text(self):
        return self.page.evaluate("(s) => document.querySelector(s).innerText", self.selector)


@contextlib.contextmanager
def refusing_proxy():
    class Refuses(BaseHTTPRequestHandler):  # it has no methods, so it answers 501 to all
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Refuses) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


@contextlib.contextmanager
def running(program, arguments, home, **variables):
    """A program with a home of its own. It is ended together with whatever it starts."""
    if not (path := find_engine(program)):
        lacking(program)
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **variables}
    with (
        (home / f"{program}.log").open("w") as log,
        subprocess.Popen(
            [path, *arguments], env=environment, stdout=log, stderr=log, start_new_session=True
        ) as process,
    ):
        try:
            yield home / f"{program}.log"
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def logged(log, pattern):
    return until(lambda: re.search(pattern, log.read_text(errors="replace")), f"{log}")[1]


@contextlib.contextmanager
def firefox(home):
    """Through WebDriver BiDi, which Firefox speaks itself."""
    with contextlib.ExitStack() as stack:
        proxy = stack.enter_context(refusing_proxy())
        settings = QUIET_FIREFOX | {"network.proxy.type": 1, "ui.prefersReducedMotion": 1}
        for scheme in ("http", "ssl"):
            settings[f"network.proxy.{scheme}"] = "127.0.0.1"
            settings[f"network.proxy.{scheme}_port"] = proxy
        lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items()]
        (home / "user.js").write_text("\n".join(lines))
        arguments = ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port=0"]
        switches = {"MOZ_CRASHREPORTER_DISABLE": "1", "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
        log = stack.enter_context(running("firefox-esr", arguments, home, **switches))
        port = int(logged(log, r"ws://127\.0\.0\.1:(\d+)\s"))
        line = stack.enter_context(socket.create_connection(("127.0.0.1", port), SECONDS))
        channel = WebSocket()
        channel.connect(f"ws://127.0.0.1:{port}/session", socket=line, suppress_origin=True)

        def call(method, **params):
            channel.send(json.dumps({"id": 1, "method": method, "params": params}))
            reply = json.loads(channel.recv())
            assert reply["type"] == "success", reply
            return reply["result"]

        def run(script):
            done = call(
                "script.evaluate", expression=script, target={"context": tab}, awaitPromise=False
            )
            assert done["type"] == "success", done["exceptionDetails"]["text"]
            return done["result"]["value"]

        call("session.new", capabilities={})
        tab = call("browsingContext.create", type="tab")["context"]
        call("browsingContext.setViewport", context=tab, viewport={"width": 360, "height": 640})
        yield Page(
            lambda url: call("browsingContext.navigate", context=tab, url=url, wait="complete"),
            run,
            lambda actions: call("input.performActions", context=tab, **actions),
        )


@contextlib.contextmanager
def webkit(home):
    """Through WebKitGTK's own driver, on a screen that is only in memory."""
    with contextlib.ExitStack() as stack:
        proxy = f"127.0.0.1:{stack.enter_context(refusing_proxy())}"
        options = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x900x24"]
        screen = logged(stack.enter_context(running("xvfb", options, home)), r"(?m)^(\d+)\n")
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        switches = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        options = ["--host=127.0.0.1", f"--port={port}"]
        stack.enter_context(
            running("webkit2gtk-driver", options, home, DISPLAY=f":{screen}", **switches)
        )

        def call(path, body=None, method="POST"):
            with contextlib.closing(HTTPConnection("127.0.0.1", port, timeout=SECONDS)) as line:
                line.request(method, path, body and json.dumps(body))
                with line.getresponse() as reply:
                    value = json.load(reply)["value"]
                    assert reply.status == 200, value
                    return value

        def ready():
            with contextlib.suppress(ConnectionRefusedError):
                return call("/status", method="GET")["ready"]

        until(ready, "WebKitWebDriver")
        way_out = {"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]}
        wanted = {"alwaysMatch": {"proxy": {"proxyType": "manual", **way_out}}}
        session = f"/session/{call('/session', {'capabilities': wanted})['sessionId']}"
        call(f"{session}/window/rect", {"width": 360, "height": 700})
        yield Page(
            lambda url: call(f"{session}/url", {"url": url}),
            lambda js: call(f"{session}/execute/sync", {"script": f"return {js}", "args": []}),
            lambda actions: call(f"{session}/actions", actions),
        )
