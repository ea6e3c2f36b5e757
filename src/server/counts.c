/* GET /count: one count, or those of every mine count or every click. */
#include <stdio.h>
#include <stdlib.h>

#include "routes.h"

/* What is cheap. The work is the library's estimate, so the same counts are refused everywhere. */
static const uint64_t max_nanoseconds = 3000ULL * 1000 * 1000;
static const uint64_t max_memory = 256ULL * 1000 * 1000;

typedef char count_text[MINEBASE_MAX_COUNT_TEXT];

typedef struct {
    size_t count;
    minebase_case *cases;
    minebase_cell *clicks; /* or NULL */
    count_text *wins;
} questions;

static void add_record(mb_buffer *out, const questions *list, size_t i, minebase_first_click rule)
{
    const minebase_case c = list->cases[i];
    const minebase_cell *const click = list->clicks ? &list->clicks[i] : NULL;
    const mb_question question = mb_question_of(c, click);
    count_text deals; /* the question is valid, so this cannot fail */
    minebase_count_deals(c.rows, c.cols, c.mines, click, rule, NULL, deals, NULL, 0);
    json_add_count(out, &question, list->wins[i], deals,
                   minebase_probability(list->wins[i], deals));
}

static bool asks_for_all(const query *q)
{
    return q->all_mines || q->all_clicks;
}

static void reply_records(request *r, const questions *list)
{
    mb_buffer json = {0};
    const bool is_array = asks_for_all(&r->query);
    for (size_t i = 0; i < list->count; i++) {
        if (is_array)
            mb_buffer_text(&json, i == 0 ? "[" : ",");
        add_record(&json, list, i, r->query.rule);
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

static bool keep_estimate(void *minutes, uint64_t done, uint64_t total)
{
    (void)done;
    *(double *)minutes = (double)total / 60e9;
    return false;
}

/* What the command would take with memory to spare. The count stops at its first progress call. */
static void describe_time(const request *r, const questions *list, char *text, size_t size)
{
    double minutes = 0;
    const minebase_effort effort = {1, INT64_MAX, keep_estimate, &minutes};
    minebase_count_many(list->cases, list->clicks, list->count, r->query.rule, &effort, list->wins,
                        NULL, 0);
    const bool in_hours = minutes >= 120;
    if (minutes > 1)
        snprintf(text, size, ", and takes about %.0f %s%s on one thread",
                 in_hours ? minutes / 60 : minutes, in_hours ? "hour" : "minute",
                 minutes < 1.5 ? "" : "s");
}

static void reply_with_command(request *r, const questions *list)
{
    const query *const q = &r->query;
    char time[64] = "";
    char mines[16] = "";
    char click[48] = "";
    char cause[256];
    describe_time(r, list, time, sizeof time);
    if (!q->all_mines)
        snprintf(mines, sizeof mines, " %d", q->asked.mines);
    if (q->all_clicks)
        snprintf(click, sizeof click, " --click all");
    else if (q->has_click)
        snprintf(click, sizeof click, " --click %d,%d", q->cell.row + 1, q->cell.col + 1);
    const bool has_rule = q->rule != MINEBASE_FIRST_CLICK_DEFAULT;
    snprintf(cause, sizeof cause,
             "this count is too costly here%s; compute it with: minebase count %d %d%s%s%s%s", time,
             q->asked.rows, q->asked.cols, mines, click, has_rule ? " --first-click " : "",
             has_rule ? rule_names[q->rule] : "");
    reply_too_costly(r, cause);
}

/* In the table, or else among the published counts. A limit of one byte of memory keeps
 * minebase_count from computing any other. */
static minebase_status look_up_case(minebase *table, minebase_case c, count_text wins)
{
    static const minebase_effort no_computing = {.threads = 1, .memory = 1};
    minebase_status status = minebase_lookup_count(table, c.rows, c.cols, c.mines, wins);
    if (status == MINEBASE_NOT_IN_TABLE)
        status = minebase_count(c.rows, c.cols, c.mines, NULL, NULL, &no_computing, wins, NULL, 0);
    return status == MINEBASE_TOO_LARGE ? MINEBASE_NOT_IN_TABLE : status;
}

/* No count for a click is stored. */
static minebase_status look_up(const request *r, const questions *list)
{
    minebase_status status = list->clicks ? MINEBASE_NOT_IN_TABLE : MINEBASE_OK;
    for (size_t i = 0; i < list->count && status == MINEBASE_OK; i++)
        status = look_up_case(request_table(r), list->cases[i], list->wins[i]);
    return status;
}

/* Refuses a question that could not be counted anywhere, and returns whether it passed. */
static bool check_question(request *r)
{
    const query *const q = &r->query;
    count_text deals;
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
    if (!check_question(r) || r->query.has_click)
        return;
    count_text wins;
    const questions one = {.count = 1, .cases = &r->query.asked, .wins = &wins};
    const minebase_status status = look_up(r, &one);
    if (status == MINEBASE_OK && r->query.all_mines)
        r->worker = BULK_WORKER; /* they are all stored, so they need not wait behind counts */
    else if (status == MINEBASE_OK)
        reply_records(r, &one);
    else if (status != MINEBASE_NOT_IN_TABLE)
        reply_failure(r, status);
}

static bool list_questions(const query *q, questions *list)
{
    const int cols = q->asked.cols;
    const int count = asks_for_all(q) ? q->asked.rows * cols : 1;
    list->count = (size_t)count;
    list->cases = calloc(list->count, sizeof *list->cases);
    list->clicks = q->has_click ? calloc(list->count, sizeof *list->clicks) : NULL;
    list->wins = calloc(list->count, sizeof *list->wins);
    if (!list->cases || !list->wins || (q->has_click && !list->clicks))
        return false;
    for (int i = 0; i < count; i++) {
        list->cases[i] = (minebase_case){q->asked.rows, cols, q->all_mines ? i : q->asked.mines};
        if (list->clicks)
            list->clicks[i] = q->all_clicks ? (minebase_cell){i / cols, i % cols} : q->cell;
    }
    return true;
}

static bool should_go_on(void *context, uint64_t done, uint64_t total)
{
    (void)done;
    return total <= max_nanoseconds && !request_is_abandoned(context);
}

void answer_counts(request *r)
{
    const minebase_effort effort = {1, max_memory, should_go_on, r};
    questions list = {0};
    minebase_status status =
        list_questions(&r->query, &list) ? look_up(r, &list) : MINEBASE_NO_MEMORY;
    if (status == MINEBASE_NOT_IN_TABLE)
        status = minebase_count_many(list.cases, list.clicks, list.count, r->query.rule, &effort,
                                     list.wins, NULL, 0);
    if (status == MINEBASE_OK)
        reply_records(r, &list);
    else if (status == MINEBASE_TOO_LARGE ||
             (status == MINEBASE_CANCELLED && !request_is_abandoned(r)))
        reply_with_command(r, &list);
    else
        reply_failure(r, status);
    free(list.cases);
    free(list.clicks);
    free(list.wins);
}
