/* Tells a claim of Impossible from other uses of the word, by the few words on either side. */
#include "reply/finding.h"

enum { LONGEST_CLAUSE = 80, REACH_OF_NOT = 2 };

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool ends_clause(char c)
{
    return c != '\0' && strchr(".,;:!?\n\r", c);
}

/* Takes the next word of the clause. It is empty if there is none. */
static span take_word(span *text)
{
    while (text->length > 0 && !is_letter(text->text[0]) && !ends_clause(text->text[0]))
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

/* "It isn't impossible", "if it is impossible", "any other layout is impossible". */
static bool is_denied_by(span before)
{
    size_t length = 0;
    while (length < MB_MIN(before.length, LONGEST_CLAUSE) &&
           !ends_clause(before.text[before.length - length - 1]))
        length++;
    span clause = span_from(before, before.length - length);
    bool is_hedged = false;
    int since_not = REACH_OF_NOT;
    for (span word = take_word(&clause); word.length > 0; word = take_word(&clause)) {
        since_not = IS_ONE_OF(word, "not", "t", "never", "nearly", "almost") ? 0 : since_not + 1;
        if (IS_ONE_OF(word, "if", "whether", "unless", "or", "other", "otherwise", "else"))
            is_hedged = true;
        if (IS_ONE_OF(word, "so", "and", "but", "therefore", "thus", "hence"))
            is_hedged = false;
    }
    return is_hedged || since_not < REACH_OF_NOT;
}

static mb_strength strength_of(span before, bool is_capital, span after)
{
    after.length = MB_MIN(after.length, LONGEST_CLAUSE);
    const span next = take_word(&after);
    const bool is_question = next.length == 0 && span_take(&after, "?");
    const bool is_shrug =
        span_is_word(next, "to") &&
        IS_ONE_OF(take_word(&after), "say", "tell", "know", "decide", "determine", "answer", "be");
    if (is_question || is_shrug || IS_ONE_OF(next, "if", "unless", "or") || is_denied_by(before))
        return MB_FOUND_NOTHING;
    return is_capital || next.length == 0 || IS_ONE_OF(next, "because", "since", "as")
               ? MB_FOUND_ANSWER
               : MB_FOUND_MENTION;
}

void mb_find_claims(span text, mb_finding *kept)
{
    /* Two letters far apart rule out nearly every place, without a branch that prose could mislead.
     */
    for (size_t at = 0; at + sizeof "impossible" - 1 <= text.length; at++) {
        span after = span_from(text, at);
        if (((after.text[0] ^ 'i') | (after.text[7] ^ 'b')) & ~('a' - 'A'))
            continue;
        if (!span_take_word(&after, "impossible") || (after.length > 0 && is_letter(after.text[0])))
            continue;
        const bool is_capital = text.text[at] == 'I';
        const mb_finding claim = {strength_of((span){text.text, at}, is_capital, after),
                                  text.text + at, .rows = 0};
        mb_finding_keep(kept, &claim);
    }
}
