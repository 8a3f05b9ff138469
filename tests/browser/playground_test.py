"""The playground, worked as a student would. PLAYGROUND names the page that tools/playground wrote."""

import json
import os
import re
import textwrap
import unittest
from pathlib import Path
from urllib.parse import quote

from harness import HOSTILE, PHONE, PROJECTOR, ROOT, PageTest, browser, open_page, scratch, spinlab
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

PAGE = Path(os.environ.get("PLAYGROUND", "")).resolve()
EDITOR = "document.querySelector('.CodeMirror').CodeMirror"
FIRST = "Turn TAS into TTAS"
RACY = "shared word;\nacquire() { while (load(word) != 0) pause(); store(word, 1); }\nrelease() { store(word, 0); }"


def solution_in(exercise: Path) -> str:
    [block] = re.findall(r"^solution: \|\n((?:  .*\n|\n)+)", exercise.read_text(), re.M)
    return textwrap.dedent(block)


def lock(acquire: str, release: str = "store(word, 0);") -> str:
    return f"shared word;\nacquire() {{ {acquire} }}\nrelease() {{ {release} }}"


def link_to(exercise: str, code: str, settings: dict[str, str]) -> str:
    """As release 1.0 wrote one."""
    return f"{PAGE.as_uri()}#{quote(json.dumps({'exercise': exercise, 'code': code, 'settings': settings}))}"


@unittest.skipUnless("PLAYGROUND" in os.environ, "set PLAYGROUND to the page that tools/playground wrote")
class Playground(PageTest):
    def setUp(self) -> None:
        self.start_afresh(PROJECTOR)

    def start_afresh(self, size: tuple[int, int]) -> None:
        """Pages in files share their storage, so an empty one can clear it without starting the simulator."""
        (scratch() / "blank.html").write_text("<!DOCTYPE html><link rel=icon href=data:,>")
        open_page(Path("blank.html"), size)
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

    def choose(self, exercise: int) -> None:
        Select(self.find("#exercise")).select_by_index(exercise - 1)
        self.settle()

    def type_at_the_end(self, text: str) -> None:
        self.script(f"{EDITOR}.focus(); {EDITOR}.execCommand('goDocEnd')")
        self.press(text)

    def curves(self) -> dict[str, list[dict[str, float]]]:
        return dict(self.script("""
            const { datasets } = Chart.getChart(document.querySelector("#curve canvas")).data;
            return datasets.map((set) => [set.label, set.data])"""))

    def is_in_view(self, selector: str) -> bool:
        return bool(self.script(
            "const box = arguments[0].getBoundingClientRect(); return box.top >= 0 && box.bottom <= innerHeight",
            self.find(selector)))


