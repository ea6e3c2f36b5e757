/* The finite automaton that reads a layout of one width and any height, and accepts those that a
 * click on a zero wins. */
#ifndef MB_COUNT_AUTOMATON_H
#define MB_COUNT_AUTOMATON_H

#include "os/work.h"

/* Every layer has the lost state. Only the first has the start state. */
enum { MB_LOST_STATE = 0, MB_START_STATE = 1 };
enum { MB_MAX_STATES = 1 << 23 }; /* in a layer of any width */

/* The states of the next layer that a cell leads to. */
typedef struct {
    uint32_t safe;
    uint32_t mine;
} mb_edges;

/* A layer holds the states before the cell in one column. The last leads back to the first. */
typedef struct {
    int width;
    uint32_t states[MINEBASE_MAX_COUNT_WIDTH];
    mb_edges *edges[MINEBASE_MAX_COUNT_WIDTH];
    bool *accepts; /* for the first layer */

    void *memory;
    size_t bytes;
} mb_automaton;

/* Each width's largest layer has a known size, so a job's memory and work are known in advance. */
typedef struct {
    uint32_t found; /* states, before equal ones are merged */
    uint32_t states;
    uint32_t forks; /* states of which neither successor is the lost state */
} mb_layer_size;

mb_layer_size mb_largest_layer(int width);

/* The cost of the minimal automaton: its size, the peak memory while it is built, and the work. */
uint64_t mb_automaton_bytes(int width);
uint64_t mb_automaton_peak_bytes(int width);
uint64_t mb_automaton_work(int width);

/* Builds the minimal automaton. A failure leaves it zeroed. */
minebase_status mb_automaton_build(mb_automaton *automaton, int width, mb_work *work,
                                   mb_error *error);
void mb_automaton_free(mb_automaton *automaton);

/* The automata of the widths that a job has needed so far. A zeroed set is empty. */
typedef struct {
    mb_automaton of_width[MINEBASE_MAX_COUNT_WIDTH + 1];
} mb_automata;

/* Builds the automaton of this width, unless the set has it. */
minebase_status mb_automata_add(mb_automata *automata, int width, mb_work *work, mb_error *error);
void mb_automata_free(mb_automata *automata);

#endif
