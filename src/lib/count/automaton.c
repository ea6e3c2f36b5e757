/* Builds the automaton by breadth-first search, and minimizes it by partition refinement. In both
 * stages the pipeline's threads compute keys for ranges of states, and the calling thread interns
 * the keys in order, so the numbering does not depend on the threads. */
#include "count/automaton.h"

#include "count/numbering.h"
#include "count/state.h"
#include "os/pages.h"
#include "os/pipeline.h"

enum {
    STATE_WORDS = sizeof(mb_state) / sizeof(uint64_t),
    UNIT_STATES = 2048,
    EXPLORE_WORK = 90, /* for each state */
    MERGE_WORK = 15,
    MERGE_ROUNDS = 4, /* typical; only for the estimate of work */
};
_Static_assert(sizeof(mb_state) == 3 * sizeof(uint64_t), "a state is a key of three words");

mb_layer_size mb_largest_layer(int width)
{
    static const mb_layer_size sizes[MINEBASE_MAX_COUNT_WIDTH] = {
        {7, 7, 3},
        {7, 7, 3},
        {18, 15, 7},
        {36, 25, 12},
        {89, 62, 30},
        {231, 148, 70},
        {611, 386, 178},
        {1626, 1017, 460},
        {4354, 2707, 1233},
        {11749, 7312, 3346},
        {31959, 19815, 9134},
        {87506, 53910, 24955},
        {240816, 147019, 68276},
        {665458, 401842, 187340},
        {1845658, 1101892, 515895},
        {5136526, 3030884, 1424945},
    };
    return sizes[width - 1];
}

static size_t automaton_bytes(int width, uint32_t capacity)
{
    return capacity * ((size_t)width * sizeof(mb_edges) + sizeof(bool));
}

static size_t exploring_bytes(int width)
{
    return (size_t)width * mb_numbering_bytes(STATE_WORDS, mb_largest_layer(width).found);
}

uint64_t mb_automaton_bytes(int width)
{
    return automaton_bytes(width, mb_largest_layer(width).states);
}

uint64_t mb_automaton_peak_bytes(int width)
{
    return automaton_bytes(width, mb_largest_layer(width).found) + exploring_bytes(width);
}

uint64_t mb_automaton_work(int width)
{
    return (uint64_t)width * mb_largest_layer(width).found *
           (EXPLORE_WORK + MERGE_ROUNDS * MERGE_WORK);
}

static minebase_status allocate(mb_automaton *a, int width, uint32_t capacity, mb_error *error)
{
    *a = (mb_automaton){.width = width, .bytes = automaton_bytes(width, capacity)};
    mb_edges *const edges = a->memory = mb_pages_map(a->bytes);
    if (!edges)
        return MB_FAIL_MEMORY(error);
    for (int col = 0; col < width; col++)
        a->edges[col] = edges + (size_t)col * capacity;
    a->accepts = (bool *)(edges + (size_t)width * capacity);
    return MINEBASE_OK;
}

void mb_automaton_free(mb_automaton *automaton)
{
    mb_pages_unmap(automaton->memory, automaton->bytes);
    *automaton = (mb_automaton){0};
}

/* A pass over a range of states in one layer. It computes each state's keys, and numbers them. */
typedef struct pass pass;
struct pass {
    const mb_automaton *automaton;
    int col;
    uint32_t first;
    uint32_t end;
    void (*keys_of)(const pass *p, uint32_t state, uint64_t *keys);
    const void *source; /* for keys_of */
    size_t keys_per_state;
    mb_numbering *numbering;
    uint32_t *numbers; /* keys_per_state for every state of the layer */
    mb_work *work;
    uint64_t work_per_state;
};

static minebase_status make_keys(void *context, MB_UNUSED void *scratch, uint64_t unit,
                                 mb_buffer *result, mb_error *error)
{
    const pass *const p = context;
    const uint32_t first = p->first + (uint32_t)unit * UNIT_STATES;
    const uint32_t end = MB_MIN(first + UNIT_STATES, p->end);
    const size_t words = p->keys_per_state * p->numbering->words;
    uint64_t *keys = (void *)mb_buffer_extend(result, (end - first) * words * sizeof *keys);
    if (!keys)
        return MB_FAIL_MEMORY(error);
    for (uint32_t state = first; state < end; state++, keys += words)
        p->keys_of(p, state, keys);
    return MINEBASE_OK;
}