class Running(Playground):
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
        self.assertTrue(self.find("#damaged").is_displayed())

    def test_the_download_gives_the_same_figures_in_the_native_program(self) -> None:
        Select(self.find("[name=Machine]")).select_by_value("graviton2")
        Select(self.find("[name=Protocol]")).select_by_value("moesi")
        self.settle()
        drawn = {name: marks for name, marks in self.curves().items() if "before" not in name}
        [(name, text)] = self.downloads("#download")
        (scratch() / name).write_text(text)
        points = json.loads(spinlab("run", name, "--format", "json"))["points"]
        self.assertEqual(len(points), sum(map(len, drawn.values())))
        for point in points:
            mark = {"x": point["params"]["threads"], "y": point["metrics"]["requests_per_op"]}
            self.assertIn(mark, drawn[point["params"]["case"]])

    def test_a_starved_thread_is_told_of_beside_the_curve(self) -> None:
        self.choose(3)
        self.assertRegex(self.find("#notes").text, r"Mine at \d threads.*of the \d threads")

    def test_more_threads_than_cpus_get_a_kernel_and_a_run_that_is_long_enough(self) -> None:
        self.enter("CPUs", "2")
        self.settle()
        self.assertIn("linux", self.find("[name=Kernel]").get_attribute("value"))
        self.assertEqual(self.find("[name='Run for']").get_attribute("value"), "30ms")
        self.enter("Run for", "200us")
        self.settle()
        self.assertIn("shows no preemption", self.find("#problems").text)

    def test_messages_speak_of_no_flag_and_no_key_that_the_page_lacks(self) -> None:
        self.submit(lock("while (swap(word, 1) != 0) pause();", "store(word, 1);"))
        self.assertIn("broken", self.find("#problems").text)
        self.assertNotRegex(self.find("main").text, "case=|--set|watchdog")

    def test_the_first_click_after_typing_a_setting_counts(self) -> None:
        self.find("[name=Threads]").send_keys(Keys.CONTROL, "a", Keys.NULL, "3")
        ActionChains(browser()).click_and_hold(self.find("#check")).pause(0.2).release().perform()
        self.settle()
        self.assertEqual(self.find("#checked h2").text, "Check: verified")

    def test_on_a_phone_the_result_and_stop_stay_on_the_screen(self) -> None:
        self.start_afresh(PHONE)
        for part in ("#editor", "#goals", "#settings"):
            self.script("arguments[0].scrollIntoView({block: 'center'})", self.find(part))
            self.assertTrue(self.is_in_view("#stop") and self.is_in_view("#status"), part)
        self.assertIn("goals met", self.find("#status").text)

    def test_keys_drive_the_story_only_while_it_is_in_view(self) -> None:
        self.start_afresh(PHONE)
        self.press(Keys.RIGHT, Keys.PAGE_DOWN)
        self.assertEqual(self.script("return scrubber.value"), "0")
        WebDriverWait(browser(), 10).until(lambda _: self.script("return scrollY") > 400)
        self.script("chapters.scrollIntoView()")
        self.press(Keys.RIGHT)
        self.assertEqual(self.script("return scrubber.value"), "1")


class Drafts(Playground):
    def test_a_link_and_changes_to_it_leave_the_readers_own_draft_alone(self) -> None:
        self.type_at_the_end("// mine")
        self.reopen(link_to(FIRST, RACY, {}))
        self.type_at_the_end("// theirs")
        self.enter("Threads", "3")
        self.reopen(PAGE.as_uri())
        self.assertTrue(self.code().endswith("// mine"))
        Select(self.find("#earlier")).select_by_index(1)
        self.assertEqual(self.code(), RACY + "// theirs")
        Select(self.find("#earlier")).select_by_index(1)
        self.assertTrue(self.code().endswith("// mine"))

    def test_start_again_keeps_what_was_written(self) -> None:
        self.type_at_the_end("// mine")
        self.find("#reset").click()
        self.assertNotIn("// mine", self.code())
        self.reopen(PAGE.as_uri())
        Select(self.find("#earlier")).select_by_index(1)
        self.assertIn("// mine", self.code())

    def test_undo_never_carries_code_from_one_exercise_to_another(self) -> None:
        self.type_at_the_end("// mine")
        browser().get(link_to("Make a lock fair", RACY, {}))
        WebDriverWait(browser(), 10).until(lambda _: self.code() == RACY)
        self.script(f"{EDITOR}.undo()")
        self.assertEqual(self.code(), RACY)

    def test_on_a_return_visit_the_address_holds_the_lock(self) -> None:
        self.type_at_the_end("// mine")
        self.reopen(PAGE.as_uri())
        link = browser().current_url
        self.script("localStorage.clear()")
        self.reopen(link)
        self.assertIn("// mine", self.code())

    def test_the_first_releases_drafts_and_links_open_whole(self) -> None:
        settings = {"machine": "graviton2", "kernel": "bare", "threads": "3", "workload.hold": "700ns",
                    "workload.think": "200ns", "warmup": "20us", "duration": "200us", "replicas": "2"}
        code = lock("while (swap(word, 1) != 0) work(70ns);")
        draft = json.dumps({"exercise": "Add backoff", "code": code, "settings": settings})
        for address in (link_to("Add backoff", code, settings), PAGE.as_uri()):
            self.script("localStorage.clear()")
            for name in ("latest", "exercise Add backoff") if address == PAGE.as_uri() else ():
                self.script("localStorage.setItem(...arguments)", f"spinlab playground: {name}", draft)
            self.reopen(address)
            self.assertEqual(self.code(), code)
            self.assertIn("Add backoff", Select(self.find("#exercise")).first_selected_option.text)
            self.assertEqual(self.find("[name=Hold]").get_attribute("value"), "700ns")
            self.assertEqual(self.find("#problems").text, "")


