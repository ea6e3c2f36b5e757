/* Making, changing and comparing table files. */
#ifndef TESTS_TABLES_H
#define TESTS_TABLES_H

#include "base/buffer.h"
#include "support/unit.h"
#include "table/layout.h"

void make_table(const char *path, int rows, int cols);
void run_sql(const char *path, const char *sql);

/* Stores one record, with a checksum that fits it. */
void forge_record(const char *path, mb_case c, mb_record record);

minebase_status audit_file(const char *path, mb_error *error);

mb_buffer read_file(const char *path);
void write_file(const char *path, const void *bytes, size_t size);
bool files_are_equal(const char *a, const char *b);
int files_in_folder(void);

/* Whether it is byte for byte the solver's answer to the case. */
bool is_right(const minebase_answer *answer, mb_case c);

#endif
