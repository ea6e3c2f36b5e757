/* make exhaustive: plays or proves every pair of case and click up to 50x50. */
#include <stdio.h>
#include <stdlib.h>

#include "base/humanize.h"
#include "cli/progress.h"
#include "os/pipeline.h"
#include "support/clicks.h"

/* Worked out apart from this program. */
static const click_totals expected = {1842555625, 14745497};

static const mb_shape largest = {MB_CONTEST_SIDE, MB_CONTEST_SIDE};

typedef struct {
    click_totals totals;
    progress_bar bar;
} run;

static minebase_status check_shape(void *unused, void *prover, uint64_t unit, mb_buffer *result,
                                   mb_error *error)
{
    (void)unused;
    const mb_shape shape = mb_shape_at(largest, unit);
    click_totals totals = {0};
    MB_TRY(check_clicks(prover, shape, &totals, error));
    mb_buffer_add(result, &totals, sizeof totals);
    return MINEBASE_OK;
}

static minebase_status add_up(void *context, uint64_t unit, const mb_buffer *result,
                              mb_error *error)
{
    (void)unit, (void)error;
    run *const r = context;
    const click_totals *const shape = (const void *)result->data;
    r->totals.pairs += shape->pairs;
    r->totals.impossible += shape->impossible;
    progress_update(&r->bar, r->totals.pairs, expected.pairs);
    return MINEBASE_OK;
}

static void free_prover(void *prover)
{
    mb_prover_free(prover);
}

int main(void)
{
    static const arguments none;
    run r = {.bar = progress_new(&none, "pairs")};
    const mb_pipeline pipeline = {.units = (uint64_t)mb_shape_count(largest),
                                  .produce = check_shape,
                                  .scratch_size = sizeof(mb_prover),
                                  .free_scratch = free_prover,
                                  .consume = add_up,
                                  .consumer = &r};
    mb_error error;
    const minebase_status status = mb_pipeline_run(&pipeline, &error);
    progress_erase(&r.bar);
    if (status != MINEBASE_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    const bool agrees =
        r.totals.pairs == expected.pairs && r.totals.impossible == expected.impossible;
    printf("%s pairs of case and click: %s boards played, %s Impossible proved. %s\n",
           mb_grouped(r.totals.pairs).text, mb_grouped(r.totals.pairs - r.totals.impossible).text,
           mb_grouped(r.totals.impossible).text,
           agrees ? "The totals are as expected." : "THE TOTALS ARE WRONG.");
    return agrees ? EXIT_SUCCESS : EXIT_FAILURE;
}
