/* Query files, in every syntax and encoding. */
#include "fuzz/fuzz.h"
#include "queries/query_reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const memory_file file = memory_file_of(data, size);
    query_reader reader;
    mb_error error;
    minebase_status status = query_reader_open(&reader, file.path, &error);
    for (bool found = true; status == MINEBASE_OK && found;) {
        mb_question q;
        status = query_reader_next(&reader, &q, &found, &error);
        REQUIRE(status != MINEBASE_OK || !found ||
                mb_click_validate(q.asked, mb_question_click(&q), &error) == MINEBASE_OK);
    }
    if (status != MINEBASE_OK) {
        REQUIRE(status == MINEBASE_INVALID_INPUT);
        REQUIRE(strncmp(error.message, file.path, strlen(file.path)) == 0);
        require_printable(error.message);
    }
    query_reader_close(&reader);
    close(file.fd);
    return 0;
}
