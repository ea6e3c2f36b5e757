"""The server's routes, against the commands whose records they give."""

import contextlib
import json
import os
import random
import shutil
import socket
import sqlite3

from serving import ServerCase, get, of, status_of
from support import BUILD, SOURCE, all_cases, main, read, records, table, unsanitized, write


def is_json(text):
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


class RouteCase(ServerCase):
    def answer(self, path, body=None):
        response = self.server.ask(path, body)
        self.assertEqual((response.status, response.getheader("Content-Type")), (200, "application/json"),
                         response.body)
        return response.body.decode()


class Routes(RouteCase):
    def setUp(self):
        super().setUp()
        self.serve(table(12, 4))

    def assert_as_command(self, path, words):
        self.assertEqual(self.answer(path), self.minebase(words).out)

    def test_lookup_alone_and_in_a_batch(self):
        cases = all_cases(12, 12)
        lines = self.minebase(f"export --db {table(12, 4)}").out.splitlines()
        for case, line in list(zip(cases, lines))[::17]:
            self.assertEqual(self.answer(f"/lookup?{of(case)}"), line + "\n")
        self.assertEqual(self.answer("/lookup", cases), f"[{','.join(lines)}]\n")
        self.assertEqual(json.loads(self.answer("/lookup?format=verdicts", cases)),
                         [json.loads(line)["solvable"] for line in lines])
        self.assertEqual(self.answer("/lookup", []), "[]\n")
        self.assertEqual(self.answer("/lookup?format=verdicts", b"\xef\xbb\xbf[\r\n [5.0, 5, 2e1],[1,1,0]]\r\n"),
                         "[false,true]\n")

    def test_solve_and_sample(self):
        for case in (1, 1, 0), (9, 9, 10), (9, 9, 73), (5, 5, 20), (255, 255, 30000):
            self.assert_as_command(f"/solve?{of(case)}", "solve {} {} {} --format jsonl".format(*case))
            sample = "sample -q --grown --count 1 --rows {} --cols {} --mines {}".format(*case)
            self.assert_as_command(f"/sample?{of(case)}", sample)
            if case[0] >= 5:
                self.assert_as_command(f"/solve?{of(case)}&click=5%2C4&",
                                       "solve {} {} {} --click 5,4 --format jsonl".format(*case))
                self.assert_as_command(f"/sample?{of(case)}&click=5,4&seed={2**64 - 1}",
                                       f"{sample} --click 5,4 --seed {2**64 - 1}")

    def test_counts_stored_and_computed(self):
        for query, words in (
            (of((4, 9, 5)), "4 9 5"), (of((9, 9, 10)), "9 9 10"), (of((3, 255, 400)), "3 255 400"),
            (of((16, 30, 99)), "16 30 99"), (of((30, 16, 475)), "30 16 475"), (of((16, 16, 40)), "16 16 40"),
            (of((5, 5, 20)), "5 5 20"), (of((4, 4, 2)) + "&click=2,3", "4 4 2 --click 2,3"),
            (of((3, 3, 5)) + "&click=2,2&first_click=zero", "3 3 5 --click 2,2 --first-click zero"),
            (of((5, 6, 4)) + "&click=4,1&first_click=move&optional=true", "5 6 4 --click 4,1 --first-click move"),
        ):
            self.assert_as_command(f"/count?{query}", f"count {words} --format jsonl")

    def test_the_counts_of_every_mine_count_or_every_click(self):
        for query, words in (
            (of((4, 6, "all")), "4 6"), (of((6, 5, "all")), "6 5"), (of((30, 16, "all")), "30 16"),
            (of((4, 4, "all")) + "&click=1,2", "4 4 --click 1,2"),
            (of((6, 5, 4)) + "&click=all&first_click=move", "6 5 4 --click all --first-click move"),
        ):
            self.assertEqual(json.loads(self.answer(f"/count?{query}")),
                             records(self.minebase(f"count {words} --format jsonl").out))

    def test_a_costly_count_gives_its_command_and_a_long_one_its_time(self):
        for query, words, time in (
            (of((16, 31, 99)), "16 31 99", r".* \d+ minutes .*"), (of((14, 14, "all")), "14 14", ""),
            (of((16, 30, 99)) + "&click=all", "16 30 99 --click all", r".* \d+ hours .*"),
            (of((12, 12, 22)) + "&click=all", "12 12 22 --click all", ""),
            (of((12, 12, 60)) + "&click=9,9&first_click=move", "12 12 60 --click 9,9 --first-click move", ".*"),
        ):
            said = json.loads(self.assert_error(422, "too_costly", "", f"/count?{query}").body)["error"]
            self.assertRegex(said, f"^this count is too costly here{time}; compute it with: minebase count {words}$")
            optional = self.server.ask(f"/count?{query}&optional=true")
            self.assertEqual((optional.status, optional.body, optional.getheader("Minebase-Reason")),
                             (200, b"null\n", said))
            self.assertEqual(optional.getheader("Minebase-Command"), f"minebase count {words}")
            self.assertEqual(int(optional.getheader("Minebase-Seconds")) >= 60, "takes about" in said)
        too_wide = self.assert_error(422, "too_costly", "too wide", f"/count?{of((17, 17, 1))}")
        self.assertIsNone(too_wide.getheader("Minebase-Command"))

    def test_judge(self):
        case = {"rows": 1, "cols": 3, "mines": 1}
        for more in ({"board": "c.*"}, {"board": "c*."}, {"board": "c.."}, {"board": ""}, {"board": "Impossible"},
                     {"board": "<script>\"\\\u0000\u001bé"}, {"board": "c.*", "click_row": 1, "click_col": 3},
                     {"board": "C.*\r\n", "click_row": None, "click_col": None, "other": [{}]},
                     {"board": "c.*", "note": "José", "id": 2**70}):
            judged = self.minebase("judge --records - --format jsonl -q", stdin=json.dumps(case | more), code=None).out
            expected = json.loads(judged) if judged else {"fault": "none", "message": ""}
            self.assertEqual(json.loads(self.answer("/judge", json.dumps(case | more, ensure_ascii=False).encode())),
                             {name: expected[name] for name in ("fault", "message")})
        self.assertIn('"none"', self.answer("/judge", {"rows": 5, "cols": 5, "mines": 20, "board": None}))
        self.assertIn('"none"', self.answer("/judge", "\ufeff\n".encode() + json.dumps(
            case | {"board": "c.*"}, indent=2).replace("\n", "\r\n").encode() + b"\r\n"))
        self.assertIn('"none"', self.answer("/judge", self.answer(f"/sample?{of((255, 255, 9000))}")))
        self.assertIn('"format"', self.answer("/judge", b'{"rows":1,"cols":3,"mines":1,"board":"c\xff\xc3"}'))

    def test_info_in_both_formats(self):
        self.assert_as_command("/info", f"info --format json --db {table(12, 4)}")
        with contextlib.closing(sqlite3.connect("old.db")) as db:
            db.executescript((SOURCE / "tests/released/table-v1.sql").read_text())
        self.serve("old.db")
        self.assert_as_command("/info", "info --format json --db old.db")
        self.assert_as_command(f"/count?{of((4, 4, 2))}", "count 4 4 2 --format jsonl")

    def test_a_bad_query_names_its_cause(self):
        good = of((3, 3, 1))
        for path, cause in (
            ("/lookup", "rows is missing"), ("/count?rows=3&cols=3", "mines is missing"),
            (f"/lookup?{good}&rows=3", "rows is given twice"), (f"/lookup?{good}&click=2,2", "takes: rows cols mines"),
            (f"/solve?{good}&%3Cscript%3E=1", "unknown parameter"), ("/info?x", "takes none"),
            (f"/lookup?{of((0, 3, 1))}", "0 rows"), (f"/solve?{of((3, 3, 9))}", "9 mines"),
            *((f"/lookup?{of((3, bad, 1))}", "cols must be") for bad in (
                "", "-3", "3.5", "3x", "%203", "3%00", "%3Cscript%3E", "4294967299", "9" * 30, "all")),
            ("/lookup?rows%00x=3&cols=3&mines=1", "unknown"), ("/lookup?rows&cols=3&mines=1", "rows must be"),
            (f"/lookup?{of((3, 3, 'all'))}", "mines must be"), (f"/solve?{good}&click=4,1", "off a 3x3 board"),
            *((f"/solve?{good}&click={bad}", "click must be") for bad in ("1", "1,", ",1", "1,1,1", "all", "1,-1")),
            (f"/sample?{good}&seed={2**64}", "seed must be"), (f"/count?{good}&first_click=zero", "needs a click"),
            (f"/count?{good}&click=1,1&first_click=x", "safe, zero or move"),
            (f"/count?{of((3, 3, 'all'))}&click=all", "both"),
        ):
            self.assert_error(400, "bad_request", cause, path)
        self.assert_error(404, "beyond_table", "up to 12x12", f"/lookup?{of((13, 1, 0))}")

    def test_a_bad_body_names_its_cause(self):
        for body, cause in (("", "not JSON"), ("[[1,1,0]", "not JSON"), ("[[1,1,0]] x", "not JSON"), ("[]\0", "NUL"),
                            ("[]".encode("utf-16"), "send UTF-8"), ("[" * 999, "not JSON"), ("null", "an array"),
                            ({}, "an array"), ([1, 1, 0], "case 1 is not"), ([[1, 1, 0], [1, 1]], "case 2 is not"),
                            ([[1, "1", 0]], "is not"), ([[1, 1.5, 0]], "is not"), ([[1, True, 0]], "is not"),
                            ([[2**32 + 1, 1, 0]], "is not"), ("[[NaN,1,0]]", ""), ([[1, 1, 1]], "case 1: a 1x1 board")):
            self.assert_error(400, "bad_request", cause, "/lookup", body)
        self.assert_error(404, "beyond_table", "case 2 lies beyond", "/lookup", [[1, 1, 0], [13, 1, 0]])
        self.assert_error(400, "bad_request", "records or verdicts", "/lookup?format=csv", [])
        case = {"rows": 1, "cols": 3, "mines": 1}
        for body, cause in (([], "an object"), ({"board": "c"}, "give rows"), (case, "give board"),
                            (case | {"board": 1}, "give board"), (case | {"board": "", "mines": 3}, "3 mines"),
                            (case | {"board": "", "click_row": 1}, "both"), ("", "an object"),
                            (json.dumps(case | {"board": "c.*"})[:-1], "not JSON"),
                            (case | {"board": "c.*", "click": "1,2"}, "as click_row"),
                            (case | {"board": "", "click_row": 2, "click_col": 1}, "off a 1x3 board")):
            self.assert_error(400, "bad_request", cause, "/judge", body)

    def test_the_judge_refuses_exactly_the_json_that_python_does(self):
        draw = random.Random(1)
        good = '{"rows": 1, "cols": 3, "mines": 1, "board": "c.*", "x": [-10.5e1, true, {"y": "\\n\\u00e9"}, []] }'
        for _ in range(2000):
            at = draw.randrange(1, len(good))
            body = good[:at] + draw.choice([*'{}[]:,"\\0-.e \t\n\f\x01', ""]) + good[at + draw.randrange(2):]
            response = self.server.ask("/judge", body)
            self.assertEqual((response.status, b"not JSON" in response.body) == (400, True), not is_json(body), body)

    def test_no_reply_may_be_cached(self):
        for request in ["/health"], ["/"], ["/nowhere"], [f"/lookup?{of((13, 1, 0))}"], ["/lookup", []]:
            self.assertEqual(self.server.ask(*request).getheader("Cache-Control"), "no-store", request)

    def test_other_routes_and_methods(self):
        write("secret", "x")
        for path in "/secret", "/../secret", "/%2e%2e/etc/passwd", "/<script>", "/lookup/", "/%ff", "/info%00x", "/%00":
            self.assert_error(404, "unknown_route", "no such route", path)
        for method, path, allowed in (("GET", "/judge", "POST"), ("POST", "/", "GET, HEAD"),
                                      ("DELETE", "/lookup", "GET, HEAD, POST")):
            response = self.assert_error(405, "bad_method", allowed, path, method=method)
            self.assertEqual(response.getheader("Allow"), allowed)
        head = self.server.ask(f"/lookup?{of((1, 1, 0))}", method="HEAD")
        self.assertEqual((head.status, head.getheader("Content-Length"), head.body), (200, "58", b""))

    def test_a_whole_url_is_taken_as_its_path(self):
        for target, status in (("http://x/info", 200), ("HTTPS://x:1/lookup?rows=1&cols=1&mines=0", 200),
                               ("http://x", 200), ("http://x/nowhere", 404), ("http://", 200), ("http:/info", 404)):
            self.assertEqual(status_of(self.open(get(target))), status, target)

    def test_every_file_of_the_explorer_is_built_in(self):
        for file in [*(SOURCE / "src/server/explorer").glob("[!.]*"), SOURCE / "data/classic-counts.csv"]:
            response = self.server.ask("/?any=state" if file.name == "index.html" else f"/{file.name}")
            self.assertEqual(response.body, file.read_bytes(), file.name)
            self.assertEqual(response.getheader("Content-Security-Policy"), "default-src 'self'")


