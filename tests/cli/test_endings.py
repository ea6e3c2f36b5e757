"""A file is what its name says, and gzip is written and read."""

import bz2
import gzip
import io
import lzma
import os
import subprocess
import tarfile
import zipfile
import zlib

from support import Case, main, read, table, write

SAMPLE = "sample -q --count 3"


def packed(content):
    """The content in each container that cannot be read."""
    workbook, archive = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as file:
        file.writestr("sheet", content)
    with tarfile.open(fileobj=archive, mode="w:gz") as file:
        file.addfile(tarfile.TarInfo("empty"))
    return (lzma.compress(content), lzma.compress(content, lzma.FORMAT_ALONE), bz2.compress(content),
            workbook.getvalue(), archive.getvalue(), gzip.compress(gzip.compress(content)))


class Names(Case):
    def setUp(self):
        super().setUp()
        write("minebase.db", read(table()))
        write("in", '{"rows":1,"cols":1,"mines":0,"reply":""}\n')

    def test_the_ending_chooses_the_format(self):
        for words, name, option in (
            (SAMPLE, "x.csv", "csv"), (SAMPLE, "x.NPY", "npy"), (SAMPLE, "x.gz.csv", "csv"), (SAMPLE, "x.txt", "jsonl"),
            (SAMPLE, "csv", "jsonl"), ("solve 3 3 1", "x.svg", "svg"), ("solve 3 3 0", "x.mbf", "mbf"),
            ("lookup in", "x.json", "jsonl"), ("lookup in", "x.out", "codejam"), ("export --rows 1", "x.npy", "npy"),
            ("enumerate 3 3 1", "x.csv", "csv"), ("count 3 3", "x.csv", "csv"), ("count 3 3", "x.svg", "svg"),
            ("count 3 3", "x.ndjson", "jsonl"), ("puzzles --count 1", "x.jsonl", ""), ("score -q in", "x.jsonl", ""),
        ):
            wanted = self.minebase(words, *(["--format", option] if option else [])).stdout
            self.assertEqual((self.minebase(words, "-o", name).err, read(name)), ("", wanted), name)
            self.minebase(words, "-o", f"{name}.gz")
            self.assertEqual(gzip.decompress(read(f"{name}.gz")), wanted, name)

    def test_the_option_overrules_the_ending_with_a_note(self):
        self.assertIn("\\x1B.csv will hold jsonl", self.minebase("solve 1 1 0 --format jsonl -o \x1b.csv").err)
        self.assertEqual(read("\x1b.csv")[:1], b"{")

    def test_an_ending_that_cannot_be_true_is_refused_before_any_work(self):
        endless = "sample --count 999999999999"
        for words, advice in (
            (f"{endless} -o x.jsonl.zst", "pipe the output"), (f"{endless} --format csv -o x.parquet", "DuckDB"),
            ("export -o x.XLSX", "write .csv"), ("lookup in -o x.tar.gz", "pack that"), ("count 9 99 -o x.png", ".svg"),
            ("solve in --append board -o x.xlsx", "write .csv"), ("bench --plot x.png", ".svg"),
            ("count 3 3 -o x.npy", "writes text, jsonl, csv or svg"), ("puzzles --count 1 -o x.csv", "writes jsonl"),
            ("score in -o x.csv.gz", "writes jsonl"), (f"{endless} -o x.tsv", "not tsv"),
            ("bench --plot x.csv", "writes svg"), ("solve in --append board -o x.csv", "gives jsonl"),
        ):
            self.refused(2, advice, words)
            self.assertEqual(sorted(os.listdir()), ["in", "minebase.db"])

    def test_an_appended_file_keeps_its_own_kind(self):
        for name in "x.tsv", "x.csv":
            self.minebase("solve --append solvable -o", name, stdin="r\tc\tm\n1\t1\t0\n")
            self.assertEqual(read(name), b"r\tc\tm\tsolvable\terror\n1\t1\t0\ttrue\t\n")
        self.refused(2, "gives csv for this input, not jsonl", "solve --append board -o x.jsonl", stdin="1 1 0\n")


class Gzip(Case):
    def test_the_output_is_one_member_with_the_same_bytes_on_any_threads_and_in_any_memory(self):
        words = "sample --count 18000 --rows 17-50 --cols 17-50 --mines 0-9"
        plain = self.minebase(words).stdout
        self.minebase(f"{words} --threads 1 -o one.gz")
        self.minebase(f"{words} --threads 3 --memory 12M -o three.gz")
        self.assertTrue(read("one.gz") == read("three.gz"))
        member = zlib.decompressobj(wbits=31)
        self.assertTrue(member.decompress(read("one.gz")) == plain and member.eof and not member.unused_data)
        self.assertLess(len(read("one.gz")), 1.2 * len(zlib.compress(plain, 6)))
        self.minebase("solve -o empty.gz")
        self.assertEqual(gzip.decompress(read("empty.gz")), b"")

    def inputs(self):
        """Each reader of a user's file, with something that it takes."""
        cases = self.minebase("sample --count 300 --rows 1-9 --cols 1-9 --format queries").stdout
        write("cases", cases)
        write("answers", self.minebase("solve cases").stdout)
        write("minebase.db", read(table()))
        boards = self.minebase("sample --count 300").stdout
        return (("lookup", cases), ("solve --append board", "r;c;m\r\n2;2;1\r\n".encode("utf-16")), ("count", cases),
                ("judge cases", read("answers")), ("judge --records", boards), ("verify", boards),
                ("score --field board", boards), ("count 2 2 1 --given", b"?*\n??\n"),
                ("enumerate 2 3 2 --given", b"c??\n???\n"))

    def test_every_reader_takes_gzip_in_any_number_of_members(self):
        for words, content in self.inputs():
            wanted = self.minebase(words, write("in", content)).out
            members = b"".join(map(gzip.compress, (content[:1], b"", content[1:])))
            for compressed in gzip.compress(content), members:
                self.assertEqual(self.minebase(words, write("in", compressed)).out, wanted, words)
        self.minebase("judge", write("in", gzip.compress(read("cases"))), stdin=gzip.compress(read("answers")))
        self.minebase("bench --count 9 --path table --queries in")

    def test_what_cannot_be_read_is_refused_and_gets_no_verdict(self):
        for words, content in self.inputs():
            for other in packed(content):
                self.assertEqual(self.refused(2, "is not text", words, write("in", other)).out, "")
            whole = gzip.compress(content)
            self.assertEqual(self.refused(2, "gzip is damaged", words, write("in", whole[:10] + b"\xff" * 9)).out, "")
            if words != "verify":
                self.assertNotIn("Case #300 ", self.refused(2, "gzip is cut off", words, write("in", whole[:-12])).out)

    def test_the_protocols_take_no_compressed_output(self):
        write("cases", "1\n1 1 0\n")
        for compress, code in (bytes, 0), (gzip.compress, 2), (lzma.compress, 2):
            write("out", compress(b"Case #1:\nc\n"))
            self.minebase("judge --protocol testlib cases out cases", code=code)

    def test_a_flushed_query_on_a_pipe_is_answered_at_once(self):
        stream = zlib.compressobj(wbits=31)
        with subprocess.Popen(["minebase", "solve", "--format", "verdicts"], bufsize=0,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            for query, verdict in (b"1 1 0\n", b"1\n"), (b"2 2 1\n", b"0\n"):
                process.stdin.write(stream.compress(query) + stream.flush(zlib.Z_SYNC_FLUSH))
                self.assertEqual(process.stdout.readline(), verdict)
            process.stdin.write(stream.flush())
            process.stdin.close()
        self.assertEqual(process.returncode, 0)


main()
