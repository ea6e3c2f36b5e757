"""What sample and puzzles write by default: each test measures one property of a seeded dataset."""

import collections
import itertools
import math

import brute
from support import Case, case_of, main, needs, neighbours, records, unsanitized

SPLITS = ("train", "validation", "test")
BEGINNER = "--rows 9 --cols 9 --mines 10"


class Defaults(Case):
    def items(self, words):
        return records(self.minebase(words).out)


class Sampler(Defaults):
    def sampler_of(self, options):
        """Exact draws are refused under this limit, so nothing is counted."""
        done = self.minebase(f"sample --count 1 --memory 9M {options}", code=None)
        if done.returncode == 0:
            self.assertEqual(done.err, "1 sample, with grown boards.\n")
            return "grown"
        self.assertEqual((done.returncode, done.out), (2, ""))
        self.assertRegex(done.err, "the limit is 9.0 MB.*--grown")
        return "exact"

    def test_beginner_repeats_no_more_than_a_fair_draw(self):
        done = self.minebase(f"sample --count 100000 {BEGINNER} --format csv")
        self.assertAlmostEqual(len(set(done.out.replace("c", ".").splitlines()[1:])), 99830, delta=50)
        self.assertEqual(done.err, "100,000 samples, with exactly uniform boards.\n")

    def test_exact_draws_are_those_of_uniform_on_any_threads_and_memory(self):
        words = "sample --count 300 --rows 2-7 --cols 7 --impossible 0.1 --wrong 0.2"
        self.assertEqual(self.items(f"{words} --threads 3 --memory 20M"), self.items(f"{words} --uniform"))

    def test_the_line_at_512_mb_never_moves(self):
        for exact, grown in (("--rows 1-10 --cols 1-10", "--rows 1-10 --cols 1-11"),
                             ("--rows 11 --cols 11 --mines 34", "--rows 11 --cols 11 --mines 35"),
                             ("--rows 12 --cols 12 --mines 6", "--rows 12 --cols 12 --mines 7"),
                             ("--rows 5 --cols 127", "--rows 5 --cols 128"),
                             ("--rows 1-10 --cols 1-10 --click 2,2", "--rows 1-10 --cols 1-10 --click 1,2")):
            self.assertEqual((self.sampler_of(exact), self.sampler_of(grown)), ("exact", "grown"), exact)
        for options in "", "--rows 1-255 --cols 1-255", "--rows 16 --cols 30 --mines 99", f"{BEGINNER} --grown":
            self.assertEqual(self.sampler_of(options), "grown", options)

    def test_all_splits_by_shape_have_the_same_sampler(self):
        self.assertEqual({self.sampler_of(f"--rows 1-11 --cols 1-11 --split-by shape --split {split}")
                          for split in SPLITS}, {"grown"})

    @unsanitized
    @needs("time")
    def test_growing_takes_little_memory(self):
        for options in "--rows 1-10 --cols 1-10 --grown", "--rows 1-16 --cols 1-255":
            self.assertLess(self.peak_megabytes(f"MEASURED sample --count 100 {options} -o out"), 64)

    def test_grown_cannot_go_with_another_sampler(self):
        for other in "--uniform", "--wide":
            self.refused(2, f"--grown and {other}", f"sample --count 1 {BEGINNER} --grown {other}")


class Splits(Defaults):
    def assert_agree_by_chance(self, words, key):
        columns = [list(map(key, self.items(f"{words} --split {split}"))) for split in SPLITS]
        for first, second in itertools.combinations(columns, 2):
            counts = collections.Counter(second)
            expected = sum(counts[value] for value in first) / len(first)
            agreements = sum(a == b for a, b in zip(first, second))
            self.assertLessEqual(agreements, expected + 4 * math.sqrt(expected), words)

    def test_with_one_seed_labels_and_cases_agree_only_by_chance(self):
        for unit in "layout", "shape":
            words = f"sample --count 1000 --rows 3-12 --cols 3-12 --impossible 0.5 --wrong 0.5 --split-by {unit}"
            for key in case_of, lambda item: item["solvable"], lambda item: item["fault"] == "none":
                self.assert_agree_by_chance(words, key)
        for key in case_of, lambda item: item["solutions"]:
            self.assert_agree_by_chance("puzzles --count 300 --rows 5-6 --cols 5-6 --impossible 0.5", key)

    def test_no_layout_is_in_two_splits_whichever_command_wrote_it(self):
        splits, commands = collections.defaultdict(set), collections.defaultdict(set)
        for split, (command, field) in itertools.product(SPLITS, (("sample --wrong 0.3", "board"),
                                                                  ("puzzles --impossible 0.2", "answer"))):
            for item in self.items(f"{command} --count 500 --rows 5 --cols 5-6 --mines 3-5 --split {split}"):
                if item[field] not in ("", "Impossible"):
                    splits[brute.layout_class(item[field])].add(split)
                    commands[brute.layout_class(item[field])].add(command)
        self.assertEqual(set(map(len, splits.values())), {1})
        self.assertGreater(sum(len(both) == 2 for both in commands.values()), 100)

    def test_a_single_shape_has_all_three_splits(self):
        for split in SPLITS:
            self.assertEqual(len(self.items(f"sample --count 9 {BEGINNER} --split {split}")), 9)

    def test_every_split_has_the_same_share_of_impossible_cases(self):
        counts = [self.minebase(f"sample --count 4000 --rows 1-7 --cols 1-7 {option}").out.count("false")
                  for option in ("", *(f"--split {split}" for split in SPLITS))]
        self.assertLess(max(counts) / min(counts), 1.15, counts)


