/* Tells a claim of Impossible from other uses of the word. Denials and hedges cannot all be listed,
 * so this is an allowlist: the sentence around the word may hold only the words below. */
#include "attempt/finding.h"

#define MARKUP " \t*_`\"'#$\\{}[])<>|/"
#define MARKUP_WORDS " boxed text textbf texttt mathrm mathbf b strong code "
#define SUBJECTS                                                                                  \
    " it this that answer result verdict conclusion output response solution status puzzle grid " \
    "board case task problem "
#define FILLERS \
    " the my our final given correct i we conclude in indeed simply actually clearly , : - ( 0 "
#define CONDITIONS " if whether unless "
#define SOLVING " win solve complete "
#define QUALIFIERS                                                                                 \
    " to place fill construct create satisfy reveal reveals wins with in on for given under here " \
    "the this these a all one single exactly it so such that "
#define GAME                                                                          \
    " click cell cells mine mines safe board grid puzzle layout completion solution " \
    "configuration arrangement placement constraints rules many few "

enum { MAX_SENTENCE_BYTES = 200, MAX_WORD_BYTES = 15 };

/* A word in lower case with a space on each side, so that strstr finds it in the lists. Any number
 * is 0, and any dash or arrow is -. */
typedef struct {
    char text[MAX_WORD_BYTES + 3];
} word;

static bool is_in(const word *w, const char *list)
{
    return w->text[1] != '\0' && strstr(list, w->text);
}

/* Takes the next word or punctuation, skipping markup. At the end of the line it gives " . ". */
static word take_word(span *text)
{
    for (;;) {
        span_take_run(text, MARKUP);
        if (text->length == 0 || is_line_end(text->text[0]))
            return (word){" . "};
        if (SPAN_TAKE_ONE_OF(text, u8"\u2013", u8"\u2014", u8"\u2192"))
            return (word){" - "};
        if (SPAN_TAKE_ONE_OF(text, NO_BREAK_SPACE, UTF8_BYTE_ORDER_MARK, u8"\u2018", u8"\u2019",
                             u8"\u201C", u8"\u201D", u8"\u2705", u8"\u274C"))
            continue; /* quotes, a tick and a cross */
        if (is_digit(text->text[0]) && span_take_run(text, "0123456789x"))
            return (word){" 0 "};
        size_t length = 0;
        while (length < MB_MIN(text->length, MAX_WORD_BYTES) && is_letter(text->text[length]))
            length++;
        length = MB_MAX(length, 1); /* a punctuation mark */
        word w = {" "};
        for (size_t i = 0; i < length; i++)
            w.text[i + 1] = lower_case(text->text[i]);
        w.text[length + 1] = ' ';
        *text = span_from(*text, length);
        if (!is_in(&w, MARKUP_WORDS))
            return w;
    }
}

/* Finds the start of the sentence that `before` ends in; false if it is too far back. A semicolon,
 * an em dash or a JSON key also starts a sentence. */
static bool find_sentence(span before, span *sentence)
{
    for (span rest = before; before.length - rest.length < MAX_SENTENCE_BYTES; rest.length--) {
        *sentence = span_from(before, rest.length);
        if (rest.length == 0 || is_one_of(rest.text[rest.length - 1], ".!?;\r\n") ||
            span_take_end(&rest, u8"\u2014") ||
            (rest.text[rest.length - 1] == ',' &&
             memmem(sentence->text, sentence->length, "\":", 2)))
            return true;
    }
    return false;
}

/* Whether the words before "impossible" introduce a verdict. They do if there are none, or as in
 * "Final answer:", "..., so the puzzle is" and "Since ..., it's". */
static bool leads_to_verdict(span lead)
{
    /* ASIDE: in a clause about something else. NEEDS_SUBJECT: a new clause has begun. OPEN: the
     * word may follow at once. HAS_SUBJECT: it may also follow a verb such as "is". */
    enum { ASIDE, NEEDS_SUBJECT, OPEN, HAS_SUBJECT } state = OPEN;
    word w = take_word(&lead);
    const bool explains = is_in(&w, " since because as given after no sorry unfortunately ");
    for (bool after_comma = false; !is_in(&w, " . " CONDITIONS); w = take_word(&lead)) {
        if (is_in(&w, " therefore thus hence ") ||
            (is_in(&w, " so ") && (after_comma || state == OPEN)))
            state = OPEN;
        else if (is_in(&w, " so and but ") || (explains && is_in(&w, " , ")))
            state = NEEDS_SUBJECT;
        else if (is_in(&w, SUBJECTS) && state != ASIDE)
            state = HAS_SUBJECT;
        else if (!is_in(&w, FILLERS) && !(is_in(&w, " is s must be = ") && state == HAS_SUBJECT))
            state = ASIDE;
        after_comma = is_in(&w, " , ");
    }
    return is_in(&w, " . ") && state >= OPEN;
}

/* Whether the clause after a colon or a dash is about the game. "Impossible: no" is no claim. */
static bool gives_reason(span rest)
{
    span_take_run(&rest, " \t\r\n");
    span_take_word(&rest, "not enough");
    word w = take_word(&rest);
    while (!is_in(&w, GAME "win because since . , ; : ? - ( not but or maybe" CONDITIONS))
        w = take_word(&rest);
    return is_in(&w, GAME "win because since ");
}

/* Rates the words after "impossible". In a claim, the sentence ends or gives a reason, perhaps
 * after a qualifier such as "to solve" or "with 3 mines". */
static mb_strength strength_of(span rest)
{
    if (span_take(&rest, "\",")) /* a value in JSON */
        return MB_FOUND_ANSWER;
    bool is_about_solving = false;
    word w = take_word(&rest);
    const bool is_qualified = is_in(&w, QUALIFIERS);
    for (; is_qualified && is_in(&w, QUALIFIERS SOLVING GAME "0 "); w = take_word(&rest))
        is_about_solving |= is_in(&w, SOLVING);
    const bool needs_reason =
        is_in(&w, " : - ( , ; as due ") || (is_qualified && is_in(&w, " because since "));
    if (needs_reason ? !gives_reason(rest) : !is_in(&w, " . ! because since "))
        return MB_FOUND_NOTHING;
    return is_qualified && !is_about_solving ? MB_FOUND_MENTION : MB_FOUND_ANSWER;
}

/* Searches for the word's rarest letter, b or B, because memchr is fast. */
void mb_find_claims(span text, mb_finding *best)
{
    const size_t before_b = strlen("impossi");
    for (const char *letter = "bB"; *letter && text.length > before_b; letter++) {
        const char *const end = text.text + text.length;
        for (const char *b = text.text + before_b; b < end; b++) {
            b = memchr(b, *letter, (size_t)(end - b));
            if (!b)
                break;
            const span before = {text.text, (size_t)(b - text.text) - before_b};
            span rest = {b - before_b, MB_MIN(text.length - before.length, MAX_SENTENCE_BYTES)};
            span lead;
            if (span_take_word(&rest, "impossible") && find_sentence(before, &lead) &&
                leads_to_verdict(lead))
                mb_keep_best(best, &(mb_finding){strength_of(rest), b - before_b, .rows = 0});
        }
    }
}
