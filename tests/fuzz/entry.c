/* The entry decoder: any six bytes, for any case, through everything that reads an entry. */
#include "answer/answer.h"
#include "fuzz/fuzz.h"
#include "support/reference.h"
#include "verify/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static mb_entry entries[MB_MAX_CELLS];
    static mb_lockstep *player;
    if (size < 9)
        return 0;
    mb_entry entry;
    memcpy(&entry, data + 3, sizeof entry);
    mb_case c = {data[0], data[1], 0};
    c.mines = c.rows * c.cols - entry_safe_cells(&entry) + data[2] - 128;
    if (!mb_case_is_valid(c))
        return 0;

    minebase_answer answer;
    mb_answer_set(&answer, c, &entry);
    const size_t length = minebase_text(&answer, NULL, 0);
    char *const text = malloc(length + 1);
    REQUIRE(minebase_text(&answer, text, length + 1) == length && strlen(text) == length);
    free(text);
    if (!mb_entry_has_board(&entry))
        return 0;

    const bool wins = slow_entry_wins(c, &entry);
    mb_prover prover = {0};
    mb_error error;
    REQUIRE((mb_check_entry(&prover, c, &entry, &error) == MINEBASE_OK) == wins);

    uint64_t won[MB_LANE_WORDS];
    const int lane = c.mines % MB_LANES;
    player = player ? player : mb_lockstep_new();
    entries[c.mines] = entry;
    mb_lockstep_play(player, (mb_case){c.rows, c.cols, c.mines - lane}, entries, MB_BEST_ISA, won);
    REQUIRE(wins || !(won[lane / 64] >> lane % 64 & 1));
    return 0;
}
