/* A contest program whose costs are known, for checking `bench --solver`. It takes so many
 * nanoseconds to start, and so many for each case. Usage: bench-known START EACH */
#include <stdio.h>
#include <stdlib.h>

#include "minebase.h"
#include "os/clock.h"

static void spin_until(double time)
{
    while (mb_now() < time)
        continue;
}

static int read_number(void)
{
    int number = 0;
    for (int c = getchar_unlocked(); c >= '0' && c <= '9'; c = getchar_unlocked())
        number = number * 10 + c - '0';
    return number;
}

/* Each case has a deadline, so that its real work is a part of its time. */
int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    const double start = mb_now() + strtod(argv[1], NULL) / 1e9;
    const double each = strtod(argv[2], NULL) / 1e9;
    spin_until(start);
    const int cases = read_number();
    for (int number = 1; number <= cases; number++) {
        static char text[MINEBASE_MAX_TEXT];
        const int rows = read_number();
        const int cols = read_number();
        minebase_answer answer;
        if (minebase_construct(rows, cols, read_number(), &answer) != MINEBASE_OK)
            return EXIT_FAILURE;
        minebase_text(&answer, text, sizeof text);
        printf("Case #%d:\n%s", number, text);
        spin_until(start + number * each);
    }
    return EXIT_SUCCESS;
}
