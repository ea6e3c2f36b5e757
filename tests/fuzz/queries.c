/* Query files, in every syntax and encoding, read plainly and for --append. */
#include "append/append.h"
#include "fuzz/fuzz.h"

static minebase_status answer_impossible(MB_UNUSED void *context, const mb_question *questions,
                                         size_t count, mb_item *items, size_t *done,
                                         MB_UNUSED mb_error *error)
{
    for (*done = 0; *done < count; ++*done)
        items[*done] = (mb_item){.asked = questions[*done].asked};
    return MINEBASE_OK;
}

/* A file that can be read plainly has the same cases here, and no error. Any other has one. */
static void append_to(const char *path, bool is_sound, uint64_t cases)
{
    query_reader reader;
    output out;
    append_tally tally;
    mb_error error;
    REQUIRE(query_reader_open(&reader, path, &error) == MINEBASE_OK);
    REQUIRE(output_open(&out, "/dev/null", &error) == MINEBASE_OK);
    const minebase_status status =
        output_close(&out,
                     append_answers(&reader, APPEND_SOLVABLE, NULL, answer_impossible, NULL, &out,
                                    &tally, &error),
                     &error);
    if (status == MINEBASE_OK)
        REQUIRE(is_sound ? tally.errors == 0 && tally.rows == cases : tally.errors > 0);
    else
        REQUIRE(status == MINEBASE_INVALID_INPUT &&
                (!is_sound || strstr(error.message, "already has")));
    query_reader_close(&reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const memory_file file = memory_file_of(data, size);
    query_reader reader;
    mb_error error;
    minebase_status status = query_reader_open(&reader, file.path, &error);
    while (status == MINEBASE_OK) {
        status = query_reader_next(&reader, &error);
        if (status != MINEBASE_OK || reader.kind == ROW_END)
            break;
        const mb_question *const q = &reader.values.query.question;
        REQUIRE(mb_click_validate(q->asked, mb_question_click(q), &error) == MINEBASE_OK);
    }
    append_to(file.path, status == MINEBASE_OK, reader.cases);
    if (status != MINEBASE_OK) {
        REQUIRE(status == MINEBASE_INVALID_INPUT);
        REQUIRE(strncmp(error.message, file.path, strlen(file.path)) == 0);
        require_printable(error.message);
    }
    query_reader_close(&reader);
    close(file.fd);
    return 0;
}
