#include "support/tables.h"

#include <dirent.h>
#include <sqlite3.h>

#include "solver/corner.h"
#include "table/audit.h"

const mb_table_format *tested_format = MB_NEWEST_FORMAT;

void make_table(const char *path, int rows, int cols)
{
    const mb_generation request = {.path = path,
                                   .largest = {rows, cols},
                                   .threads = 2,
                                   .force = true,
                                   .format = tested_format};
    mb_generated generated;
    mb_error error;
    EXPECT(mb_generate(&request, &generated, &error) == MINEBASE_OK, "%s", error.message);
}

void run_sql(const char *path, const char *sql)
{
    sqlite3 *db = NULL;
    sqlite3_open(path, &db);
    EXPECT(sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK, "%s: %s", sql, sqlite3_errmsg(db));
    sqlite3_close(db);
}

void forge_section(const char *path, const mb_section *section)
{
    char sql[200];
    snprintf(sql, sizeof sql,
             BY_FORMAT("DELETE FROM shapes WHERE rows = %1$d AND cols = %2$d",
                       "DELETE FROM families WHERE rows = %1$d;"
                       "DELETE FROM slices WHERE rows = %1$d AND cols <= %2$d"),
             section->rows, section->widest);
    mb_reader file = {0};
    sqlite3_stmt *inserts[MB_STATEMENTS];
    mb_error error;
    EXPECT(mb_database_open(&file.db, path, SQLITE_OPEN_READWRITE, &error) == MINEBASE_OK &&
               mb_database_run(&file.db, "BEGIN", &error) == MINEBASE_OK &&
               mb_database_run(&file.db, sql, &error) == MINEBASE_OK &&
               mb_reader_prepare(&file, tested_format->inserts, inserts, &error) == MINEBASE_OK &&
               tested_format->store(&file.db, inserts, section, &error) == MINEBASE_OK &&
               mb_database_run(&file.db, "COMMIT", &error) == MINEBASE_OK,
           "%s", error.message);
    mb_database_close(&file.db);
}

static mb_case faulty_case;
static mb_entry faulty_entry;

static void faulty_solver(int rows, int cols, mb_entry *entries)
{
    mb_construct_shape(rows, cols, entries);
    if (rows == faulty_case.rows && cols == faulty_case.cols)
        entries[faulty_case.mines] = faulty_entry;
}

mb_block_source *solver_with(mb_case c, mb_entry entry)
{
    faulty_case = c;
    faulty_entry = entry;
    return faulty_solver;
}

mb_section *make_section(mb_shape largest, mb_shape shape, mb_block_source *source)
{
    static mb_section section;
    static mb_entry scratch[MB_MAX_CELLS];
    mb_error error;
    mb_format_place(tested_format, largest, shape, &section);
    EXPECT(mb_slice_section(&section, source, scratch, &error) == MINEBASE_OK, "%s", error.message);
    return &section;
}

void forge_entry(const char *path, mb_case c, mb_entry entry)
{
    mb_database db;
    mb_error error;
    int64_t widest = 0;
    EXPECT(mb_database_open(&db, path, SQLITE_OPEN_READONLY, &error) == MINEBASE_OK &&
               mb_database_integers(&db, "SELECT max_cols FROM extent", &widest, 1, &error) ==
                   MINEBASE_OK,
           "%s", error.message);
    mb_database_close(&db);
    forge_section(path, make_section((mb_shape){c.rows, (int)widest}, (mb_shape){c.rows, c.cols},
                                     solver_with(c, entry)));
}

minebase_status audit_file(const char *path, mb_error *error)
{
    mb_reader reader;
    MB_TRY(mb_reader_open(&reader, path, error));
    const minebase_status status =
        mb_audit(&reader, MINEBASE_MAX_COUNT_WIDTH, &(minebase_effort){.threads = 3}, NULL, error);
    mb_reader_close(&reader);
    return status;
}

mb_buffer read_file(const char *path)
{
    mb_buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    EXPECT(file, "cannot read %s", path);
    char chunk[1 << 16];
    for (size_t size = sizeof chunk; size == sizeof chunk;) {
        size = fread(chunk, 1, sizeof chunk, file);
        mb_buffer_add(&bytes, chunk, size);
    }
    fclose(file);
    return bytes;
}

void write_file(const char *path, const void *bytes, size_t size)
{
    remove(path); /* truncating would make some file systems sync */
    FILE *file = fopen(path, "wb");
    EXPECT(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s",
           path);
}

bool files_are_equal(const char *a, const char *b)
{
    mb_buffer first = read_file(a);
    mb_buffer second = read_file(b);
    const bool equal =
        first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
    mb_buffer_free(&first);
    mb_buffer_free(&second);
    return equal;
}

int files_in_folder(void)
{
    int count = 0;
    DIR *folder = opendir(".");
    EXPECT(folder, "cannot list the folder");
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

bool is_right(const minebase_answer *answer, mb_case c)
{
    mb_entry entry;
    mb_construct(c, &entry);
    return answer->rows == c.rows && answer->cols == c.cols && answer->mines == c.mines &&
           memcmp(answer->entry, &entry, sizeof entry) == 0;
}
