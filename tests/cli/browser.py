"""Headless Chromium and WebKitGTK through Selenium, and the steps that the explorer's tests share."""

import importlib.util
import json
import os
import shutil
import subprocess
import time
import unittest

from serving import ServerCase
from support import needs, table, wins

ENTER, TAB, RIGHT, DOWN, SELECT_ALL = "\ue007", "\t", "\ue014", "\ue015", "\ue009a\ue000"


def needs_browser(*programs):
    if importlib.util.find_spec("selenium"):
        return needs(*programs)
    return unittest.skip("needs python3-selenium")


def start_webkit(add_cleanup):
    """It has no headless mode, so it gets a display of its own."""
    from selenium import webdriver

    screen = subprocess.Popen("Xvfb -displayfd 1 -nolisten tcp -screen 0 1400x1000x24".split(),
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    add_cleanup(screen.communicate)
    add_cleanup(screen.terminate)
    os.environ.update(DISPLAY=f":{screen.stdout.readline().strip()}", no_proxy="*", WEBKIT_DISABLE_COMPOSITING_MODE="1")
    return webdriver.WebKitGTK(executable_path=shutil.which("WebKitWebDriver"), service_log_path=os.devnull)


def start_chromium():
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    flags = ("headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update "
             "disable-sync disable-dev-shm-usage no-proxy-server").split()
    for flag in flags + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def emulate(browser, width, height, scheme="light", forced="none"):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                            {"features": [{"name": "prefers-color-scheme", "value": scheme},
                                          {"name": "forced-colors", "value": forced}]})


class PageCase(ServerCase):
    def setUp(self):
        super().setUp()
        self.serve(table(50))

    def tearDown(self):
        self.browser.get("about:blank")  # before any server stops

    def run_script(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, self.text("body"))
            time.sleep(0.02)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def text(self, selector):
        return self.run_script(f"document.querySelector({json.dumps(selector)}).innerText")

    def see(self, selector, words):
        self.until(lambda: words in self.text(selector))

    def visit(self, search="", status="Can one click win?"):
        self.browser.get(f"{self.server.url}/?{search}")
        self.see("#status", status)

    def see_url(self, ending):
        self.until(lambda: self.browser.current_url.endswith(ending))

    def type(self, name, keys):
        self.find(f"#{name}").send_keys(SELECT_ALL, keys)

    def values(self):
        return [self.find(name).get_property("value") for name in ("#rows", "#cols", "#mines")]

    def box(self, selector):
        return self.run_script(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")

    def press(self, words):
        self.until(lambda: words != "Another board" or self.find("#another").get_attribute("aria-disabled") == "false")
        self.browser.find_element("xpath", f'//*[self::button or self::label][contains(., "{words}")]').click()

    def press_cell(self, row, col):
        self.find(f'#grid [aria-label^="Row {row}, column {col}:"]').click()

    def cells(self):
        return self.run_script("[...grid.children].map((cell) => [cell.className.split(' '), cell.innerText])")

    def rows(self, cols):
        """As the program writes a board, with ? for a safe cell that is covered."""
        marks = "".join("*" if "mine" in classes else "c" if "click" in classes else "." if "open" in classes else "?"
                        for classes, _ in self.cells())
        return [marks[at:at + cols] for at in range(0, len(marks), cols)]

    def won_from(self, row, col, case=(9, 9, 10)):
        self.until(lambda: self.rows(case[1])[row - 1][col - 1] == "c")
        self.assertTrue(wins(case, self.rows(case[1])))
        self.see("#status", "Won in one click")
        return self.rows(case[1])
