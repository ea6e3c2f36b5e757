/* Escaping by the rules of UTF-8, because the library cannot rely on the program's locale. */
#include "base/printable.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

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

size_t mb_escape_next(const char **text, bool keeps_utf8, char out[MB_ESCAPE_BYTES])
{
    const char *const start = *text;
    const size_t length = keeps_utf8 || (uint8_t)*start < 0x80 ? mb_printable_length(start) : 0;
    *text += length > 0 ? length : 1;
    if (length == 0)
        return (size_t)snprintf(out, MB_ESCAPE_BYTES, "\\x%02X", (uint8_t)*start);
    memcpy(out, start, length);
    out[length] = '\0';
    return length;
}

mb_printable mb_printable_of(const char *text)
{
    char piece[MB_ESCAPE_BYTES];
    size_t left = 0; /* of the escaped text */
    for (const char *rest = text; *rest != '\0';)
        left += mb_escape_next(&rest, true, piece);

    /* The first half of the room takes the text's start, and the second half its end. */
    mb_printable result = {""};
    char *out = result.text;
    for (bool has_ellipsis = false; left > 0;) {
        const size_t used = (size_t)(out - result.text);
        const bool rest_fits = used + left < sizeof result.text;
        left -= mb_escape_next(&text, true, piece);
        if (rest_fits || used < sizeof result.text / 2) {
            out = stpcpy(out, piece);
        } else if (!has_ellipsis) {
            out = stpcpy(out, "...");
            has_ellipsis = true;
        }
    }
    return result;
}
