"""The scripts that build and check: what they refuse, and what they report."""

import os
import pathlib
import sys

from support import SOURCE, Case, main, write

TESTS = {
    "good": "self.assertTrue(1)",
    "bad": "self.assertTrue(0)",
    "skipped": "self.skipTest('no')",
    "good_in_part": "self.parts(1, None, None)",
    "bad_in_parts": "self.parts(1, 0, 0)",
    "skipped_in_all_parts": "self.parts(None, None)",
}
START = """
import support
class Sample(support.Case):
    def parts(self, *values):
        for value in values:
            with self.subTest():
                self.skipTest('no') if value is None else self.assertTrue(value)
"""


class Totals(Case):
    def run_tests(self, names, **options):
        tests = "".join(f"    def test_{name}(self): {TESTS[name]}\n" for name in names.split())
        write("sample.py", f"{START}{tests}support.main()\n")
        return self.call([sys.executable, "-B", "sample.py"], **options,
                         env={**os.environ, "PYTHONPATH": str(SOURCE / "tests/cli")}).out

    def test_each_mixture_of_outcomes(self):
        for names, totals, code in (("good skipped", (1, 0, 1), 0), ("good_in_part", (1, 0, 2), 0),
                                    ("good bad bad_in_parts", (1, 2, 0), 1), ("", (0, 0, 0), 1),
                                    ("skipped skipped_in_all_parts", (0, 0, 3), 77)):
            self.assertEqual(self.run_tests(names, code=code).splitlines()[-1],
                             "%d passed, %d failed, %d skipped" % totals)

    def test_the_summary_has_each_reason_once_and_the_failures_last(self):
        write("a", self.run_tests("good skipped bad_in_parts", code=1))
        write("b", self.run_tests("good_in_part"))
        write("unit", "tests/x_test.c:7:F:x:it_holds:0: it does not\n4 passed, 1 failed, 0 skipped\n")
        write("crashed", "")
        self.assertEqual(self.call(f". '{SOURCE}/scripts/common.sh'; summarize a b unit crashed").out.splitlines(), [
            "Skipped 3: no", "6 passed, 3 failed, 3 skipped", "Failed: Sample.test_bad_in_parts, in a",
            "Failed: x it_holds, in unit", "Failed: crashed ends early"])


class Includes(Case):
    def lint(self, folder, line, code):
        for other in SOURCE.glob("src/**/"):
            other.relative_to(SOURCE).mkdir(exist_ok=True)
        file = pathlib.Path(write(f"src/{folder}/new.c", line + "\n"))
        done = self.call([SOURCE / "scripts/lint-includes", "src"], code=code)
        file.unlink()
        return done.err

    def test_the_allowed_ones_pass(self):
        for folder, line in (("server", '#include "minebase.h"'), ("server", '#include "writers/json.h"'),
                             ("lib/os", '#include "base/error.h"'), ("python", '#include "python/native/native.h"')):
            self.lint(folder, line, 0)

    def test_a_forbidden_one_is_named_however_it_is_spelled(self):
        for folder, line in (("server", '#include "lib/base/error.h"'), ("server", "#include <base/humanize.h>"),
                             ("server", '#include "base/error.h"'), ("sqlite", ' # include"../lib/table/reader.h"'),
                             ("server", '#include "sqlite/plan.h"'), ("lib/base", '#include "os/files.h"'),
                             ("lib/count", "#include <solver/rule.h>"), ("program/cli", '#include "server/http.h"'),
                             ("server", '#include "judge/report.h"'), ("python", '#include "attempt/query.h"'),
                             ("formats/writers", '#include "cli/options.h"'), ("sqlite", '#include "writers/json.h"'),
                             ("lib/lookup", '#include "io/input.h"')):
            self.assertIn(f"{folder}/new.c:1:{line}", self.lint(folder, line, 1))


class Building(Case):
    def test_a_space_in_the_prefix_is_refused_at_once(self):
        for option in "prefix", "exec-prefix", "libdir":
            done = self.call([SOURCE / "configure", f"--{option}=/my programs"], code=1)
            self.assertIn("a space in its path", done.err)
            self.assertNotIn("gcc", done.out)

    def test_homebrews_name_for_libtoolize_is_known(self):
        os.chmod(write("glibtoolize", ""), 0o755)
        os.chmod(write("autoreconf", '#!/bin/sh\necho "$LIBTOOLIZE"\n'), 0o755)
        done = self.call(f". '{SOURCE}/scripts/common.sh'; PATH=$PWD; has_package libtool; make_configure")
        self.assertEqual(done.out, "glibtoolize\n")


main()
