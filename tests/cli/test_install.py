"""What make install gives, and the examples of docs/library.md built against it."""

import os
import re
import subprocess

from support import BUILD, SOURCE, Case, lasting_folder, main, needs, table, unsanitized, write

FILES = {"openapi.json", "minebase", "minebase.h", "minebase.pc", "minebase.1", "libminebase.a", "libminebase.so", "minebase.so",
         "format1.sql", "format2.sql", "NEWS.md"}
LIBRARY_PAGE = (SOURCE / "docs/library.md").read_text()


def make(target, root):
    subprocess.run(["make", "-s", "-C", BUILD, target, f"DESTDIR={root}"], check=True, capture_output=True)
    return [path for path in root.rglob("*") if not path.is_dir()]


def examples(language):
    """Each example with the output that the page shows after it."""
    return re.findall(rf"```{language}\n(.*?)```.*?```text\n(.*?)```", LIBRARY_PAGE, re.S)


@unsanitized
class Installed(Case):
    @classmethod
    def setUpClass(cls):
        root = lasting_folder()
        paths = make("install", root)
        cls.completion = next(path for path in paths if path.parent.name == "completions")
        cls.files = {path.name: path for path in paths if path != cls.completion}
        cls.environment = {**os.environ, "PKG_CONFIG_PATH": str(cls.files["minebase.pc"].parent),
                           "PKG_CONFIG_SYSROOT_DIR": str(root),
                           "LD_LIBRARY_PATH": str(cls.files["libminebase.so"].parent)}

    def test_install_and_uninstall(self):
        root = lasting_folder()
        self.assertLessEqual(FILES, {path.name for path in make("install", root)})
        self.assertEqual(make("uninstall", root), [])

    def test_the_classic_counts_are_where_the_help_says(self):
        name, folder = re.search(r"(\S+\.csv), in (\S+)\.", self.minebase("count --help").out).groups()
        self.assertEqual(self.files[name].parent.parts[-4:], tuple(folder.split("/")))
        self.assertIn("\n16,30,99,1534021", self.files[name].read_text())

    def test_the_program_runs_the_main_job(self):
        self.call([self.files["minebase"], "generate", "--max", "5"])
        self.assertEqual(self.call([self.files["minebase"], "lookup", "1", "3", "1"]).out, "c.*\n")

    @needs("minebase-server")
    def test_the_installed_program_finds_the_installed_server(self):
        with subprocess.Popen([self.files["minebase"], "serve", "--port", "0", "--db", table()],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env={}) as server:
            self.addCleanup(server.kill)
            address = server.stdout.readline()
            program = os.readlink(f"/proc/{server.pid}/exe")
            server.terminate()
        self.assertRegex(address, b"^http://127.0.0.1:")
        self.assertEqual(program, str(self.files["minebase-server"]))

    def symbols(self, options, name):
        return set(self.call(f"nm {options} -P {self.files[name]} | awk 'NF > 1 {{print $1}}'").out.split())

    def test_only_the_headers_names_are_exported(self):
        code = re.sub(r"(?s)/\*.*?\*/|typedef [^;]*;", "", self.files["minebase.h"].read_text())
        self.assertEqual(self.symbols("-D --defined-only", "libminebase.so"),
                         set(re.findall(r"\b(minebase_\w+)\(", code)))
        self.assertEqual({name.split("_")[0] for name in self.symbols("-g --defined-only", "libminebase.a")},
                         {"minebase", "mb"})

    def test_the_library_cannot_print_exit_or_handle_signals(self):
        used = {name.split("@")[0] for name in self.symbols("-D --undefined-only", "libminebase.so")}
        self.assertIn("sqlite3_open_v2", used)
        self.assertEqual(used & {"stdout", "stderr", "printf", "puts", "perror", "exit", "_exit", "abort",
                                 "signal", "sigaction"}, set())

    def test_the_library_uses_none_of_gmp_that_allocates(self):
        used = {name for name in self.symbols("-D --undefined-only", "libminebase.so") if "gmp" in name}
        harmless = "add_1 addmul_1 cmp copyi divrem_1 mod_1 mul_1 sec_div_qr sec_mul sizeinbase zero".split()
        self.assertIn("__gmpn_mul_1", used)
        self.assertLessEqual(used, {f"__gmpn_{name}" for name in harmless})

    @needs("pkg-config", "c++")
    def test_the_c_examples_as_c_and_as_cpp_shared_and_static(self):
        [documented] = re.findall(r"^cc .*", LIBRARY_PAGE, re.M)
        strict = " -Wall -Wextra -pedantic -Werror"
        self.assertTrue(examples("c"))
        for code, output in examples("c"):
            write("example.c", code)
            for line in (documented + " -std=c99" + strict, documented.replace("cc", "c++ -x c++", 1) + strict,
                         documented.replace("--libs", "--libs --static") + " -static"):
                self.assertEqual(self.call(f"{line} && ./example", env=self.environment).out, output)

    @needs("pkg-config")
    def test_the_version_is_the_same_in_the_macros_the_library_and_the_news(self):
        parts = ", ".join(f"MINEBASE_VERSION_{part}" for part in ("MAJOR", "MINOR", "PATCH"))
        write("version.c", "#include <minebase.h>\n#include <stdio.h>\n"
                           f'int main(void) {{ printf("%d.%d.%d %s", {parts}, minebase_version()); }}')
        said = self.call("cc version.c $(pkg-config --cflags --libs minebase) && ./a.out", env=self.environment).out
        newest = re.search(r"^## (.*)", self.files["NEWS.md"].read_text(), re.M)[1]
        self.assertEqual(said.split(), [newest] * 2)

    @needs("sqlite3")
    def test_the_extension_loads_and_has_no_sqlite_of_its_own(self):
        extension = self.files["minebase.so"]
        self.assertEqual(extension.parent, self.files["libminebase.so"].parent / "minebase")
        self.assertEqual(self.call(["sqlite3", "", f".load {extension}", "SELECT minebase_solve(1, 3, 1)"]).out, "c.*\n")
        self.assertEqual(self.symbols("-D --defined-only", "minebase.so"), {"sqlite3_extension_init", "sqlite3_minebase_init"})
        self.assertNotIn("sqlite", " ".join(self.symbols("-D --undefined-only", "minebase.so")))
        self.assertNotIn("libsqlite", self.call(["ldd", extension]).out)

    def complete(self, *words):
        return self.call(f". {self.completion}; COMP_WORDS=(minebase {' '.join(words)}); COMP_CWORD={len(words)};"
                         f"_minebase minebase '{words[-1]}' '{words[-2] if words[1:] else ''}';"
                         'echo "${COMPREPLY[@]}"').out.split()

    def test_completion(self):
        self.assertEqual(self.complete("s"), ["solve", "serve", "sample", "score"])
        self.assertEqual(self.complete("export", "--o"), ["--only", "--output"])
        self.assertEqual(self.complete("sample", "--format", "c"), ["codejam", "csv"])
        self.assertEqual(self.complete("sample", "--sp"), ["--split", "--split-by"])
        self.assertEqual(self.complete("sample", "--m"), ["--mines", "--memory"])
        self.assertEqual(self.complete("judge", "--format", "j"), ["jsonl"])

    def test_the_man_page_has_every_command_option_and_format(self):
        page = set(re.findall(r"[\w-]+", self.files["minebase.1"].read_text().replace("\\-", "-")))
        commands = self.complete("")
        self.assertIn("lookup", commands)
        for name in commands:
            self.assertLessEqual({name, *self.complete(name, "--"), *self.complete(name, "--format", "")}, page)


main()