class Exercises(Playground):
    def test_each_opens_with_a_curve_and_gets_the_marks_that_grade_gives(self) -> None:
        for number, exercise in enumerate(sorted((ROOT / "configs" / "exercises").glob("*.yaml")), 1):
            with self.subTest(exercise.name):
                self.choose(number)
                self.assertEqual(self.find("#problems").text, "")
                self.assertGreater(len(self.curves()["Mine"]), 2)
                self.assert_marked_alike(number, "unsolved")
                self.submit(solution_in(exercise))
                self.assert_marked_alike(number, "solved")
                spinlab("run", "my-lock.yaml", "--dry-run")

    def assert_marked_alike(self, exercise: int, verdict: str) -> None:
        [(name, text)] = self.downloads("#download")
        (scratch() / name).write_text(text)
        [marked] = json.loads(spinlab("grade", str(exercise), name, "--format", "json"))["submissions"]
        self.assertEqual(marked["verdict"], verdict)
        self.assertEqual(self.find("#solved").is_displayed(), verdict == "solved")
        shown = [goal.get_attribute("data-met") == "true" for goal in self.find_all("#goals li")]
        self.assertEqual(shown, [goal["met"] for goal in marked["goals"]])

    def test_a_broken_lock_or_a_trick_solves_nothing(self) -> None:
        waiting = "while (swap(word, 1) != 0) "
        answers = {
            1: [lock(waiting + "{ while (load(word) != 0) pause(); }", 'store(word, 0, "relaxed");'),
                lock(waiting + "work(1us);")],
            3: [lock("work(thread_id() * 1ms);")],
            6: [lock(waiting + "futex_wait(word, 1);", "futex_wake(word, 1); store(word, 0);"),
                lock(waiting + "sleep(1s);")],
        }
        for number, codes in answers.items():
            self.choose(number)
            for code in codes:
                self.submit(code, "#check")
                self.assertIn("Not met", self.find("#goals").text, code)
                self.assertFalse(self.find("#solved").is_displayed(), code)

    def test_the_hint_on_backoff_works_with_the_loop_of_reads_kept(self) -> None:
        self.choose(4)
        self.submit(lock("int bound = 500ns; while (swap(word, 1) != 0) { work(random(bound)); "
                         "bound = min(2 * bound, 8us); while (load(word) != 0) pause(); }"), "#check")
        self.assertTrue(self.find("#solved").is_displayed())

    def test_check_judges_the_mended_barrier(self) -> None:
        self.choose(5)
        self.submit(self.code().replace('0, "relaxed"', '0, "release"'), "#check")
        self.assertTrue(self.find("#solved").is_displayed())

    def test_the_goals_say_that_they_ignore_the_controls(self) -> None:
        self.enter("Threads", "2")
        self.assertIn("own settings: Threads 4", self.find("#judged-with").text)

    def test_the_story_of_a_preempted_holder_is_about_one(self) -> None:
        self.choose(6)
        self.assertIn("The holder is preempted", self.find("#chapters").text)

    def test_lazy_catches_a_holder_in_a_fault_and_full_does_not(self) -> None:
        self.choose(7)
        self.assertEqual([name.text for name in self.find_all(".panel h3")], ["Mine", "Mine, PREEMPT_FULL"])
        self.find("#chapters [aria-label='The holder is preempted']").click()
        self.assertIn("returns from its page fault", self.find(".panel:first-child .remark").text)
        self.assertEqual(self.find_all(".panel:last-child .ticket.holder"), [])
        Select(self.find("[name=Preemption]")).select_by_value("full")
        self.settle()
        Select(self.find("#curve select")).select_by_visible_text("Holder preemptions")
        curves = self.curves()
        self.assertGreater(curves["Mine before (PREEMPT_LAZY)"][-1]["y"], 3 * curves["Mine"][-1]["y"])
