/* The search. With two or more safe cells, a board wins exactly when its safe cells are the
 * neighbourhoods of a connected set of zeros. So start from the click's neighbourhood, or from each
 * cell's, keep adding the neighbourhood of a cell already in the set, and note the sizes that
 * occur. */
#include "verify/proof.h"

#include <stdlib.h>
#include <string.h>

/* The budget. The largest true claims are on 2x255, which has 510 cells and 32,132 sets. */
enum { MAX_CELLS = 511, MAX_WORDS = (MAX_CELLS + 1) / 64, MAX_SETS = 40000 };

/* Cell (row, col) is bit col * rows + row, with rows <= cols so that shifts stay within a word. */
typedef uint64_t cell_set[MAX_WORDS];

enum { ANY_CELL = -1 };

/* The part of a grid that a search can reach. */
typedef struct {
    int rows;
    int cols;
    int start; /* a cell's bit, or ANY_CELL */
} window;

/* The numbers of safe cells with which one window is known to be winnable. */
typedef struct mb_known_sizes {
    struct mb_known_sizes *next;
    window of;
    int complete_to; /* every size up to this that occurs is in `sizes` */
    cell_set sizes;
} known_sizes;

typedef struct {
    int rows;
    int words;
    int limit; /* larger sets are dropped */
    known_sizes *known;
    cell_set grid, not_top, not_bottom;
    cell_set around[MAX_CELLS];
    uint32_t count;
    uint32_t bucket_mask;
    uint16_t buckets[1 << 15]; /* a hash table of chains; set numbers count from 1 */
    uint16_t chain[MAX_SETS + 1];
    uint64_t sets[]; /* each `words` long */
} search;

size_t mb_proof_bytes(int side)
{
    /* A strip has a set for each pair of ends. */
    return sizeof(search) + (size_t)(side * side / 2) * sizeof(cell_set);
}

static bool has(const uint64_t *set, int bit)
{
    return set[bit / 64] >> (bit % 64) & 1;
}

static void put(uint64_t *set, int bit)
{
    set[bit / 64] |= UINT64_C(1) << (bit % 64);
}

static uint64_t shifted_up(const uint64_t *set, int word, int by)
{
    return set[word] << by | (word > 0 ? set[word - 1] >> (64 - by) : 0);
}

static uint64_t shifted_down(const uint64_t *set, int word, int words, int by)
{
    return set[word] >> by | (word + 1 < words ? set[word + 1] << (64 - by) : 0);
}

/* Adds to a set the neighbours of all its cells. */
static void add_neighbours(const search *s, uint64_t *set)
{
    cell_set tall;
    for (int w = 0; w < s->words; w++)
        tall[w] = set[w] | (shifted_up(set, w, 1) & s->not_top[w]) |
                  (shifted_down(set, w, s->words, 1) & s->not_bottom[w]);
    for (int w = 0; w < s->words; w++)
        set[w] = s->grid[w] & (tall[w] | shifted_up(tall, w, s->rows) |
                               shifted_down(tall, w, s->words, s->rows));
}

static uint64_t *set_number(search *s, uint32_t number)
{
    return s->sets + (size_t)number * (size_t)s->words;
}

/* Queues `base` with the neighbourhood of `cell`, unless that is known or too large.
 * Returns false if the budget is spent. */
static bool visit(search *s, const uint64_t *base, int cell)
{
    if (s->count == MAX_SETS)
        return false;
    uint64_t *const set = set_number(s, s->count + 1);
    uint64_t hash = 0;
    for (int w = 0; w < s->words; w++) {
        set[w] = base[w] | s->around[cell][w];
        hash = (hash ^ hash >> 29 ^ set[w]) * UINT64_C(0x9E3779B97F4A7C15);
    }
    uint16_t *const bucket = &s->buckets[hash >> 49 & s->bucket_mask];
    for (uint32_t seen = *bucket; seen != 0; seen = s->chain[seen])
        if (memcmp(set_number(s, seen), set, (size_t)s->words * sizeof *set) == 0)
            return true;

    int size = 0;
    for (int w = 0; w < s->words; w++)
        size += __builtin_popcountll(set[w]);
    if (size <= s->limit) {
        put(s->known->sizes, size);
        s->chain[++s->count] = *bucket;
        *bucket = (uint16_t)s->count;
    }
    return true;
}

/* Visits every set that is one more zero away. Only a cell next to the outside adds anything. */
static bool grow(search *s, const uint64_t *set)
{
    cell_set edge;
    for (int w = 0; w < s->words; w++)
        edge[w] = s->grid[w] & ~set[w];
    add_neighbours(s, edge);
    for (int w = 0; w < s->words; w++)
        for (uint64_t cells = edge[w] & set[w]; cells != 0; cells &= cells - 1)
            if (!visit(s, set, 64 * w + __builtin_ctzll(cells)))
                return false;
    return true;
}

