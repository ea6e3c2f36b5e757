"""enumerate, and sample's --uniform, --wide, --hard and --split-by layout, against brute force."""

import collections
import hashlib
import json
import math
import os
import random
import signal
import subprocess

import brute
from support import Case, all_cases, case_of, main, needs, read, records, unsanitized, wins, write

SPLITS = ("train", "validation", "test")
STREAMS = {
    "sample --count 300 --uniform --rows 1-6 --cols 1-40 --mines 0-50": "f39bb11f17d743f9",
    "sample --count 300 --grown --rows 2-9 --cols 7 --impossible 0.1 --wrong 0.2": "6e9435032172e994",
    "sample --count 300 --hard --wrong 0.5": "eb7f303503d705e1",
    "sample --count 300 --hard --wrong 0.5 --split test": "8ae978ecce3f74bb",
    "sample --count 200 --split test --split-by shape --seed 7": "0151b603ed0cbac6",
    "sample --count 300 --uniform --wide --rows 9 --cols 40 --mines 70": "cbe9e163d2c137f6",
    "sample --count 300 --uniform --wide --rows 10 --cols 8 --mines 66 --click 2,7": "656a2ed21bd9ebd4",
    "puzzles --count 40 --impossible 0.3 --solutions 2 --split validation": "0caa4ac7934de9c6",
    "puzzles --count 40 --rows 5-8 --cols 5-8 --mines 0-63 --solutions 2": "b0fd6705ea77fffa",
}


def deviations(counts, expected):
    """Chi-square, in standard deviations above its mean."""
    chi_square = sum((counts[key] - mean) ** 2 / mean for key, mean in expected.items())
    return (chi_square - len(expected) + 1) / math.sqrt(2 * len(expected) - 2)


class Layouts(Case):
    def items(self, words):
        return records(self.minebase(words).out)

    def boards(self, words):
        return [item["board"] for item in self.items(words)]

    def assert_stands_alone(self, words):
        whole = self.minebase(f"{words} --threads 1").out
        self.assertEqual(self.minebase(f"{words} --threads 3").out, whole)
        self.assertEqual("".join(self.minebase(f"{words} --shard {k}/3").out for k in (1, 2, 3)), whole)

    def deviation(self, case, options, click=None, count=40000):
        layouts = [(rows, [click] if click else clicks) for rows, clicks in brute.winning_layouts(*case)
                   if click in (None, *clicks)]
        expected = {brute.clicked(rows, cell): count / len(layouts) / len(clicks)
                    for rows, clicks in layouts for cell in clicks}
        where = f"--click {click[0] + 1},{click[1] + 1}" if click else ""
        counts = collections.Counter(
            self.boards(f"sample --count {count} {options} {where} --rows %d --cols %d --mines %d" % case))
        self.assertEqual(set(counts), set(expected))
        return deviations(counts, expected)


class Enumerate(Layouts):
    def test_it_equals_brute_force_in_order(self):
        for case in all_cases(3, 4) + all_cases(4, 3)[36:] + [(4, 4, 3), (4, 5, 4), (5, 4, 4), (2, 7, 4)]:
            open_grid = "\n".join(["?" * case[1]] * case[0])
            self.assertEqual(self.boards("enumerate %d %d %d" % case), brute.completions(case, open_grid), case)

    def test_so_it_does_with_clicks_and_givens(self):
        draw = random.Random(1)
        listed = 0
        for _ in range(200):
            rows, cols = draw.choice([(1, 6), (3, 4), (4, 3), (2, 5), (4, 4)])
            case = rows, cols, draw.choice([1, 2, 3, 4, rows * cols - 1])
            givens = ["".join(draw.choices("?.*", [20, 1, 1], k=cols)) for _ in range(rows)]
            puzzle = "\n".join(givens)
            words = "enumerate --given givens %d %d %d" % case
            row, col = draw.randrange(rows), draw.randrange(cols)
            write("givens", puzzle)
            if givens[row][col] != "*" and draw.random() < 0.6:
                puzzle = brute.clicked(givens, (row, col))
                if draw.random() < 0.5:
                    write("givens", puzzle)
                else:
                    words += f" --click {row + 1},{col + 1}"
            boards = self.boards(words)
            self.assertEqual(boards, brute.completions(case, puzzle), (case, puzzle))
            listed += len(boards)
        self.assertGreater(listed, 200)

    def test_it_lists_as_many_as_count_says_and_none_twice(self):
        for words in ("7 6 9", "3 70 2", "8 8 5 --click 2,7"):
            boards = self.boards(f"enumerate {words}")
            wins = json.loads(self.minebase(f"count {words} --format jsonl").out)["wins"]
            self.assertEqual((len(boards), len({board.replace("c", ".") for board in boards})), (int(wins),) * 2)

    def test_shards_and_threads_change_nothing(self):
        self.assert_stands_alone("enumerate 7 7 7")

    def test_a_late_shard_of_billions_comes_at_once(self):
        boards = self.boards("enumerate 10 10 15 --shard 1000000000/1000000000")
        self.assertEqual(len(boards), 8)
        self.assertEqual(boards[-1].split("\n")[:3], ["**********", "*****.....", "......c..."])

    def test_no_layout_is_an_empty_file_and_a_note(self):
        done = self.minebase("enumerate 3 3 2 --format csv")
        self.assertEqual((done.out, done.err), ("rows,cols,mines,solvable,board\n", "There is no winning layout.\n"))

    def test_refusals(self):
        self.refused(2, "R C M", "enumerate 5 5")
        self.refused(2, "too many to list", "enumerate 4 200 100")
        self.refused(2, "too wide", "enumerate 17 17 1")
        self.refused(2, "the limit is 10.0 MB", "enumerate 9 9 10 --memory 10M")
        self.refused(2, "is the input", "enumerate 1 2 1 -o givens --given", write("givens", "??"))


