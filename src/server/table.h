/* The table that is served, and whether it is intact. A reload puts another in its place, and the
 * old one is closed by its last user. */
#ifndef MB_SERVER_TABLE_H
#define MB_SERVER_TABLE_H

#include "minebase.h"

typedef struct served_table served_table;

/* Opens the first table, and logs nothing. The path must outlive the server. */
minebase_status table_open(const char *path, char message[MINEBASE_MAX_MESSAGE]);

/* Opens the path again, and serves that table if it is intact. It logs the outcome. */
void table_reload(void);

/* The current table, which stays open until it is released. */
served_table *table_acquire(void);
void table_release(served_table *table);

minebase *table_handle(const served_table *table);

/* Whether all of it can be served. Unless it has just done so, it checks the checksums, which takes
 * a while. It logs any fault. */
minebase_status table_health(served_table *table);

/* The path and the size, for the log. */
void table_describe(const served_table *table, char text[2 * MINEBASE_MAX_MESSAGE]);

#endif
