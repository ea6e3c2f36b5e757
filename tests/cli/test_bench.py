"""What bench reports. Nothing here asserts a speed."""

import collections
import contextlib
import json
import os
import re
import sqlite3
import struct
import subprocess
import zlib
from xml.etree import ElementTree

from support import Case, main, read, table, write

PATHS = ["construct", "construct_verify", "table", "table_cold", "sql_view", "sqlite_row_per_case",
         "table_batch", "construct_batch", "flat_array"]
COMPARED = [compared for rival, batch in (("construct_verify",) * 2, ("construct", "construct_batch"), (PATHS[5],) * 2)
            for compared in (("table", rival, "answer", "throughput"), ("table", rival, "text", "throughput"),
                             ("table_batch", batch, "answer", "throughput"), ("table", rival, "answer", "latency"))]


class Bench(Case):
    def bench(self, options):
        return self.minebase(f"bench --count 200 {options} --db", table(), env={**os.environ, "TMPDIR": "."}).out

    def test_every_row_is_measured_with_equal_checksums_and_no_file_is_left(self):
        report = json.loads(self.bench("--format json --threads 3"))
        self.assertEqual(os.listdir(), [])
        single = [(r["workload"], r["output"], r["path"], r["mode"]) for r in report["results"] if r["threads"] == 1]
        self.assertEqual(single, [(w, o, p, m) for w in ("uniform", "hot", "sequential") for o in ("answer", "text")
                                  for p in PATHS for m in ("throughput", "latency")])
        self.assertEqual([r["threads"] for r in report["results"] if r["threads"] > 1], [2, 3] * 3)
        checksums = collections.defaultdict(set)
        for row in report["results"]:
            self.assertTrue(row["ns_per_query"] > 0 and row["spread"] >= 0 and 0 < row["queries"] <= 200, row)
            checksums[row["workload"], row["output"]].add(row["checksum"])
        self.assertEqual([len(found) for found in checksums.values()], [1] * 6)
        self.assertEqual(len(set.union(*checksums.values())), 6)
        self.assertEqual([(c["workload"], c["path"], c["against"], c["output"], c["mode"])
                          for c in report["comparisons"]],
                         [(w, *compared) for w in ("uniform", "hot", "sequential") for compared in COMPARED])

    def test_the_verdict_follows_from_the_comparisons(self):
        report = json.loads(self.bench("--format json --workload hot --threads 1 --path " + ",".join(PATHS[:3])))
        lines = re.findall(r"(?:([\d.,]+)x (faster|slower)|too close to call|level) \(", report["conclusion"])
        self.assertEqual(len(lines), 6)
        for c, (shown, lead) in zip(report["comparisons"], lines):
            self.assertTrue(0 < c["low"] <= c["ratio"] <= c["high"], c)
            difference = max(c["ratio"], 1 / c["ratio"])
            if 1 in (c["low"], c["high"]) or abs(difference - 1.15) < 1e-4:
                continue  # as rounded
            self.assertEqual(lead, "" if difference < 1.15 else "faster" if c["low"] > 1 else "slower" if c["high"] < 1 else "")
            if lead:
                self.assertAlmostEqual(float(shown.replace(",", "")) / difference, 1, delta=0.01)
            if (c["output"], c["mode"]) == ("answer", "throughput"):
                self.assertIsInstance(report["payback_queries"][c["against"]],
                                      {"faster": int, "slower": str, "": type(None)}[lead])

    def test_the_verdict_stands_alone_and_ends_the_tables(self):
        def wording(text):
            return [line[:24] for line in text.splitlines() if not re.match(r"The (table|machine)|  For |Generating", line)]

        short, long = self.bench(""), self.bench("--all --threads 1")
        self.assertRegex(short, r"(?s)^The table .*its checks.*bare solver.*SQLite.*--counts 9")
        self.assertEqual(len(re.findall(r"\([\d.,]+ to [\d.,]+\)", short)), len(COMPARED))
        self.assertRegex(long, r"(?s)^Machine .*flat_array.*hot, in pairs.*sequential, in pairs")
        self.assertEqual(wording(long)[-len(wording(short)):], wording(short))
        self.assertIn("For a verdict, --path needs", self.bench("--path table --workload hot"))

    def test_a_stored_count_is_compared_with_computing_it(self):
        self.minebase("generate --max 6 --counts 4")
        text = self.minebase("bench --count 200").out
        self.assertRegex(text, r"a stored count is:\n  for boards of 4x4 ")
        self.assertRegex(self.minebase("bench --queries", write("q", "6 6 1\n3 5 2\n")).out,
                         r"(?s)2 cases from your file.*stay in the processor's cache.*for your small cases")
        self.assertIn("for boards of 4x4", self.minebase("bench --queries", write("q", "6 6 1\n")).out)
        [found] = json.loads(self.minebase("bench --count 9 --path table --format json").out)["comparisons"]
        self.assertEqual((found["output"], found["path"], found["against"]), ("count", "table", "compute"))

    def test_the_verdict_says_when_other_programs_share_its_processor(self):
        processor = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
        with subprocess.Popen([*processor, "sh", "-c", "while :; do :; done"]) as loop:
            try:
                done = self.call([*processor, "minebase", "bench", "--workload", "hot", "--path", "table,construct",
                                  "--db", table()])
            finally:
                loop.kill()
        self.assertIn("The machine was busy", done.out)

    def test_the_seed_chooses_the_queries(self):
        checksums = [json.loads(self.bench(f"--format json --workload uniform --path table --seed {seed}"))
                     ["results"][0]["checksum"] for seed in (1, 1, 2)]
        self.assertTrue(checksums[0] == checksums[1] != checksums[2])

    def test_the_text_and_the_chart_name_what_was_measured(self):
        text = self.bench("--workload sequential --path table,table_cold,construct --plot chart.svg")
        self.assertRegex(text, r"(?s)^Machine .*\nBuild .*SQLite.*file cache was warm.*\nThe table ")
        labels = " ".join(ElementTree.parse("chart.svg").getroot().itertext())
        self.assertRegex(labels, r"(?s)The table .*bare solver.*\([\d.]+ to [\d.]+\).*latency.*SQLite"
                                 r".*sequential queries.* ns.*table_cold")

    def test_a_path_that_gives_other_answers_is_caught(self):
        write("minebase.db", read(table()))
        with contextlib.closing(sqlite3.connect("minebase.db")) as db:
            pool = bytes(len(db.execute("SELECT pool FROM families WHERE rows = 12").fetchone()[0]))
            db.execute("UPDATE slices SET cut1 = 0, cut2 = 0 WHERE rows = 12")
            slices = b"".join(struct.pack(">6I", *row[1:]) for row in db.execute("SELECT * FROM slices WHERE rows = 12"))
            db.execute("UPDATE families SET pool = ?, checksum = ? WHERE rows = 12",
                       (pool, zlib.crc32(bytes([12, 12]) + pool + slices)))
            db.commit()
        for path in PATHS:
            self.refused(3, "minebase.db does not give the solver's answers", f"bench --count 500 --path {path}")
        self.refused(3, "does not give the solver's answers", "bench --count 500")
        late = write("q", "3 3 0\n" * 100000 + "12 12 0\n" + "3 3 0\n" * 100000)
        self.refused(3, "does not give the solver's answers", "bench --queries", late)

    def test_a_file_of_queries_is_replayed(self):
        write("q.csv", "m,r,c\n" + "1,2,2\n14,6,7\n0,1,1\n" * 7)
        report = json.loads(self.bench("--format json --queries q.csv --threads 2"))
        self.assertEqual(report["count"], 21)
        self.assertEqual({row["workload"] for row in report["results"]}, {"file"})
        boards = b"".join(self.minebase("solve " + case).stdout for case in ("2 2 1", "6 7 14", "1 1 0"))
        self.assertEqual({row["checksum"] for row in report["results"] if row["output"] == "text"},
                         {zlib.crc32(boards * 7)})
        first = self.minebase("bench --format json --queries - --count 1 --path table --db", table(), stdin="1 1 0\n99 9 9")
        self.assertEqual(json.loads(first.out)["count"], 1)

    def test_a_bad_file_of_queries_is_refused_with_its_line(self):
        for code, message, text in ((5, "q:2: 13x1 lies beyond", "1 1 0\n13 1 0"), (2, "q:2: ", "1 1 0\n1 1"),
                                    (2, "holds no cases", "")):
            self.refused(code, message, "bench --queries", write("q", text), "--db", table())
        self.refused(2, "need each other", "bench --workload file")
        self.refused(2, "no other workload", "bench --queries q --workload hot,file")

    def test_the_file_cache_is_measured(self):
        def states():
            report = json.loads(self.minebase("bench --count 9 --workload hot --path table --format json").out)
            return report["file_cache"], report["file_cache_at_end"]

        write("minebase.db", read(table()))
        self.assertEqual(states(), ("warm", "warm"))
        self.call("sync minebase.db; dd if=minebase.db iflag=nocache count=0")
        if self.call("fincore -n -o PAGES minebase.db", code=None).out.strip() != "0":
            self.skipTest("cannot drop the file from the cache")
        self.assertEqual(states()[0], "cold")


main()
