"""The pages of `run --out`, `merge` and `show machine --html`."""

import functools
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from harness import HOSTILE, PHONE, PROJECTOR, ROOT, PageTest, open_page, scratch, spinlab
from selenium.webdriver.support.select import Select

QUICK = {"machine": "toy", "replicas": 4, "warmup": "20us", "duration": "200us"}
SWEEP = {"sweep": {"lock": ["tas", "mcs"], "threads": [1, 2, 4], "workload.think": ["100ns", "1us"]}}
BROKEN_LOCK = {"code": "shared word; acquire() { load(word); } release() { store(word, 0); }"}


def report(name: str, experiment: dict[str, Any], status: int = 0) -> Path:
    (scratch() / f"{name}.yaml").write_text(json.dumps(QUICK | experiment))
    spinlab("run", f"{name}.yaml", "--out", name, status=status)
    return scratch() / name / "report.html"


@functools.cache
def sweep_report() -> Path:
    return report("sweep", SWEEP)


def edited(page: Path, edit: Callable[[str], str]) -> Path:
    copy = scratch() / "edited.html"
    copy.write_text(edit(page.read_text()))
    return copy


def with_last_point_bistable(page: str) -> str:
    before, data, after = re.split(r'(?<=id="page-data">)(.*?)(?=</script>)', page)
    parsed = json.loads(data)
    parsed["points"][-1]["regime"] = "bistable"
    parsed["points"][-1]["slower_start"] = "stampede"
    parsed["points"][-1]["metrics"]["ops_per_s_calm"] = 12e6
    return before + json.dumps(parsed) + after


