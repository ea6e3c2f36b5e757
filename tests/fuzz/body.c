/* A body that comes in two pieces, for a batch and for the judge. None is the server's own failure.
 */
#include "fuzz/fuzz.h"
#include "server/intake.h"
#include "server/routes.h"

static void open_table(void)
{
    char folder[] = "/tmp/minebase-fuzz-XXXXXX";
    char path[sizeof folder + 8];
    char message[MINEBASE_MAX_MESSAGE];
    REQUIRE(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/t.db", folder);
    REQUIRE(minebase_generate(path, 9, 9, 1, 0, NULL, NULL, NULL, 0) == MINEBASE_OK);
    REQUIRE(table_open(path, message) == MINEBASE_OK);
    REQUIRE(unlink(path) == 0 && rmdir(folder) == 0);
}

static void send_body(route_function *route, const char *body, size_t size)
{
    request *const r = calloc(1, sizeof *r);
    r->socket = -1;
    REQUIRE(intake_body(r, body, size / 2) && intake_body(r, body + size / 2, size - size / 2));
    while (r->status == 0) /* one worker may leave it to another */
        request_answer(r, route);
    REQUIRE(r->response && (r->status == 200 || r->status == 400 || r->status == 404 ||
                            r->status == 413 || r->status == 422));
    request_free(r);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool is_open;
    if (!is_open)
        open_table();
    is_open = true;
    send_body(answer_batch, (const char *)data, size);
    send_body(answer_judge, (const char *)data, size);
    return 0;
}
