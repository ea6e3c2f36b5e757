"""Runs the commands in the docs and the help as they are written.

A `sh` block must succeed. A `console` block must also print what it shows. Blocks that build,
install or serve have no language, and are left to .ci/run and test_install.py.
"""

import importlib.util
import os
import re
import shutil
import sys

from serving import Server
from support import BUILD, SOURCE, Case, lasting_folder, main, table, unsanitized, write

PAGES = [SOURCE / "README.md", SOURCE / "NEWS.md", *sorted((SOURCE / "docs").glob("*.md"))]
TOPS = ["", "src", "src/lib", "src/formats", "src/program"]
WITHOUT_COMMANDS = {"NEWS", "algorithm", "architecture", "library", "python"}
OPTIONAL_PROGRAMS = r"\b(curl|duckdb|parallel|sgt-mines|sqlite3)\b"


@unsanitized
class Docs(Case):
    def setUp(self):
        super().setUp()
        os.symlink(BUILD, "build")
        programs = lasting_folder()
        self.add_script(programs / "python3", f'exec {sys.executable} "$@"')
        self.environment = {**os.environ, "PATH": f"{programs}:{os.environ['PATH']}"}

    def add_script(self, name, line):
        os.chmod(write(name, f"#!/bin/sh\n{line}\n"), 0o755)

    def add_what_the_manual_assumes(self):
        shutil.copy(table(50), "minebase.db")
        self.add_script("my-solution", "exec minebase solve")

    def found(self, pattern, text, flags=re.M):
        matches = re.findall(pattern, text, flags)
        self.assertTrue(matches, f"nothing matches {pattern} in {text[:80]}")
        return matches

    def serve(self, path):
        if not shutil.which("minebase-server"):
            self.skipTest("needs minebase-server")
        server = Server(path)
        self.addCleanup(server.stop)
        return server.url

    def run_block(self, language, block):
        for program in re.findall(OPTIONAL_PROGRAMS, block):
            if not shutil.which(program):
                self.skipTest(f"needs {program}")
        if "minebase.so" in block and not (BUILD / "minebase.so").exists():
            self.skipTest("needs a shared build")
        if "numpy" in block and not importlib.util.find_spec("numpy"):
            self.skipTest("needs NumPy")
        if "localhost:8080" in block:
            block = block.replace("localhost:8080", self.serve("minebase.db"))
        if language == "sh":
            self.call(block, env=self.environment)
            return
        for command, output in self.found(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
            done = self.call(["bash", "-c", command], code=None, env=self.environment)
            self.assertEqual(done.out + done.err, output, command)

    def run_page(self, page):
        for language, block in self.found(r"^```(sh|console)\n(.*?)^```", page.read_text(), re.S | re.M):
            with self.subTest(page=page.name, block=block[:40]):
                self.run_block(language, block)

    def test_the_readme(self):
        self.add_what_the_manual_assumes()
        write("cases.csv", "id,rows,cols,mines\na,2,3,2\nb,5,5,20\n")
        self.run_page(PAGES[0])

    def test_the_commands_in_the_manual(self):
        self.add_what_the_manual_assumes()
        for page in PAGES[1:]:
            if page.stem not in WITHOUT_COMMANDS or re.search("```(sh|console)", page.read_text()):
                self.run_page(page)

    def test_the_examples_in_the_help(self):
        self.add_what_the_manual_assumes()
        for name in ["", *self.found(r"^  ([a-z]+) +[a-z]", self.minebase("").out.split("Examples:")[0])]:
            for example in self.found(r"^  (.*minebase .*)", self.minebase(f"{name} --help").out.split("Examples:")[1]):
                # Not the full benchmark, which test_bench.py runs in small, nor the server, which never ends.
                if "--plot" not in example and name != "serve":
                    self.call(example, code=int("judge --records" in example))

    def test_links_lead_somewhere(self):
        links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^):#]+)[#)]", page.read_text())]
        self.assertGreater(len(links), len(PAGES))
        for page, link in links:
            self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")

    def test_the_files_that_the_architecture_names_exist(self):
        for name in self.found(r"`(\w+/[\w/-]+\.\w+)`", (SOURCE / "docs/architecture.md").read_text()):
            if "NAME" not in name and "formatN" not in name:
                self.assertTrue(any((SOURCE / top / name).exists() for top in TOPS), name)


main()