/* Returns whether the search ran to its end. */
static bool explore(search *s, int cells, int start)
{
    const cell_set empty = {0};
    for (int cell = 0; cell < cells; cell++) {
        memcpy(s->around[cell], empty, sizeof empty);
        put(s->around[cell], cell);
        add_neighbours(s, s->around[cell]);
        if ((start == ANY_CELL || start == cell) && !visit(s, empty, cell))
            return false;
    }
    for (uint32_t number = 1; number <= s->count; number++)
        if (!grow(s, set_number(s, number)))
            return false;
    return true;
}

/* Adds to `known` the sizes up to `limit`. Returns false if out of memory. */
static bool find_sizes(known_sizes *known, int limit)
{
    const int rows = known->of.rows;
    const int cells = rows * known->of.cols;
    const int words = (cells + 63) / 64;
    search *const s = malloc(sizeof *s + (size_t)(MAX_SETS + 1) * (size_t)words * sizeof *s->sets);
    if (!s)
        return false;

    memset(s, 0, offsetof(search, around));
    s->rows = rows;
    s->words = words;
    s->limit = limit;
    s->known = known;
    s->count = 0;
    s->bucket_mask = limit < 8 ? 0xFF : limit < 128 ? 0xFFF : MB_COUNT(s->buckets) - 1;
    memset(s->buckets, 0, (s->bucket_mask + 1) * sizeof *s->buckets);
    for (int cell = 0; cell < cells; cell++) {
        put(s->grid, cell);
        if (cell % rows != 0)
            put(s->not_top, cell);
        if (cell % rows != rows - 1)
            put(s->not_bottom, cell);
    }
    if (explore(s, cells, known->of.start))
        known->complete_to = limit;
    free(s);
    return true;
}

static known_sizes *known_sizes_of(mb_prover *prover, window w)
{
    const size_t hash = (size_t)(w.cols + 17 * w.rows + 43 * (w.start - ANY_CELL));
    known_sizes **const chain = &prover->chains[hash % MB_COUNT(prover->chains)];
    known_sizes *known = *chain;
    while (known && memcmp(&known->of, &w, sizeof w) != 0)
        known = known->next;
    if (known)
        return known;
    known = malloc(sizeof *known);
    if (known) {
        *known = (known_sizes){.next = *chain, .of = w};
        *chain = known;
    }
    return known;
}

/* A connected set of n cells spans at most n rows and n columns. */
static window window_for_any(mb_case c, int safe)
{
    return (window){MB_MIN(MB_MIN(c.rows, c.cols), safe), MB_MIN(MB_MAX(c.rows, c.cols), safe),
                    ANY_CELL};
}

/* A thin grid is kept whole, so that one search serves all its cases. In any other, a set has at
 * least two cells in each row and column that it spans, so none reaches safe / 2 from the click. */
static window window_around(mb_case c, mb_cell click, int safe)
{
    const int reach = MB_MIN(c.rows, c.cols) <= 2 ? MINEBASE_MAX_SIDE : safe / 2;
    const int row = MB_MIN(click.row, reach);
    const int col = MB_MIN(click.col, reach);
    const int rows = row + 1 + MB_MIN(c.rows - 1 - click.row, reach);
    const int cols = col + 1 + MB_MIN(c.cols - 1 - click.col, reach);
    return rows <= cols ? (window){rows, cols, col * rows + row}
                        : (window){cols, rows, row * cols + col};
}

mb_proof mb_prove_impossible(mb_prover *prover, mb_case c, const mb_cell *click)
{
    const int safe = mb_safe_cells(c);
    if (safe == 1)
        return MB_REFUTED; /* the click alone wins, and needs no zero */
    const window w = click ? window_around(c, *click, safe) : window_for_any(c, safe);
    if (w.rows * w.cols > MAX_CELLS)
        return MB_OUT_OF_BUDGET;

    known_sizes *const known = known_sizes_of(prover, w);
    if (!known)
        return MB_OUT_OF_MEMORY;
    if (known->complete_to < safe && !has(known->sizes, safe)) {
        /* A thin grid has few sets, so one search settles all its sizes. */
        if (!find_sizes(known, w.rows <= 2 ? MB_MAX(w.rows * w.cols, safe) : safe))
            return MB_OUT_OF_MEMORY;
    }
    if (has(known->sizes, safe))
        return MB_REFUTED;
    return known->complete_to >= safe ? MB_PROVED : MB_OUT_OF_BUDGET;
}

void mb_prover_free(mb_prover *prover)
{
    for (size_t i = 0; i < MB_COUNT(prover->chains); i++) {
        while (prover->chains[i]) {
            known_sizes *const known = prover->chains[i];
            prover->chains[i] = known->next;
            free(known);
        }
    }
}
