"""lookup, solve and info."""

import json
import os

from support import Case, contest_file, main, read, table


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
            "counts": 0, "counts_width": 0, "format_version": 2, "max_rows": 12, "max_cols": 12, "cases": 6084,
            "solvable": 5532, "impossible": 552, "bytes": os.path.getsize(table())})
        self.assertIn("6,084", self.minebase("info --db", table()).out)

    def test_the_table_is_the_option_then_the_variable_then_the_default(self):
        self.minebase("generate --max 2")
        variable = {**os.environ, "MINEBASE_DB": table(5)}
        self.assertIn("2x2", self.minebase("info").out)
        self.assertIn("5x5", self.minebase("info", env=variable).out)
        self.assertIn("12x12", self.minebase("info --db", table(), env=variable).out)


main()
