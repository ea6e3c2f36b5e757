/* minebase: a tablebase for one-click Minesweeper.
 *
 * A case is a number of rows, columns and mines. Its answer is a board that one click wins, or the
 * verdict Impossible. A case is valid if both sides are from 1 to MINEBASE_MAX_SIDE and
 * 0 <= mines < rows * cols. Rows and columns count from 0 here.
 *
 * Where calls form a family, the first is the general one and states the contract. The others are
 * shorthands for it.
 *
 * The library never prints, exits or installs a signal handler, and has no mutable global state.
 * Unless a call says otherwise, any number of threads may make it at once, pointers must not be
 * NULL, and no pointer is kept after it returns. Strings that it returns are static.
 *
 * A call that takes `message` and `size` writes the cause of a failure there, as snprintf would,
 * and otherwise an empty string. It is one line, safe for a terminal, of under MINEBASE_MAX_MESSAGE
 * bytes, and counts rows and columns from 1. `message` may be NULL if `size` is 0. */
#ifndef MINEBASE_H
#define MINEBASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Statuses and the version ---- */

#define MINEBASE_MAX_MESSAGE 1024

/* The numbers never change. Later releases may add more; treat one you do not know as a failure. */
typedef enum minebase_status {
    MINEBASE_OK = 0,
    MINEBASE_INVALID_CASE = 1,     /* not a valid case */
    MINEBASE_INVALID_INPUT = 2,    /* some other argument is out of range */
    MINEBASE_NOT_IN_TABLE = 3,     /* a valid case, beyond a sound table */
    MINEBASE_FILE_MISSING = 4,     /* no such file */
    MINEBASE_NOT_A_FILE = 5,       /* a folder, a pipe or a device */
    MINEBASE_EMPTY_FILE = 6,       /* a file of no bytes */
    MINEBASE_NOT_A_DATABASE = 7,   /* not SQLite */
    MINEBASE_FOREIGN_DATABASE = 8, /* another program's database */
    MINEBASE_FORMAT_TOO_NEW = 9,   /* a table in a later format */
    MINEBASE_UNFINISHED = 10,      /* a table whose writer has not finished */
    MINEBASE_DAMAGED = 11,         /* a table that has been changed or cut short */
    MINEBASE_BUSY = 12,            /* someone else is writing the file */
    MINEBASE_FILE_EXISTS = 13,     /* generating would replace a file */
    MINEBASE_CANCELLED = 14,       /* the progress callback said to stop */
    MINEBASE_CHECK_FAILED = 15,    /* an answer failed verification and was withheld */
    MINEBASE_NO_PERMISSION = 16,
    MINEBASE_NO_SPACE = 17,
    MINEBASE_NO_MEMORY = 18,
    MINEBASE_IO_ERROR = 19,
    MINEBASE_TOO_LARGE = 20 /* a count of too wide a case, or that needs more memory than allowed */
} minebase_status;

/* A short description of any status, never NULL. */
const char *minebase_strerror(minebase_status status);

/* The release of this header. */
#define MINEBASE_VERSION_MAJOR 2
#define MINEBASE_VERSION_MINOR 0
#define MINEBASE_VERSION_PATCH 0

/* The release of the library that is running, such as "2.0.0". */
const char *minebase_version(void);

/* ---- Cases ---- */

#define MINEBASE_MAX_SIDE 255

typedef struct minebase_case {
    int rows;
    int cols;
    int mines;
} minebase_case;

/* Where a call takes a pointer to one as `click`, NULL means any click. A click off the board is
 * MINEBASE_INVALID_INPUT. */
typedef struct minebase_cell {
    int row;
    int col;
} minebase_cell;

/* MINEBASE_INVALID_CASE or MINEBASE_INVALID_INPUT, with the reason, unless both are valid. */
minebase_status minebase_check_case(int rows, int cols, int mines, const minebase_cell *click,
                                    char *message, size_t size);

/* ---- Long jobs ---- */

/* Called often, on the thread that started the job. `total` is an estimate, and may change. Return
 * true to go on, or false to end the job with MINEBASE_CANCELLED. */
