"""What the browser tests share: the spinlab under test, and one headless Chromium with no network."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

ROOT = Path(__file__).resolve().parents[2]
PROJECTOR = (1920, 1080)
PHONE = (390, 844)
HOSTILE = "</script><b>bold</b> & <!-- =1+1"


def spinlab_path() -> Path:
    return Path(os.environ["SPINLAB"])


def find_program(*names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise RuntimeError(f"{names[0]} is not on PATH; on Debian, install chromium and chromium-driver")


@functools.cache
def scratch() -> Path:
    """A folder that lasts as long as the tests do. spinlab runs in it."""
    folder = tempfile.mkdtemp(prefix="spinlab-browser-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def spinlab(*arguments: str, status: int = 0) -> str:
    """Runs spinlab, checks its exit status, and returns its stdout."""
    done = subprocess.run([spinlab_path(), *arguments], cwd=scratch(), capture_output=True, text=True, check=False)
    if done.returncode != status:
        raise AssertionError(f"spinlab {' '.join(arguments)} exited with {done.returncode}:\n{done.stderr}")
    return done.stdout


@functools.cache
def browser() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = find_program("chromium", "chromium-browser", "google-chrome")
    flags = [
        "headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
        "disable-component-update", "disable-sync", "disable-dev-shm-usage", "hide-scrollbars",
        "host-resolver-rules=MAP * ~NOTFOUND", f"user-data-dir={scratch() / 'profile'}",
    ]
    if os.geteuid() == 0:
        flags.append("no-sandbox")  # Chromium will not start as root with its sandbox.
    for flag in flags:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = webdriver.Chrome(service=Service(find_program("chromedriver")), options=options)
    atexit.register(driver.quit)
    driver.set_network_conditions(offline=True, latency=0, throughput=0)
    driver.set_script_timeout(300)
    return driver


def open_page(path: Path, size: tuple[int, int] = PROJECTOR) -> None:
    """A relative path is in scratch()."""
    metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
    browser().execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser().get("about:blank")  # or the same page would keep its place
    browser().get((scratch() / path).as_uri())


class PageTest(unittest.TestCase):
    """A test fails if its page logs a warning or an error, or asks for any other file."""

    def tearDown(self) -> None:
        logged = browser().get_log("browser")
        self.assertEqual([entry["message"] for entry in logged if entry["level"] in ("WARNING", "SEVERE")], [])
        self.assertEqual(self.script("return performance.getEntriesByType('resource').map((entry) => entry.name)"), [])

    def script(self, code: str, *arguments: object) -> Any:
        return browser().execute_script(code, *arguments)

    def find(self, selector: str) -> WebElement:
        return browser().find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector: str) -> list[WebElement]:
        return browser().find_elements(By.CSS_SELECTOR, selector)

    def press(self, *keys: str) -> None:
        webdriver.ActionChains(browser()).send_keys(*keys).perform()

    def downloads(self, selector: str) -> list[tuple[str, str]]:
        """Clicks these buttons, and returns the name and text of each file that the page offers."""
        saved = self.script("""
            const saved = [];
            HTMLAnchorElement.prototype.click = function () { saved.push([this.download, this.href]); };
            document.querySelectorAll(arguments[0]).forEach((button) => button.click());
            return saved;""", selector)
        return [(name, unquote(address.split(",", 1)[1])) for name, address in saved]

    def assert_fits_width(self) -> None:
        self.assertLessEqual(*self.script("return [document.documentElement.scrollWidth, window.innerWidth]"))

    def assert_stays_text(self, selector: str) -> None:
        """The element shows HOSTILE letter for letter, and no part of it became markup."""
        self.assertIn(HOSTILE, self.find(selector).get_attribute("textContent"))
        self.assertNotIn("bold", [bold.get_attribute("textContent") for bold in self.find_all("b")])
