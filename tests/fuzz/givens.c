/* A grid of givens, in any encoding. */
#include "fuzz/fuzz.h"
#include "queries/givens_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const memory_file file = memory_file_of(data, size);
    mb_givens givens;
    mb_error error;
    const minebase_status status = givens_file_read(file.path, &givens, &error);
    if (status == MINEBASE_OK) {
        const mb_case c = {givens.shape.rows, givens.shape.cols, 0};
        REQUIRE(mb_click_validate(c, givens.has_click ? &givens.click : NULL, &error) ==
                MINEBASE_OK);
        REQUIRE(givens.safe_count + givens.mine_count <= mb_safe_cells(c));
    } else {
        REQUIRE(status == MINEBASE_INVALID_INPUT);
        require_printable(error.message);
    }
    close(file.fd);
    return 0;
}
