/* Asks the counter for all of a table's counts at once. The questions are ordered by width, then
 * height, then mines, as the stored rows are. */
#include "table/recount.h"

#include "answer/counting.h"
#include "os/clock.h"
#include "os/work.h"

typedef struct {
    mb_buffer questions;
    mb_counting request;
    mb_decimals wins;
    double probabilities[MB_MAX_COUNT_CELLS]; /* of one shape */
} recount;

/* From {0, 0}, steps through the shapes whose rows are their shorter side. False after the last. */
static bool next_shape(mb_shape largest, int width, mb_shape *shape)
{
    if (shape->rows > 0 && shape->cols < MB_MAX(largest.rows, largest.cols))
        shape->cols++;
    else
        *shape = (mb_shape){shape->rows + 1, shape->rows + 1};
    return shape->rows <= width;
}

/* Lists the questions. Call `end` even on failure. */
static minebase_status begin(recount *r, mb_shape largest, int width, const minebase_effort *effort,
                             mb_error *error)
{
    r->questions = (mb_buffer){0};
    r->wins = (mb_decimals){0};
    for (mb_shape shape = {0}; next_shape(largest, width, &shape);) {
        for (mb_case c = {shape.rows, shape.cols, 0}; mb_case_is_valid(c); c.mines++) {
            const mb_question question = mb_question_of(c, NULL);
            mb_buffer_add(&r->questions, &question, sizeof question);
        }
    }
    r->request = (mb_counting){.questions = (const void *)r->questions.data,
                               .count = r->questions.size / sizeof(mb_question),
                               .effort = *effort};
    return r->questions.failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

static void end(recount *r)
{
    mb_buffer_free(&r->questions);
    mb_decimals_free(&r->wins);
}

minebase_status mb_counts_divide_memory(mb_shape largest, int width, minebase_effort *effort,
                                        uint64_t *for_boards, mb_error *error)
{
    recount r;
    uint64_t spare = 0;
    minebase_status status = begin(&r, largest, width, effort, error);
    if (status == MINEBASE_OK)
        status = mb_count_check(&r.request, &spare, error);
    end(&r);
    MB_TRY(status);
    *for_boards = mb_pipeline_bytes(effort->memory);
    if (width > 0 && effort->memory > 0) {
        const uint64_t share = MB_MIN(*for_boards, spare / 2);
        effort->memory -= share;
        *for_boards = MB_MAX(share, 1); /* 0 would mean the default */
    }
    return MINEBASE_OK;
}

static minebase_status store_all(mb_reader *file, int width, recount *r, mb_error *error)
{
    MB_TRY(mb_count_checked(&r->request, &r->wins, error));
    mb_binomial layouts = {0};
    size_t first = 0;
    for (mb_shape shape = {0}; next_shape(file->largest, width, &shape);) {
        const int cells = shape.rows * shape.cols;
        for (int mines = 0; mines < cells; mines++) {
            mb_big wins;
            mb_decimal_value(&r->wins, first + (size_t)mines, &wins);
            r->probabilities[mines] = mb_big_share(&wins, mb_binomial_of(&layouts, cells, mines));
        }
        MB_TRY(mb_counts_store(file, shape, &r->wins, first, r->probabilities, error));
        first += (size_t)cells;
    }
    for (int i = 0; i < mb_shape_count(file->largest); i++) {
        const mb_shape shape = mb_shape_at(file->largest, (uint64_t)i);
        if (mb_shape_has_counts(shape, width))
            MB_TRY(mb_counts_check(file, shape, error));
    }
    return mb_counts_store_width(file, width, error);
}

minebase_status mb_counts_generate(mb_reader *file, int width, const minebase_effort *effort,
                                   mb_error *error)
{
    recount r;
    minebase_status status = begin(&r, file->largest, width, effort, error);
    if (status == MINEBASE_OK)
        status = store_all(file, width, &r, error);
    end(&r);
    return status;
}

/* Compares a shape's stored counts with those from r->wins[first] on. */
static minebase_status compare_shape(mb_reader *reader, mb_shape shape, recount *r, size_t first,
                                     mb_error *error)
{
    if (shape.cols > reader->largest.cols) /* the table has only its transpose */
        shape = (mb_shape){shape.cols, shape.rows};
    const int cells = mb_cell_count(shape);
    mb_binomial layouts = {0};
    mb_decimals stored;
    minebase_status status = mb_counts_read(reader, shape, &stored, r->probabilities, error);
    for (int mines = 0; status == MINEBASE_OK && mines < cells; mines++) {
        mb_big wins;
        mb_big residue;
        mb_decimal_value(&stored, (size_t)mines, &wins);
        mb_decimal_value(&r->wins, first + (size_t)mines, &residue);
        const double probability = mb_big_share(&wins, mb_binomial_of(&layouts, cells, mines));
        if (mb_big_remainder(&wins, r->request.modulus) != residue.limbs[0] ||
            probability != r->probabilities[mines])
            status = mb_database_damaged(&reader->db, error,
                                         "case %d %d %d: the stored count or probability is wrong",
                                         shape.rows, shape.cols, mines);
    }
    mb_decimals_free(&stored);
    return status;
}

minebase_status mb_counts_compare(mb_reader *reader, int width, const minebase_effort *effort,
                                  mb_check_callback *on_checked, void *context, mb_error *error)
{
    recount r;
    minebase_status status = begin(&r, reader->largest, width, effort, error);
    /* The modulus is new each time, so that nobody can forge a count with the right remainder. */
    r.request.modulus = mb_check_modulus((uint64_t)(mb_now() * 1e9));
    if (status == MINEBASE_OK)
        status = mb_count(&r.request, &r.wins, error);
    size_t first = 0;
    for (mb_shape shape = {0};
         status == MINEBASE_OK && next_shape(reader->largest, width, &shape);) {
        status = on_checked(context, compare_shape(reader, shape, &r, first, error), error);
        first += (size_t)mb_cell_count(shape);
    }
    end(&r);
    return status;
}
