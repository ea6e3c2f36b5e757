/* Whole numbers in decimal, read digit by digit so that nothing is rounded. */
#include "base/numbers.h"

#include <string.h>

#include "base/compiler.h"

#define TOO_LARGE INT64_C(1000000000000000)

#define RIGHT_QUOTE "\xE2\x80\x99"

span mb_field_trim_slowly(span text)
{
    for (size_t before = SIZE_MAX; text.length < before;) {
        text = span_trim(text);
        before = text.length;
        take_no_break_space(&text);
        span_take_run(&text, "\r\n");
        span_take_end(&text, NO_BREAK_SPACE);
        span_take_end(&text, NARROW_NO_BREAK_SPACE);
        span_take_end(&text, "\n");
        span_take_end(&text, "\r");
    }
    return text;
}

static span take_digits(span *text)
{
    size_t count = 0;
    while (count < text->length && is_digit(text->text[count]))
        count++;
    const span digits = {text->text, count};
    *text = span_from(*text, count);
    return digits;
}

/* The value is mantissa * 10^exponent. Trailing zeros are kept in the exponent, so the value is an
 * integer exactly if the exponent is not negative or the mantissa is 0. */
typedef struct {
    int64_t mantissa;
    int64_t exponent;
} decimal;

/* value * 10^times, but it stops growing once it reaches TOO_LARGE. */
static int64_t times_ten(int64_t value, int64_t times)
{
    for (; times > 0 && value != 0 && value < TOO_LARGE; times--)
        value *= 10;
    return value;
}

static void add_digits(decimal *number, span digits)
{
    for (size_t i = 0; i < digits.length; i++) {
        number->exponent++;
        if (digits.text[i] != '0') {
            const int64_t shifted = times_ten(number->mantissa, number->exponent);
            *number = (decimal){MB_MIN(shifted + digits.text[i] - '0', TOO_LARGE), 0};
        }
    }
}

/* Takes a thousands separator with exactly three digits after it. */
static bool take_group(span *text, span *digits)
{
    span rest = *text;
    if (!SPAN_TAKE_ONE_OF(&rest, ",", " ", "'", RIGHT_QUOTE, NO_BREAK_SPACE, NARROW_NO_BREAK_SPACE))
        return false;
    *digits = take_digits(&rest);
    if (digits->length == 3)
        *text = rest;
    return digits->length == 3;
}

/* Takes an optional sign, and returns 1 or -1. */
static int take_sign(span *text)
{
    if (span_take(text, "-"))
        return -1;
    span_take(text, "+");
    return 1;
}

static bool take_exponent(span *text, decimal *number)
{
    if (!span_take(text, "e") && !span_take(text, "E"))
        return true;
    const int sign = take_sign(text);
    const span digits = take_digits(text);
    decimal power = {0};
    add_digits(&power, digits);
    number->exponent += sign * times_ten(power.mantissa, power.exponent);
    return digits.length > 0;
}

const char *mb_number_parse(span text, mb_whole_number *number)
{
    text = mb_field_trim(text);
    const int sign = take_sign(&text);
    const span first = take_digits(&text);
    const bool can_group = first.length >= 1 && first.length <= 3 && first.text[0] != '0';
    number->ambiguous_mark = '\0';
    if (can_group && text.length == 4 && memcmp(text.text + 1, "000", 3) == 0)
        number->ambiguous_mark = text.text[0];

    decimal value = {0};
    add_digits(&value, first);
    for (span group; can_group && take_group(&text, &group);)
        add_digits(&value, group);
    const bool has_point = span_take(&text, ".");
    const span fraction = has_point || span_take(&text, ",") ? take_digits(&text) : (span){"", 0};
    add_digits(&value, fraction);
    value.exponent -= (int64_t)fraction.length;
    if (first.length + fraction.length == 0 || !take_exponent(&text, &value) || text.length > 0)
        return "is not a number";
    if (value.mantissa != 0 && value.exponent < 0)
        return can_group && has_point && fraction.length == 3
                   ? "is a fraction, not a whole number (write thousands without a point)"
                   : "is a fraction, not a whole number";
    const int64_t magnitude = times_ten(value.mantissa, value.exponent);
    number->value = sign * magnitude;
    return magnitude < TOO_LARGE ? NULL : "is too large";
}
