-- Format version 1, as docs/format.md describes it. `minebase verify` compares a file's CREATE
-- statements with these to the letter, so none of them can change.

-- One row. The writer fills in the last two columns when it finishes.
CREATE TABLE extent (
  max_rows   INTEGER NOT NULL,
  max_cols   INTEGER NOT NULL,
  impossible INTEGER NOT NULL,
  checksum   INTEGER NOT NULL
);
INSERT INTO extent VALUES (:max_rows, :max_cols, 0, 0);

-- One row a shape: six bytes for each mine count, from 0.
CREATE TABLE shapes (
  rows     INTEGER NOT NULL,
  cols     INTEGER NOT NULL,
  checksum INTEGER NOT NULL,
  records  BLOB NOT NULL,
  PRIMARY KEY (rows, cols)
);

-- Two helpers for the view: plain SQL can neither count upwards by index nor read a byte.
CREATE TABLE mine_counts (mines INTEGER PRIMARY KEY);
WITH RECURSIVE up(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n + 1 < :max_rows * :max_cols)
INSERT INTO mine_counts SELECT n FROM up;

CREATE TABLE bytes (hex TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
WITH RECURSIVE up(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n < 255)
INSERT INTO bytes SELECT printf('%02X', n), n FROM up;

-- One row a case. A row of the board is a window onto `pattern`, and
-- replace(hex(zeroblob(n)), '00', text) is the text n times.
CREATE VIEW boards AS
SELECT rows, cols, mines, substr(records, 6 * mines + 1, 1) <> X'00' AS solvable, (
  SELECT 'c' || substr(
    replace(hex(zeroblob(h1.value)), '00', substr(pattern, cols - w1.value + 1, cols) || char(10)) ||
    replace(hex(zeroblob(h2.value)), '00', substr(pattern, cols - w2.value + 1, cols) || char(10)) ||
    replace(hex(zeroblob(h3.value)), '00', substr(pattern, cols - w3.value + 1, cols) || char(10)) ||
    replace(hex(zeroblob(rows)), '00', substr(pattern, cols + 1) || char(10)),
    2, rows * (cols + 1) - 2)
  FROM (SELECT hex(substr(records, 6 * mines + 1, 6)) AS record,
               printf('%.*c%.*c', cols, '.', cols, '*') AS pattern)
  CROSS JOIN bytes AS w1 ON w1.hex = substr(record, 1, 2)
  CROSS JOIN bytes AS h1 ON h1.hex = substr(record, 3, 2)
  CROSS JOIN bytes AS w2 ON w2.hex = substr(record, 5, 2)
  CROSS JOIN bytes AS h2 ON h2.hex = substr(record, 7, 2)
  CROSS JOIN bytes AS w3 ON w3.hex = substr(record, 9, 2)
  CROSS JOIN bytes AS h3 ON h3.hex = substr(record, 11, 2)
  WHERE w1.value > 0
) AS board
FROM shapes CROSS JOIN mine_counts
WHERE mines < rows * cols;
