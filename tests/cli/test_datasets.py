"""export and sample, loaded by their real consumers."""

import collections
import csv
import hashlib
import io
import os
import subprocess
import unittest

from support import SANITIZED, SOAK, SOURCE, Case, all_cases, case_of, main, needs, read, records, table, wins, write

try:
    import numpy
except ImportError:
    numpy = None

MIXED = "sample --count 400 --rows 1-9 --cols 2-70 --impossible 0.2 --wrong 0.4"


class Datasets(Case):
    def setUp(self):
        super().setUp()
        os.symlink(table(), "minebase.db")

    def items(self, words):
        return records(self.minebase(words).out)


class Export(Datasets):
    def test_the_published_digests_hold(self):
        lines = (SOURCE / "data/digests.txt").read_text().splitlines()
        digests = [line.split() for line in lines if not line.startswith("#")]
        self.assertEqual(len(digests), 3)
        for size, cases, impossible, digest in digests if SOAK and not SANITIZED else digests[:2]:  # the third is 1.9 GB
            self.assertRegex(self.minebase("info --format json --db", table(size)).out,
                             f'"cases":{cases},.*"impossible":{impossible},')
            found = hashlib.sha256()
            with subprocess.Popen(["minebase", "export", "--format", "codejam", "--db", table(size)],
                                  stdout=subprocess.PIPE) as process:
                while chunk := process.stdout.read(1 << 20):
                    found.update(chunk)
            self.assertEqual(found.hexdigest(), digest)

    def test_every_case_comes_once_in_order_and_wins(self):
        items = self.items("export")
        self.assertEqual([case_of(item) for item in items], all_cases(12, 12))
        for item in items:
            self.assertEqual(wins(case_of(item), item["board"].split("\n")), item["solvable"])

    def test_selections_filter_the_whole(self):
        whole = self.items("export")
        for options, wanted in {
            "--rows 3 --cols 2-4": lambda r, c, m, solvable: r == 3 and 2 <= c <= 4,
            "--mines 130-9999": lambda r, c, m, solvable: m >= 130,
            "--only impossible --mines 5-9": lambda r, c, m, solvable: not solvable and 5 <= m <= 9,
            "--only solvable --cols 2": lambda r, c, m, solvable: solvable and c == 2,
        }.items():
            self.assertEqual(self.items(f"export {options}"),
                             [item for item in whole if wanted(*case_of(item), item["solvable"])])

    def test_a_selection_that_is_empty_or_beyond_the_table_is_an_error(self):
        for options in ("--mines 144", "--rows 1 --only impossible", "--rows 5-4", "--rows 0", "--shard 3/2",
                        "--shard 0/2", "--shard 2"):
            self.assertEqual(self.minebase(f"export {options} --format csv", code=2).out, "")
        self.refused(5, "13x12 lies beyond", "export --rows 10-13 -o out")
        self.assertEqual(os.listdir(), ["minebase.db"])

    @unittest.skipUnless(hasattr(os, "splice"), "needs splice")
    def test_a_reader_that_keeps_the_pipes_pages_sees_the_right_bytes(self):
        words = ["export", "--rows", "50", "--db", table(50)]
        self.minebase("", *words, "-o", "whole")
        kept, keeper = os.pipe()
        with subprocess.Popen(["minebase", *words], stdout=subprocess.PIPE, bufsize=0) as process:
            skipped = 0
            while skipped < 20_000_000:
                skipped += len(process.stdout.read(1 << 16))
            size = os.splice(process.stdout.fileno(), keeper, 1 << 16)
            process.stdout.readall()
        self.assertTrue(os.read(kept, size) == read("whole")[skipped:skipped + size])


