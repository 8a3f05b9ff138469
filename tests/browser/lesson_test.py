"""A lesson's page, held against the engine's own events, and worked by mouse and keyboard."""

import base64
import functools
import re
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from harness import HOSTILE, PHONE, PROJECTOR, ROOT, PageTest, browser, open_page, scratch, spinlab, spinlab_path
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

LESSONS = ROOT / "experiments" / "lessons"
# The engine's event that each of the page's counts should follow.
COUNTED = {"operations": "operation", "requests": "request", "hits": "hit", "holder_preemptions": "holder_preempted"}

# What the page shows, read from its elements. Only the step's exact time comes from the page's data.
READ_PAGE = """
const all = (node, selector, read) => [...node.querySelectorAll(selector)].map(read);
const variant = spinlab.data.variants.find((one) => one.cpus === document.querySelector(".cores").children.length);
const read = () => ({
  time: Math.round(1000 * variant.times[document.getElementById("scrubber").value]),
  clock: document.getElementById("clock").textContent,
  panels: all(document, ".panel", (panel) => ({
    name: panel.querySelector("h3").textContent,
    copies: all(panel, ".core", (core) => all(core, ".copy b", (copy) => copy.textContent).join("")),
    sources: all(panel, ".source", (source) => source.textContent),
    holders: all(panel, ".role", (role) => role.textContent.startsWith("hold")),
    serving: all(panel, ".serving b", (name) => name.textContent),
    queue: all(panel, ".queue b", (name) => name.textContent),
    messages: all(panel, ".message", ({ dataset }) => [Number(dataset.from), Number(dataset.to)]),
    counts: Object.fromEntries(all(panel, ".count", (count) => [count.dataset.count, count.firstChild.textContent])),
    remark: panel.querySelector(".remark").textContent,
  })),
});
const walk = (id) => {
  const seen = [read()];
  for (const button = document.getElementById(id); !button.disabled; seen.push(read())) button.click();
  return seen;
};
"""

# Text that is under 12 px, cut off, or covered by a core's copies.
UNREADABLE = """
const shown = [...document.querySelectorAll("main *")].filter((node) => node.offsetParent && node.textContent);
const box = (node) => node.getBoundingClientRect();
const covered = (role) => {
  const copies = box(role.closest(".core").querySelector(".copies"));
  return copies.width > 0 && box(role).right > copies.left && box(role).bottom > copies.top;
};
return shown.filter((node) => (parseFloat(getComputedStyle(node).fontSize) < 11.5)
  || (node.matches(".source, pre, .lane > :has(span)") && node.scrollWidth > node.clientWidth)
  || (node.matches(".role") && covered(node))).map((node) => node.textContent);
"""


@functools.cache
def page_of(lesson: str) -> Path:
    spinlab("teach", lesson, "--html", f"{lesson}.html")
    return Path(f"{lesson}.html")


