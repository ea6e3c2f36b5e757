"""Query files, as people save them."""

import json
import random
import select
import subprocess

from forms import BARE, CASES, CSV, FORMS, JSONL
from support import Case, case_of, main, needs, records, soak, unsanitized, write

# The file, the line named, the cause, and how many answers come first.
REFUSALS = [
    ("4\n" + BARE, 1, "the count says 4 cases, but the file has 3", 3),
    ("2\n" + BARE, 4, "the count on line 1 says 2 cases", 2),
    ("3\n3\n" + BARE, 2, "has 1 field", 0),
    ("5 4\n" + BARE, 1, "missing", 0),
    ("5 4 x\n" + BARE, 1, "mines: 'x' is not a number", 0),
    ("3x\n" + BARE, 1, "'3x'", 0),
    ("Title\n" + BARE, 1, "'Title'", 0),
    ("Title\n" + JSONL, 1, "'Title'", 0),
    ("only words\n", 1, "'only words'", 0),
    (BARE + "5 4\n", 4, "missing", 3),
    (BARE + "5 4 3 2\n", 4, "4 fields", 3),
    (BARE + "5 4 2.5\n", 4, "fraction", 3),
    (BARE + "5 4 20\n", 4, "cannot have 20 mines", 3),
    (BARE + "5 4 99999999999\n", 4, "too large", 3),
    (BARE + "Total 57\n", 4, "fields", 3),
    ("50\u00a050\u00a01\u00a0200\n", 1, "4 fields", 0),
    ("5,,3\n", 1, "the cols field is missing", 0),
    ("5;4,0\n", 1, "missing", 0),
    ("50 1,200\n", 1, "missing", 0),
    (CSV + "50,40,1,200\n", 5, "4 fields, but the header has 3", 3),
    (CSV + ",5,4,3\n", 5, "4 fields", 3),
    (CSV + "5,4\n", 5, "the mines field is missing", 3),
    (CSV + "#N/A,4,3\n", 5, "spreadsheet error", 3),
    (CSV + '5,4,"3\n2,2,1\n', 5, "not closed", 3),
    (CSV + '5,4,"1"2\n', 5, "past its last quote", 3),
    ("r;c;m\n50;40;1.200\n", 2, "thousands", 0),
    ("r;c;m\n50;40;1.000\n", 2, "ambiguous", 0),
    ("id r c m x\n7 5 4 3\n", 2, "the header has 5", 0),
    ("id,r,c,m\n# 1,5,4,\n", 2, "the mines field is missing", 0),
    ("r,c,m,click\n5,4,3,\"2,2\"\n", 2, "click_row and click_col", 0),
    ("r,c,m,note,click_row,click_col\n5,4,3,no #2,2,x\n", 2, "click_col: 'x'", 0),
    ("r,c,m,Puzzle\n2,3,2,c??/???\n", 2, "puzzle holds a grid", 0),
    ("id,r,c,m\na,200,4,3\nb,200,4,3\nTotal,400,8,7\n", 4, "400 rows", 2),
    (BARE + "m,r,c\n1,2,2\n", 4, "'m' is not a number", 3),
    (CSV + "########,4,3\n", 5, "spreadsheet error", 3),
    ("#SPILL!,4,3\n", 1, "spreadsheet error", 0),
    ("# mines rows cols\n3 5 7\n", 1, "a comment or a header", 0),
    ("50;50;2,000\n", 1, "ambiguous", 0),
    ("Case #1:\nc\n", 1, "contest's output", 0),
    ('[\n{"rows":5,"cols":4,"mines":2}\n]', 1, "array", 0),
    ("rows,cols,bombs\n5,4,3\n", 1, "no column for mines", 0),
    ("height,r,cols,mines\n5,5,4,3\n", 1, "more than one column for rows", 0),
    (JSONL + '{"rows":5,"cols":4}\n', 4, "the mines field is missing", 3),
    (JSONL + '{"rows":5,"cols":4,"mines":true}\n', 4, "not a number", 3),
    (JSONL + '{"rows":5,"cols":4,"mines":2.5}\n', 4, "fraction", 3),
    (JSONL + '{"height":5,"r":4,"cols":4,"mines":2}\n', 4, "more than one key", 3),
    (JSONL + '{"rows":5,"rows":4,"cols":4,"mines":2}\n', 4, "duplicate", 3),
    (JSONL + '{"rows":5,\n', 4, "JSON", 3),
    (JSONL + "{'rows':5}\n", 4, "double quotes", 3),
    (JSONL + '{"r":5,"c":4,"m":1,"Click":[2,2]}\n', 4, "click_row and click_col", 3),
    (JSONL + BARE, 4, "JSON", 3),
    ('[{"rows":5,"cols":4,"mines":2}]', 1, "array", 0),
    ("PK\x03\x04", 1, "save the sheet as CSV", 0),
    (BARE + "5 4\0 3\n", 4, "NUL", 3),
    (BARE + "5 4 \x1b[2J\n", 4, r"'\x1B[2J'", 3),
]


