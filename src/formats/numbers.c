/* Whole numbers in decimal, read digit by digit so that nothing is rounded. */
#include "formats/numbers.h"

#include <limits.h>
#include <string.h>

#include "base/words.h"
#include "core/attempt.h"

#define TOO_LARGE INT64_C(1000000000000000)

static const struct {
    const char *name;
    column_kind kind;
} names[] = {
    {"rows", COLUMN_ROWS},   {"cols", COLUMN_COLS},  {"mines", COLUMN_MINES},
    {"r", COLUMN_ROWS},      {"c", COLUMN_COLS},     {"m", COLUMN_MINES},
    {"height", COLUMN_ROWS}, {"width", COLUMN_COLS}, {"columns", COLUMN_COLS},
};

const char *column_name(column_kind kind)
{
    return names[kind].name;
}

column_kind column_named(span name)
{
    name = span_trim(name);
    for (size_t i = 0; i < MB_COUNT(names); i++)
        if (name.length == strlen(names[i].name) &&
            mb_starts_with(name.text, name.length, names[i].name))
            return names[i].kind;
    return COLUMN_OTHER;
}

/* Drops the prefix if it is there. */
static bool take(span *text, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (text->length < length || memcmp(text->text, prefix, length) != 0)
        return false;
    *text = (span){text->text + length, text->length - length};
    return true;
}

#define NO_BREAK_SPACE "\xC2\xA0"
#define NARROW_NO_BREAK_SPACE "\xE2\x80\xAF"
#define RIGHT_QUOTE "\xE2\x80\x99"

span span_trim(span text)
{
    for (;;) {
        mb_trim(&text.text, &text.length);
        if (text.length >= 2 && memcmp(text.text + text.length - 2, NO_BREAK_SPACE, 2) == 0)
            text.length -= 2;
        else if (!take(&text, NO_BREAK_SPACE))
            return text;
    }
}

static span take_digits(span *text)
{
    size_t count = 0;
    while (count < text->length && text->text[count] >= '0' && text->text[count] <= '9')
        count++;
    const span digits = {text->text, count};
    *text = (span){text->text + count, text->length - count};
    return digits;
}

/* The value is mantissa * 10^exponent. Zeros wait in the exponent until another digit follows, so
 * the mantissa never ends in one. */
typedef struct {
    int64_t mantissa;
    int64_t exponent;
} decimal;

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
    if (!take(&rest, ",") && !take(&rest, " ") && !take(&rest, "'") &&
        !take(&rest, NO_BREAK_SPACE) && !take(&rest, NARROW_NO_BREAK_SPACE) &&
        !take(&rest, RIGHT_QUOTE))
        return false;
    *digits = take_digits(&rest);
    if (digits->length == 3)
        *text = rest;
    return digits->length == 3;
}

/* Takes an optional sign, and returns 1 or -1. */
static int take_sign(span *text)
{
    return !take(text, "+") && take(text, "-") ? -1 : 1;
}

static bool take_exponent(span *text, decimal *number)
{
    if (!take(text, "e") && !take(text, "E"))
        return true;
    const int sign = take_sign(text);
    const span digits = take_digits(text);
    decimal power = {0};
    add_digits(&power, digits);
    number->exponent += sign * times_ten(power.mantissa, power.exponent);
    return digits.length > 0;
}

const char *number_parse(span text, whole_number *number)
{
    text = span_trim(text);
    const int sign = take_sign(&text);
    const span first = take_digits(&text);
    const bool can_group = first.length >= 1 && first.length <= 3 && first.text[0] != '0';
    number->may_be_thousands = can_group && text.length == 4 && memcmp(text.text, ".000", 4) == 0;

    decimal value = {0};
    add_digits(&value, first);
    for (span group; can_group && take_group(&text, &group);)
        add_digits(&value, group);
    const bool has_point = take(&text, ".");
    const span fraction = has_point || take(&text, ",") ? take_digits(&text) : (span){"", 0};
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

minebase_status numbers_to_case(const span fields[CASE_COLUMNS], mb_case *c, mb_error *error)
{
    whole_number numbers[CASE_COLUMNS];
    for (column_kind kind = 0; kind < COLUMN_OTHER; kind++) {
        const span field = span_trim(fields[kind]);
        if (field.length == 0)
            return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the %s field is missing",
                           column_name(kind));
        const char *fault = number_parse(field, &numbers[kind]);
        if (!fault && (numbers[kind].value > INT_MAX || numbers[kind].value < INT_MIN))
            fault = "is too large";
        if (fault)
            return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s: %s %s", column_name(kind),
                           mb_quoted(field.text, field.length).text, fault);
    }
    *c = (mb_case){(int)numbers[COLUMN_ROWS].value, (int)numbers[COLUMN_COLS].value,
                   (int)numbers[COLUMN_MINES].value};

    /* A side cannot be thousands, so a side written the same way shows that these are decimals. */
    if (numbers[COLUMN_MINES].may_be_thousands && !numbers[COLUMN_ROWS].may_be_thousands &&
        mb_case_is_valid((mb_case){c->rows, c->cols, c->mines * 1000}))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "mines: '%d.000' is ambiguous; write %d or %d000", c->mines, c->mines,
                       c->mines);
    return MINEBASE_OK;
}
