"""The formats for people and for games."""

import re
import struct
from xml.etree import ElementTree

from support import Case, main, needs, neighbours, records, table

SVG = "{http://www.w3.org/2000/svg}"
ONE = "sample --count 1 --rows 7 --cols 69 --mines 300"


class Looks(Case):
    def setUp(self):
        super().setUp()
        self.rows = records(self.minebase(ONE).out)[0]["board"].split("\n")
        cells = {(r, c): cell for r, row in enumerate(self.rows) for c, cell in enumerate(row)}
        self.mines = [at for at, cell in cells.items() if cell == "*"]
        self.click = next(at for at, cell in cells.items() if cell == "c")
        numbers = {at: sum(cells[near] == "*" for near in neighbours(self.rows, *at)) for at in cells}
        self.numbers = {at: n for at, n in numbers.items() if n and cells[at] != "*"}

    def test_pretty_shows_numbers_mines_and_the_click(self):
        self.assertEqual(self.minebase("solve 3 4 2 --format pretty").out,
                         "3x4 with 2 mines: click row 1, column 1\n[.]. . .\n . 1 2 2\n . 1 * *\n")
        self.assertIn("\n[3]*\n", self.minebase("solve 2 2 3 --format pretty").out)
        lines = self.minebase(f"{ONE} --format pretty").out.splitlines()[1:]
        shown = {(r, c): cell for r, line in enumerate(lines) for c, cell in enumerate(line[1::2])}
        self.assertEqual({at: int(cell) for at, cell in shown.items() if cell.isdigit()}, self.numbers)
        self.assertEqual(lines[self.click[0]].index("["), 2 * self.click[1])

    def test_impossible_is_explained(self):
        for case, why, nearest in (("5 5 23", "at least the 4", "21 and 24"), ("2 9 7", "even", "6 and 8"),
                                   ("9 9 74", "1, 4, 6, or 8", "73 and 75")):
            for name in ("pretty", "svg"):
                self.assertRegex(self.minebase(f"solve {case} --format {name}").out,
                                 f"(?s)Impossible.*{why}.*{nearest}")

    def test_colour_is_only_for_a_terminal_that_wants_it(self):
        words = "solve 3 4 2 --format pretty"
        self.assertIn("38;5;21;48;5;252m 1", self.on_terminal(words)[1])
        self.assertNotIn("\x1b", self.on_terminal(words, NO_COLOR="1")[1])

    def test_svg_draws_the_same_board(self):
        picture = ElementTree.fromstring(self.minebase(f"{ONE} --format svg").out)

        def place(element, x="x", y="y"):
            return int(element.get(y)) // 24, int(element.get(x)) // 24

        self.assertEqual([place(mine) for mine in picture.iter(f"{SVG}use")], self.mines)
        self.assertEqual({place(text): int(text.text) for text in picture.iter(f"{SVG}text")}, self.numbers)
        self.assertEqual(place(picture.find("*[@id='click']"), "cx", "cy"), self.click)

    def test_mbf_lists_the_mines(self):
        self.assertEqual(self.minebase(f"{ONE} --format mbf").stdout,
                         struct.pack(">BBH", 69, 7, 300) + bytes(n for r, c in self.mines for n in (c, r)))

    def test_tatham_packs_the_mines(self):
        bits = re.sub("[.c]", "0", "".join(self.rows)).replace("*", "1") + "0"
        self.assertEqual(self.minebase(f"{ONE} --format tatham").out,
                         f"69x7n300:{self.click[1]},{self.click[0]},u{int(bits, 2):0121x}\n")

    @needs("sgt-mines")
    def test_the_game_takes_our_ids(self):
        ids = self.minebase("sample --count 20 --rows 5-30 --cols 5-30 --mines 0-16 --format tatham").out.split()
        for game in ids:
            self.assertIn(game.split(":")[1], self.call(["sgt-mines", "--generate", "1", game]).out)
        self.call(["sgt-mines", "--generate", "1", ids[0][:-1]], code=1)

    def test_a_format_that_cannot_hold_the_answer_says_so(self):
        self.refused(2, "no board", "solve 2 2 1 --format mbf")
        self.refused(2, "no board", "solve 2 9 1 --format tatham")
        self.refused(2, "9 safe cells", "solve 3 3 1 --format tatham")
        for name in ("svg", "mbf"):
            self.refused(2, "holds one answer", f"solve --format {name}", stdin="1 1 0\n1 1 0\n")
            self.refused(2, "holds one answer", f"solve --format {name}", stdin="")
            self.assertEqual(self.refused(2, "holds one answer", f"export --format {name} --db", table()).out, "")
            self.assertEqual(self.minebase(f"export --rows 4 --cols 5 --mines 6 --format {name} --db", table()).out,
                             self.minebase(f"lookup 4 5 6 --format {name} --db", table()).out)

    def test_binary_is_not_written_to_a_terminal(self):
        for words in ("solve 3 3 0 --format mbf", "sample --count 1 --format npy"):
            code, shown = self.on_terminal(words)
            self.assertEqual(code, 2)
            self.assertTrue(shown.startswith("minebase: the format is binary"), shown)


main()
