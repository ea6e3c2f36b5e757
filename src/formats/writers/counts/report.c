/* The numbers and words that the formats share. */
#include "writers/counts/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Reads the digits as d.ddd. */
static double mantissa_of(const char *digits)
{
    char text[24];
    snprintf(text, sizeof text, "%c.%.20s", digits[0], digits + 1);
    return strtod(text, NULL);
}

const mb_givens *count_givens_at(const count_report *report, size_t index, mb_givens *scratch)
{
    if (!report->puzzles || report->puzzle_of[index] == NO_PUZZLE)
        return report->givens;
    mb_error ignored; /* the text has been read once already */
    *scratch = (mb_givens){0};
    mb_givens_add_text(scratch, span_of(report->puzzles + report->puzzle_of[index]), &ignored);
    return scratch;
}

static const mb_big *deals_at(const count_report *report, size_t index, mb_binomial *cache)
{
    mb_givens scratch;
    return mb_deals(report->rule, &report->questions[index],
                    count_givens_at(report, index, &scratch), cache);
}

count_result count_result_at(const count_report *report, size_t index, mb_binomial *cache)
{
    count_result r = {.question = &report->questions[index],
                      .wins = mb_decimal_at(report->wins, index)};
    const mb_big *const layouts = deals_at(report, index, cache);
    mb_big wins;
    mb_decimal_value(report->wins, index, &wins);
    r.exponent = (int)mb_big_text(layouts, r.layouts) - (int)strlen(r.wins);
    r.any_layout = !mb_big_is_zero(layouts);
    r.any_win = !mb_big_is_zero(&wins);
    if (r.any_win) {
        r.probability = mb_big_share(&wins, layouts);
        r.mantissa = mantissa_of(r.layouts) / mantissa_of(r.wins);
    }
    if (r.probability > 1e-9) {
        mb_big rest = *layouts;
        r.odds = mb_big_divide(&rest, &wins);
    }
    return r;
}

double count_log_chance(const count_result *result)
{
    return -(log10(result->mantissa) + result->exponent);
}

mb_string count_odds(const count_result *result)
{
    mb_string string;
    if (!result->any_win) {
        string = (mb_string){"-"};
    } else if (result->probability > 0.01) {
        snprintf(string.text, sizeof string.text, "%.3g", 1 / result->probability);
    } else if (result->odds > 0) {
        string = mb_grouped(result->odds);
    } else {
        char rounded[16];
        snprintf(rounded, sizeof rounded, "%.2e", result->mantissa);
        snprintf(string.text, sizeof string.text, "%.4se%ld", rounded,
                 strtol(rounded + 5, NULL, 10) + result->exponent);
    }
    return string;
}

mb_string count_chance(const count_result *result)
{
    if (!result->any_win)
        return result->any_layout ? (mb_string){"none"} : (mb_string){"no layout fits"};
    mb_string string;
    snprintf(string.text, sizeof string.text, "1 in %.32s", count_odds(result).text);
    return string;
}

mb_phrase count_subject(const count_report *report)
{
    mb_phrase phrase = {"won by some click"};
    if (report->all_clicks)
        phrase = (mb_phrase){"won by a click on each cell"};
    else if (report->clicks_differ)
        phrase = (mb_phrase){"won by each case's click"};
    else if (report->click)
        snprintf(phrase.text, sizeof phrase.text, "won by a click at row %d, column %d",
                 report->click->row + 1, report->click->col + 1);
    if (report->rule == MINEBASE_FIRST_CLICK_ZERO)
        mb_phrase_add(&phrase, ", ", "dealt as a zero");
    if (report->rule == MINEBASE_FIRST_CLICK_MOVE)
        mb_phrase_add(&phrase, ", ", "after a mine there moves");
    if (report->givens || report->puzzles)
        mb_phrase_add(&phrase, ", ", "with the givens");
    return phrase;
}

mb_phrase count_title(const count_report *report, mb_case c)
{
    mb_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%dx%d with %s", c.rows, c.cols,
             mb_counted((uint64_t)c.mines, "mine").text);
    mb_phrase_add(&phrase, ", ", count_subject(report).text);
    return phrase;
}

/* It compares whole numbers: cells far from the edges can differ by less than a double shows. */
static bool is_likelier(const count_report *report, size_t a, size_t b, mb_binomial layouts[2])
{
    mb_big wins[2];
    mb_decimal_value(report->wins, a, &wins[0]);
    mb_decimal_value(report->wins, b, &wins[1]);
    if (mb_big_is_zero(&wins[1]))
        return !mb_big_is_zero(&wins[0]);
    return mb_big_ratio_exceeds(&wins[0], deals_at(report, a, &layouts[0]), &wins[1],
                                deals_at(report, b, &layouts[1]));
}

mb_phrase count_best_clicks(const count_report *report, size_t first,
                            bool is_best[MB_MAX_COUNT_CELLS])
{
    const mb_case c = report->questions[first].asked;
    const size_t cells = (size_t)c.rows * (size_t)c.cols;
    mb_binomial layouts[2] = {{0}};
    size_t best = first;
    for (size_t i = first; i < first + cells; i++)
        best = is_likelier(report, i, best, layouts) ? i : best;

    const count_result r = count_result_at(report, best, layouts);
    uint64_t equals = 0;
    for (size_t i = 0; i < cells; i++) {
        is_best[i] = r.any_win && !is_likelier(report, best, first + i, layouts);
        equals += is_best[i];
    }
    mb_phrase phrase = {"No click wins."};
    if (r.any_win)
        snprintf(
            phrase.text, sizeof phrase.text, "Best: row %d, column %d%s%s, with a chance of %s.",
            r.question->click.row + 1, r.question->click.col + 1, equals > 1 ? " and " : "",
            equals > 1 ? mb_counted(equals - 1, "other cell").text : "", count_chance(&r).text);
    return phrase;
}
