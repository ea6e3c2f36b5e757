"""The server as an operator runs it: its health, its log, reloading, and pages on other origins."""

import concurrent.futures
import contextlib
import fcntl
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import termios
import threading

from serving import ANSWER, LOOKUP, ServerCase, get, of, status_of, wait_until
from support import BUILD, SOURCE, main, read, soak, table, unsanitized, write

DAMAGED = "the table is damaged; 'minebase verify' shows where"


def publish(source, change=""):
    """Replaces t.db as `generate` does, perhaps with a table that some SQL has changed."""
    shutil.copy(source, "next.db")
    with contextlib.closing(sqlite3.connect("next.db")) as db:
        db.executescript(change)
    os.replace("next.db", "t.db")
    return "t.db"


def with_a_flipped_byte():
    with contextlib.closing(sqlite3.connect(table(12, 4))) as db:
        [(stored,)] = db.execute("SELECT pool FROM families WHERE rows = 9")
    flipped = bytes([stored[0] ^ 1]) + stored[1:]
    return write("flipped.db", read(table(12, 4)).replace(stored, flipped))  # free space may hold a stale copy


class Health(ServerCase):
    def test_a_whole_table_of_either_format(self):
        with contextlib.closing(sqlite3.connect("old.db")) as db:
            db.executescript((SOURCE / "tests/released/table-v1.sql").read_text())
        for path in table(12, 4), "old.db":
            response = self.serve(path).ask("/health")
            self.assertEqual((response.status, response.body), (200, b'{"status":"ok"}\n'))

    def test_damage_is_logged_before_any_request_and_the_rest_is_served(self):
        self.serve(with_a_flipped_byte())
        wait_until(lambda: len(self.server.log()) > 1)
        self.assertRegex(self.server.log()[1], "flipped.db.* 9x1 to 9x12")
        self.assert_error(503, "table_damaged", "damaged", "/health")
        self.assertEqual(self.server.ask(LOOKUP).body, ANSWER)

    def test_any_part_that_cannot_be_served_is_found(self):
        for change in ("DELETE FROM families WHERE rows = 12", "UPDATE families SET checksum = 0 WHERE rows = 1",
                       "UPDATE stored_counts SET wins = '5' WHERE (width, height, mines) = (4, 12, 1)"):
            self.serve(publish(table(12, 4), change))
            self.assert_error(503, "table_damaged", "damaged", "/health")

    def becomes(self, status):
        wait_until(lambda: self.server.ask("/health").status == status)

    def test_a_table_that_is_written_over_is_unhealthy_until_a_reload(self):
        self.serve(publish(table(12)))
        write("t.db", read(table(3)))
        self.becomes(503)
        self.assert_error(503, "table_overwritten", "SIGHUP", "/health")
        self.server.reload()
        self.assertEqual(self.server.ask("/health").status, 200)

    def test_it_follows_the_bytes_of_the_open_file_whatever_its_name_and_time(self):
        self.serve(publish(table(12, 4)))
        os.rename("t.db", "moved.db")
        for content in read(with_a_flipped_byte()), b"":
            self.becomes(200)
            write("moved.db", content)
            shutil.copystat(table(12, 4), "moved.db")
            self.becomes(503)
            self.server.ask("/info")
            write("moved.db", read(table(12, 4)))
        self.becomes(200)


