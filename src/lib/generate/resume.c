/* The stored boards were played before they were committed, and playing is the slow part. So each
 * section is only compared with what the solver gives today. That finds any change, even under a
 * checksum that was made to match. */
#include "generate/resume.h"

#include <stdlib.h>

#include "generate/slicer.h"
#include "solver/corner.h"
#include "table/counts.h"
#include "table/schema.h"

typedef struct {
    mb_section stored;
    mb_section fresh;
    mb_entry block[MB_MAX_CELLS];
} workspace;

static minebase_status check_structure(const mb_reader *partial, mb_error *error)
{
    const mb_database *const db = &partial->db;
    /* A query comes first, because it rolls back what a killed writer left half done. */
    int64_t extent[2];
    MB_TRY(mb_database_integers(db, "SELECT max_rows, max_cols FROM extent", extent, 2, error));
    /* The writer frees no page, and would write over one that damage had listed as free.
     * SQLite 3.40 leaves that list out of its own check when the schema has a view. */
    int64_t free_pages = 0;
    MB_TRY(mb_database_integers(db, "PRAGMA freelist_count", &free_pages, 1, error));
    const mb_table_format *format = NULL;
    mb_file_size size = {0};
    const minebase_status header = mb_header_check(db, &format, &size, error);
    if (header != MINEBASE_UNFINISHED)
        MB_TRY(header);
    if ((format && format != partial->format) || extent[0] != partial->largest.rows ||
        extent[1] != partial->largest.cols || free_pages != 0 || size.actual != size.stated)
        return mb_database_damaged(db, error, "it is not the start of this table");
    MB_TRY(mb_schema_check(db, partial->format, partial->largest, error));
    MB_TRY(mb_counts_check_rows(partial, 0, error)); /* counts come only with the last commit */
    return mb_database_check(db, error);
}

static minebase_status check_next_section(mb_reader *partial, workspace *work, mb_tally *tally,
                                          mb_error *error)
{
    mb_shape shape = mb_shape_at(partial->largest, tally->shapes);
    MB_TRY(mb_reader_read(partial, shape, &work->stored, error));
    mb_format_place(partial->format, partial->largest, shape, &work->fresh);
    MB_TRY(mb_slice_section(&work->fresh, mb_construct_shape, work->block, error));
    if (!mb_sections_are_equal(&work->stored, &work->fresh))
        return mb_section_damaged(&partial->db, &work->stored, "is not the solver's", error);
    for (; shape.cols <= work->stored.widest; shape.cols++)
        mb_tally_add(tally, shape, mb_section_expand(&work->stored, shape.cols, work->block));
    return MINEBASE_OK;
}

minebase_status mb_resume(mb_reader *partial, mb_tally *tally, mb_error *error)
{
    int64_t sections = 0;
    mb_database_distrust(&partial->db);
    MB_TRY(check_structure(partial, error));
    MB_TRY(mb_reader_count_sections(partial, &sections, error));
    MB_TRY(mb_reader_prepare(partial, partial->format->selects, partial->selects, error));
    workspace *const work = calloc(1, sizeof *work);
    minebase_status status = work ? MINEBASE_OK : MB_FAIL_MEMORY(error);
    for (; status == MINEBASE_OK && sections > 0; sections--)
        status = check_next_section(partial, work, tally, error);
    free(work);
    return status;
}
