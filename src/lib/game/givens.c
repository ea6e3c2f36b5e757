/* Changing a grid of givens, and reading one. */
#include "game/givens.h"

#include "base/humanize.h"

void mb_givens_add(mb_givens *givens, mb_cell cell, bool is_mine)
{
    mb_cells_flip(is_mine ? &givens->mines : &givens->safe, cell.row, cell.col);
    givens->mine_count += is_mine;
    givens->safe_count += !is_mine;
}

void mb_givens_remove(mb_givens *givens, mb_cell cell)
{
    const bool is_mine = mb_cells_has(&givens->mines, cell.row, cell.col);
    mb_cells_flip(is_mine ? &givens->mines : &givens->safe, cell.row, cell.col);
    givens->mine_count -= is_mine;
    givens->safe_count -= !is_mine;
}

/* Skips what lies before the next cell, and returns the number of field delimiters in it. */
static int take_gap(span *text)
{
    int delimiters = 0;
    for (;;) {
        if (span_take(text, ",") || span_take(text, ";") || span_take(text, "\t"))
            delimiters++;
        else if (!span_take(text, " ") && !span_take(text, "\"") && !take_no_break_space(text))
            return delimiters;
    }
}

static minebase_status add_cell(mb_givens *givens, mb_cell cell, char symbol, mb_error *error)
{
    if (cell.row == MINEBASE_MAX_SIDE || cell.col == MINEBASE_MAX_SIDE)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the grid has a side of more than %d cells",
                       MINEBASE_MAX_SIDE);
    if (symbol == 'c' || symbol == 'C') {
        if (givens->has_click)
            return MB_FAIL(error, MINEBASE_INVALID_INPUT, "a second click 'c' at row %d, column %d",
                           cell.row + 1, cell.col + 1);
        givens->has_click = true;
        givens->click = cell;
        symbol = '.';
    }
    if (symbol == '.' || symbol == '*') {
        mb_givens_add(givens, cell, symbol == '*');
    } else if (symbol != '?') {
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "%s at row %d, column %d is not a cell; give '?' for open, '.' for safe, "
                       "'*' for a mine or 'c' for the click",
                       mb_quoted((span){&symbol, 1}).text, cell.row + 1, cell.col + 1);
    }
    return MINEBASE_OK;
}

/* An empty cell shows as two adjacent delimiters, or as rows with different indents. */
static minebase_status add_row(mb_givens *givens, span line, int indent, mb_error *error)
{
    mb_cell cell = {givens->shape.rows, 0};
    if (cell.row == 0)
        givens->indent = indent;
    for (bool skips_cell = indent != givens->indent; line.length > 0; cell.col++) {
        if (skips_cell)
            return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                           "row %d has an empty cell; write '?' for one that is open",
                           indent < givens->indent ? 1 : cell.row + 1);
        MB_TRY(add_cell(givens, cell, line.text[0], error));
        line = span_from(line, 1);
        skips_cell = take_gap(&line) > 1;
    }
    if (cell.row > 0 && cell.col != givens->shape.cols)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "row %d has %s, but the first has %d",
                       cell.row + 1, mb_counted((uint64_t)cell.col, "cell").text,
                       givens->shape.cols);
    givens->shape = (mb_shape){cell.row + 1, cell.col};
    return MINEBASE_OK;
}

minebase_status mb_givens_add_line(mb_givens *givens, span line, mb_error *error)
{
    span_take(&line, UTF8_BYTE_ORDER_MARK);
    const int indent = take_gap(&line);
    if (span_take(&line, "#") || span_take(&line, "sep="))
        return MINEBASE_OK;
    for (; line.length > 0; take_gap(&line)) {
        const span row = span_take_until(&line, '/');
        if (row.length > 0)
            MB_TRY(add_row(givens, row, indent, error));
    }
    return MINEBASE_OK;
}

minebase_status mb_givens_add_text(mb_givens *givens, span text, mb_error *error)
{
    while (text.length > 0)
        MB_TRY(mb_givens_add_line(givens, span_take_line(&text), error));
    return MINEBASE_OK;
}

minebase_status mb_givens_fit(const mb_givens *givens, mb_case c, const mb_cell *click,
                              mb_error *error)
{
    if (givens->shape.rows != c.rows || givens->shape.cols != c.cols)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the grid of givens is %dx%d, not %dx%d",
                       givens->shape.rows, givens->shape.cols, c.rows, c.cols);
    if (click && givens->has_click && !mb_cells_equal(*click, givens->click))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the grid of givens has its own click, at row %d, column %d; make that 'c' "
                       "a '.' to click elsewhere",
                       givens->click.row + 1, givens->click.col + 1);
    return MINEBASE_OK;
}