typedef bool minebase_progress(void *context, uint64_t done, uint64_t total);

/* What a long job may use. It takes fewer threads if more would exceed the memory. Zeros, or NULL
 * for the whole, are the defaults. */
typedef struct minebase_effort {
    int threads;     /* by default, all processors within any quota of the process */
    uint64_t memory; /* bytes; by default, most of what is free within any limit of the process */
    minebase_progress *progress; /* or NULL */
    void *context;
} minebase_effort;

/* ---- Answers, with the click in the corner ---- */

/* A buffer of this size holds the text of any answer. */
#define MINEBASE_MAX_TEXT (MINEBASE_MAX_SIDE * (MINEBASE_MAX_SIDE + 1) + 1)

/* A plain value that the caller owns: copy it freely, and keep it after the table is closed.
 * Every board is clicked at row 0, column 0. */
typedef struct minebase_answer {
    int rows;
    int cols;
    int mines;
    uint8_t entry[6]; /* private: the compressed board */
} minebase_answer;

/* Builds the answer, then plays the board or proves Impossible by search. Proofs are not cached
 * between calls; the longest, for 2 by 255, takes some milliseconds.
 * Fails with MINEBASE_INVALID_CASE, MINEBASE_NO_MEMORY or MINEBASE_CHECK_FAILED, and then leaves
 * *answer as it was. */
minebase_status minebase_solve(int rows, int cols, int mines, minebase_answer *answer);

/* minebase_solve without the check. It takes constant time, and fails only for an invalid case. */
minebase_status minebase_construct(int rows, int cols, int mines, minebase_answer *answer);

/* False if the answer is Impossible. */
bool minebase_is_solvable(const minebase_answer *answer);

/* False for a safe cell, for a cell off the board, and for every cell of Impossible. */
bool minebase_is_mine(const minebase_answer *answer, int row, int col);

/* Writes the rows (`c` the click, `.` safe, `*` a mine) or "Impossible", each line ended by a
 * newline. Like snprintf, it writes at most `size` bytes, the last of them NUL, and returns the
 * length of the whole text. `buffer` may be NULL if `size` is 0. */
size_t minebase_text(const minebase_answer *answer, char *buffer, size_t size);

/* The codes of the npy format. */
typedef enum minebase_cell_code {
    MINEBASE_CELL_SAFE = 0,
    MINEBASE_CELL_MINE = 1,
    MINEBASE_CELL_CLICK = 2,
    MINEBASE_CELL_NONE = 3 /* padding, which minebase_cells leaves to the caller */
} minebase_cell_code;

/* Sets cells[row * stride + col] to the code of each cell. For Impossible it writes nothing. */
void minebase_cells(const minebase_answer *answer, uint8_t *cells, size_t stride);

/* ---- Boards with any click ---- */

/* A winning board. It never changes, so threads may share it. */
typedef struct minebase_board minebase_board;

/* Builds a board that this click wins, and plays it; or proves by search that there is none.
 * On success *board is NULL for Impossible, and otherwise the caller frees it. Without a click it
 * is the board of minebase_solve.
 *
 * Fails with MINEBASE_INVALID_CASE, MINEBASE_INVALID_INPUT, MINEBASE_NO_MEMORY or
 * MINEBASE_CHECK_FAILED. *board is then NULL too, so test the status first. */
minebase_status minebase_solve_click(int rows, int cols, int mines, const minebase_cell *click,
                                     minebase_board **board);

/* The same with a random board; if `click` is NULL, the click is random too. Any winning board can
 * occur, but not all equally often. A seed gives the same board on every machine and in every
 * release: the first that `minebase sample --grown --seed` gives for this case. */
minebase_status minebase_sample(int rows, int cols, int mines, const minebase_cell *click,
                                uint64_t seed, minebase_board **board);

/* NULL is ignored. */
void minebase_board_free(minebase_board *board);

minebase_case minebase_board_case(const minebase_board *board);
minebase_cell minebase_board_click(const minebase_board *board);