class Tables(RouteCase):
    def test_damage_is_an_error_and_the_rest_still_answers(self):
        shutil.copy(table(12, 4), "t.db")
        with contextlib.closing(sqlite3.connect("t.db")) as db:
            db.executescript("UPDATE families SET checksum = 0 WHERE rows = 9;"
                             "UPDATE stored_counts SET wins = '5' WHERE (width, height, mines) = (3, 3, 1)")
        before = read("t.db")
        self.serve("t.db")
        self.assert_error(500, "table_damaged", "damaged", f"/lookup?{of((9, 9, 10))}")
        self.assert_error(500, "table_damaged", "damaged", "/lookup", [[1, 1, 0], [9, 9, 10]])
        self.assert_error(500, "table_damaged", "damaged", f"/count?{of((3, 3, 1))}")
        self.assert_error(500, "table_damaged", "damaged", f"/count?{of((3, 3, 'all'))}&optional=true")
        self.assertIn('"c.*"', self.answer(f"/lookup?{of((1, 3, 1))}"))
        self.server.stop()
        self.assertEqual((os.listdir(), read("t.db")), (["t.db"], before))

    def test_a_table_that_is_written_over_is_an_error(self):
        self.assertEqual(self.serve(shutil.copy(table(12), "t.db")).ask("/health").status, 200)
        write("t.db", read(table(3)))
        self.assert_error(500, "table_overwritten", "started again", f"/lookup?{of((12, 12, 1))}")

    def test_it_goes_on_when_the_table_is_generated_again(self):
        self.minebase("generate --max 5")
        self.serve("minebase.db")
        self.minebase("generate --max 3 --force")
        self.assertIn("true", self.answer(f"/lookup?{of((5, 5, 1))}"))


