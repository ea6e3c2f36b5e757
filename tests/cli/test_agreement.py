"""The records and replies of attempts.py, through every interface that can take them."""

import contextlib
import csv
import ctypes
import io
import json
import sqlite3
import unittest

from attempts import ERROR, OWN_PUZZLES, RECORDS, REPLIES
from package import PackageCase, minebase, numpy
from serving import ServerCase
from support import BUILD, Case, main, records, table

CASE, CLICK = ("rows", "cols", "mines"), ("click_row", "click_col")
shared = unittest.skipUnless((BUILD / "minebase.so").exists() and hasattr(sqlite3.Connection, "load_extension"),
                             "needs a shared build, and a Python that loads extensions")


def line_of(record):
    return record if isinstance(record, str) else json.dumps(record)


def as_reply(record):
    return f"<answer>{record['board'] or 'Impossible'}</answer>"


# A dict cannot repeat a key, and only a board of text can be a CSV field, a reply or an argument.
DICTS = [(record, fault) for record, fault in RECORDS if isinstance(record, dict)]
TEXTS = [(record, fault) for record, fault in DICTS
         if isinstance(record.get("board"), str) and record["board"] != " " and "Board" not in record]
PLAIN = [(record, fault) for record, fault in TEXTS
         if all(type(value) is int and value < 2 ** 31 for key, value in record.items() if key != "board")
         and set(record) - {"board"} in (set(CASE), {*CASE, *CLICK})]


class Agreement(Case):
    def agree(self, wanted, verdict_of):
        self.assertGreater(len(wanted), 10)
        self.assertEqual([(given, verdict_of(given)) for given, _ in wanted], wanted)

    def from_program(self, words, text):
        done = self.minebase(f"{words} -q", stdin=text, code=None)
        self.assertIn(done.returncode, (0, 1, 2), done.err)
        return {"fault": ERROR} if done.returncode == 2 else json.loads(done.out)

    def judged(self, text):
        return self.from_program("judge --records - --format jsonl", text)


class Program(Agreement):
    def test_json_lines(self):
        self.agree(RECORDS + OWN_PUZZLES, lambda record: self.judged(line_of(record))["fault"])

    def test_csv(self):
        def fault(record):
            text = io.StringIO()
            csv.writer(text).writerows([record, (record | {"board": record["board"].replace("\n", "/")}).values()])
            return self.judged(text.getvalue())["fault"]

        self.agree(TEXTS + OWN_PUZZLES, fault)

    def test_solve_and_count_refuse_what_they_cannot_honour(self):
        for record, fault in TEXTS + OWN_PUZZLES:
            has_grid = any(key.lower() == "puzzle" and "?" in str(value) for key, value in record.items())
            for words, refuses in ("solve", fault == ERROR or has_grid), ("count", fault == ERROR):
                if words == "solve" or record.get("rows") != 40:  # which is too wide to count
                    self.minebase(words, stdin=json.dumps(record), code=2 * refuses)

    def test_score(self):
        self.agree(TEXTS, lambda record: self.from_program(
            "score --strict", json.dumps(record | {"reply": as_reply(record)}))["fault"])
        for words in "score", "score --strict":
            self.agree(REPLIES, lambda reply: self.from_program(
                words, json.dumps(dict(rows=5, cols=5, mines=23, reply=reply)))["score"])


class Python(Agreement, PackageCase):
    def outcome(self, call):
        try:
            return call()
        except (ValueError, TypeError, KeyError):
            return minebase.Verdict(ERROR, "")

    def test_judge_record(self):
        for record, _ in DICTS + OWN_PUZZLES:
            wanted = self.judged(json.dumps(record))
            self.assertEqual(self.outcome(lambda: minebase.judge_record(record)),
                             minebase.Verdict(wanted["fault"], wanted.get("message", "")), record)

    def test_judge_record_takes_all_that_we_write(self):
        for words in ("sample --count 300 --rows 1-7 --cols 1-7 --impossible 0.3 --wrong 0.4", "enumerate 3 4 2",
                      "solve 5 5 20"):
            lines = records(self.minebase(f"{words} --format jsonl").out)
            for items in lines, csv.DictReader(io.StringIO(self.minebase(f"{words} --format csv").out)):
                self.assertEqual([minebase.judge_record(item).fault for item in items],
                                 [line.get("fault", "none") for line in lines])

    def test_score_and_reward(self):
        self.agree(TEXTS, lambda record: self.outcome(
            lambda: minebase.judge_reply(record, as_reply(record), strict=True)).fault)
        for record, fault in TEXTS:
            if fault != ERROR:
                columns = {name: [value] for name, value in record.items()}
                self.assertEqual(minebase.reward([as_reply(record)], **columns), [fault == "none"], record)
        case = dict(rows=5, cols=5, mines=23)
        for strict in False, True:
            self.agree(REPLIES, lambda reply: minebase.score(case, reply, strict=strict))
            self.agree(REPLIES, lambda reply: minebase.score(case, numpy.array(reply, object), strict=strict))
        replies, scores = zip(*REPLIES)
        columns = {name: [value] * len(replies) for name, value in case.items()}
        self.assertEqual(minebase.reward(replies, **columns), list(scores))


class Http(Agreement, ServerCase):
    def test_judge(self):
        """Its two differences: a null board claims Impossible, and one that is no string is a bad request."""
        self.serve(table(3))
        for record, _ in RECORDS + OWN_PUZZLES:
            is_null = isinstance(record, dict) and record.get("board", "") is None
            wanted = self.judged(line_of(record | {"board": ""} if is_null else record))
            response = self.server.ask("/judge", line_of(record))
            if wanted["fault"] == ERROR or wanted["message"].startswith(("the board is ", "not one JSON")):
                self.assertEqual(response.status, 400, record)
            else:
                self.assertEqual(json.loads(response.body), {key: wanted[key] for key in ("fault", "message")}, record)


@shared
class Arguments(Agreement):
    """SQL and C take the numbers as arguments, and spell Impossible in their own ways."""

    def test_sql(self):
        def fault(record):
            values = [*map(record.get, CASE), record["board"] or None, *map(record.get, CLICK)]
            with contextlib.suppress(sqlite3.OperationalError):
                return db.execute("SELECT minebase_judge(?, ?, ?, ?, ?, ?)", values).fetchone()[0]
            return ERROR

        with contextlib.closing(sqlite3.connect(":memory:")) as db:
            db.enable_load_extension(True)
            db.load_extension(str(BUILD / "minebase.so"))
            self.agree(PLAIN, fault)

    def test_c(self):
        library = ctypes.CDLL(str(BUILD / ".libs/libminebase.so"))
        library.minebase_fault_name.restype = ctypes.c_char_p

        def fault(record):
            click = (ctypes.c_int * 2)(*(record[key] - 1 for key in CLICK)) if CLICK[0] in record else None
            text, found = (record["board"] or "Impossible").encode(), ctypes.c_int()
            status = library.minebase_judge_click(*map(record.get, CASE), click, text, ctypes.c_size_t(len(text)),
                                                  ctypes.byref(found), None, ctypes.c_size_t(0))
            return ERROR if status else library.minebase_fault_name(found).decode()

        self.agree(PLAIN, fault)


main()
