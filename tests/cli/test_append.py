"""--append on lookup and solve. tests/formats has the bytes of single rows."""

import csv
import io
import json
import os
import random
import re
import select
import subprocess

from forms import CASES, FORMS
from support import Case, case_of, main, needs, read, records, soak, table, unsanitized, write


class Appending(Case):
    def setUp(self):
        super().setUp()
        os.symlink(table(50), "minebase.db")

    def rows(self, text, **dialect):
        return list(csv.DictReader(io.StringIO(text, newline=""), **dialect))


class Files(Appending):
    def test_every_form_gets_its_answers_and_keeps_its_encoding(self):
        for name, text in FORMS.items():
            for encoding, ending in ("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\r"):
                saved = text.replace("\n", ending).encode(encoding)
                written = self.minebase("lookup --append solvable", stdin=saved).stdout
                if not written.startswith(b"rows,cols,mines,solvable,error\n5,4,3,true,\n"):
                    self.assertEqual(written[:3], saved[:3], name)
                    self.assertEqual(written.decode(encoding).count(ending), text.count("\n"), name)
                self.assertEqual(re.findall(b"true|false", written.replace(b"\0", b"")), [b"true", b"false", b"true"])
                if name != "header unlike its rows" and "web page" not in name:
                    again = records(self.minebase("solve --format jsonl", stdin=written).out)
                    self.assertEqual(list(map(case_of, again)), CASES, name)

    def test_a_csv_reader_gets_its_own_fields_back_and_the_answers_of_lookup(self):
        draw = random.Random(1)
        notes = ["", "a,b", 'say "hi"', "two\r\nlines", "9,9,9\n1,1,0,\n", " x;y\tz ", "=1+1", "\xe9", "# no"]
        given = [{"id": f"# {n}", "rows": str(draw.randint(1, 50)), "cols": str(draw.randint(9, 50)),
                  "mines": str(draw.randint(0, 8)), "note": draw.choice(notes)} for n in range(300)]
        wanted = self.rows(self.minebase("lookup --format csv", stdin="".join(
            "{rows} {cols} {mines}\n".format(**row) for row in given)).out)
        for dialect in dict(), dict(delimiter=";"), dict(delimiter="\t"), dict(quoting=csv.QUOTE_ALL):
            text = io.StringIO()
            writer = csv.DictWriter(text, given[0], **dialect)
            writer.writeheader()
            writer.writerows(given)
            for command in "lookup", "solve":
                done = self.minebase(f"{command} --append solvable,board", stdin=text.getvalue().encode("latin-1"))
                self.assertEqual(self.rows(done.out, **dialect),
                                 [row | answer | {"error": ""} for row, answer in zip(given, wanted)])
                self.assertEqual(done.err, "300 rows, 0 errors.\n")

    def test_solve_takes_each_rows_click(self):
        text = "r,c,m,click_row,click_col\n9,9,73,5,5\n9,9,73,,\n1,3,1,1,3\n"
        self.assertEqual([(row["solvable"], row["board"][:3])
                          for row in self.rows(self.minebase("solve --append solvable,board", stdin=text).out)],
                         [("false", ""), ("true", "c.."), ("true", "*.c")])


