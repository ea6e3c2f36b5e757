/* Numbers and untrusted text, made fit for a message. */
#include "base/humanize.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/compiler.h"
#include "base/printable.h"

mb_string mb_grouped(uint64_t number)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, number);
    mb_string string = {{0}};
    char *out = string.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return string;
}

mb_string mb_counted(uint64_t number, const char *noun)
{
    mb_string string;
    snprintf(string.text, sizeof string.text, "%.26s %s%s", mb_grouped(number).text, noun,
             number == 1 ? "" : "s");
    return string;
}

mb_string mb_bytes(uint64_t bytes)
{
    if (bytes < 1000)
        return mb_counted(bytes, "byte");
    static const char *const units[] = {"kB", "MB", "GB", "TB"};
    double amount = (double)bytes / 1000;
    size_t unit = 0;
    for (; amount >= 1000 && unit + 1 < MB_COUNT(units); unit++)
        amount /= 1000;
    mb_string string;
    snprintf(string.text, sizeof string.text, "%.1f %s", amount, units[unit]);
    return string;
}

mb_string mb_bytes_needed(uint64_t bytes)
{
    uint64_t step = 100; /* of the last digit that is shown */
    while (bytes / step >= 10000 && step < 100000000000)
        step *= 1000;
    return mb_bytes((bytes + step - 1) / step * step);
}

mb_string mb_long_time(uint64_t nanoseconds)
{
    const double minutes = (double)nanoseconds / 60e9;
    if (minutes <= 1)
        return (mb_string){""};
    return minutes < 120 ? mb_counted((uint64_t)(minutes + 0.5), "minute")
                         : mb_counted((uint64_t)(minutes / 60 + 0.5), "hour");
}

mb_string mb_exact(double number)
{
    mb_string string;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(string.text, sizeof string.text, "%.*g", digits, number);
        if (strtod(string.text, NULL) == number)
            break;
    }
    return string;
}

mb_string mb_quoted(span text)
{
    enum { LONGEST = 44 };
    mb_string string = {"'"};
    size_t used = 1;
    const char *const end = text.text + text.length;
    while (text.text < end && used < LONGEST)
        used += mb_escape_next(&text.text, false, string.text + used);
    snprintf(string.text + used, sizeof string.text - used, "%s'", text.text < end ? "..." : "");
    return string;
}

void mb_phrase_add(mb_phrase *phrase, const char *separator, const char *word)
{
    const size_t used = strlen(phrase->text);
    snprintf(phrase->text + used, sizeof phrase->text - used, "%s%s", used > 0 ? separator : "",
             word);
}
