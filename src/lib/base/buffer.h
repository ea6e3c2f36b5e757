/* A growable array of bytes. A zeroed buffer is empty. Running out of memory sets `failed` and
 * drops the addition, so a writer can append freely and its owner checks once. */
#ifndef MB_BASE_BUFFER_H
#define MB_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/compiler.h"

typedef struct {
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
} mb_buffer;

void mb_buffer_free(mb_buffer *buffer);

/* Makes room for `extra` more bytes. */
bool mb_buffer_reserve(mb_buffer *buffer, size_t extra);

/* Adds `length` bytes for the caller to fill, or returns NULL. */
static inline char *mb_buffer_extend(mb_buffer *buffer, size_t length)
{
    if (length >= buffer->capacity - buffer->size && !mb_buffer_reserve(buffer, length))
        return NULL;
    buffer->size += length;
    return buffer->data + buffer->size - length;
}

static inline void mb_buffer_add(mb_buffer *buffer, const void *bytes, size_t length)
{
    char *const room = mb_buffer_extend(buffer, length);
    if (room)
        memcpy(room, bytes, length);
}

static inline void mb_buffer_text(mb_buffer *buffer, const char *text)
{
    mb_buffer_add(buffer, text, strlen(text));
}

/* Appends the number in decimal, several times faster than printf. */
void mb_buffer_number(mb_buffer *buffer, uint64_t number);

void mb_buffer_printf(mb_buffer *buffer, const char *format, ...) MB_PRINTF(2, 3);

#endif
