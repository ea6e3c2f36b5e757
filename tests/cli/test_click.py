"""--click in solve, judge and sample."""

import xml.etree.ElementTree

from support import Case, all_cases, case_of, main, records, table, wins, write

CENTRE_FAILS = {2, 3, 4, 5, 6, 7, 8, 10, 11, 13}  # safe cells, two or more in from every edge


def click_of(rows):
    """Counting from 1."""
    row, col = divmod("".join(rows).index("c"), len(rows[0]))
    return row + 1, col + 1


class Solve(Case):
    def test_a_file_of_queries_gets_boards_clicked_there(self):
        cases = [case for case in all_cases(8, 9) if case[0] >= 6 and case[1] >= 5]
        write("in", "".join("%d %d %d\n" % case for case in cases))
        answers = records(self.minebase("solve in --click 4,3 --format jsonl").out)
        self.assertEqual([case_of(answer) for answer in answers], cases)
        for (height, width, mines), answer in zip(cases, answers):
            self.assertEqual(answer["solvable"], height * width - mines not in CENTRE_FAILS)
            if answer["solvable"]:
                rows = answer["board"].split("\n")
                self.assertTrue(wins((height, width, mines), rows) and click_of(rows) == (4, 3), answer)

    def test_every_format_has_the_click(self):
        def solve(name):
            return self.minebase("solve 3 4 3 --click 2,3 --format", name).stdout

        self.assertEqual(solve("text"), b"*...\n*.c.\n*...\n")
        self.assertEqual(solve("codejam"), b"Case #1:\n" + solve("text"))
        self.assertIn(b"*.../*.c./*...", solve("csv"))
        self.assertEqual(solve("npy")[-12:], bytes([1, 0, 0, 0, 1, 0, 2, 0, 1, 0, 0, 0]))
        self.assertEqual(solve("mbf"), bytes([4, 3, 0, 3, 0, 0, 0, 1, 0, 2]))
        self.assertEqual(solve("tatham"), b"4x3n3:2,1,u888\n")
        self.assertIn(b"click row 2, column 3", solve("pretty"))
        self.assertIn(b'id="click" cx="60" cy="36"', solve("svg"))
        self.assertEqual(self.minebase("solve --click 5,5 --format verdicts", stdin="9 9 72\n9 9 73").out, "1\n0\n")

    def test_the_largest_board(self):
        rows = self.minebase("solve 255 255 30000 --click 200,255").out.split()
        self.assertTrue(wins((255, 255, 30000), rows) and click_of(rows) == (200, 255))

    def test_impossible_is_explained(self):
        lines = self.minebase("solve 9 9 71 --click 2,5 --format pretty").out.splitlines()
        self.assertEqual(lines[1:], ["A click at row 2, column 5 reveals 1, 9, or 11 and more cells.",
                                     "The nearest mine counts that work there are 70 and 72.",
                                     "The nearest click that works is at row 1, column 5."])
        picture = xml.etree.ElementTree.fromstring(self.minebase("solve 9 9 71 --click 2,5 --format svg").out)
        self.assertEqual([text.text for text in picture.iter("{http://www.w3.org/2000/svg}text")], lines)
        self.assertIn("No other click works", self.minebase("solve 9 9 76 --click 2,5 --format pretty").out)

    def test_a_bad_click_is_refused_with_its_cause(self):
        write("in", "9 9 1\n9 4 1\n")
        for words in ("solve 9 9 1", "judge in in", "sample --count 1"):
            for click in ("", "5", "5,", ",5", "0,1", "1,256", "-1,2", "a,b", "1,2,3", "1.5,2", "all"):
                self.refused(2, "--click takes ROW,COL", words, "--click", click)
        self.refused(2, "the click at row 10, column 1 is off a 9x9 board", "solve 9 9 1 --click 10,1")
        done = self.refused(2, "in:2: the click at row 5, column 5 is off a 9x4 board", "solve in --click 5,5")
        self.assertEqual(done.out.count("Case"), 1)
        self.refused(2, "in:2: the click", "judge in --click 5,5", stdin=done.out)
        self.refused(2, "is off its largest shape, 50x4", "sample --count 1 --cols 4 --click 5,5")

    def test_the_table_commands_point_to_those_that_take_a_click(self):
        self.refused(2, "minebase solve --click", f"lookup 3 3 1 --click 1,1 --db {table()}")
        self.refused(2, "minebase sample --click", f"export --click 1,1 --db {table()}")


