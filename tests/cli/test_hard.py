"""The wrong answers of sample --hard."""

import brute
from sampling import DatasetCase
from support import case_of, main, wins


class Hard(DatasetCase):
    def test_a_wrong_answer_has_no_flaw_but_its_separate_openings(self):
        for options in ("--rows 1-12 --cols 1-12", "--rows 9 --cols 9 --mines 10 --uniform",
                        "--rows 4-6 --cols 60-70 --click 2,2", "--rows 3 --cols 3 --mines 2"):
            for item in self.items(f"sample --hard --wrong 0.6 --count 150 {options}"):
                rows = item["board"].split("\n")
                if item["fault"] == "none":
                    self.assertEqual(wins(case_of(item), rows), item["solvable"])
                    continue
                self.assertEqual((item["fault"], item["board"].count("*")), ("unrevealed", item["mines"]))
                self.assertIn(divmod(item["board"].index("c"), item["cols"] + 1), brute.zeros(rows))
                self.assertTrue(brute.is_covered(rows) and len(brute.openings(rows)) > 1, item)

    def test_the_cases_do_not_depend_on_the_label(self):
        right, wrong = ([case_of(item) for item in self.items(f"sample --hard --count 500 --rows 1-6 --cols 1-6 {w}")]
                        for w in ("--wrong 0", "--wrong 1"))
        self.assertEqual(right, wrong)
        self.assertNotIn(0, {mines for _, _, mines in right})

    def test_a_selection_that_yields_none_is_refused_before_any_output(self):
        for options in ("--mines 0 --rows 5 --cols 5", "--rows 2 --cols 2-9 --impossible 0.5"):
            done = self.refused(2, "no board with separate openings", f"sample --hard --count 9 {options} --format csv")
            self.assertEqual(done.out, "")

    def test_shards_and_threads_change_nothing(self):
        self.assert_same_on_any_threads_and_shards("sample --hard --wrong 0.5 --count 300 --rows 3-20 --cols 3-20")


main()