@dataclass
class Engine:
    """One run, replayed from what tests/browser/engine_events.cpp prints."""

    events: list[tuple[int, str, str]]
    lines: list[int]
    done: int = 0
    copies: dict[tuple[int, int], str] = field(default_factory=dict)
    sources: dict[int, str] = field(default_factory=dict)
    running: dict[int, int] = field(default_factory=dict)
    holders: set[int] = field(default_factory=set)
    queue: list[tuple[int, int]] = field(default_factory=list)
    serving: dict[int, tuple[int, int]] = field(default_factory=dict)
    messages: list[tuple[int, ...]] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    @staticmethod
    def run(lesson: str, case: str, until: int, setting: str) -> "Engine":
        program = spinlab_path().parent / "tests" / "engine_events"
        command = [str(program), str(LESSONS / f"{lesson}.yaml"), case, f"{until}ps", setting]
        rows = [(line + " ").split(" ", 2) for line in subprocess.check_output(command, text=True).splitlines()]
        events = sorted(((int(time), kind, rest.strip()) for time, kind, rest in rows), key=lambda event: event[0])
        return Engine(events, sorted({int(rest) for time, kind, rest in events if kind == "touch" and time <= until}))

    def advance(self, time: int) -> None:
        while self.done < len(self.events) and self.events[self.done][0] <= time:
            self.apply(*self.events[self.done][1:])
            self.done += 1

    def apply(self, kind: str, rest: str) -> None:
        self.counts[kind] += 1
        match kind, rest.split():
            case "state", [core, line, letter]:
                self.copies[int(core), int(line)] = letter
            case "source", [cpu, *_]:
                self.sources[int(cpu)] = rest[len(cpu):].strip()
            case "runs", [cpu, thread]:
                self.running[int(cpu)] = int(thread)
            case "acquired", [thread]:
                self.holders.add(int(thread))
            case "released", [thread]:
                self.holders.remove(int(thread))
            case "queued", [cpu, line]:
                self.queue.append((int(line), int(cpu)))
            case "served", [cpu, line, home_free]:
                self.queue.remove((int(line), int(cpu)))
                self.serving[int(line)] = (int(cpu), int(home_free))
            case "message", numbers:
                self.messages.append(tuple(map(int, numbers)))

    def threads(self, cpus: int) -> dict[str, Any]:
        return {"holders": [self.running.get(cpu) in self.holders for cpu in range(cpus)]}

    def caches(self, cpus: int, time: int) -> dict[str, Any]:
        return {
            "copies": ["".join(self.copies.get((cpu, line), "I") for line in self.lines) for cpu in range(cpus)],
            "sources": [self.sources[cpu] for cpu in range(cpus)],
            "serving": [f"Core {cpu}" for _, (cpu, free) in sorted(self.serving.items()) if free > time],
            "queue": [f"Core {cpu}" for _, cpu in sorted(self.queue, key=lambda request: request[0])],
            "messages": [[sender, receiver] for sender, receiver, arrives in self.messages if arrives >= time],
        }


class AgainstTheEngine(PageTest):
    def check(self, lesson: str, cpus: int, shows_caches: bool = True) -> None:
        open_page(page_of(lesson))
        self.press(str(cpus), Keys.HOME)
        forward, back = self.script(READ_PAGE + "return [walk('forward'), walk('back')];")
        self.assertGreater(len(forward), 50)
        self.assertEqual(forward, back[::-1])
        setting = f"{'threads' if shows_caches else 'cpus'}={cpus}"
        for index, first in enumerate(forward[0]["panels"]):
            engine = Engine.run(lesson, first["name"], forward[-1]["time"], setting)
            engine.advance(forward[0]["time"] - 1)
            engine.counts.clear()  # they start with the story
            for step in forward:
                time, shown = step["time"], step["panels"][index]
                engine.advance(time)
                expected = engine.threads(cpus)
                if shows_caches:
                    expected |= engine.caches(cpus, time)
                    self.assertEqual(step["clock"], f"{time // 1000:,} ns")
                self.assertEqual({key: shown[key] for key in expected}, expected, f"{shown['name']} at {time} ps")
                for name in shown["counts"].keys() & COUNTED.keys():
                    self.assertEqual(shown["counts"][name], f"{engine.counts[COUNTED[name]]:,}", f"{name} at {time}")

    def test_ttas_with_two_three_and_four_cores(self) -> None:
        for cpus in (2, 3, 4):
            self.check("ttas", cpus)

    def test_a_queue_lock_with_a_line_for_each_core(self) -> None:
        self.check("queue-locks", 4)

    def test_exclusives(self) -> None:
        self.check("llsc", 3)

    def test_preemption(self) -> None:
        self.check("preempt-lazy", 3, shows_caches=False)


