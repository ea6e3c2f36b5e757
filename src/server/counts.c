/* GET /count: one count, or those of every mine count or every click. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "answer/counting.h"
#include "routes.h"

/* What is cheap. The work is the library's estimate, so the same counts are refused everywhere. */
static const uint64_t max_nanoseconds = 3000ULL * 1000 * 1000;
static const uint64_t max_memory = 256ULL * 1000 * 1000;

static void add_record(mb_buffer *out, const mb_question *question, minebase_first_click rule,
                       const char *wins)
{
    const minebase_case c = question->asked;
    char deals[MINEBASE_MAX_COUNT_TEXT]; /* the question is valid, so this cannot fail */
    minebase_count_deals(c.rows, c.cols, c.mines, mb_question_click(question), rule, NULL, deals,
                         NULL, 0);
    json_add_count(out, question, wins, deals, minebase_probability(wins, deals));
}

static bool asks_for_all(const query *q)
{
    return q->all_mines || q->all_clicks;
}

static void reply_records(request *r, const mb_counting *asked, const mb_decimals *wins)
{
    mb_buffer json = {0};
    const bool is_array = asks_for_all(&r->query);
    for (size_t i = 0; i < asked->count; i++) {
        if (is_array)
            mb_buffer_text(&json, i == 0 ? "[" : ",");
        add_record(&json, &asked->questions[i], asked->rule, mb_decimal_at(wins, i));
    }
    mb_buffer_text(&json, is_array ? "]" : "");
    if (!is_array || hold_or_refuse(r, json.size))
        reply_json(r, &json);
    else
        mb_buffer_free(&json);
}

static void reply_too_costly(request *r, const char *cause)
{
    if (!r->query.is_optional) {
        reply_error(r, ERROR_TOO_COSTLY, "%s", cause);
        return;
    }
    static const char null[] = "null\n";
    reply_constant(r, MHD_HTTP_OK, "application/json", null, sizeof null - 1);
    reply_add_header(r, "Minebase-Reason", cause);
}

static bool save_total_and_stop(void *nanoseconds, MB_UNUSED uint64_t done, uint64_t total)
{
    *(uint64_t *)nanoseconds = total;
    return false;
}

/* On one thread, with memory to spare. The first progress call comes before any work. */
static uint64_t estimate_nanoseconds(mb_counting asked)
{
    uint64_t nanoseconds = 0;
    asked.effort = (minebase_effort){1, INT64_MAX, save_total_and_stop, &nanoseconds};
    mb_decimals none = {0};
    mb_error error;
    mb_count(&asked, &none, &error);
    mb_decimals_free(&none);
    return nanoseconds;
}

static mb_phrase command_of(const query *q)
{
    char mines[16] = "";
    char click[48] = "";
    if (!q->all_mines)
        snprintf(mines, sizeof mines, " %d", q->asked.mines);
    if (q->all_clicks)
        snprintf(click, sizeof click, " --click all");
    else if (q->has_click)
        snprintf(click, sizeof click, " --click %d,%d", q->cell.row + 1, q->cell.col + 1);
    mb_phrase command;
    snprintf(command.text, sizeof command.text, "minebase count %d %d%s%s", q->asked.rows,
             q->asked.cols, mines, click);
    if (q->rule != MINEBASE_FIRST_CLICK_DEFAULT)
        mb_phrase_add(&command, " --first-click ", rule_names[q->rule]);
    return command;
}

static void reply_with_command(request *r, const mb_counting *asked)
{
    const mb_phrase command = command_of(&r->query);
    const uint64_t nanoseconds = estimate_nanoseconds(*asked);
    const mb_string duration = mb_long_time(nanoseconds);
    char takes[128] = "";
    char cause[MINEBASE_MAX_MESSAGE];
    char seconds[24];
    if (duration.text[0] != '\0')
        snprintf(takes, sizeof takes, ", and takes about %s on one thread", duration.text);
    snprintf(cause, sizeof cause, "this count is too costly here%s; compute it with: %s", takes,
             command.text);
    snprintf(seconds, sizeof seconds, "%" PRIu64, nanoseconds / 1000000000);
    reply_too_costly(r, cause);
    reply_add_header(r, "Minebase-Command", command.text);
    reply_add_header(r, "Minebase-Seconds", seconds);
}