class ReportTest(PageTest):
    def titles(self) -> list[str]:
        return [title.text for title in self.find_all("figcaption span")]

    def plotted(self, selector: str) -> dict[str, list[Any]]:
        """What Chart.js was given to draw, by series."""
        series = self.script(
            "return Chart.getChart(arguments[0]).data.datasets.map((set) => [set.label, set.data])", self.find(selector)
        )
        return dict(series)

    def choose(self, label: str, text: str) -> None:
        [control] = [found for found in self.find_all("label:has(select)") if found.text.split()[0] == label]
        Select(control.find_element("tag name", "select")).select_by_visible_text(text)

    def test_opens_with_the_finding_and_has_every_kind_of_chart(self) -> None:
        open_page(sweep_report())
        self.assertIn("times as fast as", self.find("h1 ~ div .finding").text)
        for title in ("Throughput by threads", "Throughput by threads and workload.think, at lock=mcs",
                      "CPU time by cause", "Distribution of waits for “guard”", "Throughput over time"):
            self.assertIn(title, self.titles())
        self.assertTrue(any("acquire" in source.text for source in self.find_all(".source")))

    def test_curves_show_the_results(self) -> None:
        open_page(sweep_report())
        curves = self.plotted("#curves canvas")
        points = json.loads((sweep_report().parent / "results.json").read_text())["points"]
        for point in points:
            think = {100: "100ns", 1000: "1us"}[point["params"]["workload.think"]]
            curve = curves[f"lock={point['params']['lock']} workload.think={think}"]
            [drawn] = [mark["y"] for mark in curve if mark["x"] == point["params"]["threads"]]
            self.assertAlmostEqual(drawn / point["metrics"]["ops_per_s"], 1, places=3)

    def test_controls_redraw_the_charts(self) -> None:
        open_page(sweep_report())
        self.choose("Show", "Wait, 99th percentile")
        self.choose("by", "lock")
        self.choose("threads", "4")
        self.assertIn("Wait, 99th percentile by lock, at threads=4", self.titles())
        self.choose("beside", "nothing")
        self.assertEqual(len(self.find_all(".point")), 1)

    def test_a_bistable_point_shows_both_rates_under_its_own_name(self) -> None:
        page = report("cases", {"cases": {"one": {"threads": 1}, "two": {"threads": 2}}})
        open_page(edited(page, with_last_point_bistable))
        bars = self.plotted("#curves canvas")
        self.assertEqual(bars["(faster start)"], [None, 12e6])
        self.assertNotIn(None, bars["Throughput"])

    def test_a_cut_off_wait_for_any_lock_is_a_lower_bound(self) -> None:
        code = "lock one, second; loop() { acquire(one); release(one); acquire(second); work(1s); release(second); }"
        open_page(report("cut", {"threads": 2, "warmup": "0", "workload": {"code": code}}))
        [row] = [row.text for row in self.find_all(".point tr") if row.text.startswith("second ")]
        self.assertIn("over ", row)

    def test_every_chart_saves_as_an_image(self) -> None:
        open_page(sweep_report())
        saved = self.script("""
            const saved = [];
            HTMLAnchorElement.prototype.click = function () { saved.push([this.download, this.href]); };
            document.querySelectorAll("button.save").forEach((button) => button.click());
            return saved;""")
        self.assertEqual(len(saved), len(self.titles()))
        for name, address in saved:
            self.assertRegex(name, r"^[a-z0-9-]+\.png$")
            self.assertRegex(address, r"^data:image/png;base64,.{5000}")

    def test_every_chart_saves_as_svg_with_its_text_and_curves(self) -> None:
        open_page(sweep_report())
        saved = self.downloads("button.save-svg")
        self.assertEqual(len(saved), len(self.titles()))
        for (name, text), title in zip(saved, self.titles()):
            self.assertRegex(name, r"^[a-z0-9-]+\.svg$")
            self.assertIn(title, ElementTree.fromstring(text).itertext())
        picture = ElementTree.fromstring(saved[0][1])
        self.assertIn("lock=mcs workload.think=1us", picture.itertext())
        curves = [shape for shape in picture.iter() if shape.get("stroke") == "#0072b2"]
        self.assertIn(3, [len(set(re.findall(r"[\d.]+ [\d.]+", shape.attrib["d"]))) for shape in curves])

    def test_the_headlines_points_are_among_the_times_by_cause(self) -> None:
        open_page(sweep_report())
        self.choose("lock", "tas")
        self.choose("workload.think", "1us")
        bars = self.script("return Chart.getChart(document.querySelector('#time canvas')).data.labels")
        for lock, threads, think in self.script("return spinlab.data.compared.map((point) => point.texts)"):
            self.assertIn(f"{lock}, threads={threads}, think={think}", bars)

    def test_rows_name_their_keys_and_the_throughput_over_time_is_on_the_first_screen(self) -> None:
        open_page(report("flags", {"sweep": {"lock.read_first": [False, True], "workload.shares_line": [False, True]}}))
        bars = self.script("return Chart.getChart(document.querySelector('#time canvas')).data.labels")
        self.assertIn("read_first=false, shares_line=true", bars)
        self.assertLess(self.find("#over-time canvas").rect["y"], PROJECTOR[1] - 200)

    def colours(self) -> dict[str, str]:
        return dict(self.script("""
            const { datasets } = Chart.getChart(document.querySelector("#curves canvas")).data;
            return datasets.filter((set) => !set.label.includes("faster")).map((set) => [set.label, set.borderColor])
        """))

    def test_ten_locks_are_all_drawn_and_keep_their_colours_under_a_filter(self) -> None:
        locks = ["tas", "ttas", "cas", "ticket", "mcs", "clh", "cna", "backoff", "qspinlock", "ttas-wfe"]
        open_page(report("ten", {"sweep": {"lock": locks, "threads": [2, 4]}}))
        colours = self.colours()
        self.assertEqual(len(set(colours.values())), len(locks))
        self.choose("lock", "cna")
        self.assertEqual(list(self.colours().values()), [colours["lock=cna"]])

    def test_of_too_many_series_the_fastest_are_kept(self) -> None:
        cases = {f"think-{think}": {"workload.think": f"{think}us"} for think in range(15, 0, -1)}
        open_page(report("many", {"cases": cases, "sweep": {"threads": [1, 2]}}))
        self.assertLessEqual({"case=think-1", "case=think-2", "case=think-15"}, self.colours().keys())

    def test_a_swept_time_that_includes_zero_has_a_log_scale_with_a_place_for_it(self) -> None:
        open_page(report("zero", {"sweep": {"workload.think": [0, "100ns", "1us", "10us"]}}))
        ticks = self.script("""
            const { x } = Chart.getChart(document.querySelector("#curves canvas")).scales;
            return x.ticks.map(({ value, label }) => [label, x.getPixelForValue(value)]);""")
        self.assertEqual([label for label, _ in ticks], ["0", "100 ns", "1 µs", "10 µs"])
        self.assertGreater(min(right[1] - left[1] for left, right in zip(ticks, ticks[1:])), 100)

    def test_it_opens_with_what_explain_says_after_any_requirement(self) -> None:
        open_page(sweep_report())
        headline = json.loads(spinlab("explain", "sweep.yaml", "--format", "json"))["findings"][0]
        self.assertEqual(self.find(".finding p").text, headline)
        open_page(report("gated", {"require": ["ops_per_s>=1G"], "workload.hold": "70ns"}, status=4))
        self.assertRegex(self.find(".finding p").text, "^Missed: .*ops_per_s>=1G")
        self.assertIn("workload.hold\n70ns", self.find("#setting").text)

    def test_an_experiment_with_advice_opens_with_the_terminals_verdict(self) -> None:
        open_page(report("advice", {
            "sweep": {"workload.think": ["1us", "4us"]},
            "cases": {"mine": {}, "cured": {"lock": "mcs"}},
            "advice": {"case": {"mine": "As it is"}, "cures": {"cured": "use a queue."}},
        }))
        self.assertIn("EXPOSED", self.find(".finding p").text)
        self.assertIn(self.find(".finding p").text, " ".join(spinlab("run", "advice.yaml").split()))

    def test_a_real_machines_curve_has_its_band(self) -> None:
        open_page(report("band", {"machine": "graviton2", "sweep": {"threads": [2, 4, 8]}}))
        points = json.loads((scratch() / "band/results.json").read_text())["points"]
        drawn = self.script("return Chart.getChart(document.querySelector('#curves canvas')).data.datasets[0].points")
        for point, mark in zip(points, drawn, strict=True):
            self.assertAlmostEqual(mark["high"] / point["metrics"]["ops_per_s_high"], 1, places=3)
        self.assertIn("four times in five", self.find("#curves").text)

    def test_a_colour_has_one_meaning(self) -> None:
        open_page(sweep_report())
        colours = """
            return [...document.querySelectorAll(arguments[0])]
              .flatMap((canvas) => Chart.getChart(canvas).data.datasets.map((set) => set.borderColor))"""
        curves, causes, pair = (set(self.script(colours, f"#{part} canvas")) for part in ("curves", "time", "closer"))
        self.assertEqual(len(curves | causes | pair), len(curves) + len(causes) + len(pair))

    def test_crowded_labels_on_the_x_axis_are_thinned(self) -> None:
        holds = ["100ns", "110ns", "120ns", "130ns", "900ns", "910ns", "1us"]
        open_page(report("crowded", {"sweep": {"workload.hold": holds}}), PHONE)
        places = self.script("""
            const { x } = Chart.getChart(document.querySelector("#curves canvas")).scales;
            return x.ticks.map(({ value }) => x.getPixelForValue(value));""")
        self.assertGreater(min(right - left for left, right in zip(places, places[1:])), 40)

    def test_source_lines_have_the_numbers_that_explain_gives(self) -> None:
        open_page(sweep_report())
        points = json.loads(spinlab("explain", "sweep.yaml", "--format", "json"))["points"]
        explained = {(line["line"], line["code"].strip()) for point in points for line in point["source_lines"]}
        shown = self.script("""
            return [...document.querySelectorAll(".source tr:has(.share)")]
              .map(({ cells }) => [Number(cells[1].textContent), cells[2].textContent.trim()])""")
        self.assertGreater(len(shown), 3)
        self.assertLessEqual({tuple(row) for row in shown}, explained)

    def test_names_the_version_and_the_model(self) -> None:
        open_page(sweep_report())
        self.assertRegex(self.find("footer").text, r"spinlab \d+\.\d+\.\d+ \(model [0-9a-f]+\)")

    def test_fits_a_projector_and_a_phone(self) -> None:
        for size in (PROJECTOR, PHONE):
            open_page(sweep_report(), size)
            self.assert_fits_width()

    def test_without_the_chart_library_shows_tables(self) -> None:
        open_page(edited(sweep_report(), lambda page: re.sub(r"<script>/\*!.*?</script>", "", page, flags=re.S)))
        self.assertEqual(self.script("return typeof Chart"), "undefined")
        self.assertGreaterEqual(len(self.find_all("#curves tbody tr")), 12)

    def test_hostile_words_stay_text(self) -> None:
        workload = {"code": f"loop() {{\n  work(100ns); // {HOSTILE}\n}}"}
        cases = {HOSTILE: {"threads": 1}, "plain": {"threads": 2}}
        open_page(report("hostile", {"title": HOSTILE, "description": HOSTILE, "workload": workload, "cases": cases}))
        for selector in ("h1", "#findings", "#setting", "#closer-controls", ".point h3", ".source"):
            self.assert_stays_text(selector)

    def test_a_broken_point_has_its_diagnosis_and_a_command_that_replays_it(self) -> None:
        page = report("broken", {"cases": {"sound": {}, "unsound": {"lock": BROKEN_LOCK}}}, status=3)
        open_page(page, PHONE)
        self.assertIn("two holders", self.find("#findings").text)
        self.assertIn("Last events", self.find("#failures pre").text)
        self.assert_fits_width()
        _, command, file, *flags = self.find("#failures code").text.split()
        spinlab(command, str(page.parent / file), *flags, status=3)

    def test_merged_shards_give_the_same_page(self) -> None:
        whole = sweep_report().read_bytes()
        for shard in (0, 1):
            spinlab("run", "sweep.yaml", "--shard", f"{shard}/2", "--out", f"shard{shard}")
        spinlab("merge", "shard0", "shard1", "--out", "merged")
        self.assertTrue((scratch() / "merged/report.html").read_bytes() == whole)
        open_page(Path("shard1/report.html"))
        self.assertIn("only shard 1/2", self.find("#findings").text)