class Judge(Case):
    def setUp(self):
        super().setUp()
        write("in", "9 9 72\n9 9 73\n")
        self.minebase("solve in -o corner")
        self.minebase("solve in --click 5,5 -o centre")

    def faults(self, words, code):
        return [line["fault"] for line in records(self.minebase(f"judge {words} --format jsonl", code=code).out)]

    def test_answers_are_held_to_the_click(self):
        self.assertEqual(self.faults("in centre --click 5,5", 0), ["none", "none"])
        self.assertEqual(self.faults("in corner --click 5,5", 1), ["click", "click"])
        self.assertEqual(self.faults("in centre", 1), ["none", "false_impossible"])
        self.assertEqual(self.faults("in centre --click 1,5", 1), ["click", "false_impossible"])

    def test_a_false_impossible_is_shown_a_board_with_that_click(self):
        report = self.minebase("judge in centre --click 1,5", code=1).out
        self.assertIn("the click is at row 5, column 5, not at row 1, column 5", report)
        rows = report.split("exists\n")[1].split()[:9]
        self.assertTrue(wins((9, 9, 73), rows) and click_of(rows) == (1, 5), report)

    def test_as_a_checker(self):
        self.minebase("judge --protocol testlib --click 5,5 in centre unused")
        self.minebase("judge --protocol testlib --click 5,5 in corner unused", code=1)
        self.refused(3, "--click takes", "judge --protocol testlib --click 5 in centre unused")


class InQueries(Case):
    HEADER = "rows,cols,mines,click_row,click_col\n"
    MIXED = HEADER + "9,9,73,5,5\n9,9,73,,\n9,9,73,1,1\n9,9,73,NA,NA\n9,9,73,5.0,5.0\n"

    def test_count_reads_its_own_output(self):
        for name in "jsonl", "csv":
            first = self.minebase(f"count 9 9 10 --click 5,5 --format {name}").out
            self.assertIn("9672404", first)
            self.assertEqual(self.minebase(f"count --format {name}", stdin=first).out, first)
            self.assertEqual(self.minebase("count", stdin=first).out, self.minebase("count 9 9 10 --click 5,5").out)

    def test_each_case_is_counted_with_its_own_click_though_the_table_has_the_case(self):
        self.minebase("generate --max 5 --counts 5")
        write("in", self.HEADER + "5,5,3,3,3\n5,5,3,,\n")
        clicked = records(self.minebase("count 5 5 3 --click 3,3 --format jsonl").out)[0]["wins"]
        rows = [line.split(",") for line in self.minebase("count in --format csv").out.splitlines()[1:]]
        self.assertEqual([[row[3], *row[6:]] for row in rows], [[clicked, "3", "3"], ["56", "", ""]])
        self.assertRegex(self.minebase("count in").out, rf"mines +click .*\n.* 3,3 +{clicked} .*\n.* any +56 ")
        self.refused(2, "same click", "count in --format svg")

    def test_solve_and_judge_go_by_each_rows_click(self):
        self.assertEqual(self.minebase("solve --format verdicts", write("in", self.MIXED)).out.split(), list("01110"))
        spaced = self.MIXED.replace("click_", "Click ")
        self.assertEqual(self.minebase("solve --format verdicts", stdin=spaced).out.split(), list("01110"))
        self.minebase("judge in", stdin=self.minebase("solve in").out)
        corners = self.minebase("solve", stdin="9 9 73\n" * 5).out
        judged = self.minebase("judge in --format jsonl", stdin=corners, code=1)
        self.assertEqual([line["fault"] for line in records(judged.out)], ["click", "none", "none", "none", "click"])

    def test_records_and_replies_go_by_their_click(self):
        line = '{"r":9,"c":9,"m":73,"click_row":%s,"Click_Col":%s,"board":"","reply":"Impossible"}\n'
        write("in", "".join(line % (value, value) for value in ("5", "null", "NaN", '""')))
        for words, code in ("judge --records in --format jsonl", 1), ("score in", 0):
            self.assertEqual([mark["fault"] for mark in records(self.minebase(words, code=code).out)],
                             ["none"] + ["false_impossible"] * 3)
        self.refused(2, "in:1: the click at row 5, column 5 contradicts --click 1,2", "score in --click 1,2")

    def test_a_bad_click_is_refused(self):
        for click, options, message in (("5,", "", "half a click: click_col"), (",5", "", "half a click: click_row"),
                                        ("0,0", "", "count from 1"), ("5,10", "", "off a 9x9 board"),
                                        ("x,1", "", "click_row: 'x'"), ("5,5", "--click 5,4", "contradicts --click")):
            write("in", f"{self.HEADER}9,9,10,{click}\n")
            for name in "solve", "count", "judge":
                self.assertIn("in:2:", self.refused(2, message, f"{name} in {options}").err)
        self.minebase("solve in --click 5,5")
        self.refused(2, "contradicts --click all", "count in --click all")
        self.refused(2, "more than one column for click_row", "solve", stdin="r,c,m,click_row,click_row\n1,1,0,1,1")

    def test_the_table_answers_only_the_corner(self):
        self.assertEqual(self.minebase("lookup --db", table(), stdin=self.HEADER + "1,2,1,1,1\n").out, "Case #1:\nc*\n")
        for words in "lookup", "bench --queries":
            self.refused(2, "minebase solve", words, write("in", self.MIXED), "--db", table())


