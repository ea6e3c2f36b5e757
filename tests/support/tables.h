/* Making, changing and comparing table files. */
#ifndef TESTS_TABLES_H
#define TESTS_TABLES_H

#include "base/buffer.h"
#include "generate/generate.h"
#include "support/unit.h"

/* What make_table writes. main.c runs some files' tests once for each format. */
extern const mb_table_format *tested_format;

/* The first for format 1, and otherwise the second. */
#define BY_FORMAT(first, second) (tested_format == &mb_format_1 ? (first) : (second))

void make_table(const char *path, int rows, int cols);
void run_sql(const char *path, const char *sql);

/* Stores a section in place of the one that is there, with a checksum that fits it. */
void forge_section(const char *path, const mb_section *section);

/* The section that holds a shape, valid until the next call. */
mb_section *make_section(mb_shape largest, mb_shape shape, mb_block_source *source);

/* The solver, but for one entry. */
mb_block_source *solver_with(mb_case c, mb_entry entry);

/* Stores one entry, with a checksum that fits it. */
void forge_entry(const char *path, mb_case c, mb_entry entry);

minebase_status audit_file(const char *path, mb_error *error);

mb_buffer read_file(const char *path);
void write_file(const char *path, const void *bytes, size_t size);
bool files_are_equal(const char *a, const char *b);
int files_in_folder(void);

/* Whether it is byte for byte the solver's answer to the case. */
bool is_right(const minebase_answer *answer, mb_case c);

#endif
