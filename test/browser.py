"""Drives Debian's Chromium through chromedriver, with no network."""

import base64
import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--disable-dev-shm-usage"),
    *("--no-first-run", "--disable-background-networking", "--disable-component-update"),
    *("--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND"),
]
_PATIENCE = 240


class Browser:
    def __init__(self, port, size):
        self._port, self._session = port, ""
        flags = [*_FLAGS, f"--window-size={size}", *["--no-sandbox"] * (os.geteuid() == 0)]
        wishes = {
            "goog:chromeOptions": {"binary": CHROMIUM, "args": flags},
            "goog:loggingPrefs": {"browser": "ALL"},
        }
        started = self.command("", capabilities={"alwaysMatch": wishes})
        self._session = f"/{started['sessionId']}"

    def command(self, path, method="POST", **fields):
        line = HTTPConnection("127.0.0.1", self._port, timeout=_PATIENCE)
        body = json.dumps(fields) if method == "POST" else None
        line.request(method, f"/session{self._session}{path}", body)
        response = line.getresponse()
        value = json.load(response)["value"]
        line.close()
        assert response.status == 200, value
        return value

    def open(self, path, fragment=""):
        self.command("/url", url="about:blank")
        self.command("/url", url=path.absolute().as_uri() + fragment)

    def run(self, script, *arguments):
        return self.command("/execute/sync", script=script, args=list(arguments))

    def texts(self, selector):
        every = "[...document.querySelectorAll(arguments[0])]"
        return self.run(f"return {every}.map((each) => each.textContent.trim())", selector)

    def click(self, selector):
        self.command(f"/element/{self._find(selector)}/click")

    def type(self, selector, keys):
        self.command(f"/element/{self._find(selector)}/value", text=keys)

    def slide_to(self, seconds):
        move = "slider.value = arguments[0]; slider.dispatchEvent(new Event('input'))"
        self.run(f"const slider = document.getElementById('slider'); {move}", seconds)

    def complaints(self):
        """What the console has shown since the last call: errors, and refused requests."""
        return [entry["message"] for entry in self.command("/se/log", type="browser")]

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.command("/screenshot", "GET")))

    def _find(self, selector):
        (id,) = self.command("/element", using="css selector", value=selector).values()
        return id


@contextmanager
def chromium(size="1280,960"):
    # The libraries of ./dev's environment are not those that Chromium was built for.
    environment = {k: v for k, v in os.environ.items() if k != "LD_LIBRARY_PATH"}
    with subprocess.Popen(
        [DRIVER, "--port=0"], stdout=subprocess.PIPE, text=True, env=environment
    ) as driver:
        try:
            ports = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
            browser = Browser(int(next(filter(None, ports))[1]), size)
            try:
                yield browser
            finally:
                browser.command("", "DELETE")
        finally:
            driver.terminate()