static minebase_status number_keys(void *context, uint64_t unit, const mb_buffer *result,
                                   mb_error *error)
{
    const pass *const p = context;
    const size_t first = p->first + (size_t)unit * UNIT_STATES;
    const size_t count = MB_MIN(p->end - first, UNIT_STATES);
    if (!mb_numbering_add(p->numbering, (const void *)result->data, count * p->keys_per_state,
                          p->numbers + first * p->keys_per_state))
        return MB_FAIL(error, MINEBASE_CHECK_FAILED,
                       "the automaton has more states than its width allows");
    return mb_work_advance(p->work, count * p->work_per_state, error);
}

static minebase_status run_pass(pass *p, mb_error *error)
{
    const mb_pipeline pipeline = {
        .units = (p->end - p->first + UNIT_STATES - 1) / UNIT_STATES,
        .produce = make_keys,
        .producer = p,
        .consume = number_keys,
        .consumer = p,
        .threads = p->work->effort.threads,
        .memory = p->work->spare,
        .bytes_per_result =
            UNIT_STATES * p->keys_per_state * p->numbering->words * sizeof(uint64_t),
    };
    return mb_pipeline_run(&pipeline, error);
}

static mb_state state_at(const uint64_t *keys, uint32_t number)
{
    mb_state state;
    memcpy(&state, keys + (size_t)number * STATE_WORDS, sizeof state);
    return state;
}

static void successors_of(const pass *p, uint32_t state, uint64_t *keys)
{
    mb_state next[2] = {state_at(p->source, state), state_at(p->source, state)};
    mb_state_step(&next[0], p->automaton->width, p->col, false);
    mb_state_step(&next[1], p->automaton->width, p->col, true);
    memcpy(keys, next, sizeof next);
}

/* Cycles through the layers until no new state appears. a->states counts the expanded ones. */
static minebase_status explore(mb_automaton *a, char *memory, mb_work *work, mb_error *error)
{
    const uint32_t capacity = mb_largest_layer(a->width).found;
    const mb_state lost_and_start[] = {{.phase = MB_LOST}, mb_state_start(a->width)};
    uint64_t keys[2 * STATE_WORDS];
    memcpy(keys, lost_and_start, sizeof keys);
    mb_numbering layers[MINEBASE_MAX_COUNT_WIDTH] = {{0}};
    for (int col = 0; col < a->width; col++, memory += mb_numbering_bytes(STATE_WORDS, capacity)) {
        uint32_t numbers[2];
        layers[col] = mb_numbering_new(STATE_WORDS, capacity, memory);
        mb_numbering_add(&layers[col], keys, col == 0 ? 2 : 1, numbers);
    }

    for (int col = 0; a->states[col] < layers[col].count; col = (col + 1) % a->width) {
        pass p = {.automaton = a,
                  .col = col,
                  .first = a->states[col],
                  .end = layers[col].count,
                  .keys_of = successors_of,
                  .source = layers[col].keys,
                  .keys_per_state = 2,
                  .numbering = &layers[(col + 1) % a->width],
                  .numbers = (uint32_t *)a->edges[col],
                  .work = work,
                  .work_per_state = EXPLORE_WORK};
        MB_TRY(run_pass(&p, error));
        for (uint32_t state = p.first; col == 0 && state < p.end; state++)
            a->accepts[state] = mb_state_wins(state_at(p.source, state));
        a->states[col] = p.end;
    }
    return MINEBASE_OK;
}

#define ACCEPTS (UINT64_C(1) << 63)

