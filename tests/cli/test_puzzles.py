"""puzzles, against brute force, and score on whole files. tests/attempt has the forms of a reply."""

import json
import re
import subprocess

import brute
from reasoning import Reasoner
from support import SOURCE, Case, case_of, main, neighbours, read, records, soak, wins, write

SMALL = "--rows 3-4 --cols 3-4 --mines 0-15"


def lines(items):
    return "".join(json.dumps(item) + "\n" for item in items)


class Puzzles(Case):
    def puzzles(self, options):
        return records(self.minebase(f"puzzles {options}").out)

    def check_by_brute_force(self, item, most):
        case, puzzle = case_of(item), item["puzzle"]
        boards = brute.completions(case, puzzle)
        self.assertEqual(item["solutions"], len(boards), item)
        self.assertLessEqual(len(boards), most)
        self.assertIn(item["answer"], boards or ["Impossible"])
        for i, symbol in enumerate(puzzle):
            if symbol in ".*" and boards:
                self.assertGreater(len(brute.completions(case, puzzle[:i] + "?" + puzzle[i + 1:])), most, item)

    def test_solutions_are_exact_and_no_given_is_spare(self):
        for options, most in ((SMALL, 1), (SMALL, 3), ("--rows 1-2 --cols 1-7 --mines 0-13", 1),
                              ("--rows 4 --cols 5 --mines 2-4 --click 1,2", 2)):
            items = self.puzzles(f"--count 150 {options} --solutions {most}")
            self.assertEqual({item["solutions"] for item in items}, set(range(1, most + 1)))
            for item in items:
                self.check_by_brute_force(item, most)

    def test_an_impossible_puzzle_is_not_plainly_so(self):
        for most in (1, 2):
            for item in self.puzzles(f"--count 100 --rows 4-5 --cols 4 --mines 2-4 --impossible 1 --solutions {most}"):
                self.check_by_brute_force(item, most)
                case, puzzle, rows = case_of(item), item["puzzle"], item["puzzle"].split("\n")
                self.assertEqual(item["solutions"], 0)
                self.assertTrue(brute.completions(case, puzzle.replace(".", "?").replace("*", "?")))
                around = neighbours(rows, *divmod(puzzle.index("c"), item["cols"] + 1))
                self.assertNotIn("*", [rows[r][c] for r, c in around])
                self.assertLessEqual(puzzle.count("*"), item["mines"])
                self.assertLessEqual(puzzle.count(".") + len(around), item["rows"] * item["cols"] - item["mines"])

    def test_count_agrees_on_large_ones(self):
        for item in self.puzzles("--count 12 --rows 9-10 --cols 9-10 --mines 8-16 --solutions 50 --impossible 0.2"):
            words = "count --format jsonl --given - %d %d %d" % case_of(item)
            self.assertEqual(json.loads(self.minebase(words, stdin=item["puzzle"]).out)["wins"], str(item["solutions"]))

    def test_count_and_judge_honour_them_and_solve_refuses_them(self):
        items = self.puzzles("--count 40 --rows 5-6 --cols 5 --solutions 9 --impossible 0.3")
        bare = {"rows": 4, "cols": 4, "mines": 2}
        counts = records(self.minebase("count --format jsonl -", stdin=lines([bare, *items, bare])).out)
        self.assertEqual([int(count["wins"]) for count in counts[1:-1]], [item["solutions"] for item in items])
        self.assertEqual(counts[::41], records(self.minebase("count 4 4 2 --format jsonl").out) * 2)
        write("grid", items[0]["puzzle"])
        self.assertEqual(counts[1:2], records(self.minebase("count --format jsonl --given grid %d %d %d"
                                                            % case_of(items[0])).out))
        write("in", lines(items))
        self.minebase("judge in", stdin="".join(f"Case #{n}:\n{item['answer']}\n" for n, item in enumerate(items, 1)))
        claims = "".join(f"Case #{n}:\nImpossible\n" for n in range(1, 41))
        self.assertNotIn("a right board", self.minebase("judge in", stdin=claims, code=1).out)
        self.refused(2, "in:1: puzzle holds a grid", "solve in")
        self.refused(2, "--given cannot go with it", "count in --given grid")
        self.refused(2, "contradicts --click all", "count in --click all")

    def test_count_takes_every_click_of_a_puzzle_without_one(self):
        counts = self.minebase("count --click all --format csv", stdin="r,c,m,puzzle\n2,3,2,??*/???\n2,3,2,*??/???\n")
        self.assertEqual("".join(line.split(",")[3] for line in counts.out.splitlines()[1:]), "100100001001")

    def test_the_defaults_and_the_fields(self):
        items = self.puzzles("--count 300 --impossible 0.25")
        self.assertEqual({item["rows"] for item in items} | {item["cols"] for item in items}, {7, 8})
        self.assertAlmostEqual(sum(item["solutions"] == 0 for item in items) / 300, 0.25, delta=0.08)
        for item in items:
            self.assertEqual(list(item), "id rows cols mines puzzle solutions answer prompt".split())
            self.assertIn(item["puzzle"], item["prompt"])
            self.assertIn(f"exactly {item['mines']} mine", item["prompt"])
            self.assertEqual(wins(case_of(item), item["answer"].split("\n")), item["solutions"] == 1)

    def test_ids_are_equal_exactly_when_puzzles_are(self):
        items = self.puzzles(f"--count 400 {SMALL}") + self.puzzles(f"--count 400 {SMALL} --seed 2 --solutions 2")
        pairs = {(item["id"], (item["puzzle"], item["mines"])) for item in items}
        self.assertLess(len(pairs), 600)
        self.assertEqual([len(set(column)) for column in zip(*pairs)], [len(pairs)] * 2)

    def test_splits_share_no_layout_and_no_puzzle(self):
        seen = {}
        for split in ("train", "validation", "test"):
            for item in self.puzzles(f"--count 300 --rows 5 --cols 5 --solutions 2 --impossible 0.2 --split {split}"):
                self.assertEqual(seen.setdefault((brute.canonical(item["puzzle"]), item["mines"]), split), split)
                if item["solutions"]:
                    self.assertEqual(seen.setdefault(brute.layout_class(item["answer"]), split), split)

    def test_an_item_depends_on_its_place_and_not_on_the_threads(self):
        words = "puzzles --impossible 0.3 --rows 5-6 --cols 5-6 --count"
        whole = self.minebase(f"{words} 30 --threads 1").out
        self.assertTrue(self.minebase(f"{words} 40 --threads 3").out.startswith(whole))
        self.assertEqual("".join(self.minebase(f"{words} 30 --shard {k}/4").out for k in (1, 2, 3, 4)), whole)

    def test_refusals(self):
        self.refused(2, "--count", "puzzles")
        self.refused(2, "too wide", "puzzles --count 1 --rows 13 --cols 13")
        self.refused(2, "would fit", "puzzles --count 1 --rows 12 --cols 12 --memory 1G")
        self.refused(2, "no solvable case", "puzzles --count 1 --rows 5 --cols 5 --mines 23")
        self.refused(2, "no impossible puzzle", "puzzles --count 1 --rows 5 --cols 5 --mines 0 --impossible 0.5")


