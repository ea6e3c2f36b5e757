#include <sched.h>
#include <stdatomic.h>

#include "os/pipeline.h"
#include "support/unit.h"

typedef struct {
    uint64_t fail_from; /* producing this unit or any later one fails */
    uint64_t refuse;    /* consuming this one fails */
    atomic_int produced;
    atomic_int threads;
    int consumed;
    int most_ahead;
} job;

static minebase_status produce(void *context, void *scratch, uint64_t unit, mb_buffer *result,
                               mb_error *error)
{
    job *j = context;
    j->produced++;
    j->threads += !*(bool *)scratch;
    *(bool *)scratch = true;
    if (unit % 7 == 0)
        sched_yield();
    mb_buffer_add(result, &unit, sizeof unit);
    return unit >= j->fail_from ? MB_FAIL(error, MINEBASE_DAMAGED, "unit %d", (int)unit)
                                : MINEBASE_OK;
}

static minebase_status consume(void *context, uint64_t unit, const mb_buffer *result,
                               mb_error *error)
{
    job *j = context;
    EXPECT(unit == (uint64_t)j->consumed && result->size == sizeof unit &&
               memcmp(result->data, &unit, sizeof unit) == 0,
           "unit %d is out of order", (int)unit);
    const int ahead = j->produced - j->consumed++;
    j->most_ahead = MB_MAX(j->most_ahead, ahead);
    return unit == j->refuse ? MB_FAIL(error, MINEBASE_NO_SPACE, "full") : MINEBASE_OK;
}

static minebase_status run(job *j, uint64_t units, int threads, size_t result_bytes,
                           mb_error *error)
{
    const mb_pipeline pipeline = {.units = units,
                                  .produce = produce,
                                  .producer = j,
                                  .consume = consume,
                                  .consumer = j,
                                  .scratch_size = sizeof(bool),
                                  .threads = threads,
                                  .bytes_per_result = result_bytes};
    return mb_pipeline_run(&pipeline, error);
}

START_TEST(units_arrive_once_and_in_order)
{
    for (int threads = 1; threads <= 9; threads += 2) {
        for (int units = 0; units <= 5000; units = units * 8 + 1) {
            job j = {.fail_from = UINT64_MAX, .refuse = UINT64_MAX};
            mb_error error;
            ck_assert_int_eq(run(&j, (uint64_t)units, threads, 1 << 20, &error), MINEBASE_OK);
            ck_assert(j.consumed == units && j.produced == units);
            ck_assert(j.threads <= threads && j.most_ahead <= 2 * threads);
        }
    }
}
END_TEST

START_TEST(large_results_get_fewer_threads)
{
    job j = {.fail_from = UINT64_MAX, .refuse = UINT64_MAX};
    mb_error error;
    ck_assert_int_eq(run(&j, 5000, 64, 8 << 20, &error), MINEBASE_OK);
    ck_assert(j.threads <= 2 && j.most_ahead <= 4);
}
END_TEST

START_TEST(the_first_failure_in_order_ends_the_run)
{
    mb_error error;
    job failing = {.fail_from = 300, .refuse = UINT64_MAX};
    ck_assert_int_eq(run(&failing, 1000000, 8, 8, &error), MINEBASE_DAMAGED);
    ck_assert_str_eq(error.message, "unit 300");
    ck_assert(failing.consumed == 300 && failing.produced < 1000);

    job refusing = {.fail_from = 11, .refuse = 10};
    ck_assert_int_eq(run(&refusing, 1000000, 8, 8, &error), MINEBASE_NO_SPACE);
    ck_assert_int_eq(refusing.consumed, 11);
}
END_TEST

void pipeline_tests(TCase *tests)
{
    tcase_add_test(tests, units_arrive_once_and_in_order);
    tcase_add_test(tests, large_results_get_fewer_threads);
    tcase_add_test(tests, the_first_failure_in_order_ends_the_run);
}
