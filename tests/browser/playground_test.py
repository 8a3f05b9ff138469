"""The playground, worked as a student would. PLAYGROUND names the page that tools/playground wrote."""

import json
import os
import re
import textwrap
import unittest
from pathlib import Path

from harness import HOSTILE, PHONE, PROJECTOR, ROOT, PageTest, browser, open_page, scratch, spinlab
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

PAGE = Path(os.environ.get("PLAYGROUND", "")).resolve()
EDITOR = "document.querySelector('.CodeMirror').CodeMirror"
RACY = "shared word;\nacquire() { while (load(word) != 0) pause(); store(word, 1); }\nrelease() { store(word, 0); }"


def solution_in(exercise: Path) -> str:
    [block] = re.findall(r"^solution: \|\n((?:  .*\n|\n)+)", exercise.read_text(), re.M)
    return textwrap.dedent(block)


@unittest.skipUnless("PLAYGROUND" in os.environ, "set PLAYGROUND to the page that tools/playground wrote")
class PlaygroundTest(PageTest):
    def setUp(self) -> None:
        open_page(PAGE)
        self.script("localStorage.clear()")
        self.reopen(PAGE.as_uri())

    def reopen(self, address: str) -> None:
        browser().get("about:blank")
        browser().get(address)
        self.settle()

    def settle(self) -> None:
        WebDriverWait(browser(), 120, 0.05).until(lambda _: self.find("#bench").get_attribute("aria-busy") == "false")

    def code(self) -> str:
        return str(self.script(f"return {EDITOR}.getValue()"))

    def submit(self, code: str, button: str = "#run") -> None:
        self.script(f"{EDITOR}.execCommand('selectAll'); {EDITOR}.replaceSelection(arguments[0])", code)
        self.find(button).click()
        self.settle()

    def enter(self, setting: str, text: str) -> None:
        self.find(f"[name='{setting}']").send_keys(Keys.CONTROL, "a", Keys.NULL, text, Keys.ENTER)

    def test_is_small_and_opens_on_tas_beside_ttas(self) -> None:
        self.assertLess(PAGE.stat().st_size, 8_000_000)
        self.assertEqual([name.text for name in self.find_all(".panel h3")], ["Mine", "TTAS"])
        self.assertIn("change this line", self.code())
        self.find("#forward").click()
        self.assertEqual(self.script("return scrubber.value"), "1")
        for size in (PROJECTOR, PHONE):
            open_page(PAGE, size)
            self.settle()
            self.assert_fits_width()

    def test_typing_the_one_line_solves_the_first_exercise(self) -> None:
        self.script(f"{EDITOR}.focus(); {EDITOR}.setCursor(4, 4)")
        self.press("while (load(word) != 0) ")
        ActionChains(browser()).key_down(Keys.CONTROL).send_keys(Keys.ENTER).key_up(Keys.CONTROL).perform()
        self.settle()
        self.assertTrue(self.find("#solved").is_displayed())

    def test_a_syntax_error_is_shown_at_its_line(self) -> None:
        self.submit("shared word;\n\nacquire() { swap(word 1); }\nrelease() { store(word, 0); }")
        self.assertRegex(self.find("#problems").text, r"^Line 3: ")
        self.assertIn("swap(word 1)", self.find(".CodeMirror-code > :has(.fault-note)").text)

    def test_a_bad_setting_is_named(self) -> None:
        self.enter("Hold", "fast")
        self.settle()
        self.assertRegex(self.find("#problems").text, r"^Hold: .*fast")

    def test_a_broken_lock_opens_on_its_fault_and_fails_the_check(self) -> None:
        self.submit(RACY)
        self.assertIn("two holders", self.find("#problems").text)
        self.assertEqual(self.find("#chapter-title").text, "Two holders")
        self.submit(RACY, "#check")
        self.assertEqual(self.find("#checked h2").text, "Check: broken")
        self.assertGreater(len(self.find_all("#checked tbody tr")), 3)

    def test_a_long_run_can_be_stopped_and_the_next_one_works(self) -> None:
        self.enter("Run for", "100s")
        self.assertTrue(self.find("#progress").is_displayed())
        self.find("#stop").click()
        self.assertEqual(self.find("#status").text, "Stopped.")
        self.enter("Run for", "100us")
        self.settle()
        self.assertEqual(self.find("#problems").text, "")
        self.assertTrue(self.find("#curve canvas").is_displayed())

    def test_edits_survive_a_reload_and_travel_in_the_link(self) -> None:
        code = f"{self.code()}// {HOSTILE} é 100% #"
        self.submit(code)
        self.enter("Threads", "3")
        link = browser().current_url
        self.reopen(PAGE.as_uri())
        self.assertEqual(self.code(), code)
        self.script("localStorage.clear()")
        self.reopen(link)
        self.assertEqual(self.code(), code)
        self.assertEqual(len(self.find_all(".panel:first-child .core")), 3)
        self.assert_stays_text(".listing")
        self.reopen(link[:-20])
        self.assertIn("damaged", self.find("#problems").text)

    def test_the_download_gives_the_same_figures_in_the_native_program(self) -> None:
        Select(self.find("[name=Machine]")).select_by_value("graviton2")
        Select(self.find("[name=Protocol]")).select_by_value("moesi")
        self.settle()
        drawn = dict(self.script("""
            const { datasets } = Chart.getChart(document.querySelector("#curve canvas")).data;
            return datasets.map((set) => [set.label, set.data])"""))
        [(name, text)] = self.downloads("#download")
        (scratch() / name).write_text(text)
        points = json.loads(spinlab("run", name, "--format", "json"))["points"]
        self.assertEqual(len(points), sum(map(len, drawn.values())))
        for point in points:
            mark = {"x": point["params"]["threads"], "y": point["metrics"]["requests_per_op"]}
            self.assertIn(mark, drawn[point["params"]["case"]])

    def test_each_exercise_tells_a_right_answer_from_a_wrong_one(self) -> None:
        for index, exercise in enumerate(sorted((ROOT / "configs" / "exercises").glob("*.yaml"))):
            with self.subTest(exercise.name):
                Select(self.find("#exercise")).select_by_index(index)
                self.settle()
                self.assertIn("Not met", self.find("#goals").text)
                self.assertFalse(self.find("#solved").is_displayed())
                self.submit(solution_in(exercise))
                self.assertTrue(self.find("#solved").is_displayed(), self.find("#bench").text)
