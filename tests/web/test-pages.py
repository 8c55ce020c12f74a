#!/usr/bin/python3
"""Exports web pages, and uses them in Chromium with real clicks and keys, at desktop and at phone width.

ESPALIER names the program; with ESP_SHOTS=FOLDER it saves screenshots. Arguments choose tests.
"""
import csv
import os
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

ROOT = Path(__file__).resolve().parents[2]
SIZES = {"desktop": (1366, 768), "phone": (360, 740)}
NASTY = "</script><img src=x onerror=document.title=1><!--"
LESSON = f"""title: T {NASTY}
[Step]
task: boolean count=100 max-height=3
settings: dim=4 epochs=20
show: tree='not(and(1, 0))' step=0
text: **Bold** $x_1$ {NASTY}
question: Which?
choices:
  - {NASTY}
  - that
correct: 2
hint: A nudge
answer: SECRET
[Step]
train: watch
show: tree='not(1)'
text: Second
question: How much?
ask: number
correct: 0.4711 ± 0.1
"""

SMALLEST_TYPE = """return Math.min(...[...document.querySelectorAll('.step:not([hidden]) svg text')]
    .map((t) => t.getAttribute('font-size') * Math.hypot(t.getScreenCTM().a, t.getScreenCTM().b)))"""


def espalier(*args):
    done = subprocess.run([os.environ["ESPALIER"], *map(str, args)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


class Browser:
    def __init__(self, folder):
        options = webdriver.ChromeOptions()
        # Chromium's sandbox does not start as root or in most containers. The pages are the test's own.
        for flag in ["--headless=new", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
                     "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
                     f"--user-data-dir={folder}/profile"]:
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": f"{folder}/in"})
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        self.run = self.driver.execute_script

    def open(self, path, size):
        self.width, height = SIZES[size]
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": self.width, "height": height, "deviceScaleFactor": 1, "mobile": size == "phone"})
        self.driver.get(Path(path).resolve().as_uri())
        self.run("localStorage.clear()")
        self.driver.refresh()

    def find(self, selector):
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        shown = [element for element in found if element.is_displayed()]
        assert shown, f"{selector} is not shown"
        return shown[0]

    def click(self, selector):
        element = self.find(selector)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def drawing(self):
        return self.find("svg g").get_attribute("innerHTML")

    def check_page(self, name):
        """Nothing is loaded or goes wrong, the page is no wider than the screen, and all type can be read."""
        assert self.driver.get_log("browser") == []
        assert self.run("return performance.getEntriesByType('resource').length") == 0
        assert self.run("return document.documentElement.scrollWidth") <= self.width
        assert self.run(SMALLEST_TYPE) >= 10.9, name
        if "ESP_SHOTS" in os.environ:
            self.driver.save_screenshot(f"{os.environ['ESP_SHOTS']}/web-{name}.png")


def use_animation(browser):
    assert browser.find(".counter").text == "Step 0 of 5"
    start = browser.drawing()
    browser.run("window.frames_seen = 0; new MutationObserver(() => window.frames_seen++)"
                ".observe(document.querySelector('svg g'), {childList: true})")
    browser.click(".forward")
    wait_for(lambda: browser.find(".timeline input").get_attribute("value") == "1")
    assert browser.drawing() != start and browser.run("return window.frames_seen") > 2
    browser.keys(Keys.ARROW_LEFT)
    wait_for(lambda: browser.drawing() == start)
    browser.click(".play")
    wait_for(lambda: browser.find(".play").text == "Play")
    assert browser.find(".counter").text == "Step 5 of 5"


def use_read_outs(browser):
    browser.click(".frame")
    browser.keys(Keys.ESCAPE, Keys.ARROW_DOWN)
    assert browser.find("#tip").text
    part = browser.find(".pointed").rect
    browser.keys(Keys.ESCAPE)
    assert not browser.driver.find_element(By.ID, "tip").is_displayed()
    frame = browser.find(".frame")
    offset = [part[at] + part[side] / 2 - frame.rect[at] - frame.rect[side] / 2
              for at, side in [("x", "width"), ("y", "height")]]
    ActionChains(browser.driver).move_to_element_with_offset(frame, *map(int, offset)).perform()
    assert browser.find("#tip").text


def test_lesson(browser):
    Path("t.lesson").write_text(LESSON, encoding="utf-8")
    espalier("export", "t.lesson", "-o", "t.html")
    for size in SIZES:
        browser.open("t.html", size)
        assert browser.driver.title == f"T {NASTY}" and NASTY in browser.find(".text").text
        assert browser.find(".text b").text == "Bold" and browser.find(".text sub").text == "1"
        use_animation(browser)
        use_read_outs(browser)
        browser.click(".choice")
        assert browser.find(".verdict").text == "✗ Not yet" and "SECRET" not in browser.find(".exercise").text
        browser.keys(Keys.ARROW_DOWN)
        assert browser.find(".verdict").text == "✓ Right" and "SECRET" in browser.find(".exercise").text
        browser.check_page(f"{size}-choice")

        browser.click("#next")
        wait_for(lambda: browser.find("#place").text == "2 of 2")
        trained = browser.drawing()
        browser.find(".training input").send_keys(Keys.HOME)
        assert browser.find(".training output").text == "Untrained" and browser.drawing() != trained
        browser.click(".train")
        wait_for(lambda: browser.drawing() == trained)
        browser.find(".exercise input[type=text]").send_keys("1/2", Keys.ENTER)
        assert browser.find(".exercise .verdict").text == "✓ Right"
        browser.check_page(f"{size}-training")


def test_homework(browser):
    Path("t.lesson").write_text(LESSON, encoding="utf-8")
    espalier("export", "t.lesson", "--students", "-o", "copy.html")
    page = Path("copy.html").read_text(encoding="utf-8")
    assert "SECRET" not in page and "0.4711" not in page and "data-correct" not in page
    browser.open("copy.html", "phone")
    browser.click(".choice:nth-of-type(2)")
    assert browser.find(".verdict").text == "Kept for handing in"
    browser.driver.refresh()
    browser.click("#next")
    wait_for(lambda: browser.find("#place").text == "2 of 2")
    browser.find(".exercise input[type=text]").send_keys("0,9")
    browser.find("#hand-in input").send_keys("Student Ü")
    browser.click("#hand-in button")
    wait_for(lambda: list(Path("in").glob("*.answers")))
    row, = csv.DictReader(espalier("mark", "t.lesson", "in").splitlines())
    assert list(row.values())[1:] == ["Student Ü", "1", "2", "1", "0", ""]


def test_project_and_bench(browser):
    Path("d.tsv").write_text("'</text><b>'(a, b)\tyes\n'</text><b>'(b, a)\tno\n", encoding="utf-8")
    espalier("train", "d.tsv", "--epochs", 30, "-o", "p.espalier")
    espalier("export", "p.espalier", "-o", "p.html")
    espalier("lab", "real-code", "-o", "bench.html")
    for size in SIZES:
        browser.open("p.html", size)
        assert "</text><b>" in browser.find("svg").text
        browser.find(".training input")
        browser.check_page(f"{size}-project")
        browser.open("bench.html", size)
        browser.click(".back")
        browser.check_page(f"{size}-bench")


def test_course(browser):
    for lesson in sorted(ROOT.glob("resources/lessons/*.lesson")):
        page = Path(f"{lesson.stem}.html")
        espalier("export", lesson, "-o", page)
        print(f"# {page}: {page.stat().st_size} bytes")
        assert page.stat().st_size < 5_000_000
        count = lesson.read_text(encoding="utf-8").count("[Step]")
        for size in SIZES:
            browser.open(page, size)
            for step in range(1, count + 1):
                wait_for(lambda: browser.find("#place").text == f"{step} of {count}")
                browser.check_page(f"{size}-{lesson.stem}-{step}")
                browser.keys("n")


def main():
    tests = [test for test in [test_lesson, test_homework, test_project_and_bench, test_course]
             if len(sys.argv) == 1 or test.__name__ in sys.argv]
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        browser = Browser(folder)
        try:
            for number, test in enumerate(tests, 1):
                try:
                    test(browser)
                    print(f"ok {number} {test.__name__}", flush=True)
                except Exception:
                    traceback.print_exc()
                    failed += 1
                    print(f"not ok {number} {test.__name__}", flush=True)
        finally:
            browser.driver.quit()
    return failed


if __name__ == "__main__":
    sys.exit(main())
