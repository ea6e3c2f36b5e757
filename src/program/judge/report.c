/* Verdicts in words and in JSON. A verdict's message is printable ASCII, whatever was judged. */
#include "judge/report.h"

#include <inttypes.h>
#include <stdio.h>

#include "game/player.h"
#include "writers/json.h"

#define INDENT "    "

static fault_run run_of(const judged_case *judged)
{
    return (fault_run){judged->number, judged->number, judged->line, judged->attempt->asked,
                       judged->attempt->verdict};
}

void judge_report_run(mb_buffer *out, fault_run *run)
{
    if (run->first == 0)
        return;
    if (run->last > run->first)
        mb_buffer_printf(out, "Cases #%" PRIu64 " to #%" PRIu64, run->first, run->last);
    else
        mb_buffer_printf(out, "Case #%" PRIu64 " (%d %d %d)", run->first, run->asked.rows,
                         run->asked.cols, run->asked.mines);
    mb_buffer_printf(out, ", line %" PRIu64 ": %s: %s\n", run->line,
                     minebase_fault_name(run->verdict.fault), run->verdict.message);
    run->first = 0;
}

void judge_report_add(mb_buffer *out, fault_run *run, const judged_case *judged)
{
    if (run->first != 0 && judged->number == run->last + 1 && judged->line == run->line &&
        strcmp(judged->attempt->verdict.message, run->verdict.message) == 0) {
        run->last++;
        return;
    }
    judge_report_run(out, run);
    *run = run_of(judged);
}

void judge_report_fault(mb_buffer *out, const judged_case *judged)
{
    fault_run run = run_of(judged);
    judge_report_run(out, &run);
}

static void draw(mb_buffer *out, const mb_board *board)
{
    mb_cells hidden;
    const mb_played played = mb_play(board, &hidden, MB_BEST_ISA);
    for (int row = 0; row < board->rows; row++) {
        char cells[MINEBASE_MAX_SIDE];
        mb_board_row_cells(board, row, ".*c", cells);
        for (int col = 0; col < board->cols; col++)
            if (mb_cells_has(&hidden, row, col))
                cells[col] = '?';
        mb_buffer_printf(out, INDENT "%.*s\n", board->cols, cells);
    }
    if (played.hidden > 0)
        mb_buffer_text(out, INDENT "(? is a safe cell left unrevealed)\n");
}

bool judge_report_drawing(mb_buffer *out, const judged_case *judged)
{
    const mb_attempt *const attempt = judged->attempt;
    const minebase_fault fault = attempt->verdict.fault;
    /* A puzzle's Impossible is refuted by a count, which gives no board. */
    if (attempt->verdict.safe_cells == 0 &&
        (fault != MINEBASE_FAULT_FALSE_IMPOSSIBLE || judged->is_puzzle))
        return false;
    draw(out, &attempt->board);
    if (fault == MINEBASE_FAULT_FALSE_IMPOSSIBLE)
        mb_buffer_text(out, INDENT "(a right board)\n");
    return true;
}

static void add_member(mb_buffer *out, const char *key, uint64_t value)
{
    mb_buffer_text(out, key);
    mb_buffer_number(out, value);
}

void judge_report_json(mb_buffer *out, const judged_case *judged)
{
    const mb_attempt *const attempt = judged->attempt;
    add_member(out, "{\"case\":", judged->number);
    add_member(out, ",\"rows\":", (uint64_t)attempt->asked.rows);
    add_member(out, ",\"cols\":", (uint64_t)attempt->asked.cols);
    add_member(out, ",\"mines\":", (uint64_t)attempt->asked.mines);
    mb_buffer_text(out, ",\"fault\":\"");
    mb_buffer_text(out, minebase_fault_name(attempt->verdict.fault));
    mb_buffer_text(out, "\",\"message\":");
    json_add_string(out, span_of(attempt->verdict.message));
    add_member(out, ",\"line\":", judged->line);
    mb_buffer_text(out, "}\n");
}

void judge_report_score(mb_buffer *out, span id, const mb_verdict *verdict)
{
    mb_buffer_text(out, "{");
    if (id.text) {
        mb_buffer_text(out, "\"id\":");
        mb_buffer_add(out, id.text, id.length);
        mb_buffer_text(out, ",");
    }
    /* The share always has a point, so that a loader takes the whole column for real numbers. */
    const mb_string share = mb_exact(mb_share_revealed(verdict));
    mb_buffer_printf(out, "\"score\":%d,\"fault\":\"%s\",\"revealed\":%s%s,\"message\":",
                     verdict->fault == MINEBASE_FAULT_NONE, minebase_fault_name(verdict->fault),
                     share.text, strpbrk(share.text, ".e") ? "" : ".0");
    json_add_string(out, span_of(verdict->message));
    mb_buffer_text(out, "}\n");
}

mb_phrase judge_totals(const verdict_tally *tally, const char *noun)
{
    mb_phrase faults = {0};
    for (minebase_fault fault = MINEBASE_FAULT_FORMAT; (int)fault < MB_FAULTS; fault++) {
        if (tally->by_fault[fault] > 0) {
            mb_phrase_add(&faults, ", ", minebase_fault_name(fault));
            mb_phrase_add(&faults, " ", mb_grouped(tally->by_fault[fault]).text);
        }
    }
    const uint64_t right = tally->by_fault[MINEBASE_FAULT_NONE];
    const bool all_right = tally_all_right(tally);
    mb_phrase line;
    snprintf(line.text, sizeof line.text, "%.40s: %.26s right, %.26s wrong%s%.280s%s",
             mb_counted(tally->cases, noun).text, mb_grouped(right).text,
             mb_grouped(tally->cases - right).text, all_right ? "" : " (", faults.text,
             all_right ? "" : ")");
    return line;
}