class Errors(Appending):
    def test_the_output_is_whole_and_the_exit_code_is_that_of_the_first_error(self):
        bad, beyond = "b,3,3,9\n", "c,51,3,1\n"
        for rows, code, first in (bad + beyond, 2, "a 3x3 board"), (beyond + bad, 5, "51x3 lies beyond"):
            write("in", f"id,rows,cols,mines\n{rows}d,1,3,1\n")
            self.refused(code, f"3 rows, 2 errors; the first is in:2: {first}", "lookup in --append solvable -o out")
            self.assertEqual([(row["solvable"], bool(row["error"])) for row in self.rows(read("out").decode())],
                             [("", True), ("", True), ("true", False)])

    def test_no_added_field_is_a_formula(self):
        cells = ["=1+1", "-3", "@x", "+x", '"x,=1"', '"x"";=1"']
        for text in ("r,c,m\n" + "".join(f"{cell},3,1\n3,3,{cell}\n" for cell in cells),
                     "1 1 0\n" + "".join(f"{cell}\n" for cell in cells)):
            rows = self.rows(self.minebase("lookup --append board", stdin=text, code=2).out)
            self.assertEqual({row["error"][:1] for row in rows} & set("=+-@\t\r"), set())
            self.assertEqual({row.get(None) for row in rows}, {None})

    def test_a_count_that_is_wrong_is_an_error_after_all_the_rows(self):
        for count, errors in (1, [False, True]), (3, [False, False]):
            done = self.refused(2, "the count", "solve --append solvable", stdin=f"{count}\n1 1 0\n2 2 1\n")
            self.assertEqual([bool(row["error"]) for row in self.rows(done.out)], errors)

    def test_a_name_that_is_taken_is_refused(self):
        for text, name in (("r,c,m,Error\n1,1,0,\n", "error"), ("Title\nr,c,m,solvable\n", "solvable"),
                           ('{"r":1,"c":1,"m":0,"SOLVABLE":1}\n', "solvable")):
            self.assertEqual(self.refused(2, f"a field '{name}'", "solve --append solvable", stdin=text).out, "")
        self.minebase("solve --append board", stdin="r,c,m,solvable\n1,1,0,x\n")

    def test_a_file_whose_rows_cannot_be_told_apart_stops_it_and_writes_nothing(self):
        for text, cause in (('r,c,m\n1,1,0\n1,1,"0\n', "not closed"), ("r,c,m\n1,1,0\n1,\0", "NUL"),
                            ("w,h,bombs\n1,1,0\n", "needs a header"), ("rows,cols,bombs\n1,1,0\n", "no column"),
                            ("1 1 0\nm,r,c\n0,1,1\n", "not a number"), ('[\n{"r":1,"c":1,"m":0}\n]', "array"),
                            ('{\n"r":1,"c":1,"m":0\n}', "cut off"), ("#\n" * 2200000, "over 4 MB")):
            self.refused(2, cause, "solve --append solvable -o out", stdin=text)
            self.assertEqual(os.listdir(), ["minebase.db"])

    def test_a_damaged_table_is_no_error_of_a_row(self):
        self.call("cp minebase.db damaged.db; python3 -c \"import sqlite3; sqlite3.connect('damaged.db')"
                  ".executescript('UPDATE families SET checksum = 0 WHERE rows = 9')\"")
        done = self.minebase("lookup --db damaged.db --append solvable", stdin="r,c,m\n1,1,0\n9,9,9\n1,1,0\n", code=3)
        self.assertEqual(done.out, "r,c,m,solvable,error\n1,1,0,true,\n")

    def test_options_that_do_not_go_with_it(self):
        for words in "1 1 0 --append board", "--append board --format csv", "--append boards":
            self.refused(2, "--append", f"solve {words}")


class Streaming(Appending):
    def test_each_row_on_a_pipe_is_answered_at_once(self):
        for first, row, answer in ((b"r,c,m\n", b"1,2,1\n", b"1,2,1,c*,\n"), (b"", b"1 2 1\n", b"1,2,1,c*,\n"),
                                   (b"", b'{"r":1,"c":2,"m":1}\n', b'"board":"c*","error":""}\n'),
                                   (b"r,c,m\r\n", b"1,2,2\r\n", b'"\r\n')):
            with subprocess.Popen(["minebase", "lookup", "--append", "board"], bufsize=0, stdin=subprocess.PIPE,
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
                for text in first + row, row:
                    process.stdin.write(text)
                    self.assertTrue(select.select([process.stdout], [], [], 60)[0], row)
                    self.assertTrue(process.stdout.read(1000).endswith(answer), row)

    def test_threads_change_nothing_in_a_large_file_with_rare_odd_rows(self):
        """A file is read in large pieces, which threads share, but UTF-16 never is."""
        draw = random.Random(1)
        rows, sums = [], [0, 0, 0]
        for number in range(50000):
            case = [draw.randint(1, 50), draw.randint(9, 50), draw.randint(0, 8)]
            odd = number % 7001 == 7000 and number // 7001
            case = {1: [51, 3, 1], 2: [3, 3, 9], 3: list(sums)}.get(odd, case)
            sums = [0, 0, 0] if odd == 3 else [a + b for a, b in zip(sums, case)]
            note = "1,1,1,0,x\r\n" * 20000 if odd == 4 else "a\nb" if number % 50 == 0 and number > 40000 else "x" * 30
            rows.append(dict(zip(("id", "r", "c", "m", "note"), ("Total" if odd == 3 else number, *case, note))))
        as_csv = io.StringIO()
        csv.writer(as_csv).writerows([rows[0], *map(dict.values, rows)])
        for text in as_csv.getvalue(), "".join(json.dumps(row) + "\n" for row in rows):
            done, alone = (self.minebase("lookup --append solvable", write("in", text.encode(encoding)), code=5)
                           for encoding in ("utf-8", "utf-16"))
            self.assertTrue(done.out == alone.stdout.decode("utf-16"))
            self.assertEqual(done.err, alone.err)
            self.assertRegex(done.err, r"is a total.*\n.*49,999 rows, 2 errors; the first is in:1400[23]:")

    def test_a_name_that_is_taken_late_in_a_large_file_is_refused_on_any_threads(self):
        write("in", '{"r":9,"c":9,"m":0}\n' * 30000 + '{"r":9,"c":9,"m":0,"error":1}\n' * 9000)
        self.refused(2, "in:30001: the file already has a field 'error'", "lookup in --append solvable")

    @unsanitized
    @needs("time")
    @soak
    def test_memory_does_not_grow_with_the_file(self):
        line = json.dumps({"r": 50, "c": 50, "m": 0})
        self.assertLess(self.peak_megabytes(
            f"MEASURED lookup --append board < <(yes '{line}' | head -n 1000000) >/dev/null"), 24)


main()
