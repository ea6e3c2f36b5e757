/* The routes that answer with one record. */
#include <stdlib.h>
#include <string.h>

#include "answer/public_board.h"
#include "routes.h"

static void reply_item(request *r, const mb_item *it, bool has_fault)
{
    mb_buffer json = {0};
    mb_buffer_reserve(&json, json_item_bytes(it->asked.rows, it->asked.cols));
    json_add_item(&json, &(document){.has_faults = has_fault, .has_clicks = true}, it);
    reply_json(r, &json);
}

void answer_lookup(request *r)
{
    const minebase_case c = r->query.asked;
    minebase_answer answer;
    const minebase_status status =
        minebase_lookup(request_table(r), c.rows, c.cols, c.mines, &answer);
    if (status != MINEBASE_OK) {
        reply_failure(r, status);
        return;
    }
    mb_item it;
    mb_item_set_answer(&it, &answer);
    reply_item(r, &it, false);
}

/* `status` is that of the call that made the board. It frees the board. */
static void reply_board(request *r, minebase_status status, minebase_board *board, bool has_fault)
{
    const mb_item it = {.asked = r->query.asked,
                        .solvable = board != NULL,
                        .click = query_click(&r->query),
                        .cells = board ? &board->cells : NULL};
    if (status == MINEBASE_OK)
        reply_item(r, &it, has_fault);
    else
        reply_failure(r, status);
    minebase_board_free(board);
}

void answer_solve(request *r)
{
    const minebase_case c = r->query.asked;
    minebase_board *board = NULL;
    const minebase_status status =
        minebase_solve_click(c.rows, c.cols, c.mines, query_click(&r->query), &board);
    reply_board(r, status, board, false);
}

void answer_sample(request *r)
{
    const minebase_case c = r->query.asked;
    minebase_board *board = NULL;
    const minebase_status status =
        minebase_sample(c.rows, c.cols, c.mines, query_click(&r->query), r->query.seed, &board);
    reply_board(r, status, board, true);
}

void answer_info(request *r)
{
    minebase_info *info = NULL;
    const minebase_status status = minebase_describe(request_table(r), &info, NULL, 0);
    if (status != MINEBASE_OK) {
        reply_failure(r, status);
        return;
    }
    mb_buffer json = {0};
    json_add_info(&json, info);
    free(info);
    reply_json(r, &json);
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
