/* Whole numbers in decimal, read digit by digit so that nothing is rounded. */
#include "queries/numbers.h"

#include <limits.h>
#include <string.h>

#include "base/words.h"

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
    name = cell_trim(name);
    for (size_t i = 0; i < MB_COUNT(names); i++)
        if (span_is_word(name, names[i].name))
            return names[i].kind;
    return COLUMN_OTHER;
}

#define NO_BREAK_SPACE "\xC2\xA0"
#define NARROW_NO_BREAK_SPACE "\xE2\x80\xAF"
#define RIGHT_QUOTE "\xE2\x80\x99"

span cell_trim(span text)
{
    for (;;) {
        text = span_trim(text);
        if (text.length >= 2 && memcmp(text.text + text.length - 2, NO_BREAK_SPACE, 2) == 0)
            text.length -= 2;
        else if (!span_take(&text, NO_BREAK_SPACE))
            return text;
    }
}

static span take_digits(span *text)
{
    size_t count = 0;
    while (count < text->length && text->text[count] >= '0' && text->text[count] <= '9')
        count++;
    const span digits = {text->text, count};
    *text = span_from(*text, count);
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
    if (!span_take(&rest, ",") && !span_take(&rest, " ") && !span_take(&rest, "'") &&
        !span_take(&rest, NO_BREAK_SPACE) && !span_take(&rest, NARROW_NO_BREAK_SPACE) &&
        !span_take(&rest, RIGHT_QUOTE))
        return false;
    *digits = take_digits(&rest);
    if (digits->length == 3)
        *text = rest;
    return digits->length == 3;
}

/* Takes an optional sign, and returns 1 or -1. */
static int take_sign(span *text)
{
    return !span_take(text, "+") && span_take(text, "-") ? -1 : 1;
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

const char *number_parse(span text, whole_number *number)
{
    text = cell_trim(text);
    const int sign = take_sign(&text);
    const span first = take_digits(&text);
    const bool can_group = first.length >= 1 && first.length <= 3 && first.text[0] != '0';
    number->doubtful_mark = '\0';
    if (can_group && text.length == 4 && memcmp(text.text + 1, "000", 3) == 0)
        number->doubtful_mark = text.text[0];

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

minebase_status numbers_to_case(const span fields[CASE_COLUMNS], bool decimal_commas, mb_case *c,
                                mb_error *error)
{
    whole_number numbers[CASE_COLUMNS];
    for (column_kind kind = 0; kind < COLUMN_OTHER; kind++) {
        const span field = cell_trim(fields[kind]);
        if (field.length == 0)
            return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the %s field is missing",
                           column_name(kind));
        const char *fault = number_parse(field, &numbers[kind]);
        if (!fault && (numbers[kind].value > INT_MAX || numbers[kind].value < INT_MIN))
            fault = "is too large";
        if (fault)
            return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s: %s %s", column_name(kind),
                           mb_quoted(field).text, fault);
    }
    *c = (mb_case){(int)numbers[COLUMN_ROWS].value, (int)numbers[COLUMN_COLS].value,
                   (int)numbers[COLUMN_MINES].value};

    /* A side cannot be thousands, so a side written the same way shows that points are decimal. */
    const char mark = numbers[COLUMN_MINES].doubtful_mark;
    const int units = mark == '.' ? c->mines : c->mines / 1000;
    const bool is_doubtful =
        mark == '.' ? numbers[COLUMN_ROWS].doubtful_mark != '.' : mark == ',' && decimal_commas;
    if (is_doubtful && mb_case_is_valid((mb_case){c->rows, c->cols, units * 1000}))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "mines: '%d%c000' is ambiguous; write %d or %d000", units, mark, units,
                       units);
    return MINEBASE_OK;
}
