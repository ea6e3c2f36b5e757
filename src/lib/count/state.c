/* The transition function. A mine rules out the candidates of its three columns. A safe cell
 * completes the neighbourhood of the cell above it to the left, which is then a zero if it is still
 * a candidate. */
#include "count/state.h"

enum { ABOVE, LEVEL, BELOW, DEPTHS };

static unsigned all_columns(int width)
{
    return (1U << width) - 1;
}

/* The column and those on either side. */
static unsigned beside(int col)
{
    return 7U << col >> 1;
}

mb_state mb_state_start(int width)
{
    const mb_columns all = (mb_columns)all_columns(width);
    return (mb_state){.down_to = {0, all, all}, .phase = MB_GROWING};
}

static bool has_needs(const mb_state *s)
{
    return (s->needs[0] | s->needs[1] | s->needs[2]) != 0;
}

/* The candidates are a run of one to three columns. */
static void add_need(mb_state *s, unsigned candidates)
{
    const int first = __builtin_ctz(candidates);
    const int last = 31 - __builtin_clz(candidates);
    s->needs[last - first] |= (mb_columns)(1U << first);
}

/* Whether there is at most one opening and no need. Only then may that opening end. */
static bool has_lone_opening(const mb_state *s)
{
    return s->openings[1] == 0 && !has_needs(s);
}

/* The candidate in the row above becomes a zero. That satisfies the needs that include it, and
 * merges the openings that touch it. */
static void make_zero(mb_state *s, int col)
{
    const unsigned zero = 1U << col;
    s->down_to[ABOVE] &= (mb_columns)~zero;
    s->needs[0] &= (mb_columns)~zero;
    s->needs[1] &= (mb_columns) ~(zero | zero >> 1);
    s->needs[2] &= (mb_columns) ~(zero | zero >> 1 | zero >> 2);

    unsigned joined = beside(col) & s->down_to[LEVEL];
    int count = 0;
    for (int i = 0; i < MB_MAX_OPENINGS && s->openings[i]; i++) {
        const mb_columns opening = s->openings[i];
        s->openings[i] = 0;
        if (opening & zero)
            joined |= opening;
        else
            s->openings[count++] = opening;
    }
    s->openings[count] = (mb_columns)joined;
}

static mb_phase read_safe(mb_state *s, int width, int col)
{
    const unsigned revealers = beside(col) & s->down_to[BELOW]; /* always a run of columns */
    if (revealers == 0)
        return MB_LOST;
    add_need(s, revealers);

    if (col > 0 && s->down_to[ABOVE] >> (col - 1) & 1)
        make_zero(s, col - 1);
    if (col == width - 1 && s->down_to[ABOVE] >> col & 1)
        make_zero(s, col);
    return MB_GROWING;
}

static mb_phase read_mine(mb_state *s, int col)
{
    const unsigned out = beside(col);
    for (int depth = 0; depth < DEPTHS; depth++)
        s->down_to[depth] &= (mb_columns)~out;

    /* Shrink each need whose first or last candidate was ruled out. A need of three may shrink
     * twice. */
    for (int n = 2; n > 0; n--) {
        const unsigned loses_first = s->needs[n] & out;
        const unsigned loses_last = s->needs[n] & ~out & out >> n;
        s->needs[n] &= (mb_columns) ~(loses_first | loses_last);
        s->needs[n - 1] |= (mb_columns)(loses_first << 1 | loses_last);
    }
    if (s->needs[0] & out)
        return MB_LOST;

    const bool is_alone = has_lone_opening(s);
    for (int i = 0; i < MB_MAX_OPENINGS && s->openings[i]; i++) {
        s->openings[i] &= (mb_columns)~out;
        if (s->openings[i] == 0)
            return is_alone ? MB_ENDED : MB_LOST;
    }
    return MB_GROWING;
}

/* If an opening touches only one candidate, or two adjacent ones, any zeros that it would connect
 * are adjacent anyway. So unless it may end, all that it requires is that one of them becomes a
 * zero. Storing it as that need leaves far fewer states. */
static void turn_narrow_openings_into_needs(mb_state *s)
{
    if (has_lone_opening(s))
        return;
    int count = 0;
    for (int i = 0; i < MB_MAX_OPENINGS && s->openings[i]; i++) {
        const mb_columns opening = s->openings[i];
        const bool is_narrow = opening >> __builtin_ctz(opening) <= 3;
        s->openings[i] = 0;
        if (is_narrow)
            add_need(s, opening);
        else
            s->openings[count++] = opening;
    }
}

/* Drops the needs that a narrower one implies, and sorts the openings. */
static void make_canonical(mb_state *s)
{
    const unsigned met_pairs = s->needs[0] | s->needs[0] >> 1U | s->needs[1];
    s->needs[1] &= (mb_columns) ~(s->needs[0] | s->needs[0] >> 1);
    s->needs[2] &= (mb_columns) ~(met_pairs | met_pairs >> 1);

    for (int i = 1; i < MB_MAX_OPENINGS && s->openings[i]; i++) {
        const mb_columns opening = s->openings[i];
        int at = i;
        for (; at > 0 && s->openings[at - 1] < opening; at--)
            s->openings[at] = s->openings[at - 1];
        s->openings[at] = opening;
    }
}

void mb_state_step(mb_state *state, int width, int col, bool is_mine)
{
    mb_phase phase = state->phase == MB_ENDED && is_mine ? MB_ENDED : MB_LOST;
    if (state->phase == MB_GROWING)
        phase = is_mine ? read_mine(state, col) : read_safe(state, width, col);
    if (phase != MB_GROWING) {
        *state = (mb_state){.phase = (uint16_t)phase};
        return;
    }
    turn_narrow_openings_into_needs(state);
    make_canonical(state);
    if (col == width - 1) {
        state->down_to[ABOVE] = state->down_to[LEVEL];
        state->down_to[LEVEL] = state->down_to[BELOW];
        state->down_to[BELOW] = (mb_columns)all_columns(width);
    }
}

bool mb_state_wins(mb_state state)
{
    if (state.phase != MB_GROWING)
        return state.phase == MB_ENDED;
    /* No mine can follow, so every candidate in the last row is a zero. */
    while (state.down_to[ABOVE])
        make_zero(&state, __builtin_ctz(state.down_to[ABOVE]));
    return !has_needs(&state) && state.openings[0] != 0 && state.openings[1] == 0;
}
