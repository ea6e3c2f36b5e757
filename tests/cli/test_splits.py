"""sample's splits by layout."""

import brute
from sampling import DatasetCase
from support import case_of, main

SPLITS = ("train", "validation", "test")


class Splits(DatasetCase):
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
        self.assert_same_on_any_threads_and_shards(words)

    def test_a_split_without_a_layout_is_refused(self):
        words = "sample --count 1 --rows 4 --cols 4 --mines 0 --split-by layout --split"
        self.assertEqual(sorted(self.minebase(f"{words} {split}", code=None).returncode for split in SPLITS), [0, 2, 2])


main()
