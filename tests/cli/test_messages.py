"""What the program tells people: errors with their exit codes, advice and help."""

import os
import sqlite3
import subprocess

from support import Case, main, read, table, write

COMMANDS = "lookup solve count serve export sample enumerate puzzles judge score generate verify info bench".split()


class Errors(Case):
    def test_each_invalid_case_has_its_own_message(self):
        for case, message in {
            "3 3 9": "a 3x3 board cannot have 9 mines; give 0 to 8, to leave a cell to click",
            "0 3 0": "cannot have 0 rows; give 1 to 255",
            "3 256 0": "cannot have 256 columns",
            "3 3 -1": "cannot have -1 mines",
            "3 three 1": "cols: 'three' is not a number",
            "3 3 1.5": "is a fraction",
            "3 3 4294967297": "is too large",
            "3 3": "give three numbers",
        }.items():
            self.refused(2, message, f"solve {case}")
            self.refused(2, message, f"lookup {case} --db", table())

    def test_a_case_beyond_the_table_stops_the_run_and_earlier_answers_stand(self):
        done = self.refused(5, "standard input:2: 13x2 lies beyond", "lookup --db", table(),
                            stdin="1 1 0\n13 2 0\n1 1 0\n")
        self.assertEqual(done.out, "Case #1:\nc\n")
        self.assertIn(f"\n  minebase generate --db {table()} --force --max RxC\n", done.err)

    def test_the_first_failure_is_the_one_reported_wherever_it_falls_in_a_batch(self):
        for good in (0, 255, 256, 700):
            queries = "# first\n" + "1 1 0\n" * good + "13 2 0\n1 1 0\nbad\n"
            done = self.refused(5, f"input:{good + 2}: 13x2", "lookup --format verdicts --db", table(), stdin=queries)
            self.assertEqual(done.out, "1\n" * good)
        self.assertEqual(self.refused(2, "input:2:", "solve --format npy", stdin="1 1 0\nbad\n").out, "")

    def test_each_file_that_is_no_table_has_its_own_message(self):
        write("empty", "")
        write("text", "5 5 3\n")
        os.mkdir("folder")
        write("newer", read(table(5)))
        for name, sql in (("other", "CREATE TABLE t (x)"), ("newer", "PRAGMA user_version = 7")):
            db = sqlite3.connect(name)
            db.execute(sql)
            db.close()
        for name, message in {
            "missing": "there is no table at 'missing'",
            "empty": "an empty file", "text": "not an SQLite database", "folder": "a folder",
            "other": "another program's database", "newer": "format version 7",
        }.items():
            for command in ("lookup 1 1 0", "info", "verify", "export", "bench"):
                self.refused(3, message, f"{command} --db {name}")
        self.assertEqual(len(os.listdir()), 5)

    def test_a_mistyped_word_lists_the_valid_ones(self):
        self.refused(2, ", ".join(COMMANDS), "lokup 1 1 0")
        self.refused(2, "--db --max --counts --force --threads", "generate --thread 2")
        self.refused(2, "'-xq' is not an option", "generate -xq")
        self.refused(2, "--db does not apply", "solve 1 1 0 --db x")
        self.refused(2, "text, codejam, jsonl, csv, queries, npy, pretty, svg", "solve 1 1 0 --format json")
        self.refused(2, "text or json", "info --format jsonl")
        self.refused(2, "train, validation or test", "export --split dev")
        self.refused(2, "uniform, hot, sequential or file", "bench --workload hot,cold")
        self.refused(2, "--help --version", "-v")
        self.refused(2, "--max needs a value", "generate --max")
        self.refused(2, "takes only options", "generate 50")
        for option in ("--max 256", "--max 0", "--max 5x", "--max 3x4x5", "--threads 0", "--threads -1"):
            self.refused(2, "takes", f"generate {option}")
        self.assertEqual(os.listdir(), [])


class Names(Case):
    def test_no_file_name_reaches_the_terminal_raw(self):
        name = b"a\x1b[2J\xc2\x9b\xff\n\xc3\xa9"
        shown = "a\\x1B[2J\\xC2\\x9B\\xFF\\x0A\u00e9".encode()
        for words in ("lookup 1 1 0 --db", "solve", "judge", "generate --max 2 --db", "generate --max 2 --db",
                      "generate --max 3 --db", "info --db", "verify --db", "lookup 9 9 9 --db", "solve",
                      "judge --protocol cms", "solve 1 1 0 -o"):
            operand = name + b"/x" if words.endswith("-o") else name
            extra = ["a", "b"] if "protocol" in words else []
            done = subprocess.run(["minebase", *words.split(), operand, *extra], stdin=subprocess.DEVNULL,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            self.assertIn(shown, done.stdout, words)
            self.assertTrue(done.stdout.decode().replace("\n", "").isprintable(), done.stdout)

    def test_advice_can_be_pasted(self):
        for name in ("my table.db", "it's $(touch x) `touch y`;*.db", "a\x1b\n1.db", "~", "-f", "!!\\"):
            command = self.minebase("info --db", name, code=3).err.splitlines()[-1]
            self.call(f"{command} --max 2")
            self.assertEqual(os.listdir(), [name])
            os.remove(name)

    def test_a_long_name_leaves_room_for_the_cause(self):
        self.refused(2, "No such file", "solve", "folder/" * 500 + "x")


class Help(Case):
    def test_every_page_fits_the_width_and_has_examples(self):
        for words in ["", "--help", "help lookup", *(f"{name} --help" for name in COMMANDS)]:
            page = self.minebase(words).out
            self.assertIn("Examples:\n  minebase ", page)
            self.assertLessEqual(max(map(len, page.splitlines())), 80, words)

    def test_the_version_works_everywhere(self):
        for name in ["", *COMMANDS]:
            self.assertRegex(self.minebase(f"{name} --quiet --version").out, r"^minebase \d+\.\d+\.\d+\n$")


main()
