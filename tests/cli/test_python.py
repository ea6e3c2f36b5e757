"""The Python package, compared with the program."""

import concurrent.futures
import importlib.util
import json
import multiprocessing
import os
import pathlib
import pickle
import re
import shutil
import sqlite3
import sys
import threading
import time

from package import PackageCase, minebase, numpy
from support import SANITIZED, SOURCE, all_cases, main, read, records, table, wins, write

INHERITED = []


def ask(given, case):
    opened = given or INHERITED[0]
    return opened.lookup(*case), opened.solvable(*case).item()


class Package(PackageCase):
    def setUp(self):
        super().setUp()
        shutil.copy(table(), "t.db")
        self.table = minebase.Table("t.db")


class Answers(Package):
    def test_lookup_and_solve_give_the_programs_boards(self):
        for item in records(self.minebase("export --db t.db").out):
            case = item["rows"], item["cols"], item["mines"]
            board = self.table.lookup(*case)
            self.assertEqual((str(board or ""), board), (item["board"], minebase.solve(*case)))
            if board:
                self.assertEqual((board.rows, board.cols, board.mines, board.click), (*case, (0, 0)))

    def test_a_board_is_text_cells_and_a_picture(self):
        board = minebase.solve(3, 4, 3, click=numpy.array([1, 2]))
        self.assertEqual((str(board), board.click), ("*...\n*.c.\n*...", (1, 2)))
        self.assertEqual(numpy.asarray(board).tolist(), [[1, 0, 0, 0], [1, 0, 2, 0], [1, 0, 0, 0]])
        self.assertEqual((numpy.asarray(board).dtype, numpy.asarray(board, float).dtype), (numpy.uint8, float))
        self.assertEqual(board._repr_svg_(), self.minebase("solve 3 4 3 --click 2,3 --format svg").out)
        self.assertEqual({pickle.loads(pickle.dumps(board))}, {board})
        self.assertRaises(ValueError, minebase.Board("c?")._repr_svg_)

    def test_sample_follows_its_seed(self):
        words = f"sample --count 1 --rows 16 --cols 30 --mines 99 --seed {2 ** 64 - 1} --click 3,4"
        board = minebase.sample(16, 30, 99, seed=2 ** 64 - 1, click=(2, 3))
        self.assertEqual(str(board), records(self.minebase(words).out)[0]["board"])
        self.assertTrue(wins((16, 30, 99), str(minebase.sample(16, 30, 99)).split()))
        self.assertNotEqual(minebase.sample(16, 30, 99), minebase.sample(16, 30, 99))
        self.assertIsNone(minebase.sample(5, 5, 23))

    def test_counts(self):
        minebase.generate(pathlib.Path("c.db"), max=(5, 90), counts=5)
        with minebase.Table("c.db") as counted:
            self.assertEqual((counted.max_rows, counted.max_cols, counted.count(5, 5, 3)), (5, 90, 56))
            self.assertEqual(counted.count(5, 90, 100), minebase.count(5, 90, 100))
            self.assertGreater(counted.count(5, 90, 100), 2 ** 64)
        for options, width in ({}, 5), ({"counts": 2}, 2), ({}, 2), ({"counts": 0}, 0):
            minebase.generate("c.db", max=6, force=True, **options)
            self.assertIn(f'"counts_width":{width},', self.minebase("info --format json --db c.db").out)
        self.assertEqual(minebase.count(9, 9, 10, click=(4, 4), threads=1), 9672404)
        self.assertEqual(minebase.count(4, 5, 4, givens="c????\n???*?\n?????\n.????"), 1)

    def test_published_counts(self):
        self.assertEqual([minebase.count(30, 16, mines, memory=1) for mines in (474, 477)], [84, 0])
        self.assertRaises(minebase.TooLargeError, minebase.count, 16, 30, 474, (0, 0), memory=1)
        for case in (16, 30, 99), (9, 9, 10):
            self.assert_fails(minebase.NotInTableError, "minebase.count, gives this one", self.table.count, *case)
        with self.assertRaises(minebase.NotInTableError) as caught:
            self.table.count(9, 10, 10)
        self.assertNotIn("at once", str(caught.exception))

    def test_a_long_count_first_logs_how_long(self):
        self.assertRegex(self.run_script("""
            class Stop(logging.Handler):
                def emit(self, record):
                    raise SystemExit(print(record.getMessage()))
            logging.getLogger("minebase").addHandler(Stop())
            minebase.count(9, 9, 10)
            minebase.count(16, 30, 99, (7, 14), first_click="move", memory=10 ** 12)
            """), r"^Counting takes about \d+ hours on one thread, and less on several.\n$")

    def test_first_click_rules(self):
        for rule, click, odds in ((None, (0, 2), 84536), ("safe", (0, 2), 84536), ("zero", (2, 2), 31802),
                                  ("move", (3, 0), 58977)):
            self.assertEqual(minebase.deals(9, 9, 10, click, first_click=rule)
                             // minebase.count(9, 9, 10, click, first_click=rule), odds)
        self.assertEqual(minebase.deals(9, 9, 10), 1878392407320)
        self.assertEqual(minebase.deals(3, 3, 1, (1, 1), first_click="zero"), 0)
        for call in minebase.count, minebase.deals:
            self.assertRaisesRegex(ValueError, "needs a click", call, 3, 3, 1, first_click="safe")
            self.assertRaisesRegex(ValueError, "safe, zero or move", call, 3, 3, 1, (0, 0), first_click="win")
            self.assertRaisesRegex(ValueError, "no givens", call, 1, 3, 1, first_click="move", givens="c??")

    def test_judge(self):
        self.assertEqual(minebase.judge(2, 3, 2, "*..\n*.c"), minebase.Verdict("none", ""))
        self.assertEqual([bool(minebase.judge(5, 5, mines, None)) for mines in (23, 24)], [True, False])
        self.assertEqual(minebase.judge(2, 3, 2, minebase.solve(2, 3, 2), click=(1, 2)).fault, "click")
        self.assertEqual(minebase.judge(2, 3, 2, "\ud800\0").fault, "format")
        self.assertIn("1 safe cell unrevealed", minebase.judge(1, 3, 1, b"c*.").message)

    def test_score_agrees_with_the_program(self):
        puzzles = records(self.minebase("puzzles --count 30 --impossible 0.3").out)
        items = [{**puzzle, "reply": reply} for puzzle in puzzles
                 for reply in (f"So:\n{puzzle['answer']}", puzzle["answer"].split(), "Impossible", None, "\ud800",
                               puzzle["answer"].replace(".", "*", 1))]
        lines = "\n".join(json.dumps(item) for item in items)
        for item, wanted in zip(items, records(self.minebase("score", stdin=lines).out), strict=True):
            self.assertLessEqual(vars(minebase.judge_reply(item, item["reply"])).items(), wanted.items())
            self.assertEqual(repr(minebase.score(item, item["reply"])), f"{wanted['score']}.0")

    def test_judge_takes_arrays_of_cells_and_of_rows(self):
        board = minebase.solve(9, 9, 10)
        cells = numpy.asarray(board)
        padded = self.table.cells([9, 5, 12], [9, 5, 11], [10, 23, 0])
        for answer in cells, cells.T, cells.astype(float), padded[0], numpy.array(str(board).split()):
            self.assertTrue(minebase.judge(9, 9, 10, answer), answer)
            self.assertEqual(minebase.score(dict(rows=9, cols=9, mines=10), answer), 1)
        self.assertEqual([bool(minebase.judge(5, 5, mines, padded[1])) for mines in (23, 24)], [True, False])
        for answer, fault in ((cells[1:], "size"), (cells % 2, "click"), (cells * 4, "format"),
                              (numpy.insert(cells, 4, 3, axis=0), "format")):
            self.assertEqual(minebase.judge(9, 9, 10, answer).fault, fault)
        self.assertFalse(minebase.judge(5, 5, 23, cells[:0]))
        self.assert_fails(TypeError, "2-D array", minebase.judge, 9, 9, 10, padded)

    def test_judge_and_score_take_a_tensor(self):
        class Tensor:
            """As in PyTorch, its dtype has no kind, and its size is a method."""

            dtype, size = object(), len

            def __init__(self, array):
                self.ndim, self.shape, self.tolist = array.ndim, array.shape, array.tolist

        cells = numpy.asarray(minebase.solve(9, 9, 10))
        self.assertTrue(minebase.judge(9, 9, 10, Tensor(cells)))
        self.assertEqual(minebase.score(dict(rows=9, cols=9, mines=10), Tensor(cells.astype(float))), 1)
        self.assertFalse(minebase.judge(5, 5, 23, Tensor(cells[:0])))

    def test_an_empty_answer_is_a_fault_that_says_what_to_pass(self):
        verdict = minebase.judge(5, 5, 20, "")
        self.assertEqual(verdict.fault, "size")
        self.assertIn('pass "Impossible" or None, or give the whole item to judge_record', verdict.message)

    def test_strict_scoring_needs_tags(self):
        record = dict(rows=5, cols=5, mines=23)
        self.assertEqual([minebase.score(record, "Impossible", strict=s) for s in (False, True)], [1, 0])

    def test_a_record_is_read_as_the_program_reads_it(self):
        record = dict(rows=9.0, cols="9", mines=numpy.float32(73), click_row=5.0, click_col=5)
        self.assertEqual(minebase.score(record, "Impossible"), 1)
        self.assertEqual(minebase.score(record, "Impossible", click=(4, 4)), 1)
        self.assertEqual(minebase.score({**record, "click_row": numpy.nan, "click_col": None}, "Impossible"), 0)
        self.assert_fails(ValueError, "half a click", minebase.score, {**record, "click_col": ""}, "")
        self.assert_fails(KeyError, "cols", minebase.score, dict(rows=9, mines=1), "")
        self.assert_fails(ValueError, "contradicts", minebase.score, record, "", click=(0, 0))
        self.assert_fails(TypeError, "rows: '9.5'", minebase.score, {**record, "rows": 9.5}, "")

    def test_a_deeply_nested_reply_is_no_error(self):
        reply = []
        for _ in range(20000):
            reply = [reply]
        self.assertEqual(minebase.judge_reply(dict(rows=1, cols=1, mines=0), reply).fault, "format")


class Arrays(Package):
    def test_they_equal_the_npy_format(self):
        cases = numpy.array(all_cases(9, 12) * 20)
        numpy.savetxt("in", cases, "%d")
        self.minebase("lookup in --db t.db --format npy -o out.npy")
        wanted = numpy.load("out.npy")
        for kind in "i1", "u1", ">i2", "i4", "i8", "u8", object:
            columns = cases.astype(kind).T
            for found, name in (self.table.solvable(*columns), "solvable"), (self.table.cells(*columns), "cells"):
                self.assertEqual(found.dtype, wanted[name].dtype)
                self.assertTrue(numpy.array_equal(found, wanted[name]), (kind, name))

    def test_they_broadcast(self):
        rows = numpy.arange(3, 7).reshape(2, 2).T[:, :, None]
        wanted = [[[self.table.lookup(r, 3, m) is not None for m in range(9)] for r in pair] for pair in rows[..., 0]]
        self.assertEqual(self.table.solvable(rows, 3, range(9)).tolist(), wanted)
        self.assertEqual(self.table.cells(rows, 3, range(9)).shape, (2, 2, 9, 6, 3))
        self.assertEqual(self.table.cells(1, 2, 1).tolist(), [[2, 1]])
        self.assertEqual((self.table.solvable([], 3, 1).shape, self.table.cells([], [], []).shape), ((0,), (0, 0, 0)))
        self.assertRaises(ValueError, self.table.solvable, [1, 2], [1, 2, 3], 0)

    def test_whole_floats_are_integers(self):
        mines = numpy.arange(25)
        for kind in float, numpy.float32, object:
            self.assertEqual(self.table.solvable(5.0, 5, mines.astype(float).astype(kind)).tolist(),
                             self.table.solvable(5, 5, mines).tolist())

    def test_boards_are_the_texts_of_lookup(self):
        texts = [board and str(board) for board in (self.table.lookup(5, 5, mines) for mines in range(25))]
        self.assertEqual(self.table.boards(5, 5, numpy.arange(50000) % 25), texts * 2000)
        self.assertEqual(self.table.boards([[1], [2]], 2, [0, 1]), [["c.", "c*"], ["c.\n..", None]])
        self.assertEqual((self.table.boards(1, 2, 1), self.table.boards([], 1, 0)), ("c*", []))

    def test_a_bad_element_is_named_and_never_wraps(self):
        late = numpy.full(200000, 3)
        late[150001] = 13
        for call in self.table.solvable, self.table.cells, self.table.boards:
            for missing in numpy.nan, numpy.inf, None:
                self.assert_fails(TypeError, "rows at index 2: ", call, numpy.array([3.0, 4.0, missing]), 3, 1)
            self.assert_fails(minebase.NotInTableError, "index 150001: 13x3 lies beyond", call, late, 3, 1)
            self.assert_fails(ValueError, "index (1, 0): a 3x3 board cannot have 9", call, 3, 3, [[1], [9]])
            self.assert_fails(TypeError, "masked", call, 3, 3, numpy.ma.array([1, 2], mask=[0, 1]))
            self.assert_fails(TypeError, "cols at index 1: 2.5 is not", call, 3, [3, 2.5], 1)
            for huge in 2 ** 32 + 3, 3 - 2 ** 32, 2 ** 64 + 3, 2 ** 63 + 3:
                self.assert_fails(ValueError, f"index 1: {huge} is out of range", call, [3, huge], 3, 1)
            huge = numpy.array([3, 2 ** 64 - 1], "u8")
            self.assert_fails(ValueError, f"index 1: {2 ** 64 - 1} is out of range", call, 3, 3, huge)

    def test_only_they_need_numpy(self):
        self.call([sys.executable, "-c", "import sys; sys.modules['numpy'] = None; import minebase as m;"
                   "m.Table('t.db').lookup(3, 3, 1)._repr_svg_(); m.sample(3, 3, 1); m.count(3, 3, 1);"
                   "m.score(m.Puzzles(1)[0], ''); list(m.Samples(2))"])


class Errors(Package):
    def test_bad_arguments(self):
        for call in self.table.lookup, self.table.count, minebase.solve, minebase.sample, minebase.count:
            self.assert_fails(ValueError, "a 3x3 board cannot have 9 mines", call, 3, 3, 9)
            self.assert_fails(ValueError, "4294967299 is out of range", call, 2 ** 32 + 3, 3, 1)
            self.assertRaises(TypeError, call, 3.0, 3, 1)
        self.assert_fails(ValueError, "is off a 3x3 board", minebase.solve, 3, 3, 1, click=(3, 0))
        for call in (minebase.solve, minebase.sample, minebase.count, minebase.deals, minebase.Layouts,
                     lambda *case, click: minebase.judge(*case, None, click),
                     lambda rows, cols, mines, click: minebase.Samples(1, rows=rows, cols=cols, click=click),
                     lambda rows, cols, mines, click: minebase.score(dict(r=rows, c=cols, m=mines), "", click)):
            self.assert_fails(ValueError, "a click in Python counts from 0", call, 9, 9, 10, click=(9, 9))
        with self.assertRaisesRegex(ValueError, "row 10, column 9 is off a 9x9 board$"):
            minebase.score(dict(rows=9, cols=9, mines=10, click_row=10, click_col=9), "")
        self.assert_fails(TypeError, "a pair", minebase.solve, 3, 3, 1, click=(1,))
        self.assert_fails(ValueError, "out of range", minebase.sample, 3, 3, 1, seed=-1)
        self.assert_fails(ValueError, "malformed", minebase.score, dict(rows=1, cols=1, mines=0, puzzle="x"), "")
        self.assert_fails(minebase.TooLargeError, "too wide", minebase.count, 17, 17, 1)
        self.assert_fails(minebase.NotInTableError, "no counts for 3x3", self.table.count, 3, 3, 1)

    def test_files(self):
        self.assert_fails(FileNotFoundError, "none.db", minebase.Table, "none.db")
        self.assert_fails(minebase.BadTableError, "notes", minebase.Table, write("notes", "text"))
        self.assert_fails(minebase.ExistsError, "notes", minebase.generate, "notes", max=3)
        self.assertEqual(read("notes"), b"text")
        minebase.generate("notes", max=3, force=True)
        minebase.Table("notes").verify()

    def test_damage_is_found_and_a_rebuilt_table_is_taken_up(self):
        self.table.close()
        with sqlite3.connect("t.db") as database:
            database.execute("UPDATE families SET checksum = 1 WHERE rows = 3")
        with minebase.Table("t.db") as damaged:
            self.assert_fails(minebase.BadTableError, "fails its checksum", damaged.verify)
            self.assert_fails(minebase.BadTableError, "index 1: t.db is damaged", damaged.solvable, [2, 3], 3, 1)
            minebase.generate("t.db", max=12, force=True)
            damaged.verify()
            self.assertIsNotNone(damaged.lookup(3, 3, 1))

    def test_any_damage_that_stops_an_array_call_is_a_bad_table(self):
        good = read("t.db")
        columns = numpy.array(all_cases(12, 12)).T
        wanted = self.table.solvable(*columns).tolist()
        page = int.from_bytes(good[16:18], "big")
        refused = 0
        for at in (start + offset for start in range(page, len(good), page) for offset in range(16)):
            write("bad.db", good[:at] + bytes([good[at] ^ 0x55]) + good[at + 1:])
            try:
                with minebase.Table("bad.db") as damaged:
                    self.assertEqual(damaged.solvable(*columns).tolist(), wanted)
            except minebase.BadTableError:
                refused += 1
        self.assertGreater(refused, 10)

    def test_a_closed_table(self):
        with self.table:
            pass
        self.table.close()
        for call in self.table.lookup, self.table.solvable, self.table.cells, self.table.count:
            self.assert_fails(minebase.ClosedError, "closed", call, 3, 3, 1)
        self.assert_fails(minebase.ClosedError, "closed", self.table.verify)


class Concurrency(Package):
    def test_closing_during_another_threads_call(self):
        """The call would take many seconds, so it is still running when the table closes."""
        started = threading.Event()
        rows = numpy.broadcast_to(numpy.int8(9), 10 ** 9)
        with concurrent.futures.ThreadPoolExecutor() as pool:
            call = pool.submit(lambda: (started.set(), self.table.solvable(rows, 9, 10)))
            started.wait()
            time.sleep(0.02)
            self.table.close()
            self.assertIsInstance(call.exception(), minebase.ClosedError)

    def test_workers_forked_and_spawned(self):
        cases = all_cases(4, 4)
        wanted = [ask(self.table, case) for case in cases]
        INHERITED[:] = [self.table]
        os.chdir("/")
        for method, given in ("fork", None), ("fork", self.table), ("spawn", self.table):
            with multiprocessing.get_context(method).Pool(2) as pool:
                self.assertEqual(pool.starmap(ask, [(given, case) for case in cases]), wanted)
        self.assertEqual(ask(self.table, cases[0]), wanted[0])

    def test_a_worker_reports_a_table_that_has_gone(self):
        os.remove("t.db")
        with multiprocessing.get_context("fork").Pool(1) as pool:
            self.assertRaises(FileNotFoundError, pool.apply_async(ask, (self.table, (1, 1, 0))).get, 60)

    def test_forking_while_another_thread_is_inside_sqlite(self):
        def keep_opening():
            while not self.table.closed:
                minebase.Table("t.db").solvable(range(1, 13), 12, 0)

        with concurrent.futures.ThreadPoolExecutor() as pool, self.table:
            pool.submit(keep_opening)
            for _ in range(20 if SANITIZED else 100):
                child = multiprocessing.get_context("fork").Process(target=ask, args=(self.table, (2, 3, 2)))
                child.start()
                child.join(30)
                child.kill()
                self.assertEqual(child.exitcode, 0)

    def test_python_exits_while_a_daemon_thread_counts(self):
        """An object that is slow to go keeps the interpreter in the state where it ends other threads."""
        self.assertEqual(self.run_script("""
            class Slow:
                def __del__(self, sleep=time.sleep, write=os.write, access=os.access):
                    sleep(0.3)
                    write(1, b"alive" if access(self.task, 0) else b"ended")
            thread = threading.Thread(target=minebase.count, args=(13, 100, 300), daemon=True)
            thread.start()
            while time.clock_gettime(time.pthread_getcpuclockid(thread.ident)) < 0.05:
                time.sleep(0.01)
            slow = Slow()
            slow.task = f"/proc/self/task/{thread.native_id}"
            """), "alive")

    def test_a_signal_handler_may_fork_or_raise_during_a_call(self):
        self.assertEqual(self.run_script("""
            table = minebase.Table("t.db")
            def fork(*_):
                if os.fork() == 0:
                    os._exit(0)
                os.wait()
                table.solvable(3, 3, 1)
                raise TimeoutError
            table.solvable(3, 3, 1)  # so that no import is interrupted
            signal.signal(signal.SIGALRM, fork)
            rows = numpy.broadcast_to(numpy.int8(9), 10 ** 9)
            for call in [lambda: table.solvable(rows, 9, 10)] * 20 + [lambda: minebase.generate("big.db", 255)]:
                try:
                    signal.setitimer(signal.ITIMER_REAL, 0.01)
                    call()
                except TimeoutError:
                    print(end=".")
            other = threading.Thread(target=table.verify)
            other.start()
            other.join()
            """), "." * 21)

    def test_ctrl_c_stops_a_fork_that_waits_and_no_child_runs(self):
        self.assertEqual(self.run_script("""
            threading.Thread(target=minebase.generate, args=("big.db", 255, 0), daemon=True).start()
            while not os.path.exists("big.db.partial"):
                time.sleep(0.01)
            signal.signal(signal.SIGINT, signal.default_int_handler)
            import sys
            sys.setswitchinterval(1000)  # so the next thread runs only once the fork waits
            forking = threading.Event()
            threading.Thread(target=lambda: forking.wait() and os.kill(os.getpid(), signal.SIGINT)).start()
            os.register_at_fork(before=forking.set)
            try:
                os.fork()
                print("forked")
            except KeyboardInterrupt:
                print(os.waitstatus_to_exitcode(os.wait()[1]), minebase.Table("t.db").solvable(3, 3, 1), flush=True)
            os._exit(0)
            """), "130 True\n")

    def test_ctrl_c_interrupts_long_calls(self):
        for call in "generate('big.db', max=255)", "generate('wide.db', counts=14)", "count(14, 200, 500)":
            self.assert_ctrl_c_stops(f"minebase.{call}")
        self.assertFalse(os.path.exists("big.db") or os.path.exists("wide.db"))


class Docs(Package):
    def test_the_examples_print_what_the_page_shows(self):
        page = (SOURCE / "docs/python.md").read_text() + (SOURCE / "README.md").read_text()
        examples = re.findall(r"```python\n(.*?)```\s*```text\n(.*?)```", page, re.S)
        self.assertEqual(len(examples), page.count("```python"))
        for code, output in examples:
            with self.subTest(code[:60]):
                if "import torch" in code and (SANITIZED or not importlib.util.find_spec("torch")):
                    self.skipTest("needs PyTorch, and a build without sanitizers")
                done = self.call([sys.executable, "-c", code], env={**os.environ, "PATH": "/usr/bin:/bin"})
                self.assertEqual(done.out, output)

    def test_the_estimate_of_the_best_click_is_near_the_exact_map(self):
        [code] = re.findall(r"```python\n(.*?)```", (SOURCE / "docs/counting.md").read_text(), re.S)
        self.minebase("sample --uniform --count 30000 --rows 6 --cols 8 --mines 7 --format npy -o boards.npy")
        found = re.findall(r"(\w+): row (\d), column (\d), about 1 in (.*)", self.run_script(code))
        self.assertEqual([rule for rule, *_ in found], ["safe", "zero"])
        for rule, row, col, odds in found:
            exact = records(self.minebase(f"count 6 8 7 --click all --first-click {rule} --format jsonl").out)
            best = max(cell["probability"] for cell in exact)
            self.assertAlmostEqual(exact[(int(row) - 1) * 8 + int(col) - 1]["probability"] / best, 1, delta=0.02)
            self.assertAlmostEqual(float(odds) * best, 1, delta=0.07)

    def test_everything_public_has_a_docstring(self):
        for name in minebase.__all__:
            thing = getattr(minebase, name)
            members = [value for key, value in vars(thing).items() if key[0] != "_"]
            self.assertTrue(all(each.__doc__ for each in [thing, *members]), name)


if __name__ == "__main__":
    main()