class Sample(Datasets):
    def test_the_stream_is_pinned(self):
        self.assertEqual(hashlib.sha256(self.minebase(MIXED).stdout).hexdigest(), "44ed9fbc951b0a9b5366fda4454e8e92e9d031180d47248bcbfbcce2febaf758")

    def test_a_larger_count_extends_a_smaller_one_and_seeds_are_unrelated(self):
        first = self.minebase("sample --count 300 --rows 9-20 --cols 9-20").out.splitlines()
        self.assertEqual(self.minebase("sample --count 70 --rows 9-20 --cols 9-20").out.splitlines(), first[:70])
        second = self.minebase("sample --count 300 --rows 9-20 --cols 9-20 --seed 2").out.splitlines()
        self.assertLess(len(set(first) & set(second)), 3)

    def test_labels_tell_the_truth_and_shares_hold(self):
        truth = {case_of(item): item["solvable"] for item in self.items("export")}
        text = self.minebase("sample --count 5000 --rows 1-12 --cols 1-12 --impossible 0.3 --wrong 0.6").out
        items = records(text)
        for item in items:
            self.assertEqual(item["solvable"], truth[case_of(item)])
            right = wins(case_of(item), item["board"].split("\n")) if item["board"] else not item["solvable"]
            self.assertEqual(item["fault"] == "none", right, item)
        judged = records(self.minebase("judge --records - --format jsonl", stdin=text, code=1).out)
        self.assertEqual([verdict["fault"] for verdict in judged], [item["fault"] for item in items])
        faults = collections.Counter(item["fault"] for item in items)
        self.assertEqual(set(faults), {"none", "click", "mine_count", "unrevealed", "false_impossible"})
        self.assertAlmostEqual(faults["none"] / 5000, 0.4, delta=0.03)
        self.assertAlmostEqual(sum(not item["solvable"] for item in items) / 5000, 0.3, delta=0.03)

    def test_wrong_answers_as_contest_output_test_a_judge(self):
        self.minebase(MIXED.replace("--wrong 0.4", "--format queries -o in"))
        self.minebase(f"{MIXED} --format codejam -o out")
        judged = records(self.minebase("judge in out --format jsonl", code=1).out)
        self.assertEqual([(case_of(v), v["fault"]) for v in judged],
                         [(case_of(item), item["fault"]) for item in self.items(MIXED)])

    def test_shapes_are_uniform_and_cases_come_as_they_fall(self):
        items = self.items("sample --count 8000 --rows 2-3 --cols 1-5 --mines 3-99")
        shapes = collections.Counter((item["rows"], item["cols"]) for item in items)
        self.assertEqual(len(shapes), 8)
        self.assertTrue(all(880 < count < 1120 for count in shapes.values()), shapes)
        self.assertEqual({case_of(item) for item in items},
                         {(r, c, m) for r, c, m in all_cases(3, 5) if r >= 2 and m >= 3})

    def test_even_the_smallest_case_has_near_misses(self):
        items = self.items("sample --count 50 --rows 1 --cols 1 --wrong 1")
        self.assertEqual({item["fault"] for item in items}, {"click", "false_impossible"})

    def test_what_cannot_be_supplied_is_an_error(self):
        self.refused(2, "no impossible case", "sample --count 1 --rows 1 --impossible 0.1")
        self.refused(2, "no solvable case", "sample --count 1 --rows 2 --cols 2 --mines 1-2 --impossible 0.9")
        self.refused(2, "empty", "sample --count 1 --mines 2500")
        self.refused(2, "--wrong needs", "sample --count 1 --wrong 0.5 --format text")
        self.refused(2, "--count", "sample")
        for option in ("--count 0", "--wrong 1.1", "--wrong nan", "--impossible 50%", "--seed -1", "--rows 256"):
            self.refused(2, "takes", f"sample --count 1 {option}")