/* Two states stay in one class if they agree on accepting, and their successors' classes agree. */
static void signature_of(const pass *p, uint32_t state, uint64_t *key)
{
    const uint32_t *const classes = p->source;
    const mb_edges edges = p->automaton->edges[p->col][state];
    *key = (uint64_t)classes[edges.mine] << 32 | classes[edges.safe] |
           (p->col == 0 && p->automaton->accepts[state] ? ACCEPTS : 0);
}

static void store_layer(mb_automaton *merged, int col, const mb_numbering *signatures)
{
    merged->states[col] = signatures->count;
    for (uint32_t state = 0; state < signatures->count; state++) {
        const uint64_t key = signatures->keys[state];
        merged->edges[col][state] = (mb_edges){(uint32_t)key, (uint32_t)((key & ~ACCEPTS) >> 32)};
        if (col == 0)
            merged->accepts[state] = key & ACCEPTS;
    }
}

/* Moore's algorithm: starts from one class, and refines the layers from last to first. It stops
 * after a round that splits no class of the first layer. That round numbers the classes as the one
 * before did, so its signatures are the edges of the minimal automaton. */
static minebase_status merge(const mb_automaton *found, mb_automaton *merged, char *memory,
                             mb_work *work, mb_error *error)
{
    const mb_layer_size size = mb_largest_layer(found->width);
    mb_numbering signatures = mb_numbering_new(1, size.states, memory);
    uint32_t *later = (void *)(memory + mb_numbering_bytes(1, size.states));
    uint32_t *classes = later + size.found;
    for (uint32_t before = UINT32_MAX; merged->states[0] != before;) {
        before = merged->states[0];
        for (int col = found->width - 1; col >= 0; col--) {
            mb_numbering_clear(&signatures);
            pass p = {.automaton = found,
                      .col = col,
                      .end = found->states[col],
                      .keys_of = signature_of,
                      .source = later,
                      .keys_per_state = 1,
                      .numbering = &signatures,
                      .numbers = classes,
                      .work = work,
                      .work_per_state = MERGE_WORK};
            MB_TRY(run_pass(&p, error));
            store_layer(merged, col, &signatures);
            classes = later;
            later = p.numbers;
        }
    }
    return MINEBASE_OK;
}

static minebase_status find_states(mb_automaton *found, int width, mb_work *work, mb_error *error)
{
    MB_TRY(allocate(found, width, mb_largest_layer(width).found, error));
    char *const memory = mb_pages_map(exploring_bytes(width));
    const minebase_status status =
        memory ? explore(found, memory, work, error) : MB_FAIL_MEMORY(error);
    mb_pages_unmap(memory, exploring_bytes(width));
    return status;
}

static minebase_status merge_states(const mb_automaton *found, mb_automaton *merged, mb_work *work,
                                    mb_error *error)
{
    const mb_layer_size size = mb_largest_layer(found->width);
    const size_t bytes = mb_numbering_bytes(1, size.states) + 2 * sizeof(uint32_t) * size.found;
    MB_TRY(allocate(merged, found->width, size.states, error));
    char *const memory = mb_pages_map(bytes);
    const minebase_status status =
        memory ? merge(found, merged, memory, work, error) : MB_FAIL_MEMORY(error);
    mb_pages_unmap(memory, bytes);
    return status;
}

minebase_status mb_automaton_build(mb_automaton *automaton, int width, mb_work *work,
                                   mb_error *error)
{
    mb_automaton found;
    *automaton = (mb_automaton){0};
    minebase_status status = find_states(&found, width, work, error);
    if (status == MINEBASE_OK)
        status = merge_states(&found, automaton, work, error);
    mb_automaton_free(&found);
    if (status != MINEBASE_OK)
        mb_automaton_free(automaton);
    return status;
}

minebase_status mb_automata_add(mb_automata *automata, int width, mb_work *work, mb_error *error)
{
    mb_automaton *const automaton = &automata->of_width[width];
    return automaton->memory ? MINEBASE_OK : mb_automaton_build(automaton, width, work, error);
}

void mb_automata_free(mb_automata *automata)
{
    for (size_t width = 0; width < MB_COUNT(automata->of_width); width++)
        mb_automaton_free(&automata->of_width[width]);
}
