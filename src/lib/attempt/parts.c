/* The special tokens of the open model families. Any end-of-reasoning marker closes any start. */
#include "attempt/parts.h"

#include "base/compiler.h"

#define THOUGHT(start, end)      \
    {start, MB_MARKER_THINK},    \
    {                            \
        end, MB_MARKER_END_THINK \
    }

/* In lower case, though they match in any case. A token of the form <|name|> needs no line here. */
static const struct {
    const char *text;
    mb_marker marker;
} markers[] = {
    {"<answer>", MB_MARKER_ANSWER},
    {"</answer>", MB_MARKER_END_ANSWER},
    THOUGHT("<think>", "</think>"), /* DeepSeek, Qwen, GLM, Phi, Nemotron, OLMo and others */
    THOUGHT("<thinking>", "</thinking>"),
    THOUGHT("<thought>", "</thought>"),                     /* EXAONE Deep */
    THOUGHT("<seed:think>", "</seed:think>"),               /* Seed-OSS */
    THOUGHT("<mm:think>", "</mm:think>"),                   /* MiniMax */
    THOUGHT("[think]", "[/think]"),                         /* Mistral */
    THOUGHT(u8"\u25C1think\u25B7", u8"\u25C1/think\u25B7"), /* Kimi */
    THOUGHT("<|channel>thought", "<channel|>"),             /* Gemma */
    THOUGHT("<|start_thinking|>", "<|end_thinking|>"),      /* Command */
    THOUGHT("<|begin_of_thought|>", "<|end_of_thought|>"),  /* OpenThinker */
    THOUGHT("<|inner_prefix|>", "<|inner_suffix|>"),        /* Apertus */
    THOUGHT("<|channel|>analysis", "<|channel|>final"),     /* gpt-oss, */
    THOUGHT("assistantanalysis", "assistantfinal"),         /* and without its special tokens */
    {"<|channel|>commentary", MB_MARKER_THINK},
    {"assistantcommentary", MB_MARKER_THINK},
    {"</s>", MB_MARKER_TOKEN},  /* Llama 2 and Mistral */
    {"<eos>", MB_MARKER_TOKEN}, /* Gemma */
    {"<pad>", MB_MARKER_TOKEN},
    {"<end_of_turn>", MB_MARKER_TOKEN},
    {"<turn|>", MB_MARKER_TOKEN},
    {u8"<\uFF5Cend\u2581of\u2581sentence\uFF5C>", MB_MARKER_TOKEN}, /* DeepSeek */
    {"<seed:eos>", MB_MARKER_TOKEN},
    {"<special_12>", MB_MARKER_TOKEN}, /* Nemotron */
    {"<response>", MB_MARKER_TOKEN},   /* Granite */
    {"</response>", MB_MARKER_TOKEN},
    {"[|endofturn|]", MB_MARKER_TOKEN}, /* EXAONE */
    {"[eos]", MB_MARKER_TOKEN},         /* Kimi */
    {"[e~[", MB_MARKER_TOKEN},          /* MiniMax */
};

/* Every marker starts with one of these. Searching for them passes over long reasoning quickly. */
static const char *const starts[MB_MARKER_STARTS] = {"<", "[", u8"\u25C1", "assistant"};

static mb_marker take_marker(span *text)
{
    for (size_t i = 0; i < MB_COUNT(markers); i++)
        if (span_take_word(text, markers[i].text))
            return markers[i].marker;
    span rest = *text;
    if (!span_take(&rest, "<|") || rest.length == 0 || !is_letter(rest.text[0]))
        return MB_MARKER_NONE;
    while (rest.length > 0 && (is_letter(*rest.text) || is_digit(*rest.text) || *rest.text == '_'))
        rest = span_from(rest, 1);
    if (!span_take(&rest, "|>"))
        return MB_MARKER_NONE;
    *text = rest;
    return MB_MARKER_TOKEN;
}

/* The unread text from the next position where a marker could start. */
static span from_next_start(mb_parts *parts)
{
    const span rest = parts->rest;
    const char *const end = rest.text + rest.length;
    const char *nearest = end;
    for (size_t i = 0; i < MB_MARKER_STARTS; i++) {
        if (!parts->next_start[i] || parts->next_start[i] < rest.text) {
            const char *const found = memmem(rest.text, rest.length, starts[i], strlen(starts[i]));
            parts->next_start[i] = found ? found : end;
        }
        nearest = MB_MIN(nearest, parts->next_start[i]);
    }
    return span_from(rest, (size_t)(nearest - rest.text));
}

/* Takes the text up to the next marker, and that marker. */
static mb_marker take_part(mb_parts *parts, span *part)
{
    *part = parts->rest;
    while (parts->rest.length > 0) {
        parts->rest = from_next_start(parts);
        const size_t length = part->length - parts->rest.length;
        const mb_marker marker = take_marker(&parts->rest);
        if (marker != MB_MARKER_NONE) {
            part->length = length;
            return marker;
        }
        parts->rest = span_from(parts->rest, MB_MIN(parts->rest.length, 1));
    }
    return MB_MARKER_NONE;
}

/* Skips past the next marker that starts or ends reasoning, and returns it. */
static mb_marker take_to_thought(mb_parts *parts)
{
    for (;;) {
        span ignored;
        const mb_marker marker = take_part(parts, &ignored);
        if (marker == MB_MARKER_NONE || marker == MB_MARKER_THINK || marker == MB_MARKER_END_THINK)
            return marker;
    }
}

static void skip_thought(mb_parts *parts)
{
    while (take_to_thought(parts) == MB_MARKER_THINK)
        continue;
}

/* Without its special tokens, gpt-oss starts as in "analysisWe need". */
static bool starts_in_analysis(span reply)
{
    return span_take(&reply, "analysis") && !span_take_run(&reply, " \t\r\n:");
}

/* An end of reasoning with no start before it means that the prompt has opened the reasoning. */
mb_parts mb_parts_of(span reply)
{
    mb_parts parts = {.rest = reply};
    if (reply.length > 0)
        from_next_start(&parts); /* so that the copy need not search again */
    mb_parts ahead = parts;
    const bool prompt_opened_thought = take_to_thought(&ahead) == MB_MARKER_END_THINK;
    if (prompt_opened_thought)
        return ahead;
    if (starts_in_analysis(reply))
        skip_thought(&parts);
    return parts;
}

bool mb_parts_next(mb_parts *parts, span *part, mb_marker *marker)
{
    if (parts->rest.length == 0)
        return false;
    *marker = take_part(parts, part);
    if (*marker == MB_MARKER_THINK)
        skip_thought(parts);
    if (*marker == MB_MARKER_END_ANSWER)
        span_take(&parts->rest, "."); /* a full stop, not a row */
    return true;
}
