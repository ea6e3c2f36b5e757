"""Runs the commands in the docs and the help as they are written.

A `sh` block must succeed. A `console` block must also print what it shows. Blocks that build or
install have no language, and are left to .ci/run and test_install.py.
"""

import importlib.util
import os
import re
import shutil
import sys

from support import SOURCE, Case, main, table, unsanitized, write

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
OPTIONAL_PROGRAMS = r"\b(duckdb|parallel|zstd|sgt-mines|sqlite3)\b"


@unsanitized
class Docs(Case):
    def setUp(self):
        super().setUp()
        shutil.copy(table(50), "minebase.db")
        os.mkdir("bin")
        write("bin/python3", f'#!/bin/sh\nexec {sys.executable} "$@"\n')
        write("my-solution", "#!/bin/sh\nexec minebase solve\n")
        self.call("chmod +x bin/python3 my-solution")
        self.environment = {**os.environ, "PATH": f"{os.getcwd()}/bin:{os.environ['PATH']}"}

    def run_block(self, language, block):
        for program in re.findall(OPTIONAL_PROGRAMS, block):
            if not shutil.which(program):
                self.skipTest(f"needs {program}")
        if "numpy" in block and not importlib.util.find_spec("numpy"):
            self.skipTest("needs NumPy")
        if language == "sh":
            self.call(block, env=self.environment)
        for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            done = self.call(["bash", "-c", command], code=None, env=self.environment)
            self.assertEqual(done.out + done.err, output, command)

    def test_the_commands_on_every_page(self):
        blocks = [(page.name, *found) for page in PAGES
                  for found in re.findall(r"^```(sh|console)\n(.*?)^```", page.read_text(), re.S | re.M)]
        self.assertGreater(len(blocks), 15)
        for name, language, block in blocks:
            with self.subTest(page=name, block=block[:40]):
                self.run_block(language, block)

    def test_the_examples_in_the_help(self):
        commands = re.findall(r"^  ([a-z]+) +[a-z]", self.minebase("").out.split("Examples:")[0], re.M)
        for name in ["", *commands]:
            for example in re.findall(r"^  (.*minebase .*)", self.minebase(f"{name} --help").out.split("Examples:")[1], re.M):
                if "--plot" not in example:  # the full benchmark, which test_bench.py runs in small
                    self.call(example, code=int("judge --records" in example))

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\(([^):#]+)[#)]", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")


main()
