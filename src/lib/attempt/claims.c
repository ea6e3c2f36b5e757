/* Tells a claim of Impossible from other uses of the word. A reply that only muses must not collect
 * the impossible puzzles, so the word counts only in the ways that are listed here. */
#include "attempt/finding.h"

#define WORD "impossible"

enum { LONGEST_SENTENCE = 200 };

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool ends_sentence(char c)
{
    return c == '.' || c == '!' || c == '?' || is_line_end(c);
}

/* A comma before a digit is within a cell's place, as in (4, 1). */
static bool ends_clause(span text)
{
    const char c = text.text[0];
    const span next = span_from(text, text.length > 1 && text.text[1] == ' ' ? 2 : 1);
    if (c == ',' && next.length > 0 && next.text[0] >= '0' && next.text[0] <= '9')
        return false;
    return ends_sentence(c) || c == ',' || c == ';' || c == ':' || c == '-' || c == '=' ||
           span_take(&text, u8"\u2013") || span_take(&text, u8"\u2014") ||
           span_take(&text, u8"\u2192");
}

/* Takes the next word of the clause. It is empty if there is none. */
static span take_word(span *text)
{
    while (text->length > 0 && !is_letter(text->text[0]) && !ends_clause(*text))
        *text = span_from(*text, 1);
    span word = {text->text, 0};
    while (word.length < text->length && is_letter(word.text[word.length]))
        word.length++;
    *text = span_from(*text, word.length);
    return word;
}

static bool is_among(span word, const char *const *words)
{
    while (*words && !span_is_word(word, *words))
        words++;
    return *words != NULL;
}

#define IS_ONE_OF(word, ...) is_among(word, (const char *const[]){__VA_ARGS__, NULL})

/* What the sentence says before the word. */
typedef struct {
    bool is_conditional; /* "if ..., it is" */
    bool is_hedged;      /* "I don't think it is", in this clause */
    bool is_about_task;  /* "the puzzle is", "so it's", "the answer:", or nothing at all */
} lead;

static lead read_lead(span before)
{
    size_t length = 0;
    while (length < MB_MIN(before.length, LONGEST_SENTENCE) &&
           !ends_sentence(before.text[before.length - length - 1]))
        length++;
    lead said = {.is_about_task = true};
    for (span rest = span_from(before, before.length - length); rest.length > 0;) {
        const span word = take_word(&rest);
        if (word.length == 0 && rest.length == 0)
            break;
        if (word.length == 0)
            rest = span_from(rest, 1);
        if (word.length == 0 || IS_ONE_OF(word, "so", "and", "but", "therefore", "thus", "hence"))
            said = (lead){said.is_conditional, .is_about_task = true};
        else if (!IS_ONE_OF(word, "is", "s", "indeed", "simply", "actually", "clearly", "text",
                            "boxed"))
            said.is_about_task = IS_ONE_OF(word, "it", "this", "that", "answer", "puzzle", "grid",
                                           "board", "case", "task", "problem");
        said.is_conditional |= IS_ONE_OF(word, "if", "whether", "unless", "otherwise");
        said.is_hedged |= IS_ONE_OF(word, "not", "t", "cannot", "never", "or", "other", "than",
                                    "maybe", "perhaps", "thought", "doubt", "suppose", "assume");
    }
    return said;
}

/* "..., but", "... if", a question, or a key in JSON. */
static bool is_taken_back(span after)
{
    if (span_take(&after, "\":"))
        return true;
    while (after.length > 0 && !ends_sentence(after.text[0])) {
        const span word = take_word(&after);
        if (IS_ONE_OF(word, "because", "since"))
            return false;
        if (IS_ONE_OF(word, "but", "if", "unless", "or", "me"))
            return true;
        if (word.length == 0 && after.length > 0 && !ends_sentence(after.text[0]))
            after = span_from(after, 1);
    }
    return span_take(&after, "?");
}

static mb_strength strength_of(span before, bool is_capital, span after)
{
    after.length = MB_MIN(after.length, LONGEST_SENTENCE);
    const lead said = read_lead(before);
    if (said.is_conditional || said.is_hedged || is_taken_back(after))
        return MB_FOUND_NOTHING;
    const span next = take_word(&after);
    if (next.length == 0 || IS_ONE_OF(next, "because", "since", "as"))
        return said.is_about_task || is_capital ? MB_FOUND_ANSWER : MB_FOUND_NOTHING;
    if (!said.is_about_task)
        return MB_FOUND_NOTHING;
    if (!span_is_word(next, "to"))
        return IS_ONE_OF(next, "with", "for", "given", "here", "under") ? MB_FOUND_MENTION
                                                                        : MB_FOUND_NOTHING;
    const span verb = take_word(&after);
    if (IS_ONE_OF(verb, "win", "solve", "complete"))
        return MB_FOUND_ANSWER;
    return IS_ONE_OF(verb, "place", "fill", "construct", "create", "satisfy", "reveal")
               ? MB_FOUND_MENTION
               : MB_FOUND_NOTHING;
}

/* Two letters rule out nearly every place. Testing both at once is one branch, and a rare one. */
static bool may_start_word(const char *text)
{
    return (folded(text[0]) == WORD[0]) + (folded(text[7]) == WORD[7]) == 2;
}

void mb_find_claims(span text, mb_finding *kept)
{
    for (size_t at = 0; at + strlen(WORD) <= text.length; at++) {
        span after = span_from(text, at);
        if (!may_start_word(after.text))
            continue;
        if (!span_take_word(&after, WORD) || (after.length > 0 && is_letter(after.text[0])))
            continue;
        const bool is_capital = text.text[at] == 'I';
        const mb_finding claim = {strength_of((span){text.text, at}, is_capital, after),
                                  text.text + at, .rows = 0};
        mb_finding_keep(kept, &claim);
    }
}