def chance_of_a_blind_guess(item):
    """It puts the missing mines on random open cells, but not beside the click."""
    puzzle, rows = item["puzzle"], item["puzzle"].split("\n")
    around = neighbours(rows, *divmod(puzzle.index("c"), item["cols"] + 1))
    choices = puzzle.count("?") - sum(rows[r][c] == "?" for r, c in around)
    return 1 / max(math.comb(choices, item["mines"] - puzzle.count("*")), 1)


def numbers_of_givens(item):
    return item["puzzle"].count("*"), item["puzzle"].count(".")


class Puzzles(Defaults):
    def test_default_puzzles_neither_repeat_nor_fall_to_a_guess(self):
        """Repeats grow with the square of the count, so 0.5% of 100,000 would be 0.2 of 2,000."""
        items = self.items("puzzles --count 2000")
        self.assertEqual(len({item["id"] for item in items}), 2000)
        self.assertNotIn((0, 0), map(numbers_of_givens, items))
        self.assertLess(sum(map(chance_of_a_blind_guess, items)) / 2000, 0.01)

    def test_mines_default_to_a_tenth_to_a_half_unless_none_of_those_can_be_won(self):
        for options, least, most in (("--rows 5 --cols 5", 3, 12), ("--rows 1 --cols 20", 2, 10),
                                     ("--rows 1 --cols 1", 0, 0), ("--rows 2 --cols 2", 0, 3),
                                     ("--rows 3 --cols 3 --click 2,2", 0, 8),
                                     (f"--rows 5 --cols 5 --mines 0-{2 ** 31 - 1}", 0, 24)):
            mines = {item["mines"] for item in self.items(f"puzzles --count 300 {options}")}
            self.assertEqual((min(mines), max(mines)), (least, most), options)

    def test_the_default_mines_of_puzzles_do_not_narrow_samples(self):
        items = self.items(f"sample --count 300 --rows 4 --cols 4 --mines 0-{2 ** 31 - 2}")
        self.assertEqual({item["mines"] for item in items}, set(range(16)))

    def test_the_numbers_of_givens_do_not_tell_the_label(self):
        """The best rule for one half of the puzzles is tried on the other."""
        for options in ("--rows 6 --cols 6 --mines 6", "--rows 3-5 --cols 3-6 --mines 0-99",
                        "--rows 5 --cols 6 --split test", "--rows 5 --cols 5 --solutions 4",
                        "--rows 5 --cols 5 --level 2"):
            items = self.items(f"puzzles --count 2400 --impossible 0.5 {options}")
            votes = collections.Counter()
            for item in items[::2]:
                votes[numbers_of_givens(item)] += 1 if item["solutions"] else -1
            right = sum((votes[numbers_of_givens(item)] > 0) == (item["solutions"] > 0) for item in items[1::2])
            self.assertLess(right / 1200, 0.55, options)

    def test_an_impossible_puzzle_is_the_solvable_one_with_a_given_moved(self):
        words = "puzzles --count 200 --mines 10 --impossible"
        for solvable, twin in zip(self.items(f"{words} 1e-9"), self.items(f"{words} 1")):
            self.assertEqual((case_of(solvable), numbers_of_givens(solvable)), (case_of(twin), numbers_of_givens(twin)))
            first, second = (divmod(i, twin["cols"] + 1)
                             for i, mark in enumerate(twin["puzzle"]) if mark != solvable["puzzle"][i])
            self.assertIn(first, neighbours(twin["puzzle"].split("\n"), *second))


main()
