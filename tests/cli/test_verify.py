"""verify on datasets: it passes what the program writes, and finds each thing that can be wrong."""

import csv
import gzip
import json
import os
import pathlib
import shutil
import zlib

from support import SOURCE, Case, main, read, records, table, write

RELEASED = SOURCE / "tests/released/folders-v1"
TEST = "d/data/test-00000-of-00001.jsonl.gz"
TRAIN = "d/data/train-00000-of-00001.jsonl.gz"


def lines(items):
    return "".join(json.dumps(item) + "\n" for item in items)


def items_of(path):
    return records(gzip.decompress(read(path)))


def changed(items, where, **fields):
    """Changes the first item that suits, and returns its line too. None deletes a field."""
    at = next(at for at, item in enumerate(items) if where(item))
    item = {**items[at], **{name: value(items[at][name]) if callable(value) else value
                            for name, value in fields.items()}}
    return [*items[:at], {name: value for name, value in item.items() if value is not None}, *items[at + 1:]], at + 1


class Files(Case):
    def made(self, words):
        return records(self.minebase(words).out)

    def assert_finds(self, items, field, where=bool, **fields):
        falsified, line = changed(items, where, **fields)
        found = self.minebase("verify", write("in", lines(falsified)), code=1).out
        self.assertRegex(found, rf"\Ain:{line}: {field}: [^\n]+\n\Z", fields)

    def test_all_that_the_program_writes_passes(self):
        for words in ("sample --count 900 --wrong 0.5 --impossible 0.2", f"export --db {table()}", "enumerate 4 5 4",
                      "sample --count 300 --rows 1-6 --cols 1-6 --wrong 0.5 --click 1,2 --impossible 0.3",
                      "sample --count 50 --rows 9 --cols 9 --hard --wrong 0.5", "solve 9 9 73 --click 5,5"):
            for name in "x.jsonl", "x.csv", "x.csv.gz":
                self.minebase(words, "-o", name)
                self.assertIn("is intact", self.minebase("verify", name).out)
        for options in "--level 1-4 --impossible 0.3", "--solutions 1000000", "--rows 1-3 --cols 1-3 --click 1,1":
            done = self.call(f"minebase puzzles --count 30 {options} | minebase verify -")
            self.assertEqual(done.out, "standard input is intact: 30 items in 1 file, every label checked\n")

    def test_appended_answers_are_checked_as_far_as_they_go(self):
        for fields in "solvable", "board", "solvable,board":
            for rows in "r,c,m\n2,3,2\n2,2,1\n", '{"r":2,"c":3,"m":2}\n':
                text = self.minebase("solve --append", fields, stdin=rows).out
                self.minebase("verify -", stdin=text)
                self.minebase("verify -", stdin=text.replace("true", "false").replace("c.*", "c*."), code=1)
        text = self.minebase("lookup --append board --db", table(), stdin="40 40 1\n", code=5).out
        self.assertIn(":2: error: the row has no answer", self.minebase("verify -", stdin=text, code=1).out)

    def test_each_label_of_a_sample_is_worked_out(self):
        items = self.made("sample --count 200 --rows 5-7 --cols 5-7 --wrong 0.5 --impossible 0.3")
        for kind in {(item["solvable"], item["fault"], item["board"] == "") for item in items}:
            def where(item):
                return (item["solvable"], item["fault"], item["board"] == "") == kind
            self.assert_finds(items, "solvable", where, solvable=not kind[0])
            self.assert_finds(items, "fault", where, fault="unrevealed" if kind[1] == "none" else "none")
        self.assert_finds(items, "fault", lambda item: item["fault"] == "click", fault="mine_count")
        self.assert_finds(items, "board", lambda item: item["fault"] != "none", fault=None)
        self.assert_finds(items, "fault", lambda item: item["fault"] == "none" and item["solvable"], board="")
        self.assert_finds(items, "solvable", solvable=None)
        self.assert_finds(items, "solvable", solvable=lambda truth: json.dumps(truth))
        self.assert_finds(items, "board", board=None)
        self.assert_finds(self.made("solve 9 9 73 --click 5,5 --format jsonl"), "board", click_row=None, click_col=None)

    def test_each_label_of_a_puzzle_is_worked_out(self):
        items = self.made("puzzles --count 20 --rows 6 --cols 6 --level 1-4 --impossible 0.4")
        for solutions in 0, 1:
            def where(item):
                return item["solutions"] == solutions
            self.assert_finds(items, "solutions", where, solutions=1 - solutions)
            for step in range(3):
                self.assert_finds(items, "level", where, level=lambda level: (level + step) % 4 + 1)
            other = next(item["answer"] for item in items if item["solutions"] != solutions)
            self.assert_finds(items, "answer", where, answer=other)
        self.assert_finds(items, "answer", lambda item: item["solutions"], answer=lambda board: board[::-1])
        self.assert_finds(items, "id", id=lambda text: text[:-1] + "x")
        self.assert_finds(items, "prompt", prompt=lambda text: text.replace("exactly", "at most"))
        self.assert_finds(items, "puzzle", puzzle=lambda grid: grid.replace("c", "?"))
        self.assert_finds(items, "puzzle", puzzle="none")
        for field in "id", "solutions", "answer", "prompt":
            self.assert_finds(items, field, **{field: None})
        several = self.made("puzzles --count 5 --rows 6 --cols 6 --solutions 9")
        self.assert_finds(several, "solutions", lambda item: item["solutions"] > 2, solutions=lambda n: n - 1)
        self.assert_finds(several, "level", lambda item: item["solutions"] > 1, level=4)

    def test_threads_find_each_fault_on_its_line_and_stop_after_ten(self):
        rows = self.minebase("sample --count 12000 --rows 9-20 --cols 20 --impossible 0 --format csv").out.split("\n")
        wrong = [2, 3000, 3001, 7777, 12001]
        for line in wrong:
            rows[line - 1] = rows[line - 1].replace("true", "false")
        for threads in 1, 3:
            found = self.minebase(f"verify --threads {threads}", write("in", "\n".join(rows)), code=1).out
            self.assertEqual(found, "".join(f"in:{line}: solvable: 'false' should be true\n" for line in wrong))
        done = self.refused(1, "the audit stopped", "verify -", stdin="\n".join(rows).replace("true", "false"))
        self.assertEqual(len(done.out.splitlines()), 10)

    def test_csv_as_other_programs_write_it_passes(self):
        for words in "sample --count 3000 --rows 9-20 --cols 20 --wrong 0.5", "puzzles --count 9 --rows 5 --level 1-4":
            items = self.made(words)
            with open("in", "w", newline="\r\n", encoding="utf-16") as file:
                writer = csv.DictWriter(file, sorted(items[0]), delimiter=";", lineterminator="\n")
                writer.writeheader()
                writer.writerows(items)
            self.assertIn(f"{len(items):,} items", self.minebase("verify in").out)

    def test_a_broken_line_is_a_fault_but_another_kind_of_file_gets_no_verdict(self):
        good = self.minebase("sample --count 300").stdout
        for content, fault in ((good[:-9], "in:300: not one JSON object"), (gzip.compress(good)[:-99], "is cut off"),
                               (good.replace(b"}", b',"fault":"none"}', 1), "in:1: fault: it is given twice")):
            self.assertIn(fault, self.minebase("verify", write("in", content), code=1).out)
        for content, cause in (("", "holds no records"), ("2\n1 1 0\n", "no label"), ("Dear all,\n", "not a case"),
                               ('{"text": "hi"}', "field is missing"), ("1,1,0,true,c\n", "in a header"),
                               (self.minebase("count 3 3 --format jsonl").out, "no label"), (read(table()), "--db")):
            self.assertEqual(self.refused(2, cause, "verify", write("in", content)).out, "")
        self.refused(2, "No such file", "verify nothing")
        self.refused(2, "has no minebase.json", "verify .")
        self.refused(2, "one thing at a time", "verify in --db", table())


