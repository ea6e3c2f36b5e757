"""Lack of memory is exit 4: it blames nobody, changes no result and deletes nothing. --memory holds."""

import gzip
import http.client
import json
import os
import pathlib
import re
import resource
import shutil
import subprocess

from serving import ANSWER, LOOKUP, Server
from support import SOAK, SOURCE, Case, lasting_folder, main, needs, read, soak, table, unsanitized, write

# A command that allocates more often is failed at this many points, spread evenly.
# MINEBASE_TEST_EVERY_ALLOCATION=1 fails every one, which takes some minutes.
POINTS = 10**9 if os.environ.get("MINEBASE_TEST_EVERY_ALLOCATION") else 300 if SOAK else 20


def files():
    return {str(path): path.read_bytes() for path in pathlib.Path().rglob("*") if path.is_file()}


def restore(saved):
    for name in os.listdir():
        (shutil.rmtree if os.path.isdir(name) else os.remove)(name)
    for name, content in saved.items():
        write(name, content)


@unsanitized
class Allocations(Case):
    @classmethod
    def setUpClass(cls):
        cls.folder = lasting_folder()
        subprocess.run(["cc", "-shared", "-fPIC", "-D_GNU_SOURCE", "-o", cls.folder / "failing.so",
                        SOURCE / "tests/cli/failing_allocator.c"], check=True)

    def run_with(self, words, **variables):
        environment = {**os.environ, "LD_PRELOAD": str(self.folder / "failing.so"), **variables}
        return self.minebase(words, code=None, env=environment)

    def fail_each_allocation(self, words, failure=4, may_change=()):
        before = files()
        normal = self.run_with(words, COUNT_TO=str(self.folder / "count"))
        self.assertIn(normal.returncode, (0, 1), normal.err)
        after = files()
        count = int(read(self.folder / "count"))
        failures = 0
        for number in range(0, count, -(-count // POINTS)):
            for rest in ({}, {"FAIL_REST": "1"}):
                if files() != before:
                    restore(before)
                done = self.run_with(words, FAIL_AT=str(number), **rest)
                where = f"{words}, allocation {number} of {count} {rest}: {done.out[:300]}{done.err}"
                if done.returncode == normal.returncode:
                    self.assertTrue(done.out == normal.out and files() == after, where)
                    continue
                failures += 1
                self.assertEqual(done.returncode, failure, where)
                self.assertRegex(done.err, r"minebase: .*memory\n\Z", where)
                self.assertTrue(normal.out.startswith(done.out), where)
                left = files()
                for name, content in before.items():
                    kept = left.get(name) == content or (name in may_change and (name in left or left == after))
                    self.assertTrue(kept, f"{name} after {where}")
        self.assertGreater(failures, 0, words)

    def test_reading_a_table(self):
        write("minebase.db", read(table(4)))
        write("in", "1 1 0\n4 4 2\n2 2 1\n")
        for words in ("lookup 3 3 1", "lookup in", "lookup in --format npy", "info", "verify --threads 1",
                      "export --threads 1", "generate -q --max 4 --threads 1"):
            self.fail_each_allocation(words)

    def test_replacing_a_table(self):
        write("minebase.db", read(table(4)))
        self.fail_each_allocation("generate -q --max 3 --force --threads 1")

    def test_resuming(self):
        write("minebase.db.partial", read(table(4)))
        self.fail_each_allocation("generate -q --max 4 --threads 1", may_change=["minebase.db.partial"])

    def test_counting(self):
        write("minebase.db", read(table(4)))
        self.fail_each_allocation("generate -q --max 4 --counts 2 --threads 1")
        self.minebase("generate --max 4 --counts 2")
        write("in", "2 3 1\n3 40 50\n")
        write("givens", "?*\n??\n")
        write("puzzles", 'r,c,m,puzzle\n2,3,2,c??/???\n2,2,1,\n')
        for words in ("count puzzles", "count in", "count 2 2 --given givens --click all", "verify",
                      "generate -q --max 4"):
            self.fail_each_allocation(f"{words} --threads 1")

    def test_judging(self):
        long = {"note": "n" * 99, "x": [{"a": None}, 1], "board": "c" + "." * 99, "rows": 1, "cols": 100, "mines": 0}
        write("lines", json.dumps(long) + '\n{"r":2,"c":2,"m":1,"board":""}\n{"r":1,"c":1,"m":0,"board":"\\""}\n')
        write("csv", 'r,c,m,board\n2,1,0,"c\n."\n')
        write("in", "2\u00a02\u00a01\n1 2 1\n")
        write("out", "Case #1:\nImpossible\nCase #2:\nImpossible\n")
        for words in ("--records lines --format jsonl", "--records csv", "in out"):
            self.fail_each_allocation(f"judge {words}")
        self.fail_each_allocation("judge --protocol cms in unused out", failure=3)

    def test_datasets_that_count(self):
        write("replies", '{"id":[1,"a"],"r":2,"c":2,"m":0,"puzzle":"c?\\n?*","reply":"Impossible"}\n'
                         '{"r":1,"c":2,"m":1,"reply":["c."]}\n'
                         '{"r":1,"c":1,"m":0,"reply":[{"content":[{"type":"text","text":"c"}]}]}\n')
        for words in ("enumerate 3 3 1", "sample --count 9 --rows 3-4 --cols 3 --uniform --hard --wrong 0.5",
                      "sample --count 9 --rows 4 --cols 5 --mines 3 --uniform --wide",
                      "puzzles --count 3 --rows 4 --cols 4 --impossible 0.5 --level 1-2", "score -q replies"):
            self.fail_each_allocation(f"{words} --threads 1")

    def test_writing(self):
        write("in", "2 2 1\n9 9 10\n")
        write("out", "old")
        write("own", 'Title\nid,r,c,m\n"a\nb",2,2,1\nc,3,3,1\n')
        write("lines", '{"r":1,"c":2,"m":1,"\\u0061":0}\n')
        for words in ("solve own --append board", "solve lines --append solvable -o out", "solve in -o out",
                      "solve in --format pretty", "solve in --click 2,2", "lookup --help",
                      "sample --count 20 --impossible 0.5 --wrong 0.5 --format npy --threads 1"):
            self.fail_each_allocation(words)

    def test_gzip_and_folders(self):
        write("in", gzip.compress(b"2 2 1\n"))
        for words in ("solve in -o out.gz", "sample -q --count 10 --rows 5 --cols 5 --folder d --threads 1",
                      *(f"verify {SOURCE}/tests/released/folders-v1/{name} --threads 1"
                        for name in ("samples", "puzzles"))):
            self.fail_each_allocation(words)

    def visit_server(self, **variables):
        """What each request gets, before and after a reload. None stands for a dropped connection."""
        def outcome(request):
            try:
                response = server.ask(*request, headers={"Origin": "http://a"})
            except (ConnectionError, http.client.HTTPException):
                return None
            return response.status, response.getheader("Access-Control-Allow-Origin"), response.body

        requests = [["/health"], [LOOKUP], ["/lookup", [[1, 3, 1], [4, 4, 2.0], [2, 2, 1]] * 20], ["/judge", ANSWER],
                    *([f"/{route}?rows=4&cols=4&mines=2"] for route in ("solve", "sample", "count")), ["/info"],
                    ["/count?rows=2&cols=2&mines=all"], ["/count?rows=17&cols=17&mines=1&optional=true"], ["/"], ["/x"]]
        server = Server(table(4, 2), command=["minebase-server", table(4, 2), "127.0.0.1", "0", "2", "*"],
                        env={**os.environ, "LD_PRELOAD": str(self.folder / "failing.so"), **variables})
        with server.errors:
            if not server.url:
                server.process.communicate(timeout=60)
                self.assertEqual(server.process.returncode, 4, variables)
                self.assertRegex(read(server.errors.name), rb"minebase: .*memory\n\Z")
                return []
            try:
                outcomes = [outcome(request) for request in requests]
                self.assertRegex(server.reload(), "^reloaded|memory$")
                outcomes += [outcome(request) for request in requests[:2]]
            finally:
                log = server.stop()
        self.assertNotIn("damaged", str(log))
        return outcomes

    @needs("minebase-server")
    def test_the_server(self):
        normal = self.visit_server(COUNT_TO=str(self.folder / "count"))
        self.assertEqual({outcome[0] for outcome in normal}, {200, 404})
        count = int(read(self.folder / "count"))
        refusal = 503, "*", b'{"error":"the server is out of memory","code":"out_of_memory"}\n'
        refusals = 0
        for number in range(0, count, -(-count // (2 * POINTS))):
            for rest in ({}, {"FAIL_REST": "1"}):
                outcomes = self.visit_server(FAIL_AT=str(number), **rest)
                failed = [got for got, wanted in zip(outcomes, normal) if got != wanted]
                self.assertLessEqual(set(failed), {None, refusal}, f"allocation {number} of {count} {rest}")
                self.assertTrue(rest or len(failed) <= 1, f"allocation {number} of {count}")
                refusals += refusal in failed
        self.assertGreater(refusals, 0)


@unsanitized
class AddressSpace(Case):
    def limited(self, words, kilobytes):
        limit = (kilobytes * 1024,) * 2
        return self.minebase(words, code=None, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit))

    @soak
    def test_an_intact_table_is_never_called_damaged(self):
        write("minebase.db", read(table(50)))
        codes = set()
        for kilobytes in range(5000, 14000, 250):
            if self.limited("--version", kilobytes).returncode == 0:
                codes |= {self.limited(words, kilobytes).returncode for words in ("verify", "generate")}
        self.assertEqual(codes, {0, 4})

    def test_one_lookup_takes_no_more_room_in_a_large_table_than_in_a_small_one(self):
        def least_room(size):
            words = f"lookup 3 3 1 --db {table(size)}"
            return next(kilobytes for kilobytes in range(4000, 64000, 100)
                        if self.limited(words, kilobytes).returncode == 0)

        self.assertLess(least_room(75) - least_room(3), 500)

    def test_the_default_limit_is_within_ulimit(self):
        for option in "-v", "-d":
            for words in "generate --max 15 --counts 15", "count 15 15 30", "sample --count 1 --rows 10 --cols 10":
                done = self.call(f"ulimit {option} 200000; minebase {words}", code=2)
                self.assertTrue(150 < float(re.search(r"the limit is (\S+) MB", done.err)[1]) < 185, done.err)
        self.assertEqual(os.listdir(), [])

    def test_what_is_accepted_under_ulimit_finishes_on_many_threads(self):
        words = "sample --count 50000 --rows 9 --cols 9 --mines 10 --threads 16 -o out"
        for megabytes in range(70, 250, 35):
            self.call(f"ulimit -v {megabytes}000; minebase {words}")

    def test_a_huge_ignored_field_gets_no_verdict(self):
        write("lines", '{"rows":1,"cols":3,"mines":1,"board":"c.*","x":[' + ",".join(["0"] * 500000) + "]}")
        least = next(size for size in range(4000, 64000, 500) if self.limited("solve 1 1 0", size).returncode == 0)
        done = self.limited("judge --records lines", least + 5000)
        self.assertEqual((done.returncode, done.out, done.err), (4, "", "minebase: lines:1: out of memory\n"))
        self.minebase("judge --records lines")


@unsanitized
@needs("time")
class Limit(Case):
    def assert_holds(self, words, megabytes):
        for threads in 2, 64:
            line = f"MEASURED {words} --memory {megabytes}M --threads {threads} | cat >/dev/null"
            self.assertLessEqual(self.peak_megabytes(line), megabytes, line)

    @soak
    def test_the_peak_is_within_the_least_memory_that_is_accepted_and_within_more(self):
        for words in ("sample --uniform --count 100000 --rows 1-8 --cols 1-8 --click 1,2", "puzzles --count 200",
                      "puzzles --count 70 --rows 9 --cols 9 --impossible 0.3", "enumerate 9 9 10 --shard 1/100",
                      "sample --uniform --wide --count 3000 --rows 10 --cols 99 --mines 150",
                      "count 11 11 20", "count 10 12", "generate --force --max 20x200 --counts 3", "verify"):
            least = float(re.search(r"needs (\S+) MB", self.refused(2, "needs", f"{words} --memory 1M").err)[1])
            self.assert_holds(words, least)
            self.assert_holds(words, round(least + 9))

    def test_the_default_is_within_the_limit_of_a_control_group(self):
        made_up_groups = ("test -e /proc/self/cgroup; mount -t tmpfs none /sys/fs/cgroup; cd /sys/fs/cgroup; "
                          "mkdir memory; echo 200000000 | tee memory.max > memory/memory.limit_in_bytes")
        done = self.in_mount_namespace(made_up_groups, "minebase count 14 14 30", code=2)
        self.assertIn("the limit is 180.0 MB", done.err)

    @soak
    def test_it_holds_where_nothing_is_counted(self):
        for words in "sample --count 30000", "generate --force --max 70", "verify":
            self.assert_holds(words, 12)


main()
