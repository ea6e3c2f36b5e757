/* Escaping by the rules of UTF-8, because the library cannot rely on the program's locale. */
#include "base/printable.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { ESCAPE_BYTES = sizeof "\\xNN" - 1 };

size_t mb_printable_length(const char *text)
{
    static const uint32_t least[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    const uint8_t *const bytes = (const uint8_t *)text;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return bytes[0] >= ' ' && bytes[0] <= '~';
    const size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    return code >= least[length] ? length : 0;
}

static size_t escaped_length(const char *text)
{
    size_t total = 0;
    while (*text != '\0') {
        const size_t length = mb_printable_length(text);
        total += length > 0 ? length : ESCAPE_BYTES;
        text += length > 0 ? length : 1;
    }
    return total;
}

mb_printable mb_printable_of(const char *text)
{
    mb_printable result;
    size_t used = 0;
    bool has_gap = false;
    for (size_t left = escaped_length(text); left > 0;) {
        const size_t length = mb_printable_length(text);
        const size_t width = length > 0 ? length : ESCAPE_BYTES;
        char *const out = result.text + used;
        const size_t room = sizeof result.text - used;
        if (left < room || used < sizeof result.text / 2) {
            if (length > 0)
                memcpy(out, text, length);
            else
                snprintf(out, room, "\\x%02X", (uint8_t)*text);
            used += width;
        } else if (!has_gap) {
            used += (size_t)snprintf(out, room, "...");
            has_gap = true;
        }
        left -= width;
        text += length > 0 ? length : 1;
    }
    result.text[used] = '\0';
    return result;
}
