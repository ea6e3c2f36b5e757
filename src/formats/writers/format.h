/* The output formats. Each is one file in this folder and one line in format.c. */
#ifndef MB_WRITERS_FORMAT_H
#define MB_WRITERS_FORMAT_H

#include "base/buffer.h"
#include "base/humanize.h"
#include "dataset/item.h"

/* The properties of a whole output file. */
typedef struct {
    bool several; /* there may be more than one item */
    bool colour;
    bool has_faults; /* items carry a `fault` label */
    bool has_clicks; /* the click that was asked for is written too */

    /* Only for FORMAT_COUNTED: */
    uint64_t count;
    mb_shape largest;
} document;

typedef enum {
    FORMAT_BINARY = 1 << 0,   /* not for a terminal */
    FORMAT_SINGLE = 1 << 1,   /* holds exactly one item */
    FORMAT_COUNTED = 1 << 2,  /* needs the count before the first item */
    FORMAT_WRONG = 1 << 3,    /* can hold wrong answers */
    FORMAT_PADDED = 1 << 4,   /* every item is as large as the largest */
    FORMAT_BOARDS = 1 << 5,   /* cannot say Impossible */
    FORMAT_NUMBERED = 1 << 6, /* a line "Case #n:" comes before each item */
} format_trait;

typedef struct {
    const char *name;
    unsigned traits;       /* of format_trait */
    size_t bytes_per_cell; /* roughly, to size units of work */

    /* Both only append to the buffer, so any thread may call them. `begin` may be NULL. */
    void (*begin)(mb_buffer *out, const document *doc);
    void (*write)(mb_buffer *out, const document *doc, const mb_item *it);

    /* Optional. Returns a reason beyond its traits why the format cannot hold the item, or NULL. */
    const char *(*refuse)(const mb_item *it);
} format;

extern const format format_text, format_codejam, format_jsonl, format_csv, format_queries,
    format_npy, format_pretty, format_svg, format_mbf, format_tatham, format_verdicts;

/* Only for items that are puzzles, so it is not in the list. */
extern const format format_puzzle;

/* The error lists the formats that there are. */
minebase_status format_find(const char *name, const format **found, mb_error *error);

mb_phrase format_list(void);

/* Appends rows, cols and mines. */
void format_add_case(mb_buffer *out, const mb_case *c, char separator);

/* Appends two more fields of CSV, which are empty if the click is NULL. */
void format_add_csv_click(mb_buffer *out, const mb_cell *click);

void format_begin(const format *f, mb_buffer *out, const document *doc);

/* Appends the item with this number in its file, from 1, or fails if the format cannot hold it. */
minebase_status format_write(const format *f, mb_buffer *out, const document *doc, uint64_t number,
                             const mb_item *it, mb_error *error);

#endif