class Queries(Case):
    def cases_in(self, content):
        return [case_of(r) for r in records(self.minebase("solve --format jsonl", stdin=content).out)]

    def test_every_form_in_every_encoding_gives_the_same_cases(self):
        for name, text in FORMS.items():
            for ending in ("\n", "\r\n", "\r"):
                saved = text.replace("\n", ending)
                for content in (saved.encode(), saved.rstrip().encode("utf-8-sig"), saved.encode("utf-16"),
                                saved.encode("utf-16-le"), ("\ufeff" + saved).encode("utf-16-be")):
                    with self.subTest(form=name, start=content[:20]):
                        self.assertEqual(self.cases_in(content), CASES)

    def test_what_is_wrong_is_refused_with_file_line_and_cause(self):
        for text, line, cause, answered in REFUSALS:
            with self.subTest(text=text):
                done = self.refused(2, f"minebase: q.txt:{line}: ", "solve", write("q.txt", text))
                self.assertIn(cause, done.err)
                self.assertEqual(done.out.count("Case #"), answered)

    def test_a_total_is_left_out_with_a_note_but_a_row_that_only_equals_it_is_not(self):
        write("q.csv", "id,r,c,m\na,3,3,1\nb,5,5,23\nTotal,8,8,24\n")
        write("out", self.minebase("solve q.csv").out)
        for words in "solve q.csv", "count q.csv", "judge q.csv out":
            self.assertEqual(self.minebase(words).err, "q.csv:4: this row is a total, so it is left out.\n")
        self.assertEqual(self.cases_in("id,r,c,m\na,3,3,1\nb,3,3,1\nTotal,4,4,1\n"), [(3, 3, 1), (3, 3, 1), (4, 4, 1)])
        self.assertEqual(self.cases_in('{"total":1,"r":3,"c":3,"m":1}\n' * 2), [(3, 3, 1)] * 2)

    def test_broken_utf16_is_refused_at_its_line(self):
        start = "1 1 0\n".encode("utf-16")
        for rest, cause in (b"\0\xd8 \0\n\0", "half a surrogate pair"), (b"1", "cut off within a character"):
            done = self.refused(2, ":2: the UTF-16 text", "solve", stdin=start + rest)
            self.assertEqual((done.out, cause in done.err), ("Case #1:\nc\n", True))

    def test_our_own_output_reads_back(self):
        for name in ("csv", "jsonl"):
            self.assertEqual(self.cases_in(self.minebase(f"solve --format {name}", stdin=BARE).out), CASES)

    def test_a_file_without_cases_has_no_answers(self):
        for text in ("", "0\n", "rows,cols,mines\n"):
            done = self.minebase("solve", stdin=text)
            self.assertEqual((done.out, done.err), ("", "standard input holds no cases.\n"))

    def test_a_missing_file_or_a_folder_is_bad_input(self):
        self.refused(2, "cannot read nowhere.in", "solve nowhere.in")
        self.refused(2, "cannot read .", "solve .")

    def test_lines_and_characters_may_straddle_reads(self):
        generator = random.Random(1)
        cases = [(generator.randint(1, 9), 1, 0) for _ in range(20000)]
        text = "note,r,c,m\r\n" + "".join(f"{chr(0x1F4A3) * r},{r},{c},{m}\r\n" for r, c, m in cases)
        for encoding in ("utf-8", "utf-16"):
            self.assertEqual(self.cases_in(text.encode(encoding)), cases)
            self.refused(2, ":20002: ", "solve", stdin=(text + "bad").encode(encoding))

    def test_a_line_over_a_megabyte_is_refused(self):
        self.assertEqual(self.cases_in("1 1 0".ljust(2**20) + "\n"), [(1, 1, 0)])
        self.refused(2, ":1: the line is longer than 1 MB", "solve", stdin="1 1 0".ljust(2**20 + 1) + "\n")
        self.refused(2, "longer than 1 MB", "solve /dev/zero")
        self.assertIn(":1: ", self.call("minebase solve < <(yes)", code=2).err)
        self.assertIn("within 1 MB", self.call("minebase solve < <(echo '\"'; yes '')", code=2).err)

    def test_each_query_on_a_pipe_is_answered_at_once(self):
        for first, query in ((b"", b"1 2 1\n"), (b"2\r", b"1 2 1\r"), (b"r,c,m\n", b"1,2,1\n\n# wait\n"),
                             (b"", b'{"r":1,"c":2,"m":1}\n'), (b"\xff\xfe", "1 2 1\n".encode("utf-16-le"))):
            with subprocess.Popen(["minebase", "solve", "--format", "text"], bufsize=0,
                                  stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
                process.stdin.write(first)
                for _ in range(2):
                    process.stdin.write(query)
                    self.assertTrue(select.select([process.stdout], [], [], 60)[0], query)
                    self.assertEqual(process.stdout.read(100), b"c*\n\n")
                process.stdin.close()
            self.assertEqual(process.returncode, 0)

    @unsanitized
    @needs("time")
    @soak
    def test_memory_does_not_grow_with_the_file(self):
        line = json.dumps({"r": 1, "c": 1, "m": 0, "note": "x" * 100})
        self.assertLess(self.peak_megabytes(f"MEASURED solve < <(yes '{line}' | head -n 300000) >/dev/null"), 16)


main()
