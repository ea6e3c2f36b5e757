"""lookup, solve and info; options, help, outputs and exit codes."""

import json
import os
import resource
import shutil
import signal
import sqlite3
import struct
import subprocess
import time
import unittest

from support import Case, contest_file, main, read, table, write

COMMANDS = "lookup solve count serve export sample enumerate puzzles judge score generate verify info bench".split()


class Answers(Case):
    def test_one_case_in_each_format(self):
        wanted = {
            "": "c.*\n..*\n",
            "--format codejam": "Case #1:\nc.*\n..*\n",
            "--format=jsonl": '{"rows":2,"cols":3,"mines":2,"solvable":true,"board":"c.*\\n..*"}\n',
            "--format verdicts": "1\n",
            "--format csv": "rows,cols,mines,solvable,board\n2,3,2,true,c.*/..*\n",
        }
        for option, text in wanted.items():
            self.assertEqual(self.minebase(f"lookup 2 3 2 {option} --db", table()).out, text)
            self.assertEqual(self.minebase(f"{option} solve 2 3 2").out, text)

    def test_impossible_is_an_answer(self):
        self.assertEqual(self.minebase("solve 2 2 1").out, "Impossible\n")
        self.assertEqual(self.minebase("solve --format text", stdin="2 2 1\n1 2 0\n").out,
                         "Impossible\n\nc.\n\n")
        self.assertEqual(self.minebase("solve 2 2 1 --format jsonl").out,
                         '{"rows":2,"cols":2,"mines":1,"solvable":false,"board":""}\n')

    def test_verdicts_are_a_line_a_query(self):
        self.assertEqual(self.minebase("lookup --format verdicts --db", table(), stdin="2 2 1\n2 2 3\n5 5 20\n").out,
                         "0\n1\n0\n")

    def test_lookup_solve_and_export_print_the_same_bytes(self):
        self.minebase("export --format queries -o all.in --db", table())
        for name in ("text", "codejam", "jsonl", "csv", "pretty", "npy", "verdicts", "queries"):
            solved = self.minebase(f"solve all.in --format {name}").out
            self.assertEqual(self.minebase(f"lookup all.in --format {name} --db", table()).out, solved)
            self.assertEqual(self.minebase(f"export --format {name} --db", table()).out, solved)

    def test_verdicts_match_googles(self):
        def verdicts(text):
            return ["impossible" in case.lower() for case in text.split("Case #")[1:]]

        for name, count in (("sample", 5), ("small", 225)):
            ours = verdicts(self.minebase("lookup", contest_file(f"{name}.in"), "--db", table()).out)
            self.assertEqual(len(ours), count)
            self.assertEqual(ours, verdicts(read(contest_file(f"{name}.ans")).decode()))

    def test_the_largest_boards_are_solved(self):
        self.assertEqual(self.minebase("solve 255 255 0").out.count("."), 255 * 255 - 1)
        self.assertEqual(self.minebase("solve 255 255 30000").out.count("*"), 30000)
        self.assertEqual(self.minebase("solve 255 255 65018").out, "Impossible\n")

    def test_info(self):
        self.assertEqual(json.loads(self.minebase("info --format json --db", table()).out), {
            "counts": 0, "counts_width": 0, "format_version": 2, "max_rows": 12, "max_cols": 12, "cases": 6084, "solvable": 5532,
            "impossible": 552, "bytes": os.path.getsize(table())})
        self.assertIn("6,084", self.minebase("info --db", table()).out)

    def test_the_table_is_the_option_then_the_variable_then_the_default(self):
        self.minebase("generate --max 2")
        variable = {**os.environ, "MINEBASE_DB": table(5)}
        self.assertIn("2x2", self.minebase("info").out)
        self.assertIn("5x5", self.minebase("info", env=variable).out)
        self.assertIn("12x12", self.minebase("info --db", table(), env=variable).out)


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