class MachineTest(PageTest):
    def test_every_bundled_machine_is_drawn_on_a_phone(self) -> None:
        for file in sorted((ROOT / "configs/machines").glob("*.yaml")):
            spinlab("show", "machine", file.stem, "--html", "machine.html")
            open_page(Path("machine.html"), PHONE)
            self.assertEqual(self.find("h1").text, file.stem)
            self.assertEqual(len(self.find_all("canvas")), 2)
            self.assert_fits_width()

    def test_shows_sockets_core_types_and_which_figures_are_estimates(self) -> None:
        spinlab("show", "machine", "m1", "--html", "m1.html")
        open_page(Path("m1.html"))
        self.assertIn("0 4 efficiency, 4 performance", self.find("main").text)
        rows = {row.text.split()[0]: row.text for row in self.find_all("#figures tbody tr")}
        self.assertIn("sourced", rows["core_types.performance.load"])
        self.assertIn("estimated", rows["core_types.performance.wfe_wake"])

    def test_a_users_machine_counts_the_keys_that_sensitivity_moves(self) -> None:
        (scratch() / "mine.yaml").write_text("{use: toy, sources: {coherence.hold: estimated}, coherence.hold: 3ns}")
        spinlab("show", "machine", "mine.yaml", "--html", "mine.html")
        plan = spinlab("sensitivity", "--set", "machine=mine.yaml", "--only", "machine", "--dry-run",
                       "--format", "json")
        open_page(Path("mine.html"))
        self.assertIn(f"moves {len(json.loads(plan)['keys'])} of", self.find(".finding").text)

    def test_pointing_at_the_matrix_gives_a_latency(self) -> None:
        spinlab("show", "machine", "toy", "--html", "toy.html")
        open_page(Path("toy.html"))
        self.script("""
            const canvas = document.querySelectorAll("canvas")[1];
            const { left, top, width } = canvas.getBoundingClientRect();
            const place = { clientX: left + width * 0.55, clientY: top + 5 };
            canvas.dispatchEvent(new PointerEvent("pointermove", place));""")
        self.assertRegex(self.find_all(".readout")[1].text, r"from CPU 0, to CPU \d: \d+ ns")

    def test_hostile_words_stay_text(self) -> None:
        (scratch() / "odd.yaml").write_text(json.dumps({"use": "toy", "name": HOSTILE, "description": HOSTILE}))
        spinlab("show", "machine", "odd.yaml", "--html", "odd.html")
        open_page(Path("odd.html"))
        self.assert_stays_text("h1")
        self.assert_stays_text("main > p")