/* As minebase_is_mine and minebase_text. */
bool minebase_board_is_mine(const minebase_board *board, int row, int col);
size_t minebase_board_text(const minebase_board *board, char *buffer, size_t size);

/* Draws any board, given as text, as `--format svg` does. The caller passes *svg to free.
 * Fails with MINEBASE_INVALID_INPUT if the text is no board, or MINEBASE_NO_MEMORY. */
minebase_status minebase_svg(const char *board, char **svg);

/* ---- Counting ---- */

/* Counting takes any case whose shorter side is at most this. */
#define MINEBASE_MAX_COUNT_WIDTH 16

/* A count is exact, so it comes as decimal text. A buffer of this size holds any. */
#define MINEBASE_MAX_COUNT_TEXT 1232

/* How a game deals its mines so that the first click is not on one. */
typedef enum minebase_first_click {
    MINEBASE_FIRST_CLICK_DEFAULT = 0, /* as SAFE; or with no click, it deals any layout */
    MINEBASE_FIRST_CLICK_SAFE = 1,    /* it deals only layouts in which that cell is safe */
    MINEBASE_FIRST_CLICK_ZERO = 2,    /* only those in which its neighbours are safe too */
    MINEBASE_FIRST_CLICK_MOVE = 3     /* any; a mine there moves to the first free cell, by rows */
} minebase_first_click;

/* Counts the deals that the click wins under this rule, or without a click, the layouts that some
 * click wins. That takes milliseconds up to a width of 9, and minutes and gigabytes at 16.
 * MINEBASE_FIRST_CLICK_MOVE takes up to mines + 1 times as long. Progress is in rough nanoseconds
 * of one thread, and its first call comes before any work, so it can turn down a long count.
 *
 * Without a click or givens, 16 by 16 and 16 by 30, either way round, are not computed. They come
 * from the published counts, in microseconds, under any limit on memory and with no progress.
 *
 * `givens` is NULL, or a grid that the layouts must complete: a line for each row, with `?` for an
 * open cell, `.` for a safe one, `*` for a mine, and at most one `c`, which is then the click.
 * A rule other than the default needs a click, and MINEBASE_FIRST_CLICK_MOVE takes no givens.
 *
 * Fails at once with MINEBASE_INVALID_CASE, MINEBASE_INVALID_INPUT or MINEBASE_TOO_LARGE, or later
 * with MINEBASE_CANCELLED, MINEBASE_NO_MEMORY or MINEBASE_CHECK_FAILED, and then leaves `wins` as
 * it was. */
minebase_status minebase_count_first_click(int rows, int cols, int mines,
                                           const minebase_cell *click, minebase_first_click rule,
                                           const char *givens, const minebase_effort *effort,
                                           char wins[MINEBASE_MAX_COUNT_TEXT], char *message,
                                           size_t size);

/* The same with MINEBASE_FIRST_CLICK_DEFAULT. */
minebase_status minebase_count(int rows, int cols, int mines, const minebase_cell *click,
                               const char *givens, const minebase_effort *effort,
                               char wins[MINEBASE_MAX_COUNT_TEXT], char *message, size_t size);

/* minebase_count_first_click for `count` cases without givens. It is far faster than a loop, since
 * cases of one width share their work. `clicks` is NULL, or has a click for each case. A failure
 * leaves all of `wins` as it was. */
minebase_status minebase_count_many(const minebase_case *cases, const minebase_cell *clicks,
                                    size_t count, minebase_first_click rule,
                                    const minebase_effort *effort,
                                    char (*wins)[MINEBASE_MAX_COUNT_TEXT], char *message,
                                    size_t size);

/* All the deals of a question, won or not, so the chance is wins / deals. There may be none. It
 * answers at once. It refuses what minebase_count_first_click does, but never for its memory. */
minebase_status minebase_count_deals(int rows, int cols, int mines, const minebase_cell *click,
                                     minebase_first_click rule, const char *givens,
                                     char deals[MINEBASE_MAX_COUNT_TEXT], char *message,
                                     size_t size);

/* The double nearest to wins / deals, which may both be too large for a double. It is NaN if there
 * are no deals, or more wins than deals, or if either is not the text of a count. */
