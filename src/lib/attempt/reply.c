/* Chooses the answer among the findings in a reply's parts, preferring one in answer tags. */
#include "attempt/reply.h"

#include "attempt/finding.h"
#include "attempt/parts.h"

/* Whether the tags are only mentioned, as in the prompt's "between <answer> and </answer>". */
static bool only_names_the_tags(span content)
{
    content = span_trim(content);
    return content.length == 0 || span_is_word(content, "and") ||
           (content.length == 3 && span_take(&content, "..."));
}

static mb_finding find_in(span text, mb_shape wanted)
{
    mb_finding found = {0};
    mb_find_boards(text, wanted, &found);
    mb_find_claims(text, &found);
    return found;
}

static mb_finding find_answer(span reply, mb_shape wanted)
{
    mb_finding answer = {0};
    bool is_tagged = false; /* the answer so far */
    bool is_in_tags = false;
    span part;
    mb_marker next;
    for (mb_parts parts = mb_parts_of(reply); mb_parts_next(&parts, &part, &next);) {
        const mb_finding found = find_in(part, wanted);
        const bool is_closed = next == MB_MARKER_END_ANSWER && !only_names_the_tags(part);
        if (is_in_tags && (is_closed || found.strength != MB_FOUND_NOTHING)) {
            answer = found;
            is_tagged = true;
        } else if (!is_tagged) {
            mb_keep_best(&answer, &found);
        }
        is_in_tags = next == MB_MARKER_ANSWER || (is_in_tags && next != MB_MARKER_END_ANSWER);
    }
    return answer;
}

void mb_reply_read(span reply, mb_attempt *attempt)
{
    mb_finding found = find_answer(reply, (mb_shape){attempt->asked.rows, attempt->asked.cols});
    if (found.strength == MB_FOUND_NOTHING) {
        MB_FAULT(&attempt->verdict, MINEBASE_FAULT_FORMAT, "the reply %s",
                 reply.length == 0 ? "is empty" : "has neither a board nor a claim of Impossible");
        return;
    }
    attempt->impossible = found.rows == 0;
    mb_reply_row row;
    for (size_t i = 0; i < found.rows && mb_row_reader_next(&found.reader, &row); i++) {
        char cells[MINEBASE_MAX_SIDE + 1];
        span line = mb_reply_row_cells(&row, cells, sizeof cells);
        line.length -= found.has_full_stop && i + 1 == found.rows;
        mb_attempt_add_line(attempt, line);
    }
}
