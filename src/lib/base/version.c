/* The release number, which configure.ac owns. */
#include "minebase.h"

const char *minebase_version(void)
{
    return PACKAGE_VERSION;
}