double minebase_probability(const char *wins, const char *deals);

/* ---- Making and checking tables ---- */

typedef enum minebase_generate_flag {
    MINEBASE_FORCE = 1,      /* rebuild, replacing any file that is there */
    MINEBASE_KEEP_COUNTS = 2 /* a table that is replaced keeps its width of counts, if greater */
} minebase_generate_flag;

/* Generates and verifies the table of every case up to max_rows by max_cols. It also stores the
 * count of every case whose shorter side is at most `width`, from 0 to MINEBASE_MAX_COUNT_WIDTH.
 * It builds beside `path` and renames when the file is whole and synced, so a failure or a crash
 * leaves what was at `path` untouched, and the same call then resumes.
 *
 * `flags` is 0, or the flags above joined by |. Without MINEBASE_FORCE, an intact table of this
 * size, in any format, is success, and is replaced only if it lacks some of the counts. Any other
 * file is MINEBASE_FILE_EXISTS. A second generator on one path gets MINEBASE_BUSY.
 * MINEBASE_TOO_LARGE comes before any work.
 *
 * Progress starts afresh for each stage: checking an existing table, the boards, and the
 * counts. For the boards, it is the number of cases stored. */
minebase_status minebase_generate_counts(const char *path, int max_rows, int max_cols, int width,
                                         unsigned flags, const minebase_effort *effort,
                                         char *message, size_t size);

/* The same with a width of 0, MINEBASE_KEEP_COUNTS and the default memory. `progress` sees only the
 * boards. */
minebase_status minebase_generate(const char *path, int max_rows, int max_cols, int threads,
                                  unsigned flags, minebase_progress *progress, void *context,
                                  char *message, size_t size);

/* Checks all of the table at `path`, as `minebase verify` does: it plays every board, proves every
 * Impossible and counts every count again. Progress runs up for the boards, and again for the
 * counts.
 *
 * MINEBASE_DAMAGED, with the first fault as the message, if the table is not intact. It also fails
 * as minebase_open does, or with MINEBASE_TOO_LARGE, MINEBASE_CANCELLED or a system failure. */
minebase_status minebase_verify(const char *path, const minebase_effort *effort, char *message,
                                size_t size);

/* ---- Reading tables ---- */

/* An open table. Threads may share it; it must not be used across fork. */
typedef struct minebase minebase;

/* Opens the table at `path`, which is always a file name and never a URI. It only reads, and
 * creates no file. The caller closes *table, which is NULL after a failure.
 *
 * The handle keeps a read lock on the file, and keeps answering from that file even when another
 * is renamed into its place. Each way for a file not to be a table has its own status, and the
 * message names the file and what is wrong with it. */
minebase_status minebase_open_explained(const char *path, minebase **table, char *message,
                                        size_t size);

/* The same without a message. */
minebase_status minebase_open(const char *path, minebase **table);

/* Frees the handle, which no other thread may be using. NULL is ignored. */
void minebase_close(minebase *table);

/* The table holds every case of up to this many rows and columns. */
int minebase_max_rows(const minebase *table);
int minebase_max_cols(const minebase *table);

/* The fields of `minebase info`. Later releases may add members at the end. */
typedef struct minebase_info {
    uint32_t format_version;
    int max_rows;
    int max_cols;
    uint64_t cases;
    uint64_t impossible;
    uint64_t bytes;
    bool can_hold_counts; /* false for format 1 */
    int counts_width;     /* it has the count of each case whose shorter side is at most this */
    uint64_t counts;
} minebase_info;

/* It checks no answers. The caller passes *info to free.
 * Fails with MINEBASE_DAMAGED, as for a file that is cut short, or a failure of the system, and
 * *info is then NULL. */
minebase_status minebase_describe(minebase *table, minebase_info **info, char *message,
                                  size_t size);

