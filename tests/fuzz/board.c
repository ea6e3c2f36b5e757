/* One board as text, through the library's judge. */
#include "fuzz/fuzz.h"
#include "game/case.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 3)
        return 0;
    const mb_case c = {data[0] % 8, data[1] % 80, data[2]};
    minebase_fault fault = MINEBASE_FAULT_NONE;
    char message[200];
    const minebase_status status = minebase_judge(c.rows, c.cols, c.mines, (const char *)data + 3,
                                                  size - 3, &fault, message, sizeof message);
    REQUIRE(status == (mb_case_is_valid(c) ? MINEBASE_OK : MINEBASE_INVALID_CASE));
    require_printable(message);
    return 0;
}
