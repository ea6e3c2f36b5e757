/* Growing a buffer, and formatting into it. */
#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void mb_buffer_free(mb_buffer *buffer)
{
    free(buffer->data);
    *buffer = (mb_buffer){0};
}

bool mb_buffer_reserve(mb_buffer *buffer, size_t extra)
{
    if (extra < buffer->capacity - buffer->size)
        return true;
    /* One byte is always spare, for the NUL that vsnprintf writes. */
    const size_t capacity = MB_MAX(buffer->size + extra + 1, buffer->capacity * 3 / 2);
    char *const data = realloc(buffer->data, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void mb_buffer_number(mb_buffer *buffer, uint64_t number)
{
    size_t length = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        length++;
    char *const digits = mb_buffer_extend(buffer, length);
    for (; digits && length > 0; number /= 10)
        digits[--length] = (char)('0' + number % 10);
}

void mb_buffer_printf(mb_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *const room = mb_buffer_extend(buffer, length);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, length + 1, format, arguments);
    va_end(arguments);
}
