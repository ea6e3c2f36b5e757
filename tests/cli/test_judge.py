"""judge, its protocols and the static checkers."""

import itertools
import json
import os
import random
import re
import shutil
from xml.etree import ElementTree

from support import BUILD, Case, contest_file, main, needs, read, records, soak, table, unsanitized, wins, write

CASES = [(1, 1, 0), (2, 2, 1), (3, 3, 1), (2, 20, 2)]
INPUT = "4\n" + "".join("%d %d %d\n" % case for case in CASES)
PARTS = ["Case #1:\nc\n", "Case #2:\nImpossible\n", "Case #3:\n*..\n...\n..c\n",
         "Case #4:\n*" + "." * 19 + "\n*" + "." * 17 + "c.\n"]
RIGHT = "".join(PARTS)


def contest_accepts(output):
    """The contest's rules for an output to CASES, apart from the program's."""
    if re.search(rb"[^ -~\t\r\n]", output):
        return False
    lines = [line.split() for line in output.decode().lower().splitlines() if line.split()]
    for number, case in enumerate(CASES, 1):
        if lines[:1] != [["case", f"#{number}:"]]:
            return False
        height = 1 if case == (2, 2, 1) else case[0]
        rows = [" ".join(words) for words in lines[1:1 + height]]
        if not (rows == ["impossible"] if case == (2, 2, 1) else wins(case, rows)):
            return False
        lines = lines[1 + height:]
    return not lines


class Judging(Case):
    def setUp(self):
        super().setUp()
        write("in", INPUT)

    def verdicts(self, output, name="in"):
        done = self.minebase(f"judge --format jsonl {name}", stdin=output, code=None)
        verdicts = records(done.out)
        self.assertEqual(done.returncode, any(v["fault"] != "none" for v in verdicts), done.err)
        return verdicts

    def faults(self, output, name="in"):
        return " ".join(verdict["fault"] for verdict in self.verdicts(output, name))


