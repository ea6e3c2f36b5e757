#include "support/unit.h"
void conclusion_tests(TCase *tests)
{
    (void)tests;
}
