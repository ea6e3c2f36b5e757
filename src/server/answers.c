/* The routes that answer with one record. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "record.h"
#include "routes.h"

void answer_lookup(request *r)
{
    const minebase_case c = r->query.asked;
    minebase_answer answer;
    const minebase_status status =
        minebase_lookup(request_table(r), c.rows, c.cols, c.mines, &answer);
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
    char *const text = status == MINEBASE_OK ? malloc(record_bytes(c.rows, c.cols)) : NULL;
    if (text) {
        const char *const end = stpcpy(record_write_board(text, c, board), ending);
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

void answer_info(request *r)
{
    minebase_info *info = NULL;
    const minebase_status status = minebase_describe(request_table(r), &info, NULL, 0);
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

void answer_health(request *r)
{
    static const char healthy[] = "{\"status\":\"ok\"}\n";
    const minebase_status status = table_health(r->table);
    if (status == MINEBASE_OK) {
        reply_constant(r, MHD_HTTP_OK, "application/json", healthy, strlen(healthy));
    } else {
        reply_failure(r, status);
        r->status = MHD_HTTP_SERVICE_UNAVAILABLE; /* whatever the error's own status */
    }
}
