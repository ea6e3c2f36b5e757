"""count, and the counts in a table."""

import contextlib
import csv
import functools
import io
import json
import math
import os
import re
import signal
import sqlite3
import struct
import subprocess
import time
import xml.etree.ElementTree
import zlib

from support import (SOURCE, Case, all_cases, case_of, lasting_folder, main, needs, read, records, soak, table,
                     unsanitized, write)

SVG = "{http://www.w3.org/2000/svg}"


@functools.lru_cache(maxsize=None)
def counted_table():
    path = lasting_folder() / "counted.db"
    subprocess.run(["minebase", "generate", "-q", "--db", path, "--max", "9x12", "--counts", "7"], check=True)
    return read(path)


def queries(cases):
    return "".join("%d %d %d\n" % case for case in cases)


def sql(statement, *values):
    with contextlib.closing(sqlite3.connect("minebase.db")) as db, db:
        return db.execute(statement, values).fetchall()


def checksum_of(rows, cols):
    """As docs/format.md specifies it."""
    counts = sql("SELECT wins, probability FROM counts WHERE rows = ? AND cols = ? ORDER BY mines", rows, cols)
    return zlib.crc32(bytes([rows, cols]) + b"".join(wins.encode() + b"\0" + struct.pack(">d", probability)
                                                     for wins, probability in counts))