class Levels(Case):
    def puzzles(self, options):
        return records(self.minebase(f"puzzles {options}").out)

    @soak
    def test_the_published_numbers_of_each_level(self):
        for options, wanted in (("--count 300", [99, 96, 89, 16]),
                                ("--count 200 --rows 8 --cols 8 --mines 10 --impossible 0.5", [122, 47, 31, 0])):
            items = self.puzzles(f"{options} --level 1-4")
            levels = [item.pop("level") for item in items]
            self.assertEqual([levels.count(level) for level in (1, 2, 3, 4)], wanted)
            self.assertEqual(items, self.puzzles(options))

    def test_a_level_is_what_the_manual_defines(self):
        half_impossible = "--count 10 --rows 5-6 --cols 5 --mines 3-8 --impossible 0.5"
        for options in ("--count 150 --rows 1-5 --cols 1-6 --mines 0-29 --level 1-4",
                        "--count 6 --rows 2-3 --cols 20-24 --level 1-2",
                        *(f"{half_impossible} --level {n}" for n in (1, 2, 3))):
            for item in self.puzzles(options):
                self.assertEqual(Reasoner(item).level(), item["level"], item)

    def test_the_manuals_examples_have_their_levels(self):
        block = re.search(r"```text\n(Level 1.*?)```", (SOURCE / "docs/puzzles.md").read_text(), re.S)[1].splitlines()
        grids = ["\n".join(grid) for grid in zip(*map(str.split, block[2:]))]
        mines = re.findall(r"\d+", block[1])
        self.assertEqual([Reasoner(dict(puzzle=grid, mines=int(count))).level() for grid, count in zip(grids, mines)],
                         [1, 2, 3, 4])

    def test_only_the_chosen_levels_are_kept_whatever_the_threads(self):
        words = "--impossible 0.3 --rows 5-6 --cols 5-6 --level 2-3 --count"
        whole = self.puzzles(f"{words} 30 --threads 1")
        self.assertEqual({(item["level"], item["solutions"]) for item in whole}, {(2, 0), (2, 1), (3, 0), (3, 1)})
        self.assertEqual(self.puzzles(f"{words} 40 --threads 3")[:30], whole)
        self.assertEqual([item for k in (1, 2, 3) for item in self.puzzles(f"{words} 30 --shard {k}/3")], whole)

    def test_refusals_come_before_any_output(self):
        for message, options in (("A <= B <= 4", "--level 5"), ("A <= B <= 4", "--level 3-2"),
                                 ("--solutions above 1", "--level 2 --solutions 2"),
                                 ("up to 144 cells, and 5x29 has 145", "--level 2 --rows 5 --cols 5-29"),
                                 ("no puzzle of level 3 to 4", "--level 3-4 --rows 3 --cols 3"),
                                 ("no puzzle of level 2", "--level 2 --mines 0")):
            self.assertEqual(self.refused(2, message, f"puzzles --count 9 {options}").out, "")
        self.assertEqual(len(self.puzzles("--count 2 --level 1-4 --rows 6 --cols 24 --mines 9")), 2)


