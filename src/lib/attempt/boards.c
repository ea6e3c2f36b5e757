/* Groups rows into boards. Rows on lines that follow each other belong together whatever their
 * number and length, so a board that is too large is never trimmed to fit. */
#include "attempt/finding.h"

typedef struct {
    mb_finding found;
    size_t cells;
    bool has_click;
    size_t open;
    bool is_in_sentence;
    bool is_labelled;
} row_group;

typedef struct {
    size_t rows; /* the size of the wanted board */
    size_t cols;
    row_group board;
    row_group paragraph; /* the part of the board since its last empty line */
    mb_reply_row last;
} grouping;

static bool shares_line_with_words(const mb_reply_row *row)
{
    return row->before.has_words_on_last_line || row->after.has_words_on_first_line;
}

/* Whether the row continues the current board. If it shares its line with words, or follows an
 * empty line, it must have the right length. */
static bool continues(const grouping *g, const mb_reply_row *row)
{
    const mb_gap gap = row->before;
    if (g->board.found.rows == 0 || g->board.found.has_full_stop || gap.has_words_on_last_line ||
        gap.has_words_on_later_line)
        return false;
    if (gap.newlines == 0)
        return true;
    const bool last_is_full = g->last.cells == g->cols;
    const bool is_full = row->cells == g->cols;
    if (gap.newlines > 1)
        return last_is_full && is_full && g->paragraph.found.rows < g->rows;
    return (last_is_full || !shares_line_with_words(&g->last)) &&
           (is_full || !shares_line_with_words(row));
}

static void add_row(row_group *b, const mb_row_reader *reader, const mb_reply_row *row)
{
    if (b->found.rows == 0) {
        b->found.reader = *reader;
        b->found.start = row->text.text;
        b->is_in_sentence = row->before.has_words_on_last_line;
        b->is_labelled = row->before.has_label;
    }
    b->found.rows++;
    b->cells += row->cells;
    b->has_click |= row->has_click;
    b->open += row->open;
}

/* Stars and dots are also bullets, rules and ellipses, and a reply that checks its board quotes
 * single rows. So a group counts as an answer only if it has over half of the board's cells, or has
 * a click and is not part of a sentence or a labelled list. */
static mb_strength strength_of(const grouping *g, const row_group *b)
{
    if (b->found.rows < 2 && (!b->has_click || b->cells < MB_MIN(g->cols, 3)))
        return MB_FOUND_NOTHING;
    const bool is_puzzle = 4 * b->open >= b->cells;
    const bool stands_apart = b->has_click && !b->is_in_sentence && !b->is_labelled;
    const bool is_large = g->rows == 1 ? b->cells == g->cols : 2 * b->cells > g->rows * g->cols;
    const bool has_rows = b->found.rows > 1 || g->rows == 1;
    return !is_puzzle && has_rows && (stands_apart || is_large) ? MB_FOUND_ANSWER
                                                                : MB_FOUND_FRAGMENT;
}

static void finish_board(grouping *g, mb_finding *best)
{
    g->board.found.strength = strength_of(g, &g->board);
    mb_keep_best(best, &g->board.found);
    g->board = g->paragraph = (row_group){0};
}

/* Whether the row's last dot is the full stop of a sentence that contains the board. */
static bool has_full_stop(const grouping *g, const mb_reply_row *row)
{
    const bool ends_board = g->rows == 1
                                ? row->before.has_words_on_last_line
                                : g->board.is_in_sentence && !row->before.has_words_on_last_line &&
                                      g->board.found.rows + 1 == g->rows;
    const char *const end = row->text.text + row->text.length;
    return ends_board && row->cells == g->cols + 1 && end[-1] == '.' && !is_blank(end[-2]);
}

void mb_find_boards(span text, mb_shape wanted, mb_finding *best)
{
    grouping g = {.rows = (size_t)wanted.rows, .cols = (size_t)wanted.cols};
    mb_row_reader reader = mb_row_reader_of(text, wanted.cols);
    mb_reply_row row;
    for (mb_row_reader at = reader; mb_row_reader_next(&reader, &row); at = reader) {
        const bool ends_sentence = has_full_stop(&g, &row);
        row.cells -= ends_sentence;
        if (!continues(&g, &row))
            finish_board(&g, best);
        else if (row.before.newlines > 1)
            g.paragraph = (row_group){0};
        add_row(&g.board, &at, &row);
        add_row(&g.paragraph, &at, &row);
        if (g.paragraph.found.rows == g.rows)
            g.board = g.paragraph;
        g.board.found.has_full_stop = ends_sentence;
        g.last = row;
    }
    finish_board(&g, best);
}