/* An mb_count_source: the table, and then the published counts. */
static minebase_status look_up(void *table, minebase_case c, char wins[MINEBASE_MAX_COUNT_TEXT],
                               mb_error *error)
{
    const minebase_status status = minebase_lookup_count(table, c.rows, c.cols, c.mines, wins);
    return status == MINEBASE_NOT_IN_TABLE ? mb_look_up_published(NULL, c, wins, error) : status;
}

/* Refuses a question that could not be counted anywhere, and returns whether it passed. */
static bool check_question(request *r)
{
    const query *const q = &r->query;
    char deals[MINEBASE_MAX_COUNT_TEXT];
    char message[MINEBASE_MAX_MESSAGE];
    const minebase_status status =
        minebase_count_deals(q->asked.rows, q->asked.cols, q->asked.mines, query_click(q), q->rule,
                             NULL, deals, message, sizeof message);
    if (q->all_mines && q->all_clicks)
        reply_error(r, ERROR_BAD_REQUEST, "mines and click cannot both be all");
    else if (q->rule != MINEBASE_FIRST_CLICK_DEFAULT && !q->has_click)
        reply_error(r, ERROR_BAD_REQUEST, "first_click needs a click");
    else if (status == MINEBASE_TOO_LARGE)
        reply_too_costly(r, message);
    else if (status != MINEBASE_OK)
        reply_failure(r, status);
    return r->status == 0;
}

void answer_stored_count(request *r)
{
    const query *const q = &r->query;
    if (!check_question(r) || q->has_click) /* no count for a click is stored */
        return;
    char wins[MINEBASE_MAX_COUNT_TEXT];
    mb_error error;
    const minebase_status status = look_up(request_table(r), q->asked, wins, &error);
    if (status == MINEBASE_OK && q->all_mines) {
        r->worker = BULK_WORKER; /* they are all stored, so they need not wait behind counts */
    } else if (status == MINEBASE_OK) {
        const mb_question question = mb_question_of(q->asked, NULL);
        mb_buffer json = {0};
        add_record(&json, &question, q->rule, wins);
        reply_json(r, &json);
    } else if (status != MINEBASE_NOT_IN_TABLE) {
        reply_failure(r, status);
    }
}

/* NULL if there is no memory. */
static mb_question *list_questions(const query *q, int count)
{
    mb_question *const questions = calloc((size_t)count, sizeof *questions);
    for (int i = 0; questions && i < count; i++) {
        questions[i] = mb_question_of(q->asked, query_click(q));
        if (q->all_mines)
            questions[i].asked.mines = i;
        if (q->all_clicks)
            questions[i].click = (minebase_cell){i / q->asked.cols, i % q->asked.cols};
    }
    return questions;
}

static bool should_go_on(void *context, MB_UNUSED uint64_t done, uint64_t total)
{
    return total <= max_nanoseconds && !request_is_abandoned(context);
}

void answer_counts(request *r)
{
    const query *const q = &r->query;
    const int count = asks_for_all(q) ? q->asked.rows * q->asked.cols : 1;
    mb_question *const questions = list_questions(q, count);
    const mb_counting asked = {.questions = questions,
                               .count = (size_t)count,
                               .rule = q->rule,
                               .effort = {1, max_memory, should_go_on, r}};
    mb_decimals wins = {0};
    mb_error error;
    const minebase_status status =
        questions ? mb_look_up_or_count(&asked, look_up, request_table(r), &wins, &error)
                  : MINEBASE_NO_MEMORY;
    if (status == MINEBASE_OK)
        reply_records(r, &asked, &wins);
    else if (status == MINEBASE_TOO_LARGE ||
             (status == MINEBASE_CANCELLED && !request_is_abandoned(r)))
        reply_with_command(r, &asked);
    else
        reply_failure(r, status);
    mb_decimals_free(&wins);
    free(questions);
}
