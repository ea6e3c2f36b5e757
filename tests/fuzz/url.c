/* A URL: its limits, its path, and its parameters for any route. The first two bytes say which
 * parameters the route takes. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "server/intake.h"

/* As libmicrohttpd does it, in place. */
static void add_parameters(parameter_reader *reader, char *rest)
{
    for (bool goes_on = true; goes_on && rest;) {
        char *value = strsep(&rest, "&");
        char *const name = strsep(&value, "=");
        const size_t name_length = MHD_http_unescape(name);
        const size_t value_length = value ? MHD_http_unescape(value) : 0;
        goes_on = query_add(reader, name, name_length, value, value_length);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    const parameter_set taken = (data[0] | data[1] << 8) & (2 * ALLOWS_WORD_ALL - 1);
    char *const url = strndup((const char *)data + 2, size - 2);
    REQUIRE(intake_url(url) != URL_GOOD || strlen(url) <= MAX_HEADER_BYTES);
    char *parameters = url;
    REQUIRE(query_path_of(strsep(&parameters, "?")) != NULL);

    query q;
    parameter_reader reader;
    query_start(&reader, taken, &q);
    add_parameters(&reader, parameters);
    if (!query_finish(&reader)) {
        REQUIRE(reader.message[0] != '\0');
        require_printable(reader.message);
    } else if (taken & TAKES_CASE) {
        REQUIRE(q.asked.rows >= 1 && q.asked.cols >= 1 && q.asked.mines >= 0);
        REQUIRE(q.asked.mines < q.asked.rows * q.asked.cols);
        REQUIRE(q.cell.row >= 0 && q.cell.row < q.asked.rows);
        REQUIRE(q.cell.col >= 0 && q.cell.col < q.asked.cols);
    }
    free(url);
    return 0;
}
