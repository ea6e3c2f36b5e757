/* A puzzle's id, grid and prompt. Only their newlines need escaping in JSON, so the caller says how
 * to write a newline. */
#ifndef MB_DATASET_PUZZLE_TEXT_H
#define MB_DATASET_PUZZLE_TEXT_H

#include "base/buffer.h"
#include "game/givens.h"

/* Equal puzzles have equal ids. */
void mb_puzzle_add_id(mb_buffer *out, mb_case c, const mb_givens *puzzle);

/* The rows, as mb_givens_add_text reads them. */
void mb_puzzle_add_grid(mb_buffer *out, const mb_givens *puzzle, const char *newline);

/* For a language model. It is the same whether or not there is a solution. */
void mb_puzzle_add_prompt(mb_buffer *out, mb_case c, const mb_givens *puzzle, const char *newline);

#endif