class Folders(Case):
    def copy(self, name="samples"):
        shutil.rmtree("d", ignore_errors=True)
        shutil.copytree(RELEASED / name, "d", copy_function=shutil.copyfile)
        self.call("chmod -R u+w d")
        return json.loads(read("d/minebase.json"))

    def forge(self, path, items):
        """Writes the file, and mends the manifest to match."""
        manifest = json.loads(read("d/minebase.json"))
        write(path, gzip.compress(lines(items).encode()))
        entry = next(file for file in manifest["files"] if path.endswith(file["path"]))
        entry.update(items=len(items), crc32=zlib.crc32(lines(items).encode()))
        write("d/minebase.json", json.dumps(manifest))

    def assert_finds(self, fault):
        self.assertIn(fault, self.minebase("verify d", code=1).out)

    def test_the_folders_of_each_release_pass(self):
        for name, items in ("samples", 100), ("puzzles", 30), ("answers", 420):
            self.assertIn(f"is intact: {items} items in 3 files", self.minebase("verify", RELEASED / name).out)

    def test_an_edited_card_other_gzip_and_hidden_files_at_the_top_are_no_faults(self):
        self.copy()
        self.call(f"echo 'Licence: ours.' >> d/README.md; mkdir d/.git; gzip -d {TEST}; gzip -1 {TEST[:-3]}")
        self.minebase("verify d/")

    def test_no_file_may_be_missing_cut_changed_or_added(self):
        for damage, fault in (
            *((f"rm -r {name}", f"{name}: it is missing")
              for name in (TEST, "d/README.md", "d/minebase.json", "d/data")),
            (f"truncate -s -1 {TEST}", f"{TEST}: its gzip is cut off"),
            (f"truncate -s 0 {TEST}", f"{TEST}: items: it has 0, but the manifest says 10"),
            (f"echo more >> {TEST}", "its gzip is damaged"),
            (f"zcat {TEST} | head -n 9 | gzip > x; mv x {TEST}", "it has 9"),
            (f"zcat {TEST} | tac | gzip > x; mv x {TEST}", f"{TEST}: crc32:"),
            (f"zcat {TEST} | sed '3s/^/#/' | gzip > x; mv x {TEST}", f"{TEST}:3: the line is no JSON record"),
            (f"zcat {TEST} | iconv -t UTF-16 | gzip > x; mv x {TEST}", "no JSON record in UTF-8"),
            (f"zcat {TEST} > x; mv x {TEST}", "it is not gzip"),
            (f"cp {TEST} d/data/test-00001-of-00001.jsonl.gz", "test-00001-of-00001.jsonl.gz: it was added"),
            ("touch d/$'\\e'", "d/\\x1B: it was added"),
            (f"mv {TEST} x; ln -s ../../x {TEST}", "it is a link"),
            (f"rm {TEST}; mkfifo {TEST}", "it is not a regular file"),
            ("mv d/data elsewhere; ln -s ../elsewhere d/data", "d/data: it is a link"),
            ("truncate -s 99 d/minebase.json", "d/minebase.json: it is not JSON"),
        ):
            self.copy()
            self.call(damage)
            self.assert_finds(fault)

    def test_a_mended_manifest_hides_no_false_label_and_no_item_of_another_split(self):
        for name, where, what in (
            ("samples", lambda item: item["board"] and item["fault"] == "none", "layout"),
            ("samples", lambda item: item["board"] and item["fault"] != "none", "layout"),
            ("samples", lambda item: not item["board"] and not item["solvable"], "case"),
            ("puzzles", lambda item: item["solutions"], "answer"),
            ("puzzles", lambda item: not item["solutions"], "puzzle"),
            ("answers", bool, "shape"),
        ):
            self.copy(name)
            self.forge(TEST, items_of(TEST))
            self.minebase("verify d")
            self.forge(TEST, [next(filter(where, items_of(TRAIN))), *items_of(TEST)[1:]])
            self.assert_finds(f"{TEST}:1: split: its {what} belongs to train, not to test")
        for name, field, value in ("samples", "fault", None), ("puzzles", "level", None), ("answers", "solvable", 2):
            self.copy(name)
            self.forge(TEST, changed(items_of(TEST), bool, **{field: value})[0])
            self.assert_finds(f"{TEST}:1: {field}: ")
        self.copy()
        self.forge(TEST, items_of(TEST)[1:])
        self.assert_finds("test has 9, but --count gives it 10")

    def test_the_manifest_is_not_trusted(self):
        shutil.copy(RELEASED / "samples" / TRAIN[2:], "outside.gz")
        for path in "../outside.gz", os.path.abspath("outside.gz"), "data/../../outside.gz", TEST[2:], 7:
            manifest = self.copy()
            manifest["files"][0]["path"] = path
            write("d/minebase.json", json.dumps(manifest))
            self.assert_finds("d/minebase.json: path: ")
        for change, fault in (({"arguments": ["sh", "-c", "touch ran"]}, "arguments: "), ({"files": []}, "files: "),
                              ({"files": [{"split": "\x1b"}]}, "split: '\\x1B'"), ({"format": "1"}, "format: ")):
            write("d/minebase.json", json.dumps({**self.copy(), **change}))
            self.assert_finds(fault)
        manifest = self.copy()
        write("d/minebase.json", json.dumps({**manifest, "arguments": [*manifest["arguments"], "-o", "$(touch ran)"]}))
        self.minebase("verify d")
        self.assertEqual(sorted(map(str, pathlib.Path().iterdir())), ["d", "outside.gz"])

    def test_a_later_format_gets_no_verdict(self):
        write("d/minebase.json", json.dumps({**self.copy(), "format": 2}))
        self.assertEqual(self.refused(2, "upgrade minebase", "verify d").out, "")


main()