class Counting(Case):
    def counts(self, words, **options):
        return records(self.minebase(f"count {words} --format jsonl", **options).out)

    def test_beginner_in_each_format(self):
        self.assertEqual(self.minebase("count 9 9 10").out.splitlines()[1:],
                         ["wins     29,153,308", "layouts  1,878,392,407,320", "chance   1 in 64,431"])
        self.assertEqual(self.counts("9 9 10"), [{"rows": 9, "cols": 9, "mines": 10, "wins": "29153308",
                                                  "layouts": "1878392407320",
                                                  "probability": 29153308 / 1878392407320}])
        self.assertEqual(self.minebase("count 9 9 10 --click 5,5 --format csv").out,
                         "rows,cols,mines,wins,layouts,probability,click_row,click_col\n"
                         f"9,9,10,9672404,{math.comb(80, 10)},{9672404 / math.comb(80, 10)},5,5\n")

    def test_without_mines_it_covers_every_mine_count(self):
        wins = "1 9 32 56 69 76 66 64 60 44 30 44 16 24 16 12 9 12 0 12 0 4 0 0 25".split()
        self.assertEqual([record["wins"] for record in self.counts("5 5")], wins)
        lines = self.minebase("count 5 5").out.splitlines()[2:]
        self.assertEqual([line.split()[3] for line in lines], wins)
        self.assertEqual(len({line.replace("none", "1 in").index("1 in") for line in lines}), 1)

    def test_layouts_and_probability_are_exact_down_to_the_least_double(self):
        found = self.counts("", stdin=queries((255, 7, mines) for mines in range(0, 720, 3)))
        for record in found:
            self.assertEqual(int(record["layouts"]), math.comb(255 * 7, record["mines"]))
            self.assertEqual(record["probability"], int(record["wins"]) / int(record["layouts"]))
        self.assertTrue(any(0 < record["probability"] < 1e-310 for record in found))
        self.assertEqual(found[-1]["probability"], 0)
        odds = str(int(found[-1]["layouts"]) // int(found[-1]["wins"]))
        self.assertIn(f"1 in {int(odds[:9]) / 1e8:.2f}e{len(odds) - 1}\n", self.minebase("count 255 7 717").out)

    def test_a_file_is_answered_in_its_own_order_as_each_case_is_alone(self):
        cases = [(9, 4, 30), (3, 20, 5), (4, 9, 2), (20, 3, 50), (9, 4, 30), (4, 30, 3), (4, 4, 15), (3, 3, 0)]
        for click in ("", "--click 3,2"):
            alone = [self.counts("%d %d %d " % case + click)[0] for case in cases]
            self.assertEqual(self.counts(click, stdin=queries(cases)), alone)
        self.assertIn("holds no cases", self.minebase("count").err)

    def test_all_clicks(self):
        found = self.counts("4 6 5 --click all")
        self.assertEqual([(record["click_row"], record["click_col"]) for record in found],
                         [(row, col) for row in range(1, 5) for col in range(1, 7)])
        write("open", "??????\n" * 4)  # with givens, mirrored clicks are each counted for themselves
        self.assertEqual(self.counts("4 6 5 --click all --given open"), found)
        self.assertEqual(len(self.counts("2 3 --click all")), 36)

        lines = self.minebase("count 9 9 10 --click all").out.splitlines()
        self.assertEqual(lines[3].split()[:4], ["1", "87,126", "104,387", "[84,536]"])
        self.assertEqual(lines[-1], "Best: row 1, column 3 and 7 other cells, with a chance of 1 in 84,536.")
        self.assertIn("No click wins.", self.minebase("count 3 3 2 --click all").out)

    def test_beginner_under_each_first_click_rule(self):
        for rule, corner, middle, best, odds in (("safe", 87126, 170225, "row 1, column 3", "84,536"),
                                                 ("zero", 58048, 55437, "row 3, column 3", "31,802"),
                                                 ("move", 99397, 124093, "row 4, column 1", "58,977")):
            cells = self.counts(f"- --first-click {rule}", stdin="rows,cols,mines,click_row,click_col\n"
                                                                 "9,9,10,1,1\n9,9,10,5,5\n")
            self.assertEqual([int(cell["layouts"]) // int(cell["wins"]) for cell in cells], [corner, middle])
            self.assertRegex(self.minebase(f"count 9 9 10 --click all --first-click {rule}").out,
                             f"Best: {best}.* 1 in {odds}.")
        self.assertEqual([cell["wins"] for cell in cells], ["18897794", "15136958"])

    def test_every_format_follows_the_rule_and_the_titles_name_it(self):
        for words in "", "--format csv", "--format jsonl", "--format svg":
            for click in "3,2", "all":
                default, safe, zero, move = (
                    self.minebase(f"count 4 5 3 --click {click} {words} {rule}").out
                    for rule in ("", "--first-click safe", "--first-click zero", "--first-click move"))
                self.assertEqual((default, len({safe, zero, move})), (safe, 3))
                if words in ("", "--format svg"):
                    self.assertIn("dealt as a zero", zero)
                    self.assertIn("after a mine there moves", move)

    def test_a_moved_mine_is_counted_alike_among_other_shapes_and_in_several_words(self):
        cases = [(3, 5, 6), (5, 3, 6), (3, 7, 9), (7, 3, 9), (3, 3, 2), (3, 5, 14), (5, 60, 70), (60, 5, 70)]
        rule = "--click 3,3 --first-click move"
        self.assertEqual(self.counts(f"- {rule}", stdin=queries(cases)),
                         [self.counts("%d %d %d " % case + rule)[0] for case in cases])
        grids = [re.sub("(.{60})", r"\1\n", ("*" * k).ljust(300, "?")) for k in range(71)]
        terms = [self.counts("5 60 70 --click 3,3 --given -", stdin=grid) for grid in grids]
        self.assertEqual(int(self.counts(f"5 60 70 {rule}")[0]["wins"]), sum(int(term["wins"]) for [term] in terms))

    def test_a_first_click_rule_needs_a_click_and_move_takes_no_givens(self):
        write("grid", "c??\n???\n")
        write("mixed.csv", "rows,cols,mines,click_row,click_col\n3,3,1,1,1\n3,3,1,,\n")
        self.assertEqual(self.counts("2 3 1 --given grid --first-click zero")[0]["layouts"], "2")
        for words, cause in (("3 3 1 --first-click safe", "needs a click"), ("3 3 --first-click move", "needs a click"),
                             ("mixed.csv --first-click zero", "csv:3: .*needs a click"),
                             ("2 3 1 --given grid --first-click move", "takes no givens"),
                             ("3 3 1 --click 1,1 --first-click win", "safe, zero.* move")):
            self.assertRegex(self.minebase(f"count {words}", code=2).err, cause)

    def test_a_colour_on_a_rounding_boundary_is_the_same_on_every_processor(self):
        """With a fused multiply-add, the third cell would be #7b98b9."""
        picture = self.minebase("count 1 8 4 --click all --first-click move --format svg").out
        self.assertEqual(list(xml.etree.ElementTree.fromstring(picture).iter(SVG + "rect"))[3].get("fill"), "#7b99b9")

    def test_the_pictures_have_a_mark_for_each_count(self):
        def picture(words):
            return xml.etree.ElementTree.fromstring(self.minebase(f"count {words} --format svg").out)

        heights = [float(dot.get("cy")) for dot in picture("4 4").iter(SVG + "circle")]
        self.assertEqual(len(heights), 12)
        self.assertAlmostEqual(heights[2] / heights[1], math.log(12) / math.log(4), places=2)
        cells = list(picture("9 9 10 --click all").iter(SVG + "rect"))[1:]
        self.assertEqual(len(cells), 81)
        shades = [cell.get("fill") for cell in cells]
        self.assertEqual((shades.index(min(shades)), shades.index(max(shades))), (2, 40))
        for words in ("1 1", "3 3 2", "3 3 2 --click all", "1 1 0 --click all"):
            self.assertNotRegex(xml.etree.ElementTree.tostring(picture(words)).decode(), "nan|inf")
        write("grid", "???\n???\n??*\n")
        long_title = "3 3 1 --click all --given grid --first-click zero"
        self.assertEqual([picture(words).get("width") for words in ("3 3 1 --click all", long_title)], ["620", "656"])
        self.refused(2, "for one case", "count 3 3 --click all --format svg")
        self.refused(2, "at most 6 shapes", "count --format svg", stdin=queries(all_cases(3, 3)))

    def test_givens_however_they_are_saved(self):
        grid = "?c??\n????\n???*\n"
        write("clean", grid)
        [wanted] = self.counts("3 4 2 --given clean")
        self.assertEqual((wanted["wins"], wanted["layouts"], wanted["click_col"]), ("1", "10", 2))
        cells = [list(row) for row in grid.split()]
        for saved in (grid.replace("\n", "\r\n").encode("utf-8-sig"), grid.upper().encode("utf-16"),
                      "# my grid\n\n" + grid.replace("\n", " \r").strip(),
                      *("".join(gap.join(row) + "\n" for row in cells) for gap in (" ", "\t", ",", ";", "\u00a0"))):
            self.assertEqual(self.counts("3 4 2 --given -", stdin=saved), [wanted])
        self.assertEqual(self.counts("3 4 2 --given clean --click 1,2"), [wanted])
        self.assertEqual([self.counts("3 4 0 --given clean")[0][key] for key in ("wins", "layouts", "probability")],
                         ["0", "0", None])

    def test_bad_givens_are_refused_with_the_cause(self):
        for grid, cause in (("???\n?x?", "g:2: 'x' at row 2, column 2 is not a cell"), ("", "g holds no grid"),
                            ("???\n??", "g:2: row 2 has 2 cells"), ("c??\n??c", "g:2: a second click"),
                            ("?,,?\n?,?,?", "g:1: row 1 has an empty cell"), ("?,?,?,\n,?,?,?", "row 2 has an empty"),
                            ("??\n??\n??", "is 3x2, not 2x3"), ("?" * 256, "more than 255"), ("?\n" * 256, "g:256")):
            self.refused(2, cause, "count 2 3 1 --given", write("g", grid))
        write("g", "c??\n???\n")
        for click in ("1,2", "all"):
            self.refused(2, "its own click, at row 1, column 1", "count 2 3 1 --given g --click", click)
        self.refused(2, "standard input:2: the grid of givens", "count --given g", stdin="2 3 1\n3 3 1\n")
        self.refused(2, "both be standard input", "count --given -")
        self.refused(2, "is the input", "count 2 3 1 --given g -o g")

    def test_bad_arguments(self):
        for words, cause in (("17 17 1", "too wide"), ("3 3 9", "cannot have 9 mines"), ("3 x", "not a number"),
                             ("3", "give a file of queries"), ("1 2 3 4", "not 4 operands"),
                             ("3 3 --click 4,1", "off a 3x3 board"), ("3 3 --click any", "--click all"),
                             *((f"3 3 --memory {size}", "such as 500M") for size in ("0", "-1G", "5X", "nan", "G"))):
            self.refused(2, cause, f"count {words}")

    def test_too_much_memory_is_refused_with_a_size_that_works(self):
        for words in ("count 16 30 99 --compute", "generate --counts 16"):
            self.refused(2, "GB of memory, and the limit is 2.0 GB", f"{words} --memory 2G")
        self.assertEqual(os.listdir(), [])
        size = re.search(r"needs (.*) of memory", self.refused(2, "1.0 MB", "count 9 30 --memory 1MiB").err)[1]
        self.assertEqual(self.minebase("count 9 30 --memory", size).out, self.minebase("count 9 30").out)

    @unsanitized
    @needs("time")
    def test_a_long_list_of_answers_is_refused_before_it_is_made(self):
        self.refused(2, "of memory", "count 16 255 --click all --memory 100M")
        self.assertLess(self.peak_megabytes("MEASURED count 16 255 --click all --memory 100M || true"), 20)

    @unsanitized
    @needs("time")
    @soak
    def test_it_stays_within_the_memory_that_it_asks_for(self):
        for case in ("12 12 22", "10 60 300", "10 50", "2 120 --click all --format jsonl"):
            size = re.search(r"needs (\S+) MB", self.refused(2, "needs", f"count {case} --memory 16M").err)[1]
            self.assertLessEqual(self.peak_megabytes(f"MEASURED count {case} --memory {size}M"), float(size))

    def test_progress_shows_on_a_terminal_unless_quiet(self):
        self.assertRegex(self.on_terminal("count 10 10 15 -o out")[1], r"\] +\d+% +\d+:\d\d left")
        self.assertEqual(self.on_terminal("count 10 10 15 -o out -q"), (0, ""))

    def test_an_interrupt_stops_a_long_run_and_loses_nothing(self):
        for words, file, left in (("count 12 255 900 -o out", "out", []),
                                  ("generate --max 12x100 --counts 12", "partial-journal", ["minebase.db.partial"])):
            with subprocess.Popen(["minebase", *words.split()], stderr=subprocess.DEVNULL,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                while not any(file in name for name in os.listdir()):
                    self.assertIsNone(process.poll())
                    time.sleep(0.01)
                time.sleep(0.5)
                process.send_signal(signal.SIGINT)
            self.assertEqual(process.returncode, -signal.SIGINT)
            self.assertLessEqual(set(os.listdir()), set(left))

    def first_line_of_errors(self, words):
        with subprocess.Popen(["minebase", *words.split()], stderr=subprocess.PIPE, text=True) as process:
            line = process.stderr.readline()
            process.kill()
        return line

    def test_a_long_count_first_says_how_long(self):
        for words, unit in (("count 16 30 99 --click all", "hours"), ("count 16 30 99 --compute", "minutes"),
                            ("count 16 255 2000 --click all --first-click move", "hours"),
                            ("generate --counts 14", "minutes")):
            self.assertRegex(self.first_line_of_errors(f"{words} --memory 900G"),
                             rf"^Counting takes about [\d,]+ {unit} on one thread")
        self.assertEqual(self.minebase("count 10 10 15").err, "")


class Published(Case):
    """The file, and the lookups in it. No test of the counter belongs here."""

    text = (SOURCE / "data/classic-counts.csv").read_text()
    rows = list(csv.DictReader(io.StringIO(text)))

    def lines(self, is_wide):
        header, *lines = self.text.splitlines(keepends=True)
        return header + "".join(line for line in lines if line.startswith("16,") == is_wide)

    def test_the_small_shapes_are_computed_again(self):
        self.assertEqual(self.minebase("count --compute --format csv", stdin=self.lines(False)).out, self.lines(False))

    def test_every_row_is_there_and_is_zero_where_the_solver_says_impossible(self):
        self.assertEqual([tuple(map(int, case_of(row))) for row in self.rows],
                         [(rows, cols, mines) for rows, cols in ((8, 8), (9, 9), (16, 16), (16, 30))
                          for mines in range(rows * cols)])
        self.assertEqual(self.minebase("solve --format verdicts", stdin=self.text).out.split(),
                         [str(int(row["wins"] != "0")) for row in self.rows])
        for row in self.rows:
            rows, cols, mines = map(int, case_of(row))
            self.assertEqual(int(row["layouts"]), math.comb(rows * cols, mines))
            self.assertEqual(float(row["probability"]), int(row["wins"]) / int(row["layouts"]))
        self.assertEqual([row["wins"] for row in self.rows[-6:]], ["84", "0", "4", "0", "0", "480"])

    def test_every_wide_row_is_looked_up_either_way_round(self):
        done = self.minebase("count --format csv --memory 1", stdin=self.lines(True))
        self.assertEqual(done.out, self.lines(True))
        self.assertIn("736 counts came from the published classic-counts.csv", done.err)
        turned = self.minebase("count 30 16 --format csv --memory 1 -q")
        self.assertEqual((turned.out.replace("\n30,16,", "\n16,30,").splitlines()[1:], turned.err),
                         (self.text.splitlines()[-480:], ""))

    def test_they_keep_their_places_among_stored_and_computed_counts(self):
        write("minebase.db", counted_table())
        done = self.minebase("count --format jsonl", stdin="9 9 10\n16 30 474\n5 5 3\n30 16 476\n8 8 10\n")
        self.assertEqual([row["wins"] for row in records(done.out)], ["29153308", "84", "56", "4", "771160"])
        self.assertIn("2 counts came", done.err)

    def test_any_other_question_is_computed(self):
        write("grid", "?" * 16 + "\n" + ("." + "?" * 15 + "\n") * 15)
        for words in ("16 30 99 --compute", "16 30 99 --click 1,1", "16 16 40 --given grid", "16 29 99", "16 31 0",
                      "15 16 1", "9 9 10"):
            self.refused(2, "of memory", f"count {words} --memory 1")


class Stored(Case):
    def setUp(self):
        super().setUp()
        write("minebase.db", counted_table())

    def test_the_table_and_computing_print_the_same_bytes(self):
        write("in", queries(all_cases(9, 14)))
        for words in ("in", "in --format csv", "in --format jsonl", "7 12 --format svg", "5 5 3", "5 5 3 --click 2,2"):
            self.assertEqual(self.minebase(f"count {words}").out, self.minebase(f"count {words} --compute").out)

    def test_a_stored_count_is_not_computed(self):
        self.minebase("count 7 12 --memory 1")
        self.refused(2, "of memory", "count 7 12 --memory 1 --compute")
        self.refused(2, "of memory", "count 8 8 --memory 1")

    def test_a_table_that_was_named_must_be_there(self):
        self.refused(3, "no table", "count 3 3 1 --db none")
        self.minebase("count 3 3 1 --db none --compute")

    def test_the_view_and_the_specified_checksums(self):
        cases = [case for case in all_cases(9, 12) if min(case[:2]) <= 7]
        computed = records(self.minebase("count --compute --format jsonl", stdin=queries(cases)).out)
        self.assertEqual(sql("SELECT * FROM counts ORDER BY 1, 2, 3"),
                         [(*case_of(record), record["wins"], record["probability"]) for record in computed])
        self.assertEqual(sql("SELECT * FROM count_extent"), [(7, zlib.crc32(bytes([9, 12, 7])))])
        for rows, cols, checksum in sql("SELECT * FROM counted_shapes"):
            self.assertEqual(checksum, checksum_of(rows, cols))
        info = json.loads(self.minebase("info --format json").out)
        self.assertEqual((info["counts_width"], info["counts"]), (7, len(cases)))
        self.assertIn(f"{len(cases):,} cases recounted", self.minebase("verify").out)

    def test_without_counts_the_view_is_empty(self):
        write("minebase.db", read(table()))
        self.assertEqual(sql("SELECT * FROM counts"), [])
        self.assertIn("counts          none", self.minebase("info").out)

    def test_a_table_that_only_lacks_counts_is_upgraded(self):
        for words in ("--counts 0", "--counts 3"):
            self.minebase(f"generate --max 9x12 --force {words}")
            self.assertIn("with the counts", self.minebase("generate --max 9x12 --counts 7 --threads 3").err)
            self.assertTrue(read("minebase.db") == counted_table())
            self.assertIn("already", self.minebase(f"generate --max 9x12 {words}").err)
            self.assertTrue(read("minebase.db") == counted_table())
        self.refused(2, "--force", "generate --max 9 --counts 8")
        sql("UPDATE families SET checksum = 0 WHERE rows = 2")
        self.refused(2, "is damaged", "generate --max 9x12 --counts 8")

    def test_a_rebuilt_table_keeps_its_width_of_counts(self):
        for words, width in ("--max 10x13", 7), ("--counts 2", 2), ("--max 9", 2), ("--counts 0", 0), ("", 0):
            self.minebase(f"generate --force {words}")
            self.assertEqual(json.loads(self.minebase("info --format json").out)["counts_width"], width, words)

    def test_only_counts_that_are_wanted_are_counted_again(self):
        self.assertIn("already", self.minebase("generate --max 9x12 --memory 1").err)
        self.assertEqual(self.refused(2, "of memory", "verify --memory 1").out, "")
        sql("UPDATE stored_counts SET wins = '1' WHERE width = 3 AND height = 3 AND mines = 2")
        sql("UPDATE counted_shapes SET checksum = ? WHERE rows = 3 AND cols = 3", checksum_of(3, 3))
        self.refused(2, "case 3 3 2", "generate --max 9x12 --counts 3")

    def test_a_table_of_format_1_is_upgraded_too(self):
        with contextlib.closing(sqlite3.connect("old.db")) as db:
            db.executescript((SOURCE / "tests/released/table-v1.sql").read_text())
        boards = self.minebase("export --db old.db").out
        self.assertEqual(self.minebase("count 4 4 --db old.db").out, self.minebase("count 4 4").out)
        self.minebase("generate --max 4 --counts 16 --db old.db")
        self.assertEqual(self.minebase("export --db old.db").out, boards)
        self.minebase("count 4 4 --db old.db --memory 1")
        self.assertIn("already", self.minebase("generate --max 4 --counts 16 --db old.db").err)

    def test_damaged_counts_are_an_error_and_the_rest_still_answer(self):
        row = "WHERE width = 4 AND height = 6 AND mines = 5"
        for change in (*(f"UPDATE stored_counts SET {what} {row}"
                         for what in ("wins = wins + 1", "wins = 'x'", "wins = CAST(wins AS BLOB)", "mines = 99",
                                      "wins = wins || char(0)", "probability = 0.5", "probability = 'x'")),
                       f"DELETE FROM stored_counts {row}", "INSERT INTO stored_counts VALUES (4, 6, 24, '1', 1)",
                       "UPDATE counted_shapes SET checksum = checksum + 0.5 WHERE rows = 6 AND cols = 4",
                       "DELETE FROM counted_shapes WHERE rows = 6 AND cols = 4"):
            write("minebase.db", counted_table())
            sql(change)
            self.assertEqual(self.refused(3, "the counts of shape 6x4", "count 6 4 1").out, "")
            self.assertIn("the counts of shape 6x4", self.minebase("verify", code=1).out)
            for words in ("count 5 5 1", "lookup 6 4 1", "count 6 4 1 --compute"):
                self.minebase(words)
        sql("UPDATE count_extent SET width = 3")
        self.refused(3, "count_extent", "count 5 5 1")

    def test_verify_sees_rows_that_belong_to_no_counted_shape(self):
        for change in ("INSERT INTO counted_shapes VALUES (12, 1, 0)",
                       "INSERT INTO stored_counts VALUES (8, 8, 1, '1', 1)"):
            write("minebase.db", counted_table())
            sql(change)
            self.assertIn("should have", self.minebase("verify", code=1).out)

    def test_verify_catches_a_wrong_count_under_a_recomputed_checksum(self):
        row = "WHERE width = 7 AND height = 12 AND mines = 40"
        [(wins, _)] = sql(f"SELECT wins, probability FROM stored_counts {row}")
        layouts = math.comb(84, 40)
        for wrong, extra in ((1, 0), (2**61 - 1, 0), (2**63 - 1, 0), (2**64, 0), (0, 1e-20)):
            forged = int(wins) + wrong
            sql(f"UPDATE stored_counts SET wins = ?, probability = ? {row}", str(forged),
                forged / layouts + extra)
            sql("UPDATE counted_shapes SET checksum = ? WHERE rows = 7 AND cols = 12", checksum_of(7, 12))
            self.assertEqual(self.minebase("verify", code=1).out,
                             "minebase.db is damaged: case 7 12 40: the stored count or probability is wrong\n")
        sql(f"UPDATE stored_counts SET wins = ? {row}", str(layouts + 1))
        sql("UPDATE counted_shapes SET checksum = ? WHERE rows = 7 AND cols = 12", checksum_of(7, 12))
        self.refused(3, "cannot be right", "count 7 12 40")

    def test_the_frozen_sample_of_format_2_works_unchanged(self):
        write("old.db", read(SOURCE / "tests/released/table-v2.db"))
        self.assertIn("235 boards played, 80 Impossible proved, 260 cases recounted",
                      self.minebase("verify --db old.db").out)
        write("in", queries(all_cases(5, 6)))
        self.assertEqual(self.minebase("lookup in --db old.db").out, self.minebase("solve in").out)
        self.assertEqual(self.minebase("count 4 6 --db old.db --memory 1").out, self.minebase("count 4 6").out)
        self.assertIn("already", self.minebase("generate --max 5x6 --counts 4 --db old.db").err)
        self.assertEqual(read("old.db"), read(SOURCE / "tests/released/table-v2.db"))


main()
