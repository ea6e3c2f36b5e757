/* The routes that answer with one record. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "body.h"
#include "record.h"
#include "routes.h"

void answer_lookup(request *r)
{
    const minebase_case c = r->query.asked;
    minebase_answer answer;
    const minebase_status status =
        minebase_lookup(r->service->table, c.rows, c.cols, c.mines, &answer);
    char *const text = status == MINEBASE_OK ? malloc(record_bytes(c.rows, c.cols)) : NULL;
    if (!text) {
        reply_failure(r, status == MINEBASE_OK ? MINEBASE_NO_MEMORY : status);
        return;
    }
    const char *const end = stpcpy(record_write_answer(text, &answer), "}\n");
    reply_json(r, text, (size_t)(end - text));
}

/* With the outcome of making a board, which it frees. `ending` closes the record. */
static void reply_board(request *r, minebase_status status, minebase_board *board,
                        const char *ending)
{
    const minebase_case c = r->query.asked;
    char rows[MINEBASE_MAX_TEXT];
    char *const text = status == MINEBASE_OK ? malloc(record_bytes(c.rows, c.cols)) : NULL;
    if (board)
        minebase_board_text(board, rows, sizeof rows);
    if (text) {
        const char *const end = stpcpy(record_write(text, c, board ? rows : NULL), ending);
        reply_json(r, text, (size_t)(end - text));
    } else {
        reply_failure(r, status == MINEBASE_OK ? MINEBASE_NO_MEMORY : status);
    }
    minebase_board_free(board);
}

void answer_solve(request *r)
{
    const minebase_case c = r->query.asked;
    minebase_board *board = NULL;
    const minebase_status status =
        minebase_solve_click(c.rows, c.cols, c.mines, query_click(&r->query), &board);
    reply_board(r, status, board, "}\n");
}

void answer_sample(request *r)
{
    const minebase_case c = r->query.asked;
    minebase_board *board = NULL;
    const minebase_status status =
        minebase_sample(c.rows, c.cols, c.mines, query_click(&r->query), r->query.seed, &board);
    reply_board(r, status, board, ",\"fault\":\"none\"}\n");
}

/* Gives what is wrong with the record, or NULL. A click of two nulls is no click. */
static const char *read_attempt(const json_object *record, query *q, json_object **board)
{
    if (!body_int(json_object_object_get(record, "rows"), &q->asked.rows) ||
        !body_int(json_object_object_get(record, "cols"), &q->asked.cols) ||
        !body_int(json_object_object_get(record, "mines"), &q->asked.mines))
        return "give rows, cols and mines as whole numbers";
    if (!json_object_object_get_ex(record, "board", board) ||
        (*board && !json_object_is_type(*board, json_type_string)))
        return "give board as a string, with a newline between its rows";
    if (json_object_object_get(record, "click"))
        return "give the click as click_row and click_col";
    const json_object *const row = json_object_object_get(record, "click_row");
    const json_object *const col = json_object_object_get(record, "click_col");
    minebase_cell from_1 = {1, 1};
    q->has_click = row || col;
    if (q->has_click && (!body_int(row, &from_1.row) || !body_int(col, &from_1.col)))
        return "give both click_row and click_col as whole numbers, or neither";
    q->cell = (minebase_cell){from_1.row - 1, from_1.col - 1};
    return NULL;
}

/* As in the records that we write, an empty board claims Impossible. */
static void judge_attempt(request *r, json_object *board)
{
    const minebase_case c = r->query.asked;
    const size_t length = (size_t)json_object_get_string_len(board);
    const char *const text = length > 0 ? json_object_get_string(board) : "Impossible";
    char message[MINEBASE_MAX_MESSAGE];
    minebase_fault fault;
    const minebase_status status =
        minebase_judge_click(c.rows, c.cols, c.mines, query_click(&r->query), text,
                             length > 0 ? length : strlen(text), &fault, message, sizeof message);
    if (status == MINEBASE_OK)
        reply_strings(
            r, MHD_HTTP_OK,
            (const char *[]){"fault", minebase_fault_name(fault), "message", message, NULL});
    else if (status == MINEBASE_INVALID_CASE || status == MINEBASE_INVALID_INPUT)
        reply_error(r, MHD_HTTP_BAD_REQUEST, "%s", message);
    else
        reply_failure(r, status);
}

void answer_judge(request *r)
{
    json_object *const record =
        body_parse(r, json_type_object, "an object with rows, cols, mines and board");
    if (!record)
        return;
    json_object *board = NULL;
    const char *const wrong = read_attempt(record, &r->query, &board);
    if (wrong)
        reply_error(r, MHD_HTTP_BAD_REQUEST, "%s", wrong);
    else
        judge_attempt(r, board);
    json_object_put(record);
}

void answer_info(request *r)
{
    minebase_info *info = NULL;
    const minebase_status status = minebase_describe(r->service->table, &info, NULL, 0);
    if (status != MINEBASE_OK) {
        reply_failure(r, status);
        return;
    }
    char counts[64] = "";
    if (info->can_hold_counts)
        snprintf(counts, sizeof counts, ",\"counts_width\":%d,\"counts\":%" PRIu64,
                 info->counts_width, info->counts);
    char *text = NULL;
    const int length = asprintf(
        &text,
        "{\"format_version\":%" PRIu32 ",\"max_rows\":%d,\"max_cols\":%d,\"cases\":%" PRIu64
        ",\"solvable\":%" PRIu64 ",\"impossible\":%" PRIu64 ",\"bytes\":%" PRIu64 "%s}\n",
        info->format_version, info->max_rows, info->max_cols, info->cases,
        info->cases - info->impossible, info->impossible, info->bytes, counts);
    free(info);
    reply_json(r, length < 0 ? NULL : text, (size_t)length);
}
