"""The page of `validate --out`."""

import json
from pathlib import Path

from harness import PHONE, PageTest, open_page, spinlab


class ValidationTest(PageTest):
    def test_draws_and_lists_every_row_and_can_pick_out_the_misses(self) -> None:
        printed = spinlab("validate", "counter", "--quick", "--format", "json", "--out", "validation")
        rows = json.loads(printed)["rows"]
        open_page(Path("validation/report.html"), PHONE)
        self.assert_fits_width()
        self.assertIn("--quick", self.find("#findings .notice").text)
        self.assertEqual(self.find("#studies h2").text, "Threads increment one shared counter")
        self.assertIn("Travis Downs", self.find("#studies").text)
        graded = [row for row in rows if row["within_target"] is not None]
        self.assertIn(f"of {len(graded)} graded rows", self.find("#studies figcaption").text)
        marks = self.script("""
            return Object.values(Chart.instances).flatMap((chart) => chart.data.datasets)
              .filter((series) => !series.showLine).flatMap((series) => series.data).length""")
        self.assertGreater(marks, 0)
        self.assertEqual(marks, sum(row["measured"] > 0 and (row["simulated"] or 0) > 0 for row in rows))
        self.assertEqual(len(self.find_all("#rows tbody tr")), len(rows))
        self.find("#only-misses").click()
        self.assertEqual(len(self.find_all("#rows tbody tr")), sum(row["within_target"] is False for row in rows))
