"""The page of `search --out`."""

from pathlib import Path

from harness import PHONE, PageTest, open_page, spinlab

QUICK = ("--set", "machine=toy", "--set", "warmup=20us", "--set", "duration=200us", "--set", "replicas=2")


class SearchTest(PageTest):
    def test_opens_with_the_terminals_answer_the_question_and_the_warnings(self) -> None:
        printed = spinlab("search", *QUICK, "--vary", "threads=1..4", "--maximize", "ops_per_s", "--out", "most")
        open_page(Path("most/report.html"), PHONE)
        self.assert_fits_width()
        self.assertIn(self.find(".finding p").text, printed)
        for words in ("Found threads=4", "Searched threads over 1..4, for the most ops_per_s", "end of its range"):
            self.assertIn(words, self.find(".finding").text)
        self.assertEqual(len(self.find_all("#tries canvas")), 1)
        self.assertTrue(self.find("#time canvas").is_displayed())

    def test_a_search_that_finds_nothing_has_a_page_too(self) -> None:
        spinlab("search", *QUICK, "--vary", "lock=tas,mcs", "--maximize", "ops_per_s", "--require", "ops_per_s>=1G",
                "--out", "nothing")
        open_page(Path("nothing/report.html"))
        self.assertIn("Found nothing", self.find(".finding p").text)
        ticks = "return Chart.getChart(document.querySelector('canvas')).scales.x.ticks.map((tick) => tick.label)"
        self.assertEqual(self.script(ticks), ["tas", "mcs"])