class Uniform(Layouts):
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
            self.assert_stands_alone(words)

    @unsanitized
    @needs("time")
    def test_any_selection_up_to_10x10_fits_a_gigabyte(self):
        words = "MEASURED sample --uniform --count 9 --rows 1-10 --cols 1-10 --click 1,2 --memory 1G"
        self.assertLess(self.peak_megabytes(words), 1000)

    def test_progress_shows_unless_the_output_may_reach_the_terminal(self):
        words = "enumerate 9 9 10 --shard 1/500"
        with open("out", "wb") as file:
            self.assertRegex(self.on_terminal(words, stdout=file)[1], r"\] +\d+% ")
        with subprocess.Popen("cat", stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as cat:
            self.assertEqual(self.on_terminal(words, stdout=cat.stdin), (0, ""))

    def test_a_refusal_says_what_would_fit_and_that_does(self):
        self.refused(2, "50x50 is too wide", "sample --uniform --count 1")
        words = "sample --uniform --count 1 --memory 30M"
        self.refused(2, "up to 7x7 would fit, and so would this one with at most 11 mines",
                     f"{words} --rows 9 --cols 9")
        self.minebase(f"{words} --rows 1-7 --cols 1-7 --click 1,2")
        self.minebase(f"{words} --rows 9 --cols 9 --mines 0-11")
        self.refused(2, "the limit is 30.0 MB", f"{words} --rows 9 --cols 9 --mines 0-12")


class Wide(Layouts):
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
            self.assert_stands_alone(words)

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


class Hard(Layouts):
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
        self.assert_stands_alone("sample --hard --wrong 0.5 --count 300 --rows 3-20 --cols 3-20")


class Splits(Layouts):
    def test_no_layout_is_in_two_splits_under_any_symmetry(self):
        words = "sample --count 1500 --split-by layout"
        for options in ("--rows 5 --cols 5 --mines 5", "--rows 4-6 --cols 4-6 --uniform --wrong 0.5 --impossible 0.1",
                        "--rows 5-6 --cols 5-6 --hard --wrong 0.5", "--rows 3 --cols 66 --mines 1-2 --grown"):
            seen = {}
            for seed, split in enumerate(SPLITS):
                for item in self.items(f"{words} --seed {seed} --split {split} {options}"):
                    if item["board"] or not item["solvable"]:
                        key = brute.layout_class(item["board"]) if item["board"] else (
                            *sorted(case_of(item)[:2]), item["mines"])
                        self.assertEqual(seen.setdefault(key, split), split, item)

    def test_the_splits_share_out_all_layouts_8_to_1_to_1(self):
        words = "sample --uniform --count 30000 --rows 6 --cols 6 --mines 6 --split-by layout --split"
        sizes = [len({board.replace("c", ".") for board in self.boards(f"{words} {split}")}) for split in SPLITS]
        self.assertEqual(sum(sizes), len(self.boards("enumerate 6 6 6")))
        for size, share in zip(sizes, (0.8, 0.1, 0.1)):
            self.assertAlmostEqual(size / sum(sizes), share, delta=0.05)

    def test_the_share_of_wrong_answers_stays(self):
        items = self.items("sample --count 2000 --rows 9 --cols 9 --wrong 0.3 --split-by layout --split test")
        self.assertAlmostEqual(sum(item["fault"] != "none" for item in items) / 2000, 0.3, delta=0.04)

    def test_the_default_is_by_layout(self):
        words = "sample --count 50 --split test"
        self.assertEqual(self.items(f"{words} --split-by layout"), self.items(words))
        self.assert_stands_alone(words)

    def test_a_split_without_a_layout_is_refused(self):
        words = "sample --count 1 --rows 4 --cols 4 --mines 0 --split-by layout --split"
        self.assertEqual(sorted(self.minebase(f"{words} {split}", code=None).returncode for split in SPLITS), [0, 2, 2])


class Streams(Layouts):
    def test_seeded_streams_never_change(self):
        for words, digest in STREAMS.items():
            without_clicks = self.minebase(words).stdout.replace(b',"click_row":2,"click_col":7', b"")
            self.assertEqual(hashlib.sha256(without_clicks).hexdigest()[:16], digest, words)


main()