class Starting(ServerCase):
    def test_what_stops_it_from_starting(self):
        self.refused(3, "minebase generate", "serve --port 0")
        self.refused(3, "not an SQLite database", "serve --port 0 --db", write("notes", "text" * 50))
        self.refused(2, "--port", "serve --port 65536 --db", table())
        self.refused(2, "give an IP address", "serve --port 0 --bind nowhere --db", table())
        with socket.create_server(("127.0.0.1", 0)) as busy:
            port = busy.getsockname()[1]
            done = self.refused(4, f"127.0.0.1:{port}: Address already in use", f"serve --port {port} --db", table())
        self.assertEqual(done.out, "")

    def test_without_the_server_it_says_what_to_install(self):
        shutil.copy(BUILD / "minebase", "alone")
        self.assertIn("libmicrohttpd-dev", self.call(["./alone", "serve", "--db", table()], code=4).err)

    @unsanitized
    def test_without_proc_it_finds_the_server_by_its_own_name(self):
        os.symlink(BUILD / "minebase", "link")
        for program in f"PATH= {BUILD}/minebase", "PATH= ./link", "minebase":
            done = self.in_mount_namespace("mount -t tmpfs none /proc",
                                           f"{program} serve --port 0 --bind nowhere --db {table()}", code=2)
            self.assertIn("give an IP address", done.err)  # which only the server says

    def test_the_program_does_not_load_the_servers_libraries(self):
        self.assertIn("microhttpd", self.call(["ldd", BUILD / "minebase-server"]).out)
        self.assertNotRegex(self.call(["ldd", BUILD / "minebase"]).out, "microhttpd|gnutls")


main()