class Parts(Datasets):
    def test_the_bytes_do_not_depend_on_the_threads(self):
        for words in (MIXED, "export", "export --only solvable --format npy"):
            outputs = {self.minebase(f"{words} --threads {threads}").stdout for threads in (1, 2, 7)}
            self.assertEqual(len(outputs), 1)

    def test_splits_divide_the_shapes_and_keep_transposes_together(self):
        shapes = {name: {case_of(item)[:2] for item in self.items(f"export --split {name} --mines 0 --db {table(50)}")}
                  for name in ("train", "validation", "test")}
        self.assertEqual(len(set.union(*shapes.values())), 2500)
        self.assertEqual([len(part) for part in shapes.values()], [2000, 259, 241])
        for name, part in shapes.items():
            self.assertEqual(part, {(c, r) for r, c in part})
            self.assertLessEqual({case_of(item)[:2] for item in self.items(f"sample --count 300 --split {name} --split-by shape")}, part)

    def test_shards_are_near_equal_and_together_the_whole(self):
        for words in (MIXED, "export --rows 1-2 --cols 1", "export --only impossible --split train",
                      f"export --rows 50 --cols 49-50 --mines 2000-2499 --only solvable --db {table(50)}"):
            shards = [self.items(f"{words} --shard {k}/7") for k in range(1, 8)]
            self.assertEqual(sum(shards, []), self.items(words))
            self.assertLessEqual(max(map(len, shards)) - min(map(len, shards)), 1)

    def test_each_shard_is_a_whole_file(self):
        for words in ("export --only solvable", "sample --count 100"):
            self.minebase(f"{words} --shard 2/3 --format queries -o in")
            self.minebase(f"{words} --shard 2/3 --format codejam -o out")
            self.minebase("judge in out")

    def test_an_empty_shard_is_a_whole_file_and_gets_a_note(self):
        for words in ("sample --count 1", "export --rows 1 --cols 1"):
            done = self.minebase(f"{words} --shard 1/2 --format csv")
            self.assertRegex(done.out, r"\Arows,cols,mines,solvable,board(,fault)?\n\Z")
            self.assertIn("Shard 1/2 is empty", done.err)
            self.assertNotIn("empty", self.minebase(f"{words} --shard 2/2").err)

    def test_a_late_shard_of_a_huge_sample_needs_no_earlier_item(self):
        self.assertEqual(len(self.items("sample --count 5000000000 --shard 1000000000/1000000000")), 5)


class Consumers(Datasets):
    def test_pythons_csv(self):
        for words in ("export", MIXED):
            rows = list(csv.DictReader(io.StringIO(self.minebase(f"{words} --format csv").out)))
            self.assertEqual(rows, [{key: str(value).lower().replace("\n", "/") for key, value in item.items()}
                                    for item in self.items(words)])

    @needs("sqlite3")
    def test_sqlites_import(self):
        self.minebase("export --format csv -o all.csv")
        done = self.call(["sqlite3", ":memory:", ".import --csv all.csv t", "ATTACH 'minebase.db' AS m",
                          "SELECT count(*) FROM t JOIN m.boards AS b USING (rows, cols, mines) WHERE "
                          "t.board = coalesce(replace(b.board, char(10), '/'), '')"])
        self.assertEqual(done.out, "6084\n")

    @unittest.skipUnless(numpy, "needs NumPy")
    def test_numpy(self):
        for words, padded in (("export --rows 2-5 --split train --shard 1/3", (5, 12)), (MIXED, (9, 70)),
                              ("sample --count 1 --shard 1/2", (50, 50)), ("solve 3 4 2", (3, 4)),
                              ("lookup " + write("some", "2 9 1\n7 3 4\n" * 300), (7, 9)), ("solve " + write("none", ""), (0, 0))):
            self.minebase(f"{words} --format npy -o out.npy")
            array = numpy.load("out.npy")
            items = self.items(f"{words} --format jsonl")
            self.assertEqual((array["cells"].shape, array["cells"].dtype), ((len(items), *padded), numpy.uint8))
            for row, item in zip(array, items):
                lines = ("".join(".*c "[cell] for cell in cells).rstrip() for cells in row["cells"])
                loaded = {name: row[name].item() for name in array.dtype.names if name != "cells"}
                self.assertEqual({**loaded, "board": "\n".join(lines).rstrip()}, item)


main()