/* Answers from the table, never by solving. The first lookup of a shape (rows, cols) reads its
 * answers and checks their checksum; later ones take no lock and allocate nothing. The exception is
 * a handle's second lookup, which reserves the memory of its cache: about the size of the file, and
 * at most 240 MB. What does not fit is read again as it is needed.
 *
 * Fails with MINEBASE_INVALID_CASE, MINEBASE_NOT_IN_TABLE, MINEBASE_DAMAGED or a failure of the
 * system, and then leaves *answer as it was. The handle stays usable: intact shapes answer.
 * MINEBASE_BUSY means that the file was written over in place, as by cp: open it again. */
minebase_status minebase_lookup_explained(minebase *table, int rows, int cols, int mines,
                                          minebase_answer *answer, char *message, size_t size);

/* The same without a message. */
minebase_status minebase_lookup(minebase *table, int rows, int cols, int mines,
                                minebase_answer *answer);

/* minebase_lookup for `count` cases, faster than a loop. answers[i] is the answer to cases[i].
 * It stops at the first failure and returns its status. *done is the number answered, so then the
 * place of the case that failed; the answers from there on are left as they were. The arrays must
 * not overlap, and may be NULL if `count` is 0. */
minebase_status minebase_lookup_many(minebase *table, const minebase_case *cases, size_t count,
                                     minebase_answer *answers, size_t *done);

/* What minebase_count gives with no click or givens, but from the table and never by computing. The
 * first lookup of a shape reads its counts and checks their checksum. The handle caches up to 16 MB
 * of them.
 *
 * Fails as minebase_lookup does, with MINEBASE_NOT_IN_TABLE if the table lacks this count, even if
 * it is a published one. */
minebase_status minebase_lookup_count_explained(minebase *table, int rows, int cols, int mines,
                                                char wins[MINEBASE_MAX_COUNT_TEXT], char *message,
                                                size_t size);

/* The same without a message. */
minebase_status minebase_lookup_count(minebase *table, int rows, int cols, int mines,
                                      char wins[MINEBASE_MAX_COUNT_TEXT]);

/* ---- Judging ---- */

/* What is wrong with an answer: the first of these that applies. The numbers never change. */
typedef enum minebase_fault {
    MINEBASE_FAULT_NONE = 0,
    MINEBASE_FAULT_FORMAT = 1,           /* a bad character or stray text */
    MINEBASE_FAULT_SIZE = 2,             /* the number or length of the rows */
    MINEBASE_FAULT_CLICK = 3,            /* not exactly one click, or not the one asked for */
    MINEBASE_FAULT_MINE_COUNT = 4,       /* too many or too few mines */
    MINEBASE_FAULT_UNREVEALED = 5,       /* the click leaves safe cells hidden */
    MINEBASE_FAULT_FALSE_IMPOSSIBLE = 6, /* Impossible, though a board exists */
    MINEBASE_FAULT_GIVEN = 7 /* a cell contradicts the puzzle; this ranks just after the click */
} minebase_fault;

/* The last part of the fault's name in lower case, such as "none" or "mine_count"; never NULL. */
const char *minebase_fault_name(minebase_fault fault);

/* Judges anyone's answer to a case: `length` bytes holding the rows of a board, or "Impossible".
 * With a click, the board must be clicked there, and Impossible is right if no board wins from
 * there. Letter case, line ends, blank lines and blanks around a line do not matter, and the text
 * may be untrusted.
 *
 * MINEBASE_OK means that *fault is the verdict, right or wrong. For a wrong answer, `message`
 * receives the fault in words. Otherwise there is no verdict: MINEBASE_INVALID_CASE,
 * MINEBASE_INVALID_INPUT, MINEBASE_NO_MEMORY or MINEBASE_CHECK_FAILED. */
minebase_status minebase_judge_click(int rows, int cols, int mines, const minebase_cell *click,
                                     const char *text, size_t length, minebase_fault *fault,
                                     char *message, size_t size);

/* The same with any click. */
minebase_status minebase_judge(int rows, int cols, int mines, const char *text, size_t length,
                               minebase_fault *fault, char *message, size_t size);

/* ---- Scoring the replies of language models ---- */

/* Caches the automata and proofs that judging Impossible builds, so later claims are tens of times
 * cheaper. It is for one thread at a time, and grows to about 100 MB for the widest puzzles. */
typedef struct minebase_scorer minebase_scorer;

