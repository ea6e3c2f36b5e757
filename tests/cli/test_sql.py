"""The SQLite extension, in Python's sqlite3 and in the shell."""

import collections
import concurrent.futures
import contextlib
import os
import random
import re
import shutil
import sqlite3
import sys
import unittest

from support import (ASAN_RUNTIME, BUILD, SANITIZED, SOURCE, Case, all_cases, load_sanitizer, main, needs, read,
                     records, table, wins, write)

EXTENSION = BUILD / "minebase.so"
KEYS = ["rows", "cols", "mines"]
COLUMNS = [*KEYS, "solvable", "board"]
ODD_VALUES = ["NULL", "'3'", "' 2 '", "'2.0'", "'2.5'", "'1e0'", "'3x'", "''", "'0x2'", "x'33'", "x''", "2.0", "2.5",
              "-0.5", "-0.0", "0.999999999999", "1e300", "-1e300", "9e999", "4294967298", "-4294967294", "2147483648",
              "9223372036854775807", "-9223372036854775808", "256", "65025", "65536", "-1"]
OPERATORS = ["=", "=", "=", "IS", "<", "<=", ">", ">=", "<>", "IS NOT"]

load_sanitizer()
loadable = unittest.skipUnless(EXTENSION.exists() and hasattr(sqlite3.Connection, "load_extension"),
                               "needs a shared build, and a Python that loads extensions")