class Log(ServerCase):
    def test_it_has_the_start_a_reload_and_the_stop_and_no_request(self):
        self.serve(shutil.copy(table(3), "a\nb\x1b.db"))
        for path in LOOKUP, "/%1b%0a", "/lookup?rows=%0a", f"/lookup?{of((9, 9, 1))}", f"/count?{of((16, 31, 9))}":
            self.server.ask(path)
        self.assertEqual(status_of(self.open(get("/", "Content-Length: \x1b\r\n"))), 400)
        self.server.reload()
        described = r"a\x0Ab\x1B.db, up to 3x3"
        self.assertEqual(self.server.stop(signal.SIGINT),
                         [f"started on {self.server.url} with {described}", f"reloaded {described}", "stopped: SIGINT"])

    def test_a_flood_of_one_failure_is_summed_up(self):
        self.serve(with_a_flipped_byte())
        for _ in range(200):
            self.assertEqual(self.server.ask(f"/lookup?{of((9, 9, 1))}").status, 500)
        lines = [line for line in self.server.stop() if line.startswith(DAMAGED)]
        self.assertLess(len(lines), 20)
        self.assertEqual(sum(int(re.sub(r"\D", "", line) or 1) for line in lines), 200)

    def assert_serves(self, **how):
        self.serve(publish(table(3)), **how)
        publish(table(12))
        self.server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: self.server.ask(f"/lookup?{of((9, 9, 1))}").status == 200)
        self.assertEqual(self.server.ask("/health").status, 200)

    def test_a_closed_one_holds_up_nothing(self):
        self.assert_serves(before=["sh", "-c", 'exec "$@" <&- 2>&-', "sh"])
        self.assert_serves(stderr=subprocess.PIPE)
        self.server.process.stderr.close()

    def test_a_full_one_holds_up_nothing_and_says_later_what_it_lost(self):
        ours, theirs = os.pipe()
        size = fcntl.fcntl(theirs, fcntl.F_GETPIPE_SZ)
        os.write(theirs, b"\n" * size)
        self.assert_serves(stderr=theirs)
        os.close(theirs)
        with open(ours) as log:
            os.read(ours, size)
            self.server.stop()
            self.assertRegex(log.read(), r"could not take: [12]\n(.*\n)?.* stopped: SIGTERM\n$")


class Reload(ServerCase):
    def test_under_load_no_request_fails_and_each_sees_one_table(self):
        """The tall table has only the first case of the batch, and the wide one only the last."""
        self.minebase("generate -q --max 9x3 --db tall.db")
        self.minebase("generate -q --max 3x9 --counts 3 --db wide.db")
        self.serve(publish("tall.db"), "--threads", "2")
        finished = threading.Event()

        def visit():
            while not finished.is_set():
                self.assertEqual(self.server.ask(LOOKUP).body, ANSWER)
                self.assertEqual(self.server.ask("/health").status, 200)
                self.assertIn(b'"wins":"4"', self.server.ask(f"/count?{of((3, 3, 1))}").body)
                info = json.loads(self.server.ask("/info").body)
                self.assertIn((info["max_rows"], info["max_cols"], info["counts_width"]), [(9, 3, 0), (3, 9, 3)])
                refusal = self.server.ask("/lookup", [[9, 3, 1]] * 500 + [[3, 9, 1]]).body.decode()
                self.assertRegex(refusal, "case 1 lies.* 3x9|case 501 lies.* 9x3")

        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            visits = [pool.submit(visit) for _ in range(4)]
            try:
                for name, size in [("wide.db", "3x9"), ("tall.db", "9x3")] * 15:
                    publish(name)
                    self.assertEqual(self.server.reload(), f"reloaded t.db, up to {size}")
                    self.assertEqual("{max_rows}x{max_cols}".format(**json.loads(self.server.ask("/info").body)), size)
            finally:
                finished.set()
        for done in visits:
            done.result()

    def test_the_old_table_goes_on_if_the_new_one_is_missing_or_damaged(self):
        self.serve(publish(table(3)))
        for spoil, cause in ((lambda: os.remove("t.db"), "no table"),
                             (lambda: write("t.db", "text" * 50), "not an SQLite"),
                             (lambda: publish(with_a_flipped_byte()), "9x1 to 9x12")):
            spoil()
            self.assertRegex(self.server.reload(), f"^not reloaded, so the old table goes on: .*{cause}")
            self.assertEqual(self.server.ask(LOOKUP).body, ANSWER)
            self.assertEqual(self.server.ask("/health").status, 200)
            self.assertEqual(json.loads(self.server.ask("/info").body)["max_rows"], 3)

    def test_one_that_comes_during_the_start_waits_for_it(self):
        """The program starts the server that lies beside it. This one is sent SIGHUP before it becomes the real one."""
        shutil.copy(BUILD / "minebase", "minebase")
        write("minebase-server", f"#!{sys.executable}\nimport os, signal, sys\nos.kill(os.getpid(), signal.SIGHUP)\n"
                                 f"os.execv({str(BUILD / 'minebase-server')!r}, sys.argv)\n")
        os.chmod("minebase-server", 0o755)
        self.serve(None, command=["./minebase", "serve", "--port", "0", "--db", table(3)])
        self.assertEqual(self.server.ask(LOOKUP).body, ANSWER)
        wait_until(lambda: self.server.log()[-1].startswith("reloaded"))

    @unsanitized
    @soak
    def test_a_hundred_leave_nothing_behind(self):
        self.serve(table(50))
        sizes = []
        for _ in range(100):
            self.server.reload()
            self.assertEqual(self.server.ask("/lookup", [[rows, 50, 1] for rows in range(1, 51)]).status, 200)
            sizes.append(self.server.megabytes())
        self.assertLess(max(sizes[50:]) - max(sizes[:10]), 1)
        self.assertLess(len(os.listdir(f"/proc/{self.server.process.pid}/fd")), 40)

    def on_a_terminal(self, at_hang_up):
        """Starts the server with a controlling terminal, and returns that terminal's other end."""
        def take_terminal():
            signal.signal(signal.SIGHUP, at_hang_up)
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        ours, theirs = os.openpty()
        self.serve(table(3), start_new_session=True, stdin=theirs, preexec_fn=take_terminal)
        os.close(theirs)
        return ours

    def test_it_ends_when_its_terminal_closes(self):
        terminal = self.on_a_terminal(signal.SIG_DFL)
        self.assertRegex(self.server.reload(), "^reloaded")
        os.close(terminal)
        self.server.process.communicate(timeout=60)
        self.assertEqual(self.server.stop()[-1], "stopped: the terminal has closed")

    def test_under_nohup_it_outlives_its_terminal_and_still_reloads(self):
        os.close(self.on_a_terminal(signal.SIG_IGN))
        self.assertRegex(self.server.reload(), "^reloaded")
        self.assertEqual(self.server.stop()[-1], "stopped: SIGTERM")


