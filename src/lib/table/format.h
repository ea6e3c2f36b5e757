/* The versions of the file format. Each is formatN.c with its formatN.sql, and nothing else knows
 * how a section is stored. docs/format.md specifies them. */
#ifndef MB_TABLE_FORMAT_H
#define MB_TABLE_FORMAT_H

#include "table/database.h"
#include "table/section.h"

enum {
    MB_APPLICATION_ID = 0x4D494E45, /* "MINE" */
    MB_UNFINISHED_VERSION = 0,      /* user_version until the last commit */
    MB_PAGE_SIZE = 4096,
    MB_STATEMENTS = 3,
};

typedef struct {
    uint32_t version;
    bool shares_pools; /* a section is a whole family, and otherwise one shape */
    bool has_counts;   /* it has the tables of counts.h, though they may be empty */
    const char *schema;
    const char *count_sections; /* SQL */
    const char *count_strays;   /* SQL for the rows that belong to no section; may be NULL */

    /* A slight overestimate of the file's size. */
    uint64_t (*expected_bytes)(mb_shape largest);
    uint32_t (*checksum)(const mb_section *section);

    /* `store` gets the statements prepared from `inserts`, and `fetch` those from `selects`. A list
     * may end early with NULL. The caller resets the selects. */
    const char *inserts[MB_STATEMENTS];
    minebase_status (*store)(const mb_database *db, sqlite3_stmt *const *inserts,
                             const mb_section *section, mb_error *error);

    /* Fills a section whose rows and columns are set, and gives its stored checksum. On success its
     * slices cover every case and lie within the pool. A message about damage names the section. */
    const char *selects[MB_STATEMENTS];
    minebase_status (*fetch)(const mb_database *db, sqlite3_stmt *const *selects,
                             mb_section *section, int64_t *checksum, mb_error *error);
} mb_table_format;

extern const mb_table_format mb_format_1, mb_format_2;

/* What generate writes. */
#define MB_NEWEST_FORMAT (&mb_format_2)

/* NULL for a version that this release does not know. */
const mb_table_format *mb_format_of_version(uint32_t version);

/* Sets the rows and columns of the section that holds the shape. */
void mb_format_place(const mb_table_format *format, mb_shape largest, mb_shape shape,
                     mb_section *section);

static inline int mb_shapes_per_section(const mb_table_format *version, mb_shape largest)
{
    return version->shares_pools ? largest.cols : 1;
}

uint32_t mb_extent_checksum(mb_shape largest, uint32_t impossible);

/* Helpers that the versions share. */

#define MB_WRONG_LENGTH "has entries of the wrong length or type"

/* The CRC-32 of a shape's sides. Every checksum starts with it, so that rows stored under the wrong
 * shape fail too. */
uint32_t mb_checksum_shape(mb_shape shape);

/* The CRC-32 of the widest shape's numbers and the stored pool. */
uint32_t mb_checksum_pool(const mb_section *section);

void mb_bind_pool(sqlite3_stmt *insert, int parameter, const mb_section *section);

/* Steps to the section's row, and reads its two columns: the checksum and the pool. */
minebase_status mb_fetch_pool(const mb_database *db, sqlite3_stmt *select, mb_section *section,
                              int64_t *checksum, mb_error *error);

/* As mb_database_damaged, with the section's name before `what`. */
minebase_status mb_section_damaged(const mb_database *db, const mb_section *section,
                                   const char *what, mb_error *error);

/* As mb_database_step, but a message about damage names the section. */
minebase_status mb_step_in_section(const mb_database *db, sqlite3_stmt *select,
                                   const mb_section *section, bool *has_row, mb_error *error);

#endif
