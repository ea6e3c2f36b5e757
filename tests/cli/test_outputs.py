"""Where output goes: a file is replaced whole or not at all, and nothing else is harmed."""

import os
import resource
import shutil
import signal
import sqlite3
import struct
import subprocess
import time
import unittest

from support import Case, main, read, table, write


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
