/* POST /judge. The program's own reader takes the record, so both see the same case and board. */
#include "body.h"
#include "queries/json_line.h"
#include "routes.h"

#define WANTED "an object with rows, cols, mines and board"

static void reply_verdict(request *r, minebase_fault fault, const char *message)
{
    reply_pair(r, MHD_HTTP_OK, "fault", minebase_fault_name(fault), "message", message);
}

/* As in the records that we write, an empty board claims Impossible. Here a null one does too. */
static void judge_board(request *r, const mb_question *question, json_object *board)
{
    const minebase_case c = question->asked;
    const span text =
        json_object_get_string_len(board) > 0 ? json_text_of(board) : span_of("Impossible");
    char message[MINEBASE_MAX_MESSAGE];
    minebase_fault fault;
    const minebase_status status =
        minebase_judge_click(c.rows, c.cols, c.mines, mb_question_click(question), text.text,
                             text.length, &fault, message, sizeof message);
    if (status == MINEBASE_OK)
        reply_verdict(r, fault, message);
    else
        reply_failure(r, status);
}

static void judge_record(request *r, const json_line *json, const mb_question *question)
{
    const minebase_case c = question->asked;
    char message[MINEBASE_MAX_MESSAGE];
    if (minebase_check_case(c.rows, c.cols, c.mines, mb_question_click(question), message,
                            sizeof message) != MINEBASE_OK)
        reply_error(r, ERROR_BAD_REQUEST, "%s", message);
    else if (json_object_object_get(json->object, "click"))
        reply_error(r, ERROR_BAD_REQUEST, "give the click as click_row and click_col");
    else if (json->flaw[0] != '\0')
        reply_verdict(r, MINEBASE_FAULT_FORMAT, json->flaw);
    else if (!json->has_board ||
             (json->board && !json_object_is_type(json->board, json_type_string)))
        reply_error(r, ERROR_BAD_REQUEST,
                    "give board as a string, with a newline between its rows");
    else
        judge_board(r, question, json->board);
}

void answer_judge(request *r)
{
    const char *const text = body_text(r, WANTED);
    if (!text)
        return;
    json_line json = {.wants_board = true, .keys = (const char *[]){"click", NULL}};
    mb_question question;
    mb_error error;
    const minebase_status status = json_line_read(&json, span_of(text), &question, &error);
    if (status == MINEBASE_NO_MEMORY)
        reply_failure(r, status);
    else if (text[0] != '{')
        reply_error(r, ERROR_BAD_REQUEST, "the body must be " WANTED);
    else if (json.syntax_error)
        reply_error(r, ERROR_BAD_REQUEST, "the body is not JSON: %s", json.syntax_error);
    else if (status != MINEBASE_OK)
        reply_error(r, ERROR_BAD_REQUEST,
                    "%s; give rows, cols and mines once each, and both click_row and click_col or "
                    "neither",
                    error.message);
    else
        judge_record(r, &json, &question);
    json_line_free(&json);
}
