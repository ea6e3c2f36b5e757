#include "support/tables.h"

#include <dirent.h>
#include <sqlite3.h>

#include "solver/corner.h"
#include "table/audit.h"

void make_table(const char *path, int rows, int cols)
{
    char message[256];
    const minebase_status status =
        minebase_generate(path, rows, cols, 2, MINEBASE_FORCE, NULL, NULL, message, sizeof message);
    EXPECT(status == MINEBASE_OK, "%s", message);
}

void run_sql(const char *path, const char *sql)
{
    sqlite3 *db = NULL;
    sqlite3_open(path, &db);
    EXPECT(sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK, "%s: %s", sql, sqlite3_errmsg(db));
    sqlite3_close(db);
}

void forge_record(const char *path, mb_case c, mb_record record)
{
    static mb_record records[MB_MAX_CELLS];
    const mb_shape shape = {c.rows, c.cols};
    mb_construct_shape(c.rows, c.cols, records);
    records[c.mines] = record;

    mb_buffer sql = {0};
    mb_buffer_printf(&sql, "UPDATE shapes SET checksum = %u, records = X'",
                     mb_block_checksum(shape, records));
    for (size_t i = 0; i < mb_block_bytes(shape); i++)
        mb_buffer_printf(&sql, "%02x", ((const uint8_t *)records)[i]);
    mb_buffer_printf(&sql, "' WHERE rows = %d AND cols = %d", c.rows, c.cols);
    run_sql(path, sql.data);
    mb_buffer_free(&sql);
}

minebase_status audit_file(const char *path, mb_error *error)
{
    mb_reader reader;
    MB_TRY(mb_reader_open(&reader, path, error));
    const minebase_status status = mb_audit(&reader, 3, NULL, error);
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
    mb_record record;
    mb_construct(c, &record);
    return answer->rows == c.rows && answer->cols == c.cols && answer->mines == c.mines &&
           memcmp(answer->record, &record, sizeof record) == 0;
}