class Outputs(Case):
    def test_a_file_is_replaced_whole_or_not_at_all(self):
        write("out", "old")
        os.chmod("out", 0o600)
        os.symlink("out", "link")
        self.minebase("solve -o link", stdin="1 1 0\nbad\n", code=2)
        self.assertEqual(read("out"), b"old")
        self.minebase("solve 1 1 0 -o link")
        self.assertEqual((read("out"), os.stat("out").st_mode & 0o777), (b"c\n", 0o600))
        self.assertEqual(sorted(os.listdir()), ["link", "out"])

    def test_a_private_file_is_private_while_it_is_replaced(self):
        os.chmod(write("out", "old"), 0o600)
        with subprocess.Popen(["minebase", "solve", "-o", "out"], stdin=subprocess.PIPE, umask=0) as process:
            process.stdin.write(b"1 1 0\n")
            process.stdin.flush()
            while not any(os.path.getsize(name) for name in os.listdir() if name != "out"):
                self.assertIsNone(process.poll())
                time.sleep(0.001)
            self.assertEqual([os.stat(name).st_mode & 0o777 for name in os.listdir()], [0o600] * 2)
        self.minebase("solve 1 1 0 -o new", umask=0o027)
        self.assertEqual(os.stat("new").st_mode & 0o777, 0o640)

    @unittest.skipUnless(os.geteuid() == 0, "needs root")
    def test_a_users_file_stays_theirs_when_root_replaces_it(self):
        for words in ("solve 1 1 0 -o", "generate --max 3 --force --db"):
            os.chown(write("theirs", "old"), 1234, 5678)
            os.chmod("theirs", 0o440)
            self.minebase(words, "theirs")
            file = os.stat("theirs")
            self.assertEqual((file.st_uid, file.st_gid, file.st_mode & 0o777), (1234, 5678, 0o440))

    @unittest.skipUnless(os.geteuid() == 0, "needs root")
    def test_a_group_that_cannot_be_kept_passes_on_no_rights(self):
        os.chown(write("out", "old"), 1234, 5678)
        os.chmod("out", 0o664)
        os.chmod(".", 0o777)
        shutil.copy(shutil.which("minebase"), ".")
        self.call("./minebase solve 1 1 0 -o out".split(), user=1234, group=1234, extra_groups=[])
        self.assertEqual((os.stat("out").st_gid, os.stat("out").st_mode & 0o777), (1234, 0o644))

    def test_an_access_list_is_kept(self):
        nobody = 0xFFFFFFFF
        entries = [(0x01, 6, nobody), (0x02, 4, 1234), (0x04, 0, nobody), (0x10, 4, nobody), (0x20, 0, nobody)]
        one_more_reader = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
        try:
            os.setxattr(write("out", "old"), "system.posix_acl_access", one_more_reader)
        except OSError:
            self.skipTest("the file system has no access lists")
        self.minebase("solve 1 1 0 -o out")
        self.assertEqual(os.getxattr("out", "system.posix_acl_access"), one_more_reader)

    def test_the_table_and_the_input_are_not_written_over(self):
        self.minebase("generate --max 3")
        os.link(write("cases", "1 1 0\n"), "same")
        for command in ("lookup 1 1 0 -o", "solve 1 1 0 -o", "export -o", "sample --count 1 -o", "bench --plot"):
            self.refused(2, "is the table", f"{command} ./minebase.db")
        self.refused(2, "is the input", "solve cases -o same")
        self.refused(2, "is the input", "bench --queries cases --plot same")
        self.assertIn("is the input", self.call("minebase solve -o cases < cases", code=2).err)
        self.assertIn("is the table", self.call("minebase solve 1 1 0 >> minebase.db", code=2).err)
        for command in "solve cases --format csv", "lookup --append board < cases", "judge cases same", "count cases":
            self.assertIn("is the input", self.call(f"minebase {command} >> same", code=2).err)
        self.assertEqual(read("cases"), b"1 1 0\n")
        self.minebase("verify")

    def test_no_database_is_written_over_whatever_its_name(self):
        with sqlite3.connect("notes") as theirs:
            theirs.execute("CREATE TABLE notes (text)")
        theirs.close()
        before = {"notes": read("notes"), write("expert.db", read(table())): read(table())}
        os.symlink("notes", "link.csv")
        for name in *before, "link.csv":
            for command in "solve 1 1 0 -o", f"export --db {table()} -o", "count 1 1 -o", "score -o", "bench --plot":
                self.refused(2, "is an SQLite database", command, name, stdin="\n")
        self.assertEqual({name: read(name) for name in before}, before)

    def test_a_chart_cannot_share_standard_output_with_the_report(self):
        for words in "--format json --plot -", "--plot /dev/stdout":
            self.assertEqual(self.refused(2, "a file of its own", f"bench {words} --db", table()).out, "")

    def test_a_failed_write_is_an_error(self):
        write("cases", "1 1 0\n")
        for command in ("solve 1 1 0", "solve cases", "lookup 1 1 0", "export", "sample --count 1", "info",
                        "verify", "--help", "judge cases cases", "bench --count 9 --path table"):
            for redirection in (">/dev/full", ">&-"):
                done = self.call(f"MINEBASE_DB={table(5)} minebase {command} {redirection}", code=4)
                self.assertIn("cannot write standard output", done.err)
        self.refused(4, "No space left", "solve 1 1 0 -o /dev/full")
        self.refused(2, "No such file", "solve 1 1 0 -o nowhere/out")
        self.assertEqual(self.refused(2, "No such file", "bench --plot nowhere/out --db", table()).out, "")

    def test_a_file_size_limit_keeps_the_old_file(self):
        write("out", "old")
        self.refused(4, "File too large", "solve 200 200 0 -o out",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertEqual((os.listdir(), read("out")), (["out"], b"old"))

    def test_an_interrupt_leaves_no_temporary_file(self):
        with subprocess.Popen(["minebase", "solve", "-o", "out"], stdin=subprocess.PIPE) as process:
            process.stdin.write(b"1 1 0\n")
            process.stdin.flush()
            while not any(os.path.getsize(name) for name in os.listdir()):
                self.assertIsNone(process.poll())
                time.sleep(0.001)
            process.terminate()
            self.assertEqual(process.wait(60), -signal.SIGTERM)
        self.assertEqual(os.listdir(), [])

    def test_a_closed_pipe_is_quiet(self):
        done = self.call("trap '' PIPE; minebase sample --count 999999999 | head -n 1", code=141)
        self.assertEqual(done.err, "")

    def test_a_descriptor_by_name_is_appended_to(self):
        self.call("echo first > log; minebase solve 1 1 0 -o /dev/stdout >> log;"
                  "minebase solve 1 2 0 -o /dev/fd/3 3>> log")
        self.assertEqual(read("log"), b"first\nc\nc.\n")


main()
