/* The record decoder: any six bytes, for any case, through everything that reads a record. */
#include "answer/answer.h"
#include "fuzz/fuzz.h"
#include "support/reference.h"
#include "verify/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static mb_record records[MB_MAX_CELLS];
    static mb_lockstep *player;
    if (size < 9)
        return 0;
    mb_record record;
    memcpy(&record, data + 3, sizeof record);
    mb_case c = {data[0], data[1], 0};
    c.mines = c.rows * c.cols - record_safe_cells(&record) + data[2] - 128;
    if (!mb_case_is_valid(c))
        return 0;

    minebase_answer answer;
    mb_answer_set(&answer, c, &record);
    const size_t length = minebase_text(&answer, NULL, 0);
    char *const text = malloc(length + 1);
    REQUIRE(minebase_text(&answer, text, length + 1) == length && strlen(text) == length);
    free(text);
    if (!mb_record_has_board(&record))
        return 0;

    const bool wins = slow_record_wins(c, &record);
    mb_prover prover = {0};
    mb_error error;
    REQUIRE((mb_check_record(&prover, c, &record, &error) == MINEBASE_OK) == wins);

    uint64_t won[MB_LANE_WORDS];
    const int lane = c.mines % MB_LANES;
    player = player ? player : mb_lockstep_new();
    records[c.mines] = record;
    mb_lockstep_play(player, (mb_case){c.rows, c.cols, c.mines - lane}, records, MB_BEST_ISA, won);
    REQUIRE(wins || !(won[lane / 64] >> lane % 64 & 1));
    return 0;
}