/* Where a scorer looks for the answer. The strict reading is for training: once the reasoning is
 * set aside, the last closed pair of answer tags must hold what minebase_judge takes, perhaps in a
 * code fence. */
typedef enum minebase_reading {
    MINEBASE_READ_FREELY = 0,   /* anywhere, as `minebase score` does */
    MINEBASE_READ_STRICTLY = 1, /* as `minebase score --strict` does */
    MINEBASE_READ_EXACTLY = 2   /* the reply is the answer itself, as for minebase_judge */
} minebase_reading;

/* `threads` build its automata, and 0 is all processors. `progress` may be NULL. It and `context`
 * are kept, and it is called often while a puzzle's completions are counted.
 * The caller closes *scorer, which is NULL after MINEBASE_INVALID_INPUT or MINEBASE_NO_MEMORY. */
minebase_status minebase_scorer_open(minebase_reading reading, int threads,
                                     minebase_progress *progress, void *context,
                                     minebase_scorer **scorer);

/* NULL is ignored. */
void minebase_scorer_close(minebase_scorer *scorer);

/* Finds the answer in a reply, and judges it. The reply is `length` bytes of anything, and never
 * causes a failure. It scores 1 if *fault is MINEBASE_FAULT_NONE, and otherwise 0. *revealed is the
 * share of its board's safe cells that the click reveals, or 0 if there is no board to play.
 *
 * `puzzle` is NULL, or a grid as for minebase_count that a board must complete. Impossible is then
 * judged by counting, which takes milliseconds up to 10 by 10 and at worst a few seconds. A puzzle
 * that could take longer is MINEBASE_TOO_LARGE, whatever the reply.
 *
 * Otherwise it succeeds, fails and sets `message` as minebase_judge_click does, or fails with
 * MINEBASE_CANCELLED. No failure harms the scorer. */
minebase_status minebase_scorer_score(minebase_scorer *scorer, int rows, int cols, int mines,
                                      const minebase_cell *click, const char *puzzle,
                                      const char *reply, size_t length, minebase_fault *fault,
                                      double *revealed, char *message, size_t size);

/* The same with a temporary scorer of one thread, which reads freely. */
minebase_status minebase_score(int rows, int cols, int mines, const minebase_cell *click,
                               const char *puzzle, const char *reply, size_t length,
                               minebase_fault *fault, double *revealed, char *message, size_t size);

/* The same, but it reads strictly. */
minebase_status minebase_score_strict(int rows, int cols, int mines, const minebase_cell *click,
                                      const char *puzzle, const char *reply, size_t length,
                                      minebase_fault *fault, double *revealed, char *message,
                                      size_t size);

/* ---- Datasets ---- */

typedef enum minebase_kind {
    MINEBASE_SAMPLES = 0, /* as `minebase sample` writes them */
    MINEBASE_PUZZLES = 1, /* `minebase puzzles` */
    MINEBASE_LAYOUTS = 2  /* `minebase enumerate` */
} minebase_kind;

/* Both ends included. */
typedef struct minebase_range {
    int low;
    int high;
} minebase_range;

typedef enum minebase_split {
    MINEBASE_SPLIT_TRAIN = 0,
    MINEBASE_SPLIT_VALIDATION = 1,
    MINEBASE_SPLIT_TEST = 2,
    MINEBASE_SPLIT_ALL = 3
} minebase_split;

/* The options of the kind's command, under their names. Later releases may add members at the end,
 * so get one from minebase_recipe_new, and never declare or copy one. */
typedef struct minebase_recipe {
    minebase_kind kind;
    minebase_range rows; /* for layouts, each of these three is one number */
    minebase_range cols;
    minebase_range mines; /* for puzzles, unless it is changed, 10% to 50% of a shape's cells */
    const minebase_cell *click;

    /* For samples and puzzles: */
    uint64_t count; /* it has no default */
    uint64_t seed;
    minebase_split split;
    double impossible; /* a share; by default MINEBASE_NO_SHARE for samples, and 0 for puzzles */

    /* For samples: */
    bool split_by_layout; /* true by default; puzzles always are */
    double wrong;
    bool hard;
    bool uniform;
    bool wide;

    /* For puzzles: */
    uint64_t solutions;
    const minebase_range *level; /* NULL to leave them ungraded */

    /* For layouts: */
    const char *givens; /* NULL, or a grid as for minebase_count */

    /* For samples. Without this or `uniform`, they are uniform if that needs at most 512 MB. */
    bool grown;
} minebase_recipe;

