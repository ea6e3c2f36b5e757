/* What jsmn leaves to us: commas, colons and words, escapes, and finding a key. */
#include "queries/json_tokens.h"
#include "support/unit.h"
#include "writers/json.h"

static json_tokens json;

static const json_token *parsed(const char *text)
{
    mb_error error;
    ck_assert_int_eq(json_parse(&json, span_of(text), &error), MINEBASE_OK);
    return json.tokens;
}

static void expect_span(span found, const char *wanted)
{
    EXPECT(found.length == strlen(wanted) && memcmp(found.text, wanted, found.length) == 0,
           "\"%.*s\" is not \"%s\"", (int)found.length, found.text, wanted);
}

START_TEST(all_that_python_writes_has_no_flaw)
{
    static const char *const texts[] = {
        "{}",
        " [ ] ",
        "0",
        "\"\\ud83e\"",
        "[[],{},[[1]],{\"a\":{}}]",
        "{ \"a\" :\t[ 1 ,\r\n2 ] , \"b\":{\"c\":null} }",
        "[NaN, Infinity, -Infinity, true, false, -0.5e-7, 1E+300, 123456789012345678901234567890]",
    };
    for (size_t i = 0; i < MB_COUNT(texts); i++) {
        parsed(texts[i]);
        EXPECT(!json.flaw, "%s: %s", texts[i], json.flaw);
    }
    json_free(&json);
}
END_TEST

START_TEST(a_flaw_is_found_at_its_byte)
{
    static const struct {
        const char *text;
        size_t at;
    } texts[] = {
        {"", 0},
        {"[1", 2},
        {"[1 2]", 3},
        {"[1,,]", 2},
        {"[,1]", 1},
        {"[1,,2]", 3},
        {"[1:2]", 2},
        {"[[]1]", 3},
        {"[1}", 2},
        {"[1]]", 3},
        {"[1],[2]", 3},
        {"[1] x", 4},
        {",[1]", 0},
        {"[1x]", 1},
        {"[1.]", 1},
        {"[1e]", 1},
        {"[oops]", 1},
        {"[nullx]", 1},
        {"[\"\\x\"]", 1},
        {"{\"a\"}", 4},
        {"{\"a\":}", 4},
        {"{\"a\",1}", 4},
        {"{\"a\"::1}", 5},
        {"{\"a\":1:2}", 6},
        {"{\"a\":1 \"b\":2}", 7},
        {"{\"a\":1,200}", 7},
        {"{1:2}", 1},
        {"{[]:2}", 1},
        {"{'a':1}", 1},
        {"{\"a\",}", 4},
    };
    for (size_t i = 0; i < MB_COUNT(texts); i++) {
        parsed(texts[i].text);
        EXPECT(json.flaw && json.flaw_at == texts[i].at, "%s: %s at %zu", texts[i].text, json.flaw,
               json.flaw_at);
    }
    json_free(&json);
}
END_TEST

START_TEST(depth_and_the_number_of_tokens_have_limits)
{
    enum { DEEP = 100000, SHALLOW = 2000 };
    static char text[2 * DEEP + 1];
    memset(text, '[', DEEP);
    memset(text + DEEP, ']', DEEP);
    parsed(text);
    EXPECT_TEXT(json.flaw, "too deeply");
    mb_error error;
    const span shallow = {text + DEEP - SHALLOW, 2 * (size_t)SHALLOW};
    ck_assert(json_parse(&json, shallow, &error) == MINEBASE_OK && !json.flaw);
    json.max_tokens = SHALLOW - 1;
    ck_assert_int_eq(json_parse(&json, shallow, &error), MINEBASE_TOO_LARGE);
    json_free(&json);
}
END_TEST

START_TEST(strings_are_decoded_and_other_values_stay_json)
{
    const json_token *const list = parsed(
        "[\"a\\n\\\"\\/\\u00e9\\ud83d\\udca3\\ud83d\\u0041\", [\"\\/\\n\\\"\\u002a\"], null]");
    const span first = json_text(&json, list + 1);
    expect_span(json_text(&json, list + 2), "[\"/\\n\\\"*\"]");
    expect_span(first, "a\n\"/\xC3\xA9\xF0\x9F\x92\xA3\xED\xA0\xBD"
                       "A");
    expect_span(json_text(&json, json_next(&json, list + 2)), "");
    json_free(&json);
}
END_TEST

START_TEST(every_byte_that_is_written_is_read_back)
{
    char bytes[256];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)i;
    mb_buffer text = {0};
    json_add_string(&text, (span){bytes, sizeof bytes});
    mb_buffer_add(&text, "", 1);
    const span read = json_text(&json, parsed(text.data));
    ck_assert(!json.flaw && read.length == sizeof bytes &&
              memcmp(read.text, bytes, sizeof bytes) == 0);
    mb_buffer_free(&text);
    json_free(&json);
}
END_TEST

START_TEST(a_key_is_found_in_any_letter_case_but_an_exact_one_wins)
{
    const json_token *const object =
        parsed("{\"x\":{\"c\":0},\"a\":1,\"A\":2,\"B\":3,\"\\u0042\":4.0}");
    bool is_repeated = false;
    int number = 0;
    ck_assert(json_int(&json, json_find(&json, object, "a", &is_repeated), &number));
    ck_assert(number == 1 && !is_repeated);
    ck_assert(json_int(&json, json_find(&json, object, "b", &is_repeated), &number));
    ck_assert(number == 4 && is_repeated);
    ck_assert_ptr_null(json_find(&json, object, "c", NULL));
    json_free(&json);
}
END_TEST

void json_tests(TCase *tests)
{
    tcase_add_test(tests, all_that_python_writes_has_no_flaw);
    tcase_add_test(tests, a_flaw_is_found_at_its_byte);
    tcase_add_test(tests, depth_and_the_number_of_tokens_have_limits);
    tcase_add_test(tests, strings_are_decoded_and_other_values_stay_json);
    tcase_add_test(tests, every_byte_that_is_written_is_read_back);
    tcase_add_test(tests, a_key_is_found_in_any_letter_case_but_an_exact_one_wins);
}
