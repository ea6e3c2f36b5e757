"""Unusual places to run: a file system without locks, and a container's first process."""

import errno
import os
import pathlib
import signal
import subprocess
import sys

from package import PackageCase
from serving import ANSWER, LOOKUP, Server, wait_until
from support import BUILD, SOURCE, Case, lasting_folder, main, needs, read, table, unsanitized, write


@unsanitized
class WithoutLocks(PackageCase):
    @classmethod
    def setUpClass(cls):
        library = lasting_folder() / "no_locks.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, SOURCE / "tests/cli/no_locks.c"], check=True)
        cls.hosts = [{**os.environ, "LD_PRELOAD": str(library), "FCNTL_FAILS": str(number)}
                     for number in (errno.ENOLCK, errno.ENOSYS)]

    def test_the_program_and_python_read_a_table(self):
        write("minebase.db", read(table(9, counts=3)))
        for host in self.hosts:
            for words in "lookup 2 3 2", "count 3 3 1", "verify", "info", "export --rows 2":
                self.assertEqual(self.minebase(words, env=host).out, self.minebase(words).out)
            code = "import minebase; print(minebase.Table('minebase.db').lookup(1, 3, 1))"
            self.assertEqual(self.call([sys.executable, "-c", code], env=host).out, "c.*\n")

    @needs("sqlite3", "minebase-server", BUILD / "minebase.so")
    def test_sql_and_the_server_read_a_table(self):
        for host in self.hosts:
            self.assertNotEqual(self.call(["sqlite3", table(), ".tables"], code=None, env=host).returncode, 0)
            done = self.call(["sqlite3", ":memory:", f".load {BUILD}/minebase.so",
                              f"CREATE VIRTUAL TABLE temp.t USING minebase('{table()}')",
                              "SELECT board FROM t WHERE rows = 1 AND cols = 3 AND mines = 1"], env=host)
            self.assertEqual(done.out, "c.*\n")
            server = Server(table(), env=host)
            self.addCleanup(server.stop)
            self.assertEqual(server.ask(LOOKUP).body, ANSWER)

    def test_generate_works_with_its_own_lock_and_otherwise_names_the_cause(self):
        for host in self.hosts:
            self.refused(4, "has no locks", "generate", env={**host, "FLOCK_FAILS": host["FCNTL_FAILS"]})
            self.assertEqual(os.listdir(), [])
            self.minebase("generate --max 12", env=host)
            self.assertTrue(read("minebase.db") == read(table()))
            os.remove("minebase.db")


@unsanitized
class FirstProcess(Case):
    def stop(self, words, number, has_started):
        """Returns the exit code. The signal comes from outside, as that of `docker stop` does."""
        container = ["unshare", "--map-root-user", "--pid", "--fork", "--kill-child"]
        if self.call([*container, "true"], code=None).returncode != 0:
            self.skipTest("cannot make a PID namespace")
        with subprocess.Popen([*container, "minebase", *words.split()],
                              stdin=subprocess.PIPE, stderr=subprocess.DEVNULL,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            try:
                wait_until(has_started)
                os.kill(int(read(f"/proc/{process.pid}/task/{process.pid}/children")), number)
                return process.wait(60)
            finally:
                process.kill()

    def test_a_signal_ends_each_command_and_leaves_no_temporary_file(self):
        for words in ("sample --count 999999999999 --threads 1 -o x.gz", "puzzles --count 999999999 --folder x",
                      f"lookup - -o x --db {table()}", "solve - -o x"):
            for number in signal.SIGTERM, signal.SIGINT:
                self.assertEqual(self.stop(words, number, os.listdir), 128 + number, words)
                self.assertEqual(os.listdir(), [], words)

    def test_generate_keeps_only_what_it_resumes_from(self):
        self.assertEqual(self.stop("generate -q --max 255", signal.SIGTERM, pathlib.Path("minebase.db.partial").exists),
                         128 + signal.SIGTERM)
        self.assertLessEqual(set(os.listdir()), {"minebase.db.partial"})


main()