/* Cases are drawn whether they can be won or not. */
#define MINEBASE_NO_SHARE (-1.0)

/* A recipe with the command's defaults, which the caller changes and later passes to free.
 * Fails with MINEBASE_INVALID_INPUT for an unknown kind, or MINEBASE_NO_MEMORY. */
minebase_status minebase_recipe_new(minebase_kind kind, minebase_recipe **recipe);

/* Numbered items. Item i is line i of the command, counting from 0, on every machine.
 * Threads may share a dataset. It takes no lock, so a forked child may use it too. */
typedef struct minebase_dataset minebase_dataset;

/* Checks the recipe, and counts whatever its items need. Nothing that the dataset holds grows with
 * their number. The effort is for this call alone, and its progress may run up more than once.
 *
 * The caller closes *dataset, which is NULL after a failure. A recipe that the command would
 * refuse, or that sets a member of another kind, is MINEBASE_INVALID_CASE, MINEBASE_INVALID_INPUT
 * or MINEBASE_TOO_LARGE, with the command's reason. It can also fail with MINEBASE_CANCELLED,
 * MINEBASE_NO_MEMORY or MINEBASE_CHECK_FAILED. */
minebase_status minebase_dataset_open(const minebase_recipe *recipe, const minebase_effort *effort,
                                      minebase_dataset **dataset, char *message, size_t size);

/* Frees the dataset, which no other thread may be using. NULL is ignored. */
void minebase_dataset_close(minebase_dataset *dataset);

/* At most INT64_MAX. It is 0 for layouts of which there are none. */
uint64_t minebase_dataset_count(const minebase_dataset *dataset);

/* False if its boards are grown. That depends on the recipe alone. */
bool minebase_dataset_is_uniform(const minebase_dataset *dataset);

/* The fields of the command's line. A grid's rows are joined by newlines, with none after the last.
 * Later releases may add members at the end. */
typedef struct minebase_item {
    int rows;
    int cols;
    int mines;
    bool solvable;        /* the truth about the case and its click, whatever the answer claims */
    const char *board;    /* empty for Impossible, which minebase_judge needs spelled out */
    minebase_fault fault; /* of a sample's wrong answer */

    /* For a puzzle, and otherwise NULL or 0: */
    const char *id;
    const char *puzzle;
    const char *prompt;
    uint32_t solutions;
    int level; /* only if the recipe has one */
} minebase_item;

/* Makes an item, on the calling thread and in any order. Its board has been played. The caller
 * passes *item to free, which frees its text too, and may keep it after the dataset is closed.
 *
 * Fails with MINEBASE_INVALID_INPUT for an index past the last, MINEBASE_NO_MEMORY or
 * MINEBASE_CHECK_FAILED, and *item is then NULL. */
minebase_status minebase_dataset_item(minebase_dataset *dataset, uint64_t index,
                                      minebase_item **item, char *message, size_t size);

/* The bytes of an item in the npy format, or 0 for puzzles, which have no such form. With no gaps,
 * it has rows, cols and mines as little-endian int32; a byte for solvable; a minebase_cell_code for
 * each cell of the recipe's largest shape; and for a sample, its fault's name as 16 such int32. */
size_t minebase_dataset_packed_size(const minebase_dataset *dataset);

/* Writes `count` items from `first` on in that form, faster than a loop of minebase_dataset_item.
 * It fails as that does, or for puzzles with MINEBASE_INVALID_INPUT, and may have written some. */
minebase_status minebase_dataset_pack(minebase_dataset *dataset, uint64_t first, size_t count,
                                      void *packed, char *message, size_t size);

#ifdef __cplusplus
}
#endif

#endif
