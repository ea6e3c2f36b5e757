/* Drawing the progress bar. */
#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "base/humanize.h"
#include "os/clock.h"

enum { BAR_WIDTH = 24, LINE_WIDTH = 76 };

#define REDRAW_SECONDS 0.1

progress_bar progress_new(const arguments *args, const char *unit)
{
    return (progress_bar){.unit = unit,
                          .may_warn = !args->given[OPTION_QUIET],
                          .enabled = !args->given[OPTION_QUIET] && isatty(STDERR_FILENO)};
}

static void draw(const progress_bar *bar, uint64_t done, uint64_t total, double now)
{
    const double share = (double)done / (double)total;
    const double rate = (double)(done - bar->first) / (now - bar->start);
    const int left = (int)MB_MIN((double)(total - done) / rate + 0.5, 1e9);
    char speed[LINE_WIDTH / 2] = "";
    if (bar->unit)
        snprintf(speed, sizeof speed, "%.16s %.10s/s  ", mb_grouped((uint64_t)rate).text,
                 bar->unit);
    char line[2 * LINE_WIDTH];
    snprintf(line, sizeof line, "[%-*.*s] %3d%%  %s%d:%02d left", BAR_WIDTH,
             (int)(share * BAR_WIDTH), "########################", (int)(share * 100), speed,
             left / 60, left % 60);
    fprintf(stderr, "\r%-*.*s", LINE_WIDTH, LINE_WIDTH, line);
}

bool progress_update(void *bar, uint64_t done, uint64_t total)
{
    progress_bar *const b = bar;
    if (!b->enabled)
        return true;
    const double now = mb_now();
    if (!b->started || done < b->last) {
        b->unit = b->started ? NULL : b->unit;
        b->started = true;
        b->first = done;
        b->start = now;
        b->last_drawn = now - REDRAW_SECONDS;
    } else if (done > b->first && now > b->start &&
               (now - b->last_drawn >= REDRAW_SECONDS || done == total)) {
        draw(b, done, total, now);
        b->last_drawn = now;
    }
    b->last = done;
    return true;
}

bool progress_of_counting(void *bar, uint64_t done, uint64_t total)
{
    progress_bar *const b = bar;
    const mb_string time = mb_long_time(total);
    if (b->may_warn && time.text[0] != '\0') {
        b->may_warn = false;
        progress_erase(b);
        fprintf(stderr, "Counting takes about %s on one thread, and less on several.\n", time.text);
    }
    return progress_update(bar, done, total);
}

void progress_erase(const progress_bar *bar)
{
    if (bar->started)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}