class OtherOrigins(ServerCase):
    def preflight(self, origin, path="/judge"):
        return self.server.ask(path, method="OPTIONS", headers={
            "Origin": origin, "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "content-type"})

    def allowed(self, origin):
        """What each kind of reply allows, errors included."""
        replies = [self.server.ask(*request, headers={"Origin": origin}) for request in (
            [LOOKUP], ["/"], ["/nowhere"], ["/lookup"], ["/judge"], ["/lookup", []], ["/lookup", b" " * 4_000_001],
            ["/info?" + "&" * 99])]
        return {reply.getheader("Access-Control-Allow-Origin") for reply in [*replies, self.preflight(origin)]}

    def test_by_default_none_is_allowed(self):
        self.serve(table(3))
        self.assertEqual((self.allowed("https://a.example"), self.preflight("https://a.example").status), ({None}, 405))

    def test_only_those_that_are_named(self):
        origins = "https://a.example", "http://[::1]:3000"
        self.serve(table(3), "--cors", origins[0], f"--cors={origins[1]}")
        for origin in origins:
            self.assertEqual(self.allowed(origin), {origin})
        for origin in "http://a.example", "https://a.example.org", "https://a.exampl", "null":
            self.assertEqual((self.allowed(origin), self.preflight(origin).status), ({None}, 405))
        self.assertEqual(self.server.ask(LOOKUP).getheader("Vary"), "Origin")
        reply = self.preflight(origins[0])
        self.assertEqual((reply.status, reply.getheader("Access-Control-Allow-Methods")), (204, "POST"))
        self.assertEqual(reply.getheader("Access-Control-Allow-Headers"), "Authorization, Content-Type, *")

    def test_a_star_allows_any(self):
        self.serve(table(3), "--cors", "*")
        self.assertEqual(self.allowed("null"), {"*"})
        self.assertIn("Minebase-Reason", self.server.ask(LOOKUP).getheader("Access-Control-Expose-Headers"))

    def test_what_could_never_match_is_refused(self):
        for origin in "", "a", "https://a/", "https://*.a", "https://", "http://a\r\nX: y", "https://a:443":
            self.refused(2, "--cors takes", "serve --port 0 --db", table(3), "--cors", origin)


main()
