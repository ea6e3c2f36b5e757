"""Builds the Python package, and imports it where it can be built."""

import fcntl
import os
import pickle
import signal
import subprocess
import sys
import textwrap
import time

from support import BUILD, Case, can_build_package, load_sanitizer, needs_package

minebase = numpy = None


def build():
    """Test files run side by side, so they take turns."""
    with open(BUILD / "config.h") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run(["make", "-s", "-C", BUILD, "python", f"PYTHON={sys.executable}"], check=True)


if can_build_package():
    library = str(BUILD / "python/lib")
    if os.environ.get("PYTHONPATH") != library:  # once, and not in a spawned worker
        build()
        os.environ["PYTHONPATH"] = library
    load_sanitizer()
    sys.path.insert(0, library)
    import minebase  # noqa: F401
    import numpy  # noqa: F401


@needs_package
class PackageCase(Case):
    def assert_fails(self, kind, message, call, *arguments, **options):
        with self.assertRaises(kind) as caught:
            call(*arguments, **options)
        self.assertIn(message, str(caught.exception))
        self.assertEqual(str(pickle.loads(pickle.dumps(caught.exception))), str(caught.exception))

    def run_script(self, code):
        imports = "import logging, os, signal, threading, time, minebase, numpy\n"
        done = self.call([sys.executable, "-W", "ignore", "-c", imports + textwrap.dedent(code)])
        return done.out + done.err

    def assert_ctrl_c_stops(self, call, before=""):
        code = f"import minebase, numpy\n{before}\nprint(flush=True)\n{call}"
        with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            self.addCleanup(process.kill)
            process.stdout.readline()
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            self.assertTrue(process.communicate(timeout=60)[1].endswith(b"KeyboardInterrupt\n"), call)
