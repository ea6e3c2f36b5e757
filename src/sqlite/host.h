/* Sends every call of SQLite to the program that loaded the extension. The build includes this in
 * the library's own files too, so the process never holds a second copy of SQLite. Two copies
 * would be a danger: when one closes a file, the other loses its locks on it. */
#ifndef MB_SQLITE_HOST_H
#define MB_SQLITE_HOST_H

#include <sqlite3ext.h>

SQLITE_EXTENSION_INIT3

#endif
