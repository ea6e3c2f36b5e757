"""What bench reports. Nothing here asserts a speed."""

import collections
import contextlib
import json
import os
import sqlite3
import struct
import zlib
from xml.etree import ElementTree

from support import Case, main, read, table, write

PATHS = ["construct", "construct_verify", "table", "table_cold", "sql_view", "sqlite_row_per_case",
         "table_batch", "construct_batch", "flat_array"]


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

    def test_the_conclusion_follows_from_the_figures(self):
        report = json.loads(self.bench("--format json --workload hot --threads 1 --path " + ",".join(PATHS[:3])))
        ns = {r["path"]: r["ns_per_query"] for r in report["results"]
              if (r["output"], r["mode"]) == ("answer", "throughput")}
        self.assertIn(f"throughput on hot queries, {min(ns, key=ns.get)} ", report["conclusion"])
        cost = (report["generate_seconds"] + report["load_seconds"]) * 1e9
        for path, queries in report["payback_queries"].items():
            if queries == "never":
                self.assertLessEqual(ns[path], ns["table"])
                self.assertRegex(report["conclusion"], f"Against {path} on hot.*never")
            elif queries is None:
                self.assertRegex(report["conclusion"], f"Against {path} on hot queries, the table is too")
            else:
                self.assertAlmostEqual(cost / queries, ns[path] - ns["table"], delta=ns[path] / 100)
                self.assertRegex(report["conclusion"], f"Against {path} on hot.*after about")

    def test_the_seed_chooses_the_queries(self):
        checksums = [json.loads(self.bench(f"--format json --workload uniform --path table --seed {seed}"))
                     ["results"][0]["checksum"] for seed in (1, 1, 2)]
        self.assertTrue(checksums[0] == checksums[1] != checksums[2])

    def test_the_text_and_the_chart_name_what_was_measured(self):
        text = self.bench("--workload sequential --path table,table_cold --plot chart.svg")
        self.assertRegex(text, r"(?s)^Machine .*\nBuild .*SQLite.*file cache was warm.*In throughput")
        labels = " ".join(ElementTree.parse("chart.svg").getroot().itertext())
        for words in ("sequential queries", "table_cold", "latency", " ns", "SQLite"):
            self.assertIn(words, labels)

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
            blamed = "table" if path.startswith("construct") else path
            self.refused(3, f"path {blamed} does not give the solver's answers", f"bench --count 500 --path {path}")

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