class Controls(PageTest):
    def setUp(self) -> None:
        open_page(page_of("ttas"))

    def step(self) -> int:
        return int(self.script("return scrubber.value"))

    def test_arrow_keys_and_buttons_step_both_ways(self) -> None:
        self.press(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
        self.assertEqual(self.step(), 2)
        self.find("#forward").click()
        self.assertEqual(self.step(), 3)
        self.find("#back").click()
        self.assertEqual(self.step(), 2)

    def test_space_plays_and_pauses_even_after_a_click(self) -> None:
        self.find("#forward").click()
        self.press(Keys.SPACE)
        WebDriverWait(browser(), 60).until(lambda _: self.step() > 2)
        self.press(Keys.SPACE)
        self.assertEqual(self.find("#play").text, "Play")

    def test_keys_work_after_the_speed_list_is_closed_with_escape(self) -> None:
        self.find("#speed").click()
        self.press(Keys.ESCAPE)
        self.script("speed.focus()")
        self.press(Keys.RIGHT, Keys.RIGHT)
        self.assertEqual(self.step(), 2)

    def test_the_scrubber_and_the_bars_seek(self) -> None:
        last = int(self.find("#scrubber").get_attribute("max"))
        for selector in ("#scrubber", ".lanes"):
            self.press(Keys.HOME)
            ActionChains(browser()).click(self.find(selector)).perform()
            self.assertAlmostEqual(self.step() / last, 0.5, delta=0.2)

    def test_a_chapter_shows_the_release_in_the_queue(self) -> None:
        self.find("#chapters [aria-label='The holder queues too']").click()
        self.assertEqual(self.find_all(".featured .queue .ticket")[-1].get_attribute("class"), "ticket holder")
        self.assertIn("no priority", self.find(".featured .remark").text)

    def test_a_reload_keeps_the_chapter_and_the_cores(self) -> None:
        self.press("3", "n", "n")
        title = self.find("#chapter-title").text
        browser().refresh()
        self.assertEqual(self.find("#chapter-title").text, title)
        self.assertEqual(len(self.find_all(".panel:first-child .core")), 3)

    def test_the_labels_of_messages_never_overlap(self) -> None:
        self.assertEqual(self.script("""
            const clashes = [];
            for (; !forward.disabled; forward.click()) {
              const boxes = [...document.querySelectorAll(".message")].map((label) => label.getBoundingClientRect());
              const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
              if (boxes.some((a, i) => boxes.slice(0, i).some((b) => meet(a, b)))) clashes.push(clock.textContent);
            }
            return clashes;"""), [])

    def test_it_says_that_ttas_swaps_once_and_why_the_curves_start_level(self) -> None:
        self.assertIn("tries one swap when it arrives", self.find("#chapter-text").text)
        self.press(*[Keys.PAGE_DOWN] * 12)
        self.assertRegex(self.find("#chapter-text").text, r"Up to \d+ clients few wait at once")
        self.assertNotIn("fragile", self.find("main").text)
        widths = self.script("""
            return Chart.getChart(document.querySelector("#closing canvas")).data.datasets.map((set) => set.borderWidth)
        """)
        self.assertGreater(widths[1], widths[0])

    def test_it_ends_on_the_curve_beside_the_published_ratio(self) -> None:
        self.press(*[Keys.PAGE_DOWN] * 12)
        self.assertTrue(self.find("#closing figure").is_displayed())
        comparison = self.find("#comparison").text
        self.assertRegex(comparison, r"Simulated [\d,]+ [\d,]+ [\d.]+×\nPublished 74,135 549,463 7.41×")


class Slides(PageTest):
    def test_a_lesson_prints_as_one_chapter_to_a_page(self) -> None:
        for lesson, chapters in (("ttas", "#chapters button"), ("missing-barrier", "main > section")):
            open_page(page_of(lesson))
            printed = browser().execute_cdp_cmd("Page.printToPDF", {"preferCSSPageSize": True})["data"]
            pages = re.findall(rb"/Type\s*/Page\b", base64.b64decode(printed))
            self.assertEqual(len(pages), len(self.find_all(chapters)), lesson)

    def test_each_chapters_picture_saves_as_plain_svg(self) -> None:
        open_page(page_of("ttas"))
        for _ in self.find_all("#chapters button"):
            [(name, text)] = self.downloads("#save-picture")
            self.assertRegex(name, r"^\d-[a-z0-9-]+\.svg$")
            self.assertIn("TTAS", "".join(ElementTree.fromstring(text).itertext()))
            self.assertNotIn("foreignObject", text)
            self.press("n")


class MissingBarrier(PageTest):
    def test_shows_the_relaxed_store_and_its_fix_as_code(self) -> None:
        open_page(page_of("missing-barrier"))
        listings = [listing.text for listing in self.find_all(".passing, .player .source")]
        self.assertIn('store(word, 0, "relaxed")', listings[1])
        self.assertIn('store(word, 0, "release");  // the fix', listings[3])

    def test_the_keys_step_the_player_that_is_on_the_screen(self) -> None:
        open_page(page_of("missing-barrier"))
        self.script("arguments[0].scrollIntoView()", self.find_all(".player")[1])
        self.press(Keys.RIGHT)
        self.assertEqual([told.text.split(" of ")[0] for told in self.find_all(".narration")], ["Step 1", "Step 2"])

    def test_on_a_phone_the_running_threads_badge_is_in_sight(self) -> None:
        open_page(page_of("missing-barrier"), PHONE)
        self.assert_fits_width()
        self.assertEqual(self.script("""
            const hidden = [];
            for (const player of document.querySelectorAll(".player")) {
              for (const next = player.querySelector(".next"); !next.disabled; next.click()) {
                const right = (selector) => player.querySelector(selector).getBoundingClientRect().right;
                if (right(".source .now .badge") > right(".source")) hidden.push(player.innerText);
              }
            }
            return hidden;"""), [])


class EveryLesson(PageTest):
    def test_a_thread_that_sleeps_on_a_futex_stays_in_the_picture(self) -> None:
        (scratch() / "sleeper.yaml").write_text("""
{machine: toy, threads: 3, kernel: linux-7.0, workload.hold: 3us, warmup: 0, duration: 1ms, watchdog: 300us, lock: {
  code: 'shared w; acquire() { while (swap(w, 1) != 0) futex_wait(w, 1); } release() { store(w, 0); }'}}""")
        spinlab("teach", "sleeper.yaml", "--html", "sleeper.html", status=3)
        open_page(Path("sleeper.html"))
        self.assertIn("on a futex", self.find(".sleeping").text)
        self.assertNotIn("`", self.find("main").text)

    def test_each_chapter_fits_a_projector_and_a_phone(self) -> None:
        for lesson in sorted(path for path in LESSONS.glob("*.yaml") if "\nchecks:" not in path.read_text()):
            for size in (PROJECTOR, PHONE):
                open_page(page_of(lesson.stem), size)
                for _ in self.find_all("#chapters button"):
                    self.assert_fits_width()
                    self.assertEqual(self.script(UNREADABLE), [], f"{lesson.stem} at {size}")
                    if size == PROJECTOR:
                        self.assertLess(self.script("return panels.getBoundingClientRect().bottom"), size[1] - 50)
                    self.press("n")

    def test_owned_and_forward_are_drawn_and_explained_only_where_they_exist(self) -> None:
        for protocol, state, absent in (("moesi", "Owned", "Forward"), ("mesif", "Forward", "Owned")):
            spinlab("teach", "wfe", "--set", f"machine.coherence.protocol={protocol}", "--html", "protocol.html")
            open_page(Path("protocol.html"))
            self.press("n")
            self.assertIn(state, self.find(".featured .cores").text)
            self.assertIn(state, self.find("#key").text)
            self.assertNotIn(absent, self.find("#key").text)

    def test_a_teachers_text_stays_text(self) -> None:
        (scratch() / "hostile.yaml").write_text(f"""
title: &text '{HOSTILE}'
experiment:
  machine: toy
  workload:
    code: "shared x; loop() {{ store(x, 1); work(9ns); }} // {HOSTILE}"
  cases: &cases {{'{HOSTILE}': {{warmup: 0, duration: 1us}}}}
chapters: [{{moment: start, title: *text, text: *text}}]
curve:
  title: *text
  experiment: {{title: *text, machine: toy, cases: *cases, sweep: {{threads: [1, 2]}}}}
  published: {{source: *text, values: {{'{HOSTILE}': 1}}}}
""")
        spinlab("teach", "hostile.yaml", "--html", "hostile.html")
        open_page(Path("hostile.html"))
        self.assertEqual(browser().title, HOSTILE)
        for selector in ("h1", "#chapters", "#chapter-title", "#chapter-text", ".panel h3", ".source", ".listing pre"):
            self.assert_stays_text(selector)
        self.press("n")
        for selector in ("figcaption", "#comparison table", "#comparison p"):
            self.assert_stays_text(selector)
