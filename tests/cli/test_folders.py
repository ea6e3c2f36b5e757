"""--folder: what a dataset's folder holds, and that it appears whole or not at all."""

import gzip
import json
import os
import pathlib
import re
import signal
import subprocess
import zlib

from serving import wait_until
from support import Case, main, needs, read, records, soak, table, unsanitized, write

SPLITS = "train", "validation", "test"
RECIPES = (
    "sample --count 205",
    "sample --count 90 --seed 5 --rows 4-8 --cols 6 --wrong 0.3 --impossible 0.1 --click 2,2",
    "sample --count 90 --rows 2-9 --cols 3-9 --mines 3-20 --split-by shape --impossible 0.2",
    "sample --count 40 --rows 7 --cols 9 --mines 9 --hard --wrong 0.5 --uniform --wide",
    "puzzles --count 20 --rows 5-6 --cols 6 --level 1-3 --impossible 0.3",
    "puzzles --count 20 --rows 5 --cols 6 --mines 4-9999 --solutions 3",
    "export",
    "export --rows 3-12 --mines 4-999 --only impossible",
)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in pathlib.Path(folder).rglob("*") if path.is_file()}


def manifest_of(folder):
    return json.loads(read(f"{folder}/minebase.json"))


def text_of(folder, split):
    return b"".join(gzip.decompress(read(path)) for path in sorted(pathlib.Path(folder).glob(f"data/{split}-*")))


