"""enumerate, against brute force."""

import json
import random
import subprocess

import brute
from sampling import DatasetCase
from support import all_cases, main, write


class Enumerate(DatasetCase):
    def test_it_equals_brute_force_in_order(self):
        for case in all_cases(3, 4) + all_cases(4, 3)[36:] + [(4, 4, 3), (4, 5, 4), (5, 4, 4), (2, 7, 4)]:
            open_grid = "\n".join(["?" * case[1]] * case[0])
            self.assertEqual(self.boards("enumerate %d %d %d" % case), brute.completions(case, open_grid), case)

    def test_so_it_does_with_clicks_and_givens(self):
        draw = random.Random(1)
        listed = 0
        for _ in range(200):
            rows, cols = draw.choice([(1, 6), (3, 4), (4, 3), (2, 5), (4, 4)])
            case = rows, cols, draw.choice([1, 2, 3, 4, rows * cols - 1])
            givens = ["".join(draw.choices("?.*", [20, 1, 1], k=cols)) for _ in range(rows)]
            puzzle = "\n".join(givens)
            words = "enumerate --given givens %d %d %d" % case
            row, col = draw.randrange(rows), draw.randrange(cols)
            write("givens", puzzle)
            if givens[row][col] != "*" and draw.random() < 0.6:
                puzzle = brute.clicked(givens, (row, col))
                if draw.random() < 0.5:
                    write("givens", puzzle)
                else:
                    words += f" --click {row + 1},{col + 1}"
            boards = self.boards(words)
            self.assertEqual(boards, brute.completions(case, puzzle), (case, puzzle))
            listed += len(boards)
        self.assertGreater(listed, 200)

    def test_it_lists_as_many_as_count_says_and_none_twice(self):
        for words in ("7 6 9", "3 70 2", "8 8 5 --click 2,7"):
            boards = self.boards(f"enumerate {words}")
            wins = json.loads(self.minebase(f"count {words} --format jsonl").out)["wins"]
            self.assertEqual((len(boards), len({board.replace("c", ".") for board in boards})), (int(wins),) * 2)

    def test_shards_and_threads_change_nothing(self):
        self.assert_same_on_any_threads_and_shards("enumerate 7 7 7")

    def test_a_late_shard_of_billions_comes_at_once(self):
        boards = self.boards("enumerate 10 10 15 --shard 1000000000/1000000000")
        self.assertEqual(len(boards), 8)
        self.assertEqual(boards[-1].split("\n")[:3], ["**********", "*****.....", "......c..."])

    def test_no_layout_is_an_empty_file_and_a_note(self):
        done = self.minebase("enumerate 3 3 2 --format csv")
        self.assertEqual((done.out, done.err), ("rows,cols,mines,solvable,board\n", "There is no winning layout.\n"))

    def test_progress_shows_unless_the_output_may_reach_the_terminal(self):
        words = "enumerate 9 9 10 --shard 1/500"
        with open("out", "wb") as file:
            self.assertRegex(self.on_terminal(words, stdout=file)[1], r"\] +\d+% ")
        with subprocess.Popen("cat", stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as cat:
            self.assertEqual(self.on_terminal(words, stdout=cat.stdin), (0, ""))

    def test_refusals(self):
        self.refused(2, "R C M", "enumerate 5 5")
        self.refused(2, "too many to list", "enumerate 4 200 100")
        self.refused(2, "too wide", "enumerate 17 17 1")
        self.refused(2, "the limit is 10.0 MB", "enumerate 9 9 10 --memory 10M")
        self.refused(2, "is the input", "enumerate 1 2 1 -o givens --given", write("givens", "??"))


main()