class Score(Case):
    RECORD = {"rows": 2, "cols": 3, "mines": 2, "reply": "c.*\n..*"}

    def score(self, items, options=""):
        return records(self.minebase(f"score {options} -", stdin=lines(items)).out)

    def test_a_puzzles_own_answer_scores_1_and_its_prompt_0(self):
        items = records(self.minebase("puzzles --count 200 --impossible 0.3").out)
        for field, score in ("answer", 1), ("prompt", 0), ("puzzle", 0):
            self.assertEqual([(mark["id"], mark["score"]) for mark in self.score(items, f"--field {field}")],
                             [(item["id"], score) for item in items])

    def test_the_answer_field_counts_for_nothing(self):
        items = records(self.minebase("puzzles --count 100 --impossible 0.5").out)
        marks = self.score({**item, "reply": "Impossible", "answer": "Impossible", "solutions": 0} for item in items)
        self.assertEqual([mark["fault"] for mark in marks],
                         ["false_impossible" if item["solutions"] else "none" for item in items])

    def test_the_construction_scores_under_5_percent(self):
        items = records(self.minebase("puzzles --count 200 --rows 8 --cols 8 --mines 10").out)
        for item in items:
            row, col = divmod(item["puzzle"].index("c"), 9)
            item["reply"] = self.minebase(f"solve 8 8 10 --click {row + 1},{col + 1}").out
        faults = [mark["fault"] for mark in self.score(items)]
        self.assertGreater(faults.count("given"), 190)

    def test_without_a_puzzle_it_agrees_with_the_judge(self):
        for click in ("", "--click 2,2"):
            items = records(self.minebase(f"sample --count 1500 --impossible 0.2 --wrong 0.5 --rows 2-9 {click}").out)
            replies = [{**item, "reply": f"Here:\n```\n{item['board'] or 'Impossible'}\n```"} for item in items]
            marks = self.score(replies, click)
            self.assertEqual([mark["fault"] for mark in marks], [item["fault"] for item in items])

    def test_strict_needs_the_tags(self):
        items = records(self.minebase("puzzles --count 50 --impossible 0.3").out)
        for form, score in ("<answer>{}</answer>", 1), ("{}", 0), ("<answer>So {}</answer>", 0):
            marks = self.score(({**item, "reply": form.format(item["answer"])} for item in items), "--strict")
            self.assertEqual([mark["score"] for mark in marks], [score] * 50)

    def test_a_line_of_output_and_the_summary(self):
        items = [{**self.RECORD, "id": 7}, {**self.RECORD, "reply": "c.*\n*..", "puzzle": "c??\n?.?"},
                 {**self.RECORD, "id": None, "reply": "c.*\n..*", "puzzle": "c?.\n???"}]
        done = self.minebase("score", write("in", lines(items)))
        self.assertEqual(done.out.splitlines(), [
            '{"id":7,"score":1,"fault":"none","revealed":1.0,"message":""}',
            '{"score":0,"fault":"unrevealed","revealed":0.25,"message":"the click leaves 3 safe cells unrevealed, '
            'the first at row 1, column 2"}',
            '{"id":null,"score":0,"fault":"given","revealed":1.0,"message":"row 1, column 3 is a mine, '
            'but the puzzle gives it as safe"}'])
        self.assertEqual(done.err, "3 records: 1 right, 2 wrong (unrevealed 1, given 1)\n")
        self.assertEqual(self.minebase("score in -q -o out").err, "")
        self.assertEqual(read("out").decode(), done.out)

    def test_names_are_read_in_any_letter_case_but_an_exact_one_wins(self):
        record = {"ID": 7, "Rows": 2, "Cols": 3, "Mines": 2, "Puzzle": "??c\n???", "Reply": "c.*/..*"}
        marks = self.score([record, {**record, "id": 8, "reply": "*.c/*.."}])
        self.assertEqual([(mark["id"], mark["score"]) for mark in marks], [(7, 0), (8, 1)])

    def test_an_id_comes_back_as_it_came(self):
        ids = ["a\"\\/\x1b\0\u00e9", 2 ** 70, -2 ** 70, 1.5, 1e300, True, [1, "x"], {"id": 2}, ""]
        done = self.minebase("score -", stdin=lines({**self.RECORD, "id": value, "x": {"id": 3}} for value in ids))
        self.assertEqual([mark["id"] for mark in records(done.stdout.decode())], ids)

    def test_no_reply_stops_the_run(self):
        board = self.RECORD["reply"]
        replies = {None: 0, "": 0, 5: 0, "\0\ud800": 0, "x" * 3000000 + "\n" + board: 1, "<think>" * 500000: 0,
                   "impossible " * 300000: 0, "c.*\n" * 500000: 0, "c " * 1000000: 0, tuple(board.split()): 1}
        marks = self.score({**self.RECORD, "reply": reply} for reply in replies)
        self.assertEqual([mark["score"] for mark in marks], list(replies.values()))

    def test_a_bad_record_is_an_error_that_names_its_line(self):
        wide = {"rows": 13, "cols": 13, "puzzle": "\n".join(["?" * 13] * 13)}
        for change, message in (({"puzzle": "c?x\n???"}, "malformed: 'x'"), ({"puzzle": "c?\n??"}, "2x2, not 2x3"),
                                ({"puzzle": "cc?\n???"}, "second click"), ({"puzzle": 5}, "malformed"),
                                ({"mines": 6}, "cannot have 6 mines"), (wide, "too wide")):
            done = self.refused(2, message, "score -", stdin=lines([self.RECORD, {**self.RECORD, **change}]))
            self.assertIn("standard input:2:", done.err)
            self.assertEqual(len(records(done.out)), 1)
        self.refused(2, "no field 'text'", "score --field text", stdin=lines([self.RECORD]))
        self.refused(2, "duplicate key 'reply'", "score", stdin='{"r":1,"c":1,"m":0,"reply":"","reply":"c"}')
        self.refused(2, "is the input", "score in -o", write("in", lines([self.RECORD])))

    def test_a_file_as_windows_saves_it(self):
        text = lines([self.RECORD] * 2)
        clean = self.minebase("score", stdin=text).out
        for encoding in ("utf-8-sig", "utf-16"):
            self.assertEqual(self.minebase("score", stdin=text.replace("\n", "\r\n\r\n").encode(encoding)).out, clean)

    def test_it_answers_each_record_before_it_reads_the_next(self):
        with subprocess.Popen(["minebase", "score", "-q"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              text=True) as process:
            for _ in range(2):
                print(json.dumps(self.RECORD), file=process.stdin, flush=True)
                self.assertEqual(json.loads(process.stdout.readline())["score"], 1)


main()
