-- Format version 2, as docs/format.md describes it. `minebase verify` compares a file's CREATE
-- statements with these to the letter, so any change inside one needs a new format version.

-- One row. The writer fills in the last two columns when it finishes.
CREATE TABLE extent (
  max_rows   INTEGER NOT NULL,
  max_cols   INTEGER NOT NULL,
  impossible INTEGER NOT NULL,
  checksum   INTEGER NOT NULL
);
INSERT INTO extent VALUES (:max_rows, :max_cols, 0, 0);

-- One row for each number of rows: the records that its shapes share, six bytes each.
CREATE TABLE families (
  rows     INTEGER PRIMARY KEY,
  checksum INTEGER NOT NULL,
  pool     BLOB NOT NULL
);

-- One to four rows a shape: a run of mine counts, where its records start in the pool, and what to
-- take off the first two widths of each.
CREATE TABLE slices (
  rows        INTEGER NOT NULL,
  cols        INTEGER NOT NULL,
  first_mines INTEGER NOT NULL,
  last_mines  INTEGER NOT NULL,
  place       INTEGER NOT NULL,
  cut1        INTEGER NOT NULL,
  cut2        INTEGER NOT NULL,
  PRIMARY KEY (rows, cols, first_mines)
) WITHOUT ROWID;

-- One row, which the writer fills in when it finishes. Counts are stored for the shapes whose
-- shorter side is at most `width`, which is 0 for none.
CREATE TABLE count_extent (width INTEGER NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO count_extent VALUES (0, 0);

-- One row for each of those shapes.
CREATE TABLE counted_shapes (
  rows     INTEGER NOT NULL,
  cols     INTEGER NOT NULL,
  checksum INTEGER NOT NULL,
  PRIMARY KEY (rows, cols)
) WITHOUT ROWID;

-- A shape and its transpose share their rows here: `width` is the shorter side.
CREATE TABLE stored_counts (
  width       INTEGER NOT NULL,
  height      INTEGER NOT NULL,
  mines       INTEGER NOT NULL,
  wins        TEXT NOT NULL,
  probability REAL NOT NULL,
  PRIMARY KEY (width, height, mines)
) WITHOUT ROWID;

CREATE VIEW counts AS
SELECT rows, cols, mines, wins, probability FROM counted_shapes CROSS JOIN stored_counts
WHERE width = min(rows, cols) AND height = max(rows, cols);

-- Two helpers for the view boards: plain SQL can neither count upwards by index nor read a byte.
CREATE TABLE mine_counts (mines INTEGER PRIMARY KEY);
WITH RECURSIVE up(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n + 1 < :max_rows * :max_cols)
INSERT INTO mine_counts SELECT n FROM up;

CREATE TABLE bytes (hex TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
WITH RECURSIVE up(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n < 255)
INSERT INTO bytes SELECT printf('%02X', n), n FROM up;

-- One row a case. A row of the board is a window onto `pattern`, and
-- replace(hex(zeroblob(n)), '00', text) is the text n times. Impossible shows in the first height,
-- which no slice cuts.
CREATE VIEW boards AS
SELECT rows, cols, mines, substr(pool, 6 * (place + mines - first_mines) + 2, 1) <> X'00' AS solvable, (
  SELECT 'c' || substr(
    replace(hex(zeroblob(h1.value)), '00', substr(pattern, cols - w1.value + cut1 + 1, cols) || char(10)) ||
    replace(hex(zeroblob(h2.value)), '00', substr(pattern, cols - w2.value + cut2 + 1, cols) || char(10)) ||
    replace(hex(zeroblob(h3.value)), '00', substr(pattern, cols - w3.value + 1, cols) || char(10)) ||
    replace(hex(zeroblob(rows)), '00', substr(pattern, cols + 1) || char(10)),
    2, rows * (cols + 1) - 2)
  FROM (SELECT hex(substr(pool, 6 * (place + mines - first_mines) + 1, 6)) AS record,
               printf('%.*c%.*c', cols, '.', cols, '*') AS pattern)
  CROSS JOIN bytes AS w1 ON w1.hex = substr(record, 1, 2)
  CROSS JOIN bytes AS h1 ON h1.hex = substr(record, 3, 2)
  CROSS JOIN bytes AS w2 ON w2.hex = substr(record, 5, 2)
  CROSS JOIN bytes AS h2 ON h2.hex = substr(record, 7, 2)
  CROSS JOIN bytes AS w3 ON w3.hex = substr(record, 9, 2)
  CROSS JOIN bytes AS h3 ON h3.hex = substr(record, 11, 2)
  WHERE h1.value > 0
) AS board
FROM slices CROSS JOIN families USING (rows) CROSS JOIN mine_counts
WHERE mines BETWEEN first_mines AND last_mines;
