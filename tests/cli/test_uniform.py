"""The exact samplers, --uniform and --wide, against brute force and counts."""

import json
import math
import os
import signal

from sampling import DatasetCase
from support import main, needs, read, records, unsanitized, write


class Uniform(DatasetCase):
    def test_chi_square_passes_it_and_fails_the_growing_sampler(self):
        for case, click in ((4, 5, 4), None), ((5, 4, 3), (0, 1)), ((4, 5, 3), (0, 1)):
            self.assertLess(abs(self.deviation(case, "--uniform", click)), 3)
            self.assertGreater(self.deviation(case, "--grown", click), 30)

    def test_it_holds_for_one_safe_cell_and_beside_hard(self):
        self.assertLess(abs(self.deviation((3, 4, 11), "--uniform")), 3)
        self.assertLess(abs(self.deviation((4, 5, 4), "--uniform --hard", count=15000)), 3)

    def test_counts_of_several_words_are_drawn_without_bias(self):
        """The first cell read and the last are mirror images, so they hold a mine equally often."""
        self.assertGreater(int(json.loads(self.minebase("count 5 60 60 --format jsonl").out)["wins"]), 2 ** 64)
        boards = self.boards("sample --uniform --count 4000 --rows 5 --cols 60 --mines 60")
        first, last = (sum(board[i] == "*" for board in boards) for i in (0, -1))
        self.assertGreater(first, 1000)
        self.assertLess(abs(first - last), 150)

    def test_a_mixed_selection_is_labelled_as_the_judge_would_on_any_threads(self):
        for click in ("", "--click 2,3"):
            words = f"sample --uniform --count 3000 --rows 1-7 --cols 1-8 --impossible 0.1 --wrong 0.3 {click}"
            text = self.minebase(words).out
            verdicts = records(self.minebase(f"judge --records - --format jsonl {click}", stdin=text, code=1).out)
            self.assertEqual([item["fault"] for item in records(text)], [verdict["fault"] for verdict in verdicts])
            self.assert_same_on_any_threads_and_shards(words)

    @unsanitized
    @needs("time")
    def test_any_selection_up_to_10x10_fits_a_gigabyte(self):
        words = "MEASURED sample --uniform --count 9 --rows 1-10 --cols 1-10 --click 1,2 --memory 1G"
        self.assertLess(self.peak_megabytes(words), 1000)

    def test_a_refusal_says_what_would_fit_and_that_does(self):
        self.refused(2, "50x50 is too wide", "sample --uniform --count 1")
        words = "sample --uniform --count 1 --memory 30M"
        self.refused(2, "up to 7x7 would fit, and so would this one with at most 11 mines",
                     f"{words} --rows 9 --cols 9")
        self.minebase(f"{words} --rows 1-7 --cols 1-7 --click 1,2")
        self.minebase(f"{words} --rows 9 --cols 9 --mines 0-11")
        self.refused(2, "the limit is 30.0 MB", f"{words} --rows 9 --cols 9 --mines 0-12")


class Wide(DatasetCase):
    WORDS = "sample --uniform --wide"

    def test_chi_square_passes_it(self):
        for case, click in ((4, 5, 4), None), ((5, 4, 3), (0, 1)), ((4, 5, 12), (0, 1)), ((3, 4, 11), None):
            self.assertLess(abs(self.deviation(case, "--uniform --wide", click, count=15000)), 3, case)

    def test_a_cell_is_a_mine_as_often_as_counting_says_which_the_growing_sampler_fails(self):
        def wins_with(givens):
            write("givens", givens)
            return int(self.items("count 9 22 40 --format jsonl --given givens")[0]["wins"])

        def largest_deviation(words, count=5000):
            boards = self.boards(f"{words} --count {count} --rows 9 --cols 22 --mines 40")
            return max(abs(sum(board[place] == "*" for board in boards) - count * share)
                       / math.sqrt(count * share * (1 - share)) for place, share in shares.items())

        blank = "\n".join(["?" * 22] * 9)
        shares = {place: wins_with(blank[:place] + "*" + blank[place + 1:]) / wins_with(blank)
                  for place in (0, 23 + 1, 4 * 23 + 9, len(blank) - 5)}
        self.assertLess(largest_deviation(self.WORDS), 3)
        self.assertGreater(largest_deviation("sample --grown"), 6)

    def test_it_is_labelled_as_the_judge_would_on_any_threads(self):
        for click, options in ("", "--wrong 0.3"), ("--click 7,2", "--hard --wrong 0.5 --split-by layout --split test"):
            words = f"{self.WORDS} --count 200 --rows 8 --cols 30 --mines 40 {options} {click}"
            text = self.minebase(f"{words} --memory 16M").out
            verdicts = records(self.minebase(f"judge --records - --format jsonl {click}", stdin=text, code=1).out)
            self.assertEqual([item["fault"] for item in records(text)], [verdict["fault"] for verdict in verdicts])
            self.assertEqual(self.minebase(words).out, text)
            self.assert_same_on_any_threads_and_shards(words)

    def test_threads_that_share_a_sweep_change_nothing(self):
        words = f"{self.WORDS} --count 20 --rows 12 --cols 12 --mines 22 --threads"
        self.assertEqual(self.boards(f"{words} 1"), self.boards(f"{words} 3"))

    def test_a_case_that_needs_no_walk_takes_no_memory(self):
        words = f"{self.WORDS} --count 1 --rows 16 --cols 30 --memory 20M --mines"
        self.assertEqual(self.boards(f"{words} 478"), [""])
        self.assertEqual(self.boards(f"{words} 479")[0].count("*"), 479)

    def test_refusals(self):
        self.refused(2, "needs --uniform", "sample --wide --count 1 --rows 9 --cols 9 --mines 10")
        for options, message in (("--rows 9 --cols 9", "one case"), ("--rows 9 --cols 8-9 --mines 1", "one case"),
                                 ("--rows 17 --cols 17 --mines 1", "at most 16"),
                                 ("--rows 16 --cols 30 --mines 99 --memory 3G", "needs 3.4 GB")):
            self.refused(2, message, f"{self.WORDS} --count 1 {options}")

    def test_plain_uniform_names_it_only_where_it_would_do(self):
        words = "--count 1 --rows 11 --cols 11 --memory"
        self.refused(2, "with --wide, this case needs only", f"sample --uniform {words} 50M --mines 20")
        self.minebase(f"{self.WORDS} {words} 50M --mines 20")
        for other in (f"sample --uniform {words} 10M --mines 20", f"sample --uniform {words} 50M --mines 20-21",
                      f"puzzles {words} 50M --mines 20"):
            self.assertNotIn("--wide", self.refused(2, "the limit is", other).err)

    @unsanitized
    def test_setting_up_shows_progress_and_obeys_ctrl_c(self):
        words = f"{self.WORDS} --count 1 --rows 13 --cols 99 --mines 250 --threads 1 -o {write('out', 'old')}"
        code, _ = self.on_terminal(words, interrupt_at=r"\] +[1-9]\d% ")
        self.assertEqual((code, os.listdir(), read("out")), (-signal.SIGINT, ["out"], b"old"))


main()
