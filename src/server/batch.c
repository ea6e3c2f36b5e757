/* POST /lookup. Every case is looked up before the reply starts, so that any failure is a clean
 * error. The boards are then written out only as fast as the client reads them. */
#include <stdlib.h>
#include <string.h>

#include "body.h"
#include "record.h"
#include "routes.h"

enum { BLOCK_BYTES = 16 * 1024 };

typedef struct {
    bool wants_verdicts;
    size_t count;
    size_t written; /* pieces: the opening bracket, each answer, and the closing one */
    char *piece;    /* one that is sent in parts */
    size_t piece_bytes;
    const char *unsent;
    const char *end;
    minebase_answer answers[];
} batch;

static void batch_free(void *context)
{
    batch *const b = context;
    free(b->piece);
    free(b);
}

static char *write_answer(char *out, const minebase_answer *answer, bool as_verdict)
{
    if (as_verdict)
        return stpcpy(out, minebase_is_solvable(answer) ? "true" : "false");
    return stpcpy(record_write_answer(out, answer), "}");
}

/* Returns where it ends. */
static char *write_piece(batch *b, char *out)
{
    const size_t piece = b->written++;
    if (piece == 0)
        return stpcpy(out, "[");
    if (piece > b->count)
        return stpcpy(out, "]\n");
    return write_answer(stpcpy(out, piece > 1 ? "," : ""), &b->answers[piece - 1],
                        b->wants_verdicts);
}

/* A piece goes straight into the block, unless it might not fit. */
static ssize_t send_block(void *context, uint64_t position, char *block, size_t room)
{
    (void)position;
    batch *const b = context;
    char *out = block;
    while (out < block + room && (b->unsent != b->end || b->written <= b->count + 1)) {
        const size_t space = (size_t)(block + room - out);
        if (b->unsent != b->end) {
            const size_t left = (size_t)(b->end - b->unsent);
            const size_t bytes = left < space ? left : space;
            memcpy(out, b->unsent, bytes);
            b->unsent += bytes;
            out += bytes;
        } else if (space >= b->piece_bytes) {
            out = write_piece(b, out);
        } else {
            b->unsent = b->piece;
            b->end = write_piece(b, b->piece);
        }
    }
    return out > block ? out - block : MHD_CONTENT_READER_END_OF_STREAM;
}

static bool read_case(const json_object *triple, minebase_case *c)
{
    return json_object_is_type(triple, json_type_array) && json_object_array_length(triple) == 3 &&
           body_int(json_object_array_get_idx(triple, 0), &c->rows) &&
           body_int(json_object_array_get_idx(triple, 1), &c->cols) &&
           body_int(json_object_array_get_idx(triple, 2), &c->mines);
}

/* This and the next return false once they have replied. Messages count cases from 1. */
static bool look_up(request *r, const json_object *triple, size_t number, minebase_answer *answer)
{
    minebase *const table = request_table(r);
    minebase_case c;
    if (!read_case(triple, &c)) {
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

static bool look_up_all(request *r, const json_object *cases, batch *b)
{
    size_t bytes = 0;
    for (size_t i = 0; i < b->count; i++) {
        if (!look_up(r, json_object_array_get_idx(cases, i), i + 1, &b->answers[i]))
            return false;
        const minebase_answer *const answer = &b->answers[i];
        bytes += record_bytes(minebase_is_solvable(answer) ? answer->rows : 0, answer->cols);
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

static batch *batch_new(size_t bytes, size_t piece_bytes)
{
    batch *const b = malloc(bytes);
    char *const piece = b ? malloc(piece_bytes) : NULL;
    if (!piece) {
        free(b);
        return NULL;
    }
    *b = (batch){.piece = piece, .piece_bytes = piece_bytes};
    return b;
}

static void answer_cases(request *r, const json_object *cases)
{
    const minebase *const table = request_table(r);
    const size_t count = json_object_array_length(cases);
    const size_t bytes = sizeof(batch) + count * sizeof(minebase_answer);
    const size_t piece_bytes = record_bytes(minebase_max_rows(table), minebase_max_cols(table));
    request_drop_body(r);
    if (!hold_or_refuse(r, bytes + piece_bytes + BLOCK_BYTES))
        return;
    batch *const b = batch_new(bytes, piece_bytes);
    if (!b) {
        reply_failure(r, MINEBASE_NO_MEMORY);
        return;
    }
    b->wants_verdicts = r->query.wants_verdicts;
    b->count = count;
    const bool has_all = look_up_all(r, cases, b);
    if (has_all)
        reply_batch(r, b);
    else
        batch_free(b);
}

void answer_batch(request *r)
{
    _Static_assert(MAX_CASES == 65536, "body_text enforces the limit that these words give");
    json_object *const cases =
        body_array(r, "an array of at most 65,536 cases, each [rows, cols, mines]");
    if (cases)
        answer_cases(r, cases);
    json_object_put(cases);
}
