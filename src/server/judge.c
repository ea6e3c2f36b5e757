/* POST /judge. It reads a record as the program does, so both see the same case and board. */
#include "attempt/score.h"
#include "body.h"
#include "queries/json_line.h"
#include "routes.h"

static void reply_verdict(request *r, minebase_fault fault, const char *message)
{
    reply_pair(r, MHD_HTTP_OK, "fault", minebase_fault_name(fault), "message", message);
}

static bool should_go_on(void *context, MB_UNUSED uint64_t done, MB_UNUSED uint64_t total)
{
    return !request_is_abandoned(context);
}

/* As in the records that we write, an empty board claims Impossible. Here a null one does too. */
static void judge_board(request *r, minebase_scorer *scorer, span board)
{
    mb_attempt *const attempt = &scorer->attempt;
    mb_attempt_add_text(attempt, board.length > 0 ? board : span_of("Impossible"));
    if (scorer->has_puzzle && attempt->impossible && r->worker != COUNT_WORKER) {
        r->worker = COUNT_WORKER; /* that takes a count, so the request starts again there */
        return;
    }
    mb_error error;
    const minebase_status status = mb_score_finish(scorer, &error);
    if (status == MINEBASE_OK)
        reply_verdict(r, attempt->verdict.fault, attempt->verdict.message);
    else
        reply_failure(r, status);
}

static void judge_record(request *r, const json_line *line, const mb_query *asked)
{
    minebase_scorer scorer = {.effort = {1, 0, should_go_on, r}};
    mb_error error;
    const minebase_status status = mb_score_begin(&scorer, asked, &error);
    const json_token *const board = json_line_value(line, MB_COLUMN_BOARD);
    if (status != MINEBASE_OK)
        reply_error(r, status == MINEBASE_TOO_LARGE ? ERROR_TOO_COSTLY : ERROR_BAD_REQUEST, "%s",
                    error.message);
    else if (line->flaw[0] != '\0')
        reply_verdict(r, MINEBASE_FAULT_FORMAT, line->flaw);
    else if (!board || (board->type != JSMN_STRING && !json_is_null(&line->json, board)))
        reply_error(r, ERROR_BAD_REQUEST,
                    "give board as a string, with a newline between its rows");
    else
        judge_board(r, &scorer, line->board);
    mb_scorer_free(&scorer);
}

void answer_judge(request *r)
{
    json_line line = {.wants_board = true, .json.max_tokens = MAX_BODY_TOKENS};
    mb_query asked;
    mb_error error;
    const minebase_status status = json_line_read(&line, body_text(r), &asked, &error);
    json_refuse_slips(&line.json);
    const bool is_object = body_check(r, status, &line.json, JSMN_OBJECT,
                                      "an object with rows, cols, mines and board");
    if (is_object && status == MINEBASE_OK)
        judge_record(r, &line, &asked);
    else if (is_object)
        reply_error(r, ERROR_BAD_REQUEST,
                    "%s; give rows, cols and mines once each, and both click_row and click_col or "
                    "neither",
                    error.message);
    json_free(&line.json);
}