class Verdicts(Judging):
    def test_googles_own_answers_pass(self):
        for name in ("sample", "small"):
            self.minebase("judge", contest_file(f"{name}.in"), contest_file(f"{name}.ans"))

    def test_what_the_contest_accepts_is_accepted(self):
        for output in (RIGHT, RIGHT.upper(), RIGHT.lower(), RIGHT.rstrip(), RIGHT.replace("\n", "\r\n"),
                       RIGHT.replace("\n", "\r"), "\n\n" + RIGHT.replace("\n", " \t\r\n\n\t "),
                       RIGHT.replace("Case ", "Case \t  "), RIGHT.replace("\nc", "\n" + " " * 3_000_000 + "c"),
                       RIGHT.replace("Case #2", "\n" * 3_000_000 + "Case" + "\t" * 2_000_000 + "#2")):
            self.assertEqual(self.faults(output), "none none none none", output[:50])

    def test_one_bad_header_sinks_one_case(self):
        for header in ("Case#2:", "Case # 2:", "Case #2", "Case #2 :", "Case #02:", "Case 2:", "Case #:",
                       "Case #1:", "Case #3:", "Case #7:", "Case #0:", "Case #2:x", "Case #" + "2" * 30 + ":"):
            self.assertEqual(self.faults(RIGHT.replace("Case #2:", header)), "none format none none", header)
        self.assertEqual(self.faults(RIGHT.replace("#2:\n", "#2: ")), "none format none none")
        self.assertEqual(self.faults(RIGHT.replace("#1:\n", "#1: ")), "format none none none")

    def test_it_finds_its_place_after_missing_extra_and_stray_text(self):
        one, two, three, four = PARTS
        for output, faults in {
            "": "format format format format",
            one + two: "none none format format",
            one + four: "none format format none",
            two + three + four: "format none none none",
            one + one + two + three + four: "none format none none",
            RIGHT + "Case #5:\nc\n": "none none none format",
            RIGHT + "done\n": "none none none format",
            "debug\n" + RIGHT: "format none none none",
            RIGHT.replace("*..\n", "debug\n*..\n"): "none none format none",
            RIGHT.replace("*..\n...\n", "*..\n"): "none none size none",
            RIGHT.replace("...\n..c", "." * 3_000_000 + "\n..c"): "none none size none",
        }.items():
            self.assertEqual(self.faults(output), faults, output[:80])

    def test_published_mistakes_get_their_faults(self):
        for case, output, fault in [
            ("1 2 1", "Impossible", "false_impossible"), ("3 3 5", "Impossible", "false_impossible"),
            ("4 4 7", "Impossible", "false_impossible"), ("1 3 1", "c*.", "unrevealed"),
            ("2 3 1", "c../..*", "unrevealed"), ("3 3 1", ".../.c./..*", "unrevealed"),
            ("3 3 2", "c../.../..*", "mine_count"), ("1 1 0", ".", "click"), ("1 2 0", "cc", "click"),
            ("2 2 1", "Impossible.", "format"), ("2 2 0", "r=2 c=2/c./..", "format"),
            ("1 2 0", "c .", "format"), ("1 2 0", "c0", "format"),
        ]:
            self.assertEqual(self.faults("Case #1:\n" + output.replace("/", "\n"), write("one", case)), fault)

    def test_mutated_outputs_are_judged_as_the_contest_would(self):
        generator = random.Random(1)
        pieces = [b"", b" ", b"\t", b"\n", b"\r", b"\r\n", b" ", b"\n", b".", b"*", b"c", b"C", b"0", b"#",
                  b":", b"\0", b"\f", b"\xa0", b"Case #3:", b"Impossible\n"]
        accepted = 0
        for _ in range(800):
            output = bytearray(RIGHT.encode())
            for _ in range(generator.randint(1, 2)):
                ends = [i + 1 for i, byte in enumerate(output) if byte in b"\n "]
                at = generator.choice([generator.randrange(len(output)), generator.choice(ends)])
                output[at:at + generator.choice([0, 0, 1])] = generator.choice(pieces)
            wanted = contest_accepts(bytes(output))
            self.assertEqual(self.faults(bytes(output)) == "none none none none", wanted, output)
            accepted += wanted
        self.assertTrue(50 < accepted < 750)

    def test_a_rejected_encoding_is_named(self):
        for output, words in ((RIGHT.encode("utf-8-sig"), "byte-order mark"), (RIGHT.encode("utf-16"), "UTF-16"),
                              (RIGHT.encode("utf-16-be"), "UTF-16"),
                              (RIGHT.replace("\nc", "\n\u0441").encode(), "non-ASCII")):
            self.assertIn(words, self.verdicts(output)[0]["message"])

    def test_the_report_locates_draws_and_counts(self):
        output = "Case #1:\nImpossible\n" + PARTS[1] + "\nCase #3:\n*..\n.c.\n...\nCase #4:\n\x1b[2J\n"
        self.assertEqual(self.minebase("judge in -", stdin=output, code=1).out, """\
Case #1 (1 1 0), line 1: false_impossible: the answer is Impossible, but a winning board exists
    c
    (a right board)
Case #3 (3 3 1), line 6: unrevealed: the click leaves 7 safe cells unrevealed, the first at row 1, column 2
    *??
    ?c?
    ???
    (? is a safe cell left unrevealed)
Case #4 (2 20 2), line 11: format: '\\x1B[2J' is not a row of '.', '*' and 'c': it has '\\x1B' at column 1
4 cases: 1 right, 3 wrong (format 1, unrevealed 1, false_impossible 1)
""")

    def test_a_run_of_missing_cases_is_one_line_of_text(self):
        write("many", "1 1 0\n" * 1000)
        self.assertEqual(self.minebase("judge many", stdin="Case #1:\nc\nCase #5:\nc\nCase #6:\nc\n", code=1).out, """\
Cases #2 to #4, line 3: format: the case is missing: the output goes on with case 5
Cases #7 to #1000, line 6: format: the case is missing: the output ends before it
1,000 cases: 3 right, 997 wrong (format 997)
""")
        self.assertEqual(len(self.verdicts("", "many")), 1000)

    def test_an_overlong_line_keeps_its_number(self):
        output = "Case #1:\n" + "." * 3_000_000 + "\n" + "".join(PARTS[1:])
        self.assertEqual([verdict["line"] for verdict in self.verdicts(output)], [2, 3, 5, 9])

    def test_endless_output_gets_a_verdict(self):
        for source in ("yes", "yes ''", "yes 'Case #1:'", "cat /dev/zero", "cat /dev/urandom",
                       "tr '\\0' ' ' </dev/zero", "echo 'Case #1:'; tr '\\0' . </dev/zero", "cat right; yes ''"):
            write("right", RIGHT)
            done = self.call(f"minebase judge in < <({source})", code=1)
            self.assertRegex(done.out, r"\A[ -~\n]{1,2000}\Z")

    def test_bad_input_is_no_verdict(self):
        self.refused(2, "holds no cases", "judge", write("none", ""), stdin="")
        self.refused(2, "short:1: the count", "judge", write("short", "2\n1 1 0\n"), stdin=PARTS[0])
        done = self.refused(2, "bad:2:", "judge", write("bad", "1 1 0\n1 1 1\n"), stdin="Case #1:\n.\n")
        self.assertIn("Case #1 (1 1 0)", done.out)
        self.refused(2, "cannot read nowhere", "judge in nowhere")
        self.refused(2, "cannot both", "judge -")
        self.refused(2, "INPUT", "judge")

    def test_impossible_is_proved_for_mixed_large_shapes(self):
        self.call("minebase sample --count 3000 --rows 2-3 --cols 2-255 --impossible 1 --format queries -o in;"
                  "minebase solve in | tee out | minebase judge in")
        self.assertEqual(read("out").count(b"Impossible"), 3000)

    @unsanitized
    @needs("time")
    @soak
    def test_every_case_of_the_table_is_judged_in_bounded_memory(self):
        line = (f"export MINEBASE_DB={table(50)}; minebase export --format queries -o in;"
                "minebase lookup in | MEASURED judge in > report")
        self.assertLess(self.peak_megabytes(line), 32)
        self.assertEqual(read("report"), b"1,625,625 cases: 1,625,625 right, 0 wrong\n")


