/* The entry points. */
#include "extension.h"

SQLITE_EXTENSION_INIT1

enum { OLDEST_SQLITE = 3031000 };

int sqlite3_minebase_init(sqlite3 *db, char **error, const sqlite3_api_routines *api)
{
    if (api->libversion_number() < OLDEST_SQLITE) {
        *error = api->mprintf("minebase needs SQLite 3.31 or later, not %s", api->libversion());
        return SQLITE_ERROR;
    }
    /* Connections on several threads may load it at once, and only the first sets the pointer. */
    const sqlite3_api_routines *first = NULL;
    __atomic_compare_exchange_n(&sqlite3_api, &first, api, false, __ATOMIC_SEQ_CST,
                                __ATOMIC_SEQ_CST);
    if (first && first != api) {
        *error = api->mprintf("another copy of SQLite in this process has loaded this file; "
                              "give each its own copy of minebase.so");
        return SQLITE_ERROR;
    }
    const int code = register_table(db);
    return code == SQLITE_OK ? register_functions(db) : code;
}

int sqlite3_extension_init(sqlite3 *db, char **error, const sqlite3_api_routines *api)
{
    return sqlite3_minebase_init(db, error, api);
}
