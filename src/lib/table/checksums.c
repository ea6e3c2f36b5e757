/* The reader checks whatever it reads, so it is enough to read everything. */
#include "table/checksums.h"

#include <stdlib.h>

#include "table/counts.h"

static minebase_status read_all(mb_reader *reader, mb_section *section, bool (*should_go_on)(void),
                                mb_error *error)
{
    int width = 0;
    MB_TRY(mb_reader_check_size(reader, error));
    MB_TRY(mb_counts_width(reader, &width, error));
    for (int i = 0; i < mb_shape_count(reader->largest); i++) {
        const mb_shape shape = mb_shape_at(reader->largest, (uint64_t)i);
        const bool has_counts = mb_shape_has_counts(shape, width);
        if (mb_section_has(section, shape) && !has_counts)
            continue;
        if (!should_go_on())
            return MB_FAIL(error, MINEBASE_CANCELLED, "the check was stopped");
        MB_TRY(mb_reader_read(reader, shape, section, error));
        if (has_counts)
            MB_TRY(mb_counts_check(reader, shape, error));
    }
    return MINEBASE_OK;
}

static void drop_page_cache(mb_reader *reader)
{
    pthread_mutex_lock(&reader->lock);
    sqlite3_db_release_memory(reader->db.sqlite);
    pthread_mutex_unlock(&reader->lock);
}

minebase_status mb_check_checksums(mb_reader *reader, bool (*should_go_on)(void), mb_error *error)
{
    mb_section *const section = malloc(sizeof *section);
    if (!section)
        return MB_FAIL_MEMORY(error);
    section->rows = 0;
    drop_page_cache(reader); /* so that the file is checked as it is now */
    const minebase_status status = read_all(reader, section, should_go_on, error);
    drop_page_cache(reader);
    free(section);
    return status;
}