class Records(Judging):
    def test_each_record_gets_its_own_verdict(self):
        boards = ["c.*\n..*", "c.*\r\n..*\n", "", "Impossible", None, 7, ["c.*", "..*"], "c.*/..*", "c\0*\n..*",
                  'say "hi\\', "c.*", "c*.\n..*"]
        lines = [json.dumps({"rows": 2, "cols": 3, "mines": 2, "board": board}) for board in boards]
        lines += ['{"rows":2,"cols":3,"mines":2}', '{"rows":2,"cols":2,"mines":1,"board":""}']
        self.assertEqual(self.faults("\n".join(lines), "--records -").split(),
                         ["none"] * 2 + ["false_impossible"] * 2 + ["format"] * 6 +
                         ["size", "unrevealed", "format", "none"])

    def test_a_field_that_is_ignored_changes_no_verdict_wherever_it_stands(self):
        values = [float("nan"), float("inf"), -float("inf"), "\ud83e", "\udc00:\0", 10**400, 1e308, None,
                  {"board": 7, "rows": 9}, json.loads("[" * 900 + "]" * 900), '"board":"x"']
        lines = []
        for value in values:
            for members in itertools.permutations(
                    [("rows", 1), ("cols", 3), ("mines", 1), ("board", "c.*"), ("extra", value)]):
                lines.append(json.dumps(dict(members)))
        lines.append('{"x":1,"x":2,"rows":1,"cols":3,"mines":1,"board":"c.*","x":3}')
        self.assertEqual(set(self.faults("\n".join(lines), "--records -").split()), {"none"})

    def test_a_line_that_breaks_after_its_case_is_told_what_is_wrong(self):
        for end, words in {
            '"board":NaN}': "not a JSON string", '"board":"c\\ud83d"}': "non-ASCII", '"note":1}': "board is missing",
            '"board":"c': "cut off, at byte 40", '"board":"c","loss":oops}': "unexpected character, at byte 49",
            '"board":"c"} {': "more follows", '"board":".","board":"c"}': "duplicate key",
            '"board":"c","rows" :1}': "duplicate key 'rows'",
        }.items():
            lines = '{"rows":1,"cols":1,"mines":0,' + end + '\n{"R":1,"C":1,"M":0,"Board":"c"}'
            first, second = self.verdicts(lines, "--records -")
            self.assertEqual((first["fault"], second["fault"]), ("format", "none"))
            self.assertIn(words, first["message"])
        twice = '{"board":".","board":"c","rows":1,"cols":1,"mines":0}'
        self.assertEqual(self.faults(twice, "--records -"), "format")
        self.minebase("solve", stdin=twice)
        self.refused(2, "cut off", "solve", stdin='{"rows":1,"cols":1,"mines":0,"board":"c')
        self.refused(2, "cut off", "judge --records -", stdin='{"board":"c","rows":1,"cols":1,"mines":0')

    def test_our_own_csv_gets_the_verdicts_of_its_labels(self):
        words = "sample --count 500 --rows 1-9 --cols 1-70 --impossible 0.2 --wrong 0.4"
        labels = [item["fault"] for item in records(self.minebase(words).out)]
        self.assertEqual(self.faults(self.minebase(f"{words} --format csv").out, "--records -").split(), labels)
        exported = self.minebase("export --format csv --db", table()).out
        self.assertEqual(self.faults(exported, "--records -").split(), ["none"] * 6084)

    def test_csv_as_other_programs_save_it(self):
        text = 'Board;id;R;C;M\r\n"c.*\r\n..*";1;2;3;2\r\nc.*/..*;"a;b";2;3;2\r\n;3;2;2;1\r\nc*./..*;4;2;3;2\r\n'
        self.assertEqual(self.faults(text.encode("utf-16"), "--records -"), "none none none unrevealed")
        self.assertEqual(self.faults("r,c,m,board\n2,2,1\n2,2,1,\n1,1,0,c # easy", "--records -"), "format none none")
        for header in ("r,c,m", "r,c,m,board,Board"):
            self.refused(2, "mines and board", "judge --records -", stdin=header + "\n1,1,0\n")

    def test_a_record_without_a_case_is_bad_input(self):
        self.refused(2, "standard input:1: the mines", "judge --records -", stdin='{"r":1,"c":1,"board":"c"}')
        self.refused(2, "JSONL", "judge --records in")


