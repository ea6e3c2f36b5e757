"""bench --solver: what it reports, and that it leaves nothing behind. Nothing here asserts a speed."""

import json
import os
import pathlib
import signal
import subprocess
import time
from xml.etree import ElementTree

from serving import wait_until
from support import Case, main, read, soak, table, write

KEYS = ["command", "queries", "start_ns", "ns_per_query", "table_start_ns", "table_ns_per_query",
        "ratio", "low", "high", "payback_queries"]


def is_running(pid):
    try:
        return read(f"/proc/{pid}/stat").rsplit(b") ", 1)[1][:1] not in b"ZX"
    except OSError:
        return False


class Solver(Case):
    def setUp(self):
        super().setUp()
        os.mkdir("temporary")
        self.addCleanup(lambda: self.assertEqual(os.listdir("temporary"), []))
        self.environment = {**os.environ, "TMPDIR": "temporary", "MINEBASE_DB": table(5)}

    def bench(self, command, options="", **how):
        return self.minebase(f"bench {options} --solver", command, env=self.environment, **how)

    def assert_fault(self, command, *messages, options=""):
        done = self.bench(command, f"{options} --format json --plot chart.svg", code=1)
        self.assertEqual((done.out, os.path.exists("chart.svg")), ("", False))
        for message in messages:
            self.assertIn(message, done.err)
        return done.err

    def test_the_verdict_has_both_sides_and_follows_from_the_figures(self):
        command = "tee -a seen | minebase solve # \"\t\xe9 <&> \udcff"
        write("mine.csv", "r,c,m\n2,2,1\n5,4,3\n1,5,0\n")
        report = json.loads(self.bench(command, "--count 40 --queries mine.csv --format json --plot chart.svg").stdout)
        solver = report["solver"]
        self.assertEqual((list(solver), solver["command"], solver["queries"]), (KEYS, command[:-1] + "\\xFF", 40))
        self.assertTrue(0 < solver["low"] <= solver["ratio"] <= solver["high"], solver)
        self.assertEqual(set(read("seen").decode().splitlines()), {"1", "10", "40", "2 2 1", "5 4 3", "1 5 0"})

        verdict = report["conclusion"]
        self.assertRegex(verdict, r"(?s)runs of 40 cases from your file.*stay in the processor's cache")
        self.assertRegex(verdict, r"start +each query\n(  (your solver|minebase lookup)( +[\d.]+ .?s){2}\n){2}")
        self.assertEqual("faster" in verdict, "already exists" in verdict, verdict)
        if abs(solver["ratio"] - 1.15) > 1e-4:
            self.assertIsInstance(solver["payback_queries"], int if solver["ratio"] > 1.15 else str)
        chart = ElementTree.parse("chart.svg").getroot()
        self.assertIn(verdict.splitlines()[0], "".join(chart.itertext()))
        self.assertEqual(len(chart.findall("{*}polyline")), 3)

    @soak
    def test_it_chooses_runs_that_a_slow_solver_can_finish(self):
        slow = "cat > in; sleep $(($(head -n 1 in) * 2))e-2; minebase solve in"
        self.assertRegex(self.bench(slow).out, r"runs of (1?\d)?\d cases drawn at random")

    def test_a_wrong_answer_gives_the_first_faults_and_no_timings(self):
        self.assert_fault("minebase solve | sed s/c/./", "Case #1 (", "no click", "is wrong on a run of 1 case.")
        rarely = "minebase solve | sed '9000,$s/^Impossible/c/'"
        faults = self.assert_fault(rarely, "is wrong on a run of 10,000 cases", options="--count 10000")
        self.assertEqual(faults.count("Case #"), 5)
        self.assert_fault("minebase solve | gzip", "stray text '\\x1F\\x8B")
        self.assert_fault("true", "the output is empty")

    def test_the_smallest_boards_are_judged_and_a_run_draws_from_all_of_a_file(self):
        mistaken = "sed 's/^1 1 0$/1 2 0/' | minebase solve"
        self.assert_fault(mistaken, "(1 1 0)", options=f"--count 300 --db {table(50)}")
        write("q", "2 2 1\n" * 50 + "1 1 0\n" * 50)
        self.assert_fault(mistaken, "(1 1 0)", options="--count 50 --queries q")

    def test_a_crash_suggests_a_count_that_passed(self):
        small = "cat > in; [ $(head -n 1 in) -le 300 ] || kill -SEGV $$; minebase solve in"
        self.assert_fault(small, "crashed on a run of 1,000 cases: Segmentation fault", "try --count 100.",
                          options="--count 5000")
        self.assert_fault("minebase solve; printf 'one\\n\\033[2Jtwo' >&2; exit 3", "exited with 3", "--count",
                          "  one\n  \\x1B[2Jtwo\n")
        self.assert_fault("sed 1d | head -n 300 | minebase solve", "try --count 100.", options="--count 500")
        later = "echo >> runs; [ $(wc -l < runs) -le 4 ] && minebase solve"
        self.assert_fault(later, "exited with 1", options="--count 5")

    def test_a_failed_start_is_named(self):
        self.assertNotIn("--count", self.assert_fault("./nothing", "could not be started", "./nothing"))

    def test_endless_output_is_stopped_with_all_of_its_processes(self):
        self.assert_fault("sleep 999 & echo $! > pid; yes $(seq 99)", "stray text")
        wait_until(lambda: not is_running(int(read("pid"))))

    @soak
    def test_a_hang_is_stopped_at_the_limit(self):
        start = time.monotonic()
        self.assert_fault("minebase solve; exec >&- sleep 999", "stopped at the limit of 10 s")
        self.assertGreater(time.monotonic() - start, 10)

    def test_ctrl_c_ends_the_whole_process_group(self):
        stubborn = "trap '' INT TERM; sleep 999 & echo $$ $! > new; mv new pids; wait"
        with subprocess.Popen(["minebase", "bench", "--plot", "temporary/x.svg", "--solver", stubborn],
                              env=self.environment,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            wait_until(pathlib.Path("pids").exists)
            process.send_signal(signal.SIGINT)
        self.assertEqual(process.returncode, -signal.SIGINT)
        wait_until(lambda: not any(map(is_running, read("pids").decode().split())))

    def test_what_cannot_be_meant_is_refused(self):
        for options, cause in ("--all", "cannot go with --all"), ("--path table", "--path"), ("--count 1", "from 2"):
            self.assertIn(cause, self.bench("touch ran", options, code=2).err)
        self.assertIn("needs a command", self.bench("", code=2).err)
        self.assertIn("no table", self.bench("touch ran", "--db none", code=3).err)
        self.assertFalse(os.path.exists("ran"))


main()