class Queries:
    """Random queries, in which {t} stands for the view or the virtual table."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def value(self):
        return self.random.choice(ODD_VALUES) if self.random.random() < 0.3 else str(self.random.randrange(8))

    def values(self, count):
        return ", ".join(self.value() for _ in range(count))

    def term(self):
        pick = self.random.choice
        key, other = self.random.sample([f"b.{key}" for key in KEYS], 2)
        return pick([
            f"{key} {pick(OPERATORS)} {self.value()}",
            f"{key} {pick(OPERATORS)} {self.value()}",
            f"{self.value()} {pick(OPERATORS)} {key}",
            f"{key} BETWEEN {self.value()} AND {self.value()}",
            f"{key} {pick(['', '', 'NOT'])} IN ({self.values(pick(range(6)))})",
            f"{key} IN (SELECT {pick(KEYS)} FROM {pick(['loose', 'texts'])})",
            f"({key}, {other}) {pick(OPERATORS)} ({self.values(2)})",
            f"({key}, {other}) IN (SELECT rows, mines FROM {pick(['loose', 'texts'])})",
            f"{key} {pick(OPERATORS)} {other}",
            f"{key} = {self.value()} COLLATE NOCASE",
            f"b.solvable {pick(OPERATORS)} {pick(['0', '1', '1.0', 'NULL'])}",
            f"{pick([key, 'b.board'])} {pick(['ISNULL', 'NOTNULL'])}",
        ])

    def condition(self):
        both = [" AND ".join(self.term() for _ in range(self.random.randint(1, 3))) for _ in range(2)]
        return " OR ".join(both) if self.random.random() < 0.25 else both[0]

    def query(self):
        pick = self.random.choice
        columns = ", ".join(f"b.{name}" for name in COLUMNS)
        other = pick(["loose", "texts"]) + " AS w"
        on = " AND ".join(f"b.{key} {pick(['=', '=', '=', pick(OPERATORS)])} w.{key}"
                          for key in self.random.sample(KEYS, self.random.randint(2, 3)))
        order = ", ".join(f"b.{key} {pick(['', '', '', 'DESC'])}" for key in pick([KEYS, KEYS, KEYS[::-1]]))
        return pick([
            f"SELECT {columns} FROM {{t}} AS b WHERE {self.condition()}",
            f"SELECT {columns} FROM {{t}} AS b WHERE {self.condition()} ORDER BY {order} LIMIT 20 OFFSET 2",
            f"SELECT b.rows, b.cols, count(*) FROM {{t}} AS b WHERE {self.condition()} GROUP BY 1, 2",
            f"SELECT DISTINCT b.rows FROM {{t}} AS b WHERE {self.condition()}",
            f"SELECT w.rowid, {columns} FROM {other} {pick(['', 'LEFT', 'CROSS'])} JOIN {{t}} AS b ON {on}",
            f"SELECT w.rowid, {columns} FROM {{t}} AS b {pick(['', 'LEFT', 'CROSS'])} JOIN {other} ON {on}",
        ])


@loadable
class SqlCase(Case):
    def connect(self, path=None, host=":memory:"):
        db = sqlite3.connect(host, isolation_level=None, check_same_thread=False)
        self.addCleanup(db.close)
        db.enable_load_extension(True)
        db.load_extension(str(EXTENSION))
        if path:
            quoted = str(path).replace("'", "''")
            db.execute(f"CREATE VIRTUAL TABLE temp.answers USING minebase('{quoted}')")
        return db

    def assert_fails(self, message, db, sql):
        with self.assertRaises(sqlite3.OperationalError) as caught:
            db.execute(sql).fetchall()
        self.assertIn(message, str(caught.exception))

    def changed_copy(self, sql):
        shutil.copy(table(6, 3), "changed.db")
        with contextlib.closing(sqlite3.connect("changed.db")) as db:
            db.executescript(sql)
        return "changed.db"


class Table(SqlCase):
    def differences_from_the_view(self, path, seed, name="answers"):
        db = self.connect(path)
        db.execute("ATTACH ? AS file", [str(path)])
        db.execute("CREATE TEMP VIEW lacking AS SELECT * FROM answers WHERE rowid <> 300300002")
        queries = Queries(seed)
        for other, kind in ("loose", ""), ("texts", "TEXT"):
            db.execute(f"CREATE TABLE {other} (rows {kind}, cols {kind}, mines {kind})")
            db.execute(f"INSERT INTO {other} VALUES " + ", ".join(f"({queries.values(3)})" for _ in range(40)))
        differences, with_rows = [], 0
        for query in [f"SELECT {', '.join(COLUMNS)} FROM {{t}}", *(queries.query() for _ in range(1500))]:
            ours, views = (db.execute(query.format(t=source)).fetchall() for source in (name, "boards"))
            with_rows += bool(views)
            if ours != views if "ORDER" in query else collections.Counter(ours) != collections.Counter(views):
                differences.append(query)
        self.assertGreater(with_rows, 700)
        return differences

    def test_random_queries_give_the_rows_of_the_view_in_format_1(self):
        with contextlib.closing(sqlite3.connect("old.db")) as db:
            db.executescript((SOURCE / "tests/released/table-v1.sql").read_text())
        self.assertEqual(self.differences_from_the_view("old.db", 1), [])
        self.assertEqual(self.connect("old.db").execute("SELECT count(wins) FROM answers").fetchone(), (0,))

    def test_random_queries_give_the_rows_of_the_view_in_format_2(self):
        self.assertEqual(self.differences_from_the_view(SOURCE / "tests/released/table-v2.db", 2), [])

    def test_the_comparison_notices_one_missing_row(self):
        self.assertGreater(len(self.differences_from_the_view(table(3), 3, "lacking")), 50)

    def test_the_longest_sides(self):
        for size, case in ("2x255", (2, 255, 506)), ("255x2", (255, 2, 506)):
            db = self.connect(table(size))
            [(board,)] = db.execute("SELECT board FROM answers WHERE (rows, cols, mines) = (?, ?, ?)", case).fetchall()
            self.assertTrue(wins(case, board.split("\n")))
            self.assertEqual(db.execute("SELECT count(DISTINCT rowid) FROM answers").fetchone(), (3 * 255 * 128,))

    def test_wins_is_the_stored_count_or_null(self):
        db = self.connect(table(6, 3))
        db.execute("ATTACH ? AS file", [table(6, 3)])
        stored = {(r, c, m): count for r, c, m, count in db.execute("SELECT rows, cols, mines, wins FROM counts")}
        self.assertEqual(stored[3, 3, 1], "4")
        self.assertEqual(db.execute("SELECT rows, cols, mines, wins FROM answers").fetchall(),
                         [(*case, stored.get(case)) for case in all_cases(6, 6)])

    def test_a_join_looks_up_each_case_by_its_key(self):
        db = self.connect(table())
        db.execute("CREATE TABLE wanted (rows, cols, mines)")
        for join in "wanted JOIN answers", "answers JOIN wanted", "wanted LEFT JOIN answers":
            plan = [row[-1] for row in db.execute(f"EXPLAIN QUERY PLAN SELECT * FROM {join} USING (rows, cols, mines)")]
            self.assertEqual(len(plan), 2)
            self.assertRegex(plan[1], r"answers VIRTUAL TABLE INDEX 0:([012]=){3}")

    def test_damage_is_an_error_and_never_a_row(self):
        db = self.connect(self.changed_copy(
            "UPDATE families SET pool = (SELECT pool FROM families WHERE rows = 6) WHERE rows = 5;"
            "UPDATE stored_counts SET wins = '5' WHERE (width, height, mines) = (3, 3, 1)"))
        for query in ("board FROM answers WHERE (rows, cols, mines) = (5, 2, 2)", "count(*) FROM answers",
                      "rows FROM answers WHERE rows = 5", "wins FROM answers WHERE rows = 3 AND cols = 3"):
            self.assert_fails("changed.db is damaged", db, f"SELECT {query}")
        self.assertEqual(db.execute("SELECT count(board) FROM answers WHERE rows = 3 AND cols = 3").fetchone(), (5,))

    def test_no_flipped_bit_gives_a_wrong_row(self):
        everything = "SELECT * FROM answers"
        right = self.connect(table(6, 3)).execute(everything).fetchall()
        whole, draw, refused = read(table(6, 3)), random.Random(1), 0
        for at in draw.sample([at for at, byte in enumerate(whole) if byte], 300):
            path = write(f"{at}.db", whole[:at] + bytes([whole[at] ^ 1 << draw.randrange(8)]) + whole[at + 1:])
            try:
                with contextlib.closing(self.connect(path)) as db:
                    self.assertEqual(db.execute(everything).fetchall(), right, at)
            except sqlite3.OperationalError:
                refused += 1
        self.assertGreater(refused, 50)

    def test_a_file_that_is_no_table_fails_at_create(self):
        db = self.connect()
        with contextlib.closing(sqlite3.connect("other.db")) as other:
            other.execute("CREATE TABLE t (x)")
        for argument, cause in (("'absent.db'", "there is no table at 'absent.db'"), ("'.'", "a folder"),
                                ("other.db", "another program's"), (f'"{write("empty", "")}"', "an empty file"),
                                (write("notes", "text" * 50), "not an SQLite database"), ("''", "there is no table"),
                                ("'%s%n'", "at '%s%n'"), ("", "one file name"), ("a, b", "one file name")):
            self.assert_fails(cause, db, f"CREATE VIRTUAL TABLE temp.answers USING minebase({argument})")
        self.assertEqual(sorted(os.listdir()), ["empty", "notes", "other.db"])

    def test_any_file_name_works(self):
        for name in "it's, \"a\" (table) é.db", "file:x?mode=memory", ":memory:":
            shutil.copy(table(3), name)
            self.assertEqual(self.connect(name).execute("SELECT count(*) FROM answers").fetchone(), (36,))

    def test_solvable_compares_with_text_as_an_integer_does(self):
        count = "SELECT count(*) FROM answers WHERE rows = 5 AND cols = 5 AND solvable = ?"
        db = self.connect(table())
        self.assertEqual([db.execute(count, [value]).fetchone()[0] for value in (0, "0", "1")], [4, 4, 21])

    def test_it_is_read_only(self):
        shutil.copy(table(3), "t.db")
        db = self.connect("t.db")
        for sql in "DELETE FROM answers", "UPDATE answers SET board = ''", "INSERT INTO answers (rows) VALUES (1)":
            self.assert_fails("may not be modified", db, sql)
        db.execute("DROP TABLE answers")
        self.assertEqual(read("t.db"), read(table(3)))

    def test_a_saved_table_reopens_but_not_through_a_saved_view(self):
        shutil.copy(table(3), "t.db")
        self.connect(host="mine.db").executescript(
            "CREATE VIRTUAL TABLE answers USING minebase('t.db'); CREATE VIEW saved AS SELECT * FROM answers")
        db = self.connect(host="mine.db")
        self.assertEqual(db.execute("SELECT count(*) FROM answers").fetchone(), (36,))
        self.assert_fails("unsafe use", db, "SELECT * FROM saved")
        os.remove("t.db")
        db = self.connect(host="mine.db")
        self.assert_fails("there is no table", db, "SELECT * FROM answers")
        db.execute("DROP TABLE answers")

    def test_the_host_keeps_its_lock_on_a_file_that_the_extension_opens(self):
        db = self.connect(host="mine.db")
        db.executescript("CREATE TABLE t (x); BEGIN EXCLUSIVE")
        self.assert_fails("another program's", db, "CREATE VIRTUAL TABLE temp.answers USING minebase('mine.db')")
        intruder = "import sqlite3; sqlite3.connect('mine.db', timeout=0).execute('BEGIN EXCLUSIVE')"
        self.assertIn("locked", self.call([sys.executable, "-c", intruder], code=1).err)

    def test_connections_on_several_threads(self):
        def count(_):
            return self.connect(table()).execute("SELECT count(board) FROM answers").fetchone()

        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            self.assertEqual(set(pool.map(count, range(8))), {count(0)})


class Replaced(SqlCase):
    """`answers` is opened on a table of 6x6, which `generate` then replaces with one of 3x3."""

    OLD, NEW = 441, 36
    CREATE = "CREATE VIRTUAL TABLE {} USING minebase('t.db');"

    def start(self):
        shutil.copy(table(6), "t.db")
        self.db = self.connect(host=f"{len(os.listdir())}.db")
        self.db.executescript("CREATE TABLE own (x);" + self.CREATE.format("answers") + self.CREATE.format("temp.more"))
        self.minebase("generate --db t.db --max 3 --force")

    def cases(self, name="answers"):
        return self.db.execute(f"SELECT count(*) FROM {name}").fetchone()[0]

    def replaced_files_held(self):
        links = [os.path.realpath(f"/proc/self/fd/{fd}") for fd in os.listdir("/proc/self/fd")]
        return links.count(f"{os.getcwd()}/t.db (deleted)")

    def test_the_old_file_is_kept_whatever_happens_to_the_schema(self):
        again = "DROP TABLE answers;" + self.CREATE.format("answers")
        take_name = "DROP TABLE answers; ALTER TABLE other RENAME TO answers;"
        swap = self.CREATE.format("other") + take_name
        for script in ("VACUUM", "ALTER TABLE own ADD y", "ALTER TABLE own RENAME TO other",
                       "BEGIN; CREATE TABLE other (x); ROLLBACK", f"BEGIN; {self.CREATE.format('other')} ROLLBACK",
                       "ATTACH ':memory:' AS other; DETACH other", self.CREATE.format("other") + "VACUUM",
                       "BEGIN; DROP TABLE answers; ROLLBACK", f"BEGIN; {again} ROLLBACK",
                       "SAVEPOINT s; DROP TABLE answers; ROLLBACK TO s; COMMIT",
                       *(f"SAVEPOINT s; {change} ROLLBACK TO s; {rest}" for change in (again, again * 2, swap)
                         for rest in ("", "COMMIT", "CREATE TABLE a (x); CREATE TABLE b (x); COMMIT; VACUUM")),
                       f"{self.CREATE.format('other')} BEGIN; {take_name} ROLLBACK",
                       "BEGIN; ALTER TABLE answers RENAME TO other; ROLLBACK",
                       "ALTER TABLE answers RENAME TO other; VACUUM; ALTER TABLE other RENAME TO answers"):
            self.start()
            self.db.executescript(script)
            self.assertEqual([self.cases(), self.cases("more")], [self.OLD] * 2, script)

    def test_the_file_is_kept_in_another_working_folder(self):
        self.start()
        os.chdir("/")
        self.db.execute("ALTER TABLE own ADD y")
        self.assertEqual(self.cases(), self.OLD)

    def test_creating_it_again_opens_the_new_file_and_closes_the_old(self):
        again = "DROP TABLE answers;" + self.CREATE.format("answers")
        swap = self.CREATE.format("other") + "DROP TABLE answers; ALTER TABLE other RENAME TO answers;"
        for script in (again, swap, f"BEGIN; {again} COMMIT;", f"BEGIN; {swap} COMMIT;",
                       f"BEGIN; {again} SAVEPOINT s; {again} ROLLBACK TO s; COMMIT;",
                       f"SAVEPOINT s; {again} ROLLBACK TO s; {again} RELEASE s;"):
            self.start()
            self.db.executescript(script + "VACUUM")
            self.assertEqual([self.cases(), self.cases("more")], [self.NEW, self.OLD], script)
            self.db.execute("DROP TABLE more")
            self.assertEqual(self.replaced_files_held(), 0, script)
            self.db.close()

    def test_a_table_that_was_committed_after_false_starts_keeps_its_file(self):
        create = self.CREATE.format("other")
        for script in (f"SAVEPOINT s; {create} ROLLBACK TO s; {create} COMMIT",
                       f"BEGIN; {create} SAVEPOINT s; DROP TABLE other; ROLLBACK TO s; COMMIT",
                       f"BEGIN; {create} ALTER TABLE own ADD y; DROP TABLE other; {create} COMMIT"):
            self.start()
            self.db.executescript(script)
            self.minebase("generate --db t.db --max 2 --force")
            self.db.execute("VACUUM")
            self.assertEqual(self.cases("other"), self.NEW, script)

    def test_loading_the_extension_again_changes_nothing(self):
        self.start()
        self.db.load_extension(str(EXTENSION))
        self.db.execute("VACUUM")
        self.assertEqual(self.cases(), self.OLD)

    def test_another_database_under_the_same_alias_opens_its_own_file(self):
        db = self.connect()
        for size, cases in (6, self.OLD), (3, self.NEW):
            self.minebase(f"generate --db t.db --max {size} --force")
            self.connect(host=f"{size}.db").execute(self.CREATE.format("answers"))
            db.execute(f"ATTACH '{size}.db' AS other")
            self.assertEqual(db.execute("SELECT count(*) FROM other.answers").fetchall(), [(cases,)])
            db.execute("DETACH other")

    def test_closing_the_connection_closes_its_files(self):
        self.start()
        self.db.executescript("BEGIN; DROP TABLE answers; COMMIT")
        self.assertGreater(self.replaced_files_held(), 0)
        self.db.close()
        self.assertEqual(self.replaced_files_held(), 0)


class Functions(SqlCase):
    def value(self, expression, *parameters):
        return self.connect().execute(f"SELECT {expression}", parameters).fetchone()[0]

    def test_solve_gives_the_tables_boards_and_the_judge_accepts_them(self):
        self.assertEqual(self.connect(table()).execute(
            "SELECT DISTINCT board IS minebase_solve(rows, cols, mines), minebase_judge(rows, cols, mines, board) "
            "FROM answers").fetchall(), [(1, "none")])

    def test_a_click_counts_from_1(self):
        db = self.connect()
        write("in", "".join(f"6 7 {mines}\n" for mines in range(42)))
        for mines, record in enumerate(records(self.minebase("solve in --click 3,4 --format jsonl").out)):
            self.assertEqual(db.execute("SELECT minebase_solve(6, 7, ?1, 3, 4), minebase_judge(6, 7, ?1, ?2, 3, 4)",
                                        (mines, record["board"] or None)).fetchone(), (record["board"] or None, "none"))
        self.assertEqual(self.value("minebase_solve(1, 3, 1, NULL, NULL)"), "c.*")

    def test_the_judge_names_each_fault(self):
        for board, fault in (("C.*\r\n", "none"), (b"c.*", "none"), ("c.*\0", "format"), ("c.", "size"), ("", "size"),
                             (b"", "size"), (7, "format"), ("..*", "click"), ("c..", "mine_count"),
                             ("c*.", "unrevealed"), (None, "false_impossible"), ("impossible", "false_impossible")):
            self.assertEqual(self.value("minebase_judge(1, 3, 1, ?)", board), fault, board)
        self.assertEqual(self.value("minebase_judge(1, 3, 1, 'c.*', 1, 3)"), "click")

    def test_a_null_case_gives_null(self):
        for case in "NULL, 3, 1", "1, NULL, 1", "1, 3, NULL":
            self.assertIsNone(self.value(f"minebase_solve({case})"))
            self.assertIsNone(self.value(f"minebase_judge({case}, 'c.*')"))

    def test_numbers_may_be_text_or_real_but_a_bad_case_is_an_error(self):
        self.assertEqual(self.value("minebase_solve('1', 3.0, ' 1e0')"), "c.*")
        db = self.connect()
        for case, cause in (("0, 3, 1", "cannot have 0 rows"), ("3, 3, 9", "cannot have 9 mines"),
                            ("3, 3.5, 1", "cols is not a whole number"), ("3, 3, '1x'", "mines is not a whole number"),
                            ("3, 3, x'31'", "mines is not a whole number"),
                            ("4294967299, 3, 1", "rows is out of range"), ("3, 3, 9e999", "mines is out of range")):
            self.assert_fails(cause, db, f"SELECT minebase_solve({case})")
            self.assert_fails(cause, db, f"SELECT minebase_judge({case}, NULL)")
        for click, cause in ("0, 1", "row 0, column 1 is off"), ("1, NULL", "click's column"), ("1", "wrong number"):
            self.assert_fails(cause, db, f"SELECT minebase_solve(3, 3, 1, {click})")

    def test_they_work_in_a_schema_that_is_not_trusted(self):
        db = self.connect()
        db.executescript("PRAGMA trusted_schema = OFF; CREATE TABLE t (b CHECK (minebase_judge(1, 3, 1, b) = 'none'));"
                         "INSERT INTO t VALUES ('c.*')")
        self.assertRaises(sqlite3.IntegrityError, db.execute, "INSERT INTO t VALUES ('c*.')")


class Hosts(SqlCase):
    @needs("sqlite3")
    def test_the_shell_which_under_asan_also_finds_leaks(self):
        self.changed_copy("UPDATE families SET checksum = 0 WHERE rows = 6")
        preload = f"ASAN_OPTIONS=detect_leaks=1 LD_PRELOAD={ASAN_RUNTIME}" if SANITIZED else ""
        done = self.call(f"{preload} sqlite3", code=1, stdin=f""".load {EXTENSION}
            CREATE VIRTUAL TABLE temp.answers USING minebase('absent.db');
            CREATE VIRTUAL TABLE temp.answers USING minebase('changed.db');
            SELECT * FROM answers WHERE rows = 1 AND cols = 3 AND mines IN (1, 7);
            ALTER TABLE answers RENAME TO renamed;
            SELECT count(*) FROM renamed;
            SELECT minebase_judge(4, 7, 9, minebase_solve(4, 7, 9, 3, 4));
            """)
        self.assertEqual(done.out, "1|3|1|1|c.*|2\nnone\n")
        self.assertRegex(done.err, r"^.*there is no table at 'absent.db'\n.*changed.db is damaged.*\n$")

    def test_a_copy_loads_under_any_name(self):
        for name in "minebase_copy.so", "lib2 other.v1.so", "42":
            db = self.connect()
            db.load_extension(shutil.copy(EXTENSION, f"./{name}"))
            self.assertEqual(db.execute("SELECT minebase_solve(1, 3, 1)").fetchone(), ("c.*",))

    def test_the_manuals_example_in_python(self):
        os.symlink(table(), "minebase.db")
        os.symlink(BUILD, "build")
        page = (SOURCE / "docs/sql.md").read_text()
        [(code, output)] = re.findall(r"```python\n(.*?)```.*?```text\n(.*?)```", page, re.S)
        self.assertEqual(self.call([sys.executable, "-c", code]).out, output)


main()
