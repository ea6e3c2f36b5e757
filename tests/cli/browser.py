"""Headless Chromium, through Selenium."""

import importlib.util
import os
import shutil
import unittest

needs_browser = unittest.skipUnless(
    shutil.which("chromium") and shutil.which("chromedriver") and importlib.util.find_spec("selenium"),
    "needs chromium, chromium-driver and python3-selenium")


def start_browser():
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


def emulate(browser, width, height, scheme="light"):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                            {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
