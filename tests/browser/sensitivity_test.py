"""The page of `sensitivity --out`."""

import json
from pathlib import Path

from harness import HOSTILE, PHONE, PageTest, open_page, scratch, spinlab

EXPERIMENT = {
    "machine": "toy",
    "threads": 1,
    "iterations": 4,
    "workload": {
        "params": {"is_new": False, "first": "400ns", "second": "400ns"},
        "ranges": {"first": "200ns..1600ns", "second": "380ns..420ns"},
        "code": "loop() { work(is_new ? first + second : 1us); }",
    },
    "cases": {"old": {}, HOSTILE: {"workload.is_new": True}},
    "baseline": {"case": "old"},
}


class SensitivityTest(PageTest):
    def test_ranks_the_keys_and_marks_the_one_that_reverses_the_winner(self) -> None:
        (scratch() / "race.yaml").write_text(json.dumps(EXPERIMENT))
        spinlab("sensitivity", "race.yaml", "--only", "workload", "--set", "machine.coherence.hold=3ns",
                "--out", "trust")
        open_page(Path("trust/report.html"), PHONE)
        self.assert_fits_width()
        self.assertIn("depends on estimates", self.find(".finding p").text)
        self.assertIn("machine.coherence.hold\n3ns", self.find("#setting").text)
        self.assertIn(HOSTILE, self.find("#keys figcaption").text)
        widths = [float(bar.get_attribute("width") or 0) for bar in self.find_all("#keys svg rect")]
        self.assertEqual(len(widths), 3)
        self.assertEqual(widths, sorted(widths, reverse=True))
        labels = [label.get_attribute("textContent") or "" for label in self.find_all("#keys svg text")]
        self.assertEqual([label for label in labels if "reverses" in label], ["workload.first (reverses the winner)"])