class Protocols(Judging):
    OUTPUTS = [(RIGHT, "4 right"), (RIGHT.replace("..c", "..."), "click"), (RIGHT + "bye", "format")]

    def checker(self, protocol):
        return ["minebase", "judge", "--protocol", protocol]

    def test_testlib(self):
        checker = self.checker("testlib")
        for code, (output, words) in enumerate(self.OUTPUTS):
            write("out", output)
            self.assertIn(words, self.call([*checker, "in", "out", "out"], code=code).err)
            self.assertEqual(self.call([*checker, "in", "out", "missing", "report"], code=code).err, "")
            self.assertIn(words, read("report").decode())
        write("bad", INPUT + "1 1 0\n")
        for arguments in ("", "in out", "in out out r extra", "missing out out", "bad out out", "in . out",
                          "missing missing out", "in out out --group", "in out out -appes", "in out out nowhere/report", "--wrong-flag in out out", "in out out --wrong-flag"):
            self.call([*checker, *arguments.split()], code=3)

    def test_testlib_blames_the_contestant_for_a_missing_output(self):
        self.assertIn("no output file", self.call([*self.checker("testlib"), "in", "missing", "ans"], code=2).err)

    def test_testlib_takes_labels_anywhere_and_writes_xml(self):
        checker = self.checker("testlib")
        outputs = [*self.OUTPUTS, (RIGHT + "<&\"]]>", "'<&\"]]>'")]
        for (output, words), code, outcome, flag in zip(
                outputs, (0, 1, 2, 2), ("accepted", "wrong-answer", "presentation-error", "presentation-error"),
                ("-appes", "-APPES") * 2):
            write("out", output)
            self.call([*checker, "--testset", "tests", "in", "out", "--group", "", "ans", "report", flag], code=code)
            result = ElementTree.parse("report").getroot()
            self.assertEqual((result.tag, result.attrib), ("result", {"outcome": outcome}))
            self.assertIn(words, result.text)
        self.call([*checker, "miss\u0418ng", "out", "ans", "report", "-appes"], code=3)
        self.assertEqual(ElementTree.parse("report").getroot().get("outcome"), "fail")

    def test_kattis(self):
        os.mkdir("feedback")
        checker = self.checker("kattis")
        for code, (output, words) in zip((42, 43, 43), self.OUTPUTS):
            self.call([*checker, "in", "ans", "feedback/", "case_sensitive", "--strict", "-h", "-o"], code=code, stdin=output)
            self.assertIn(words, read("feedback/judgemessage.txt").decode())
        self.call([*checker, "in", "ans", "nowhere"], code=3, stdin=RIGHT)

    def test_cms(self):
        checker = self.checker("cms")
        for score, (output, words) in zip(("1.0\n", "0.0\n", "0.0\n"), self.OUTPUTS):
            done = self.call([*checker, "in", "ans", write("out", output)])
            self.assertEqual(done.out, score)
            self.assertRegex(done.err, rf"\A.*{words}.*\n\Z")
        for kind in ("batch", "outputonly"):
            self.assertEqual(self.call([*checker, "in", "ans", write("out", RIGHT), kind]).out, "1.0\n")
        self.assertEqual(self.call([*checker, "missing", "ans", "out"], code=3).out, "")


@unsanitized
class StaticCheckers(Protocols):
    def checker(self, protocol):
        self.call(["make", "-C", BUILD, "checkers"])
        program = BUILD / f"checker-{protocol}"
        self.assertNotIn(b"sqlite3", read(program))
        self.assertNotIn(b"/ld-linux", read(program)[:4096])
        return [program]

    def test_what_is_uploaded_has_the_names_that_the_judges_look_for(self):
        self.checker("kattis")
        shutil.copytree(BUILD / "upload/kattis", "validator")
        self.assertEqual(sorted(os.listdir("validator")), ["build", "run"])
        os.chmod("validator/run", 0o644)
        self.call(["./build"], cwd="validator")
        self.call("validator/run in ans .".split(), code=42, stdin=RIGHT)
        self.assertEqual(self.call([BUILD / "upload/cms/checker", "in", "ans", write("out", RIGHT)]).out, "1.0\n")


main()
