/* Cuts a reply at its tags, and chooses among what the parts hold. */
#include "attempt/reply.h"

#include "attempt/finding.h"

typedef enum { NO_TAG, THINK, END_THINK, ANSWER, END_ANSWER } tag;

/* The text follows a `<`. */
static tag take_tag(span *text)
{
    span rest = *text;
    const bool is_end = span_take(&rest, "/");
    tag found = NO_TAG;
    if (span_take_word(&rest, "thinking") || span_take_word(&rest, "think"))
        found = is_end ? END_THINK : THINK;
    else if (span_take_word(&rest, "answer"))
        found = is_end ? END_ANSWER : ANSWER;
    if (found == NO_TAG || !span_take(&rest, ">"))
        return NO_TAG;
    *text = rest;
    return found;
}

/* Takes the text up to the next tag, and that tag. */
static tag take_part(span *text, span *part)
{
    *part = *text;
    for (const char *open; text->length > 0 && (open = memchr(text->text, '<', text->length));) {
        *text = span_from(*text, (size_t)(open - text->text) + 1);
        const tag found = take_tag(text);
        if (found != NO_TAG) {
            part->length = (size_t)(open - part->text);
            return found;
        }
    }
    text->length = 0;
    return NO_TAG;
}

/* Whether the tags are only spoken of, as in the prompt's "between <answer> and </answer>". */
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
    bool has_thought = false;
    bool is_thinking = false;
    bool is_answering = false;
    while (reply.length > 0) {
        span part;
        const tag next = take_part(&reply, &part);
        if (next == END_THINK && !has_thought) { /* the prompt had opened it */
            answer = (mb_finding){0};
            is_tagged = is_answering = false;
        } else if (!is_thinking) {
            const mb_finding found = find_in(part, wanted);
            const bool is_closed = next == END_ANSWER && !only_names_the_tags(part);
            if (is_answering && (is_closed || found.strength != MB_FOUND_NOTHING)) {
                answer = found;
                is_tagged = true;
            } else if (!is_tagged) {
                mb_finding_keep(&answer, &found);
            }
            is_answering = next == ANSWER || (is_answering && next != END_ANSWER);
        }
        has_thought |= next == THINK || next == END_THINK;
        is_thinking = next == THINK || (is_thinking && next != END_THINK);
        if (next == END_ANSWER)
            span_take(&reply, "."); /* a full stop, not a row */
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
