/* The kinds of row that a reader finds, and the bytes that --append makes of each. */
#include "append/append.h"
#include "support/unit.h"

static query_reader reader;
static mb_error error;

static void open_text(const char *text)
{
    FILE *const file = fopen("in", "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
    ck_assert_int_eq(query_reader_open(&reader, "in", &error), MINEBASE_OK);
}

START_TEST(each_row_has_its_kind_and_its_first_line)
{
    static const row_kind kinds[] = {ROW_TEXT, ROW_TITLE, ROW_HEADER, ROW_CASE,
                                     ROW_CASE, ROW_TEXT,  ROW_EMPTY,  ROW_REFUSED,
                                     ROW_BAD,  ROW_TOTAL, ROW_END};
    open_text("2024\nTitle\nid,r,c,m\n# 1,3,3,1\n\"a\nb\",2,2,1\n# "
              "note\n,,,\nc,1,1,1\nd,x,1,1\nTotal,6,6,3");
    for (size_t i = 0; i < MB_COUNT(kinds); i++) {
        ck_assert_int_eq(query_reader_next_row(&reader, &error), MINEBASE_OK);
        ck_assert_int_eq(reader.kind, kinds[i]);
        ck_assert(kinds[i] == ROW_END || reader.line == i + 1 + (i > 4));
    }
    ck_assert_int_eq(query_reader_check_end(&reader, &error), MINEBASE_OK);
    query_reader_close(&reader);
}
END_TEST

/* A table of up to 9 rows, which answers one case a call. */
static minebase_status look_up(void *answer, const mb_question *questions, MB_UNUSED size_t count,
                               mb_item *items, size_t *done, mb_error *cause)
{
    const mb_case c = questions->asked;
    *done = c.rows <= 9;
    if (*done == 0)
        return MB_FAIL(cause, MINEBASE_NOT_IN_TABLE, "\"beyond\"");
    minebase_construct(c.rows, c.cols, c.mines, answer);
    mb_item_set_answer(items, answer);
    return MINEBASE_OK;
}

#define NAMES "solvable,board,error"
#define NO_ANSWER "\"solvable\":null,\"board\":null,\"error\":"

static const struct {
    const char *in;
    const char *out;
    uint64_t errors;
} files[] = {
    {"id;r;c;m\r\n\"a\r\nb\";2;2;0\r\n# note\r\n;;;\r\nb;2;2;1",
     "id;r;c;m;solvable;board;error\r\n\"a\r\nb\";2;2;0;true;c./..;\r\n# "
     "note\r\n;;;;;;\r\nb;2;2;1;false;;\r\n",
     0},
    {"r,c,m,note\n1,1,0\n1,1,0,x,,\n1,1,0,x,y\n10,1,0,x\n",
     "r,c,m,note," NAMES "\n1,1,0,,true,c,\n1,1,0,x,true,c,,,\n"
     "1,1,0,x,,,\"the row has 5 fields, but the header has 4\",y\n10,1,0,x,,,\"\"\"beyond\"\"\"\n",
     2},
    {"r,c,m # sizes\n1,1,0 # a, b\n", "r,c,m," NAMES " # sizes\n1,1,0,true,c, # a, b\n", 0},
    {"r c m\n2 2 1\n", "r c m solvable board error\n2 2 1 false \"\" \"\"\n", 0},
    {"r,c,m\n1,1,0\nm;r;c\n0;1;1\n",
     "r,c,m," NAMES "\n1,1,0,true,c,\nm;r;c;solvable;board;error\n0;1;1;true;c;\n", 0},
    {"# cases\n3\r\n1 1 x\r\n1 1 0\r\n1 1 1\r\n",
     "rows,cols,mines," NAMES
     "\n,,,,,\"in the line '1 1 x': mines: 'x' is not a number\"\n1,1,0,true,c,\n"
     "1,1,1,,,\"a 1x1 board cannot have 1 mine; give 0 to 0, to leave a cell to click\"\n",
     2},
    {" {\"r\":2, \"c\":1, \"m\":0, } \n{\"r\":10,\"c\":1,\"m\":0}\n\n\"x\n",
     " {\"r\":2, \"c\":1, \"m\":0,\"solvable\":true,\"board\":\"c\\n.\",\"error\":\"\", } \n"
     "{\"r\":10,\"c\":1,\"m\":0," NO_ANSWER "\"\\\"beyond\\\"\"}\n\n"
     "{\"input\":\"\\\"x\"," NO_ANSWER
     "\"'\\\"x' is not a JSON object, as the lines before it are\"}\n",
     2},
    {"0\n", "rows,cols,mines," NAMES "\n", 0},
    {"", "", 0},
};

START_TEST(each_row_keeps_its_bytes_and_has_its_answer_under_its_name)
{
    output out;
    append_tally tally;
    minebase_answer answer;
    open_text(files[_i].in);
    ck_assert_int_eq(output_open(&out, "out", &error), MINEBASE_OK);
    const minebase_status status = append_answers(&reader, APPEND_SOLVABLE | APPEND_BOARD, NULL,
                                                  look_up, &answer, &out, &tally, &error);
    ck_assert_int_eq(output_close(&out, status, &error), MINEBASE_OK);
    query_reader_close(&reader);

    char text[1000] = "";
    FILE *const file = fopen("out", "r");
    ck_assert(file && fread(text, 1, sizeof text, file) < sizeof text && fclose(file) == 0);
    ck_assert_str_eq(text, files[_i].out);
    ck_assert_uint_eq(tally.errors, files[_i].errors);
}
END_TEST

void append_tests(TCase *tests)
{
    tcase_add_test(tests, each_row_has_its_kind_and_its_first_line);
    tcase_add_loop_test(tests, each_row_keeps_its_bytes_and_has_its_answer_under_its_name, 0,
                        MB_COUNT(files));
}
