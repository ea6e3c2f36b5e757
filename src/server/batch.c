/* POST /lookup. Every case is looked up before the reply starts, so that any failure is a clean
 * error. The boards are then written out only as fast as the client reads them. */
#include <stdlib.h>
#include <string.h>

#include "body.h"
#include "routes.h"

enum { BLOCK_BYTES = 16 * 1024 };

typedef struct {
    bool wants_verdicts;
    size_t count;
    size_t written; /* pieces: each answer, and the closing bracket */
    mb_buffer text; /* with room for a block and one more piece, so that it never grows */
    size_t sent;    /* of that text */
    minebase_answer answers[];
} batch;

static void batch_free(void *context)
{
    batch *const b = context;
    mb_buffer_free(&b->text);
    free(b);
}

static void add_piece(batch *b)
{
    const size_t piece = b->written++;
    if (piece == b->count) {
        mb_buffer_text(&b->text, "]\n");
        return;
    }
    if (piece > 0)
        mb_buffer_text(&b->text, ",");
    mb_item it;
    mb_item_set_answer(&it, &b->answers[piece]);
    if (b->wants_verdicts)
        mb_buffer_text(&b->text, it.solvable ? "true" : "false");
    else
        json_add_item(&b->text, &(document){0}, &it);
}

static ssize_t send_block(void *context, uint64_t position, char *block, size_t room)
{
    (void)position;
    batch *const b = context;
    if (b->sent == b->text.size)
        b->sent = b->text.size = 0;
    while (b->text.size < BLOCK_BYTES && b->written <= b->count)
        add_piece(b);
    const size_t bytes = MB_MIN(b->text.size - b->sent, room);
    memcpy(block, b->text.data + b->sent, bytes);
    b->sent += bytes;
    return bytes > 0 ? (ssize_t)bytes : MHD_CONTENT_READER_END_OF_STREAM;
}

static bool read_case(const json_tokens *json, const json_token *triple, minebase_case *c)
{
    return triple->type == JSMN_ARRAY && triple->size == 3 &&
           json_int(json, triple + 1, &c->rows) && json_int(json, triple + 2, &c->cols) &&
           json_int(json, triple + 3, &c->mines);
}

/* This and the next return false once they have replied. Messages count cases from 1. */
static bool look_up(request *r, const json_tokens *json, const json_token *triple, size_t number,
                    minebase_answer *answer)
{
    minebase *const table = request_table(r);
    minebase_case c;
    if (!read_case(json, triple, &c)) {
        reply_error(r, ERROR_BAD_REQUEST, "case %zu is not [rows, cols, mines] in whole numbers",
                    number);
        return false;
    }
    char message[MINEBASE_MAX_MESSAGE];
    const minebase_status status =
        minebase_lookup_explained(table, c.rows, c.cols, c.mines, answer, message, sizeof message);
    if (status == MINEBASE_INVALID_CASE)
        reply_error(r, ERROR_BAD_REQUEST, "case %zu: %s", number, message);
    else if (status == MINEBASE_NOT_IN_TABLE)
        reply_error(r, ERROR_BEYOND_TABLE, "case %zu lies beyond the table, which goes up to %dx%d",
                    number, minebase_max_rows(table), minebase_max_cols(table));
    else if (status != MINEBASE_OK)
        reply_failure(r, status);
    return status == MINEBASE_OK;
}

static bool look_up_all(request *r, const json_tokens *json, batch *b)
{
    size_t bytes = 0;
    JSON_FOR_EACH (triple, json, json->tokens) {
        minebase_answer *const answer = &b->answers[b->count++];
        if (!look_up(r, json, triple, b->count, answer))
            return false;
        bytes += json_item_bytes(minebase_is_solvable(answer) ? answer->rows : 0, answer->cols);
    }
    if (b->wants_verdicts || bytes <= MAX_ANSWER_BYTES)
        return true;
    reply_error(r, ERROR_TOO_LARGE,
                "the answer could exceed %d MB; send fewer cases, or add ?format=verdicts",
                MAX_ANSWER_BYTES / 1000000);
    return false;
}

/* The response frees the batch when it has been sent. */
static void reply_batch(request *r, batch *b)
{
    struct MHD_Response *const response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, send_block, b, batch_free);
    if (!response)
        batch_free(b);
    reply(r, MHD_HTTP_OK, "application/json", response);
}

static batch *batch_new(size_t bytes, size_t text_bytes)
{
    batch *const b = malloc(bytes);
    if (!b)
        return NULL;
    *b = (batch){0};
    if (!mb_buffer_reserve(&b->text, text_bytes)) {
        free(b);
        return NULL;
    }
    mb_buffer_text(&b->text, "[");
    return b;
}

static void answer_cases(request *r, const json_tokens *json)
{
    const minebase *const table = request_table(r);
    const size_t bytes = sizeof(batch) + (size_t)json->tokens->size * sizeof(minebase_answer);
    const size_t text_bytes =
        BLOCK_BYTES + json_item_bytes(minebase_max_rows(table), minebase_max_cols(table));
    batch *const b = batch_new(bytes, text_bytes);
    if (!b) {
        reply_failure(r, MINEBASE_NO_MEMORY);
        return;
    }
    b->wants_verdicts = r->query.wants_verdicts;
    const bool has_all = look_up_all(r, json, b);
    request_drop_body(r);
    if (has_all && hold_or_refuse(r, bytes + text_bytes + BLOCK_BYTES))
        reply_batch(r, b);
    else
        batch_free(b);
}

/* Only one worker answers batches. It reuses its tokens, at most 5 MB, because mapping them anew
 * would take a quarter of a batch's time. */
void answer_batch(request *r)
{
    _Static_assert(MAX_CASES == 65536, "as the message below says");
    static json_tokens json = {.max_tokens = MAX_BODY_TOKENS};
    mb_error error;
    const minebase_status status = json_parse(&json, body_text(r), &error);
    if (body_check(r, status, &json, JSMN_ARRAY,
                   "an array of at most 65,536 cases, each [rows, cols, mines]"))
        answer_cases(r, &json);
}