class Contents(Case):
    def setUp(self):
        super().setUp()
        write("minebase.db", read(table()))

    def test_each_split_has_the_lines_of_the_same_command_with_that_split(self):
        for number, recipe in enumerate(RECIPES):
            self.minebase(f"{recipe} --folder {number}")
            count = int(re.search(r"--count (\d+)|$", recipe)[1] or 0)
            for split in SPLITS:
                share = count - 2 * (count // 10) if split == "train" else count // 10
                alone = self.minebase(recipe.replace(f"--count {count}", f"--count {share}"), "--split", split)
                self.assertEqual(text_of(str(number), split), alone.stdout, (recipe, split))

    def test_the_manifest_and_the_card_remake_it_on_any_number_of_threads(self):
        for number, recipe in enumerate(RECIPES):
            self.minebase(f"{recipe} --threads 1 --folder {number}")
            arguments = manifest_of(number)["arguments"]
            self.assertFalse({"--folder", "--threads", "--memory", "--db"} & set(arguments))
            self.assertLessEqual({"--rows", "--cols", "--mines"}, set(arguments))
            command = f"minebase {' '.join(arguments)} --folder remade"
            self.assertIn(f"\n{command}\n", read(f"{number}/README.md").decode())
            self.call(f"rm -rf remade; {command} --threads 3; cd remade; minebase verify .")
            self.assertEqual(contents("remade"), contents(str(number)), recipe)

    def test_the_manifest_spells_out_the_defaults_and_describes_each_file(self):
        self.minebase("sample --count 25 --folder d/")
        manifest = manifest_of("d")
        self.assertEqual((manifest["format"], f"minebase {manifest['version']}\n"), (1, self.minebase("--version").out))
        self.assertEqual(" ".join(manifest["arguments"]), "sample --rows 1-50 --cols 1-50 --mines 0-2499 --count 25 "
                                                          "--seed 1 --wrong 0 --split-by layout --grown")
        self.assertEqual(manifest["files"], [
            {"path": f"data/{split}-00000-of-00001.jsonl.gz", "split": split, "items": items,
             "crc32": zlib.crc32(text_of("d", split))} for split, items in zip(SPLITS, (21, 2, 2))])
        self.assertEqual(set(contents("d")), {"README.md", "minebase.json", *(f["path"] for f in manifest["files"])})

    def test_the_card_names_the_fields_the_sampler_and_the_splits_and_no_licence(self):
        for number, (recipe, sampler) in enumerate(zip(RECIPES, ("grown", *["uniform"] * 5, "construction"))):
            self.minebase(f"{recipe} --folder {number}")
            card = read(f"{number}/README.md").decode()
            fields = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?`) \|", card, re.M)))
            self.assertEqual(fields, list(records(text_of(str(number), "test"))[0]), recipe)
            self.assertRegex(card, f"## Sampler\n\n.*{sampler}")
            for split in SPLITS:
                self.assertIn(f"  - split: {split}\n    path: data/{split}-*.jsonl.gz\n", card.split("---")[1])
                self.assertIn(f"| {split} | {len(text_of(str(number), split).splitlines()):,} |", card)
            self.assertNotIn("licen", card.lower())

    @soak
    @unsanitized
    @needs("time")
    def test_a_file_has_at_most_a_million_items_and_memory_does_not_grow(self):
        command = "MEASURED sample --rows 1-6 --cols 1-7 --mines 1-5 --split-by shape --threads 2"
        few = self.peak_megabytes(f"{command} --count 200000 --folder few")
        self.assertLess(self.peak_megabytes(f"{command} --count 2000001 --folder many"), few + 5)
        files = [(file["path"], file["items"]) for file in manifest_of("many")["files"]]
        self.assertEqual(files[:2], [("data/train-00000-of-00002.jsonl.gz", 800000),
                                     ("data/train-00001-of-00002.jsonl.gz", 800001)])
        self.assertLess(self.peak_megabytes("MEASURED verify many --threads 2"), 16)


class WholeOrNothing(Case):
    def test_what_cannot_be_made_is_refused_with_its_cause_and_leaves_nothing(self):
        for words, cause in (
            ("sample --count 9", "needs at least 10"),
            ("sample --count 100000000001", "from 1 to 100000000000"),
            ("sample --count 99 --rows 9 --cols 9 --split-by shape", "splits go by shape"),
            ("sample --count 99 --rows 1 --cols 1", "cannot be filled: the selection yields no answer"),
            ("puzzles --count 99 --rows 2 --cols 2", "yields no puzzle in the split"),
            (f"export --rows 1-2 --cols 1-2 --db {table()}", "splits go by shape"),
            *((f"sample --count 99 {option}", "cannot go with") for option in (
                "-o x", "--split test", "--shard 1/2", "--format csv")),
        ):
            self.refused(2, cause, words, "--folder", "d")
            self.assertEqual(os.listdir(), [])
        self.refused(2, "No such file", "sample --count 99 --folder nowhere/d")
        self.refused(2, "is empty", "sample --count 99 --folder", "")

    def test_a_folder_that_holds_anything_is_left_alone(self):
        os.mkdir("d")
        write("d/.notes", "mine")
        self.refused(2, "already holds files, such as .notes", "sample --count 99 --folder d")
        self.refused(2, "Not a directory", "sample --count 99 --folder d/.notes")
        self.assertEqual(contents("."), {"d/.notes": b"mine"})

    def test_an_empty_folder_stays_the_same_folder_and_a_new_one_follows_the_umask(self):
        os.mkdir("d", 0o750)
        before = os.stat("d")
        self.call("cd d; minebase sample --count 99 --folder .; minebase verify .")
        self.assertEqual(os.stat("d")[:2], before[:2])
        self.assertEqual(sorted(os.listdir("d")), ["README.md", "data", "minebase.json"])
        self.minebase("sample --count 99 --folder new", umask=0o027)
        self.assertEqual([os.stat(name).st_mode & 0o777 for name in ("new", "new/data", "new/README.md")],
                         [0o750, 0o750, 0o640])

    def test_a_full_disk_leaves_nothing(self):
        os.mkdir("small")
        done = self.in_mount_namespace("mount -t tmpfs -o size=64k none small", """
            for folder in small small/d; do minebase sample --count 3000 --folder $folder || echo $?; done
            ls -A small""")
        self.assertEqual((done.out, done.err.count("No space left")), ("4\n4\n", 2))

    def test_an_interrupt_leaves_nothing(self):
        os.mkdir("empty")
        for folder in "new", "empty":
            with subprocess.Popen(f"minebase sample --count 999999999 --folder {folder}".split()) as process:
                wait_until(lambda: list(pathlib.Path().rglob("train-*")))
                self.assertFalse(os.path.exists(f"{folder}/data"))
                process.terminate()
            self.assertEqual((process.returncode, list(map(str, pathlib.Path().rglob("*")))),
                             (-signal.SIGTERM, ["empty"]))

    def test_progress_is_shown_on_a_terminal(self):
        code, shown = self.on_terminal("sample --count 999999999 --folder d", interrupt_at=r"\d+%.* left")
        self.assertEqual((code, os.listdir()), (-signal.SIGINT, []), shown)


main()