class Sample(Case):
    def test_boards_are_varied_and_clicked_there(self):
        for mines, fewest in ((10, 180), (67, 4), (69, 4)):
            items = records(self.minebase(f"sample --count 200 --rows 9 --cols 9 --mines {mines} --click 5,5").out)
            boards = {tuple(item["board"].split("\n")) for item in items}
            self.assertGreaterEqual(len(boards), fewest)
            for rows in boards:
                self.assertTrue(wins((9, 9, mines), rows) and click_of(rows) == (5, 5), rows)

    def test_shapes_and_the_impossible_share_go_by_the_click(self):
        items = records(self.minebase("sample --count 2000 --rows 1-7 --cols 1-7 --click 4,3 --impossible 0.5").out)
        self.assertEqual({case_of(item)[:2] for item in items}, {(r, c) for r in range(4, 8) for c in range(3, 8)})
        self.assertAlmostEqual(sum(item["solvable"] for item in items), 1000, delta=100)
        self.assertEqual({r * c - m for r, c, m in (case_of(item) for item in items if not item["solvable"])
                          if r >= 6 and c >= 5}, CENTRE_FAILS)

    def test_labels_are_the_verdicts_of_judge_with_that_click(self):
        words = "sample --count 3000 --rows 2-9 --cols 2-9 --click 2,3 --impossible 0.3 --wrong 0.5 --threads"
        text = self.minebase(words, 2).out
        self.assertEqual(self.minebase(words, 1).out, text)
        labels = [item["fault"] for item in records(text)]
        judged = self.minebase("judge --records - --click 2,3 --format jsonl", stdin=text, code=1)
        self.assertEqual([line["fault"] for line in records(judged.out)], labels)
        self.assertEqual(set(labels), {"none", "click", "mine_count", "unrevealed", "false_impossible"})


class Records(Case):
    def test_a_click_that_was_asked_for_is_written_so_that_judge_agrees(self):
        mixed = '{"r":9,"c":9,"m":73}\n{"r":9,"c":9,"m":73,"click_row":5,"click_col":5}\n'
        for name, end in ("jsonl", ',"click_row":5,"click_col":5}\n'), ("csv", ",5,5\n"):
            for words, queries in (("solve 9 9 73 --click 5,5", ""), ("solve", mixed),
                                   ("sample --count 9 --rows 9 --cols 9 --mines 73 --click 5,5", "")):
                text = self.minebase(f"{words} --format {name}", stdin=queries).out
                self.assertTrue(text.endswith(end), text)
                self.minebase("judge --records -", stdin=text)
            for words in "solve 9 9 73", "sample --count 1", "enumerate 3 3 1 --click 1,1":
                self.assertNotIn("click", self.minebase(f"{words} --format {name}").out)

    def test_a_click_that_comes_after_the_header_of_csv_is_refused(self):
        late = '{"r":1,"c":1,"m":0}\n' * 300 + '{"r":9,"c":9,"m":73,"click_row":5,"click_col":5}\n'
        self.refused(2, ":301: the first cases had no click", "solve --format csv", stdin=late)
        self.assertIn('"click_row":5', self.minebase("solve --format jsonl", stdin=late).out)


main()
