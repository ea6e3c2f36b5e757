/* The one option parser. */
#include "cli/options.h"

#include <getopt.h>

#include "base/humanize.h"

const option_spec option_specs[OPTIONS] = {
    [OPTION_DB] = {"db", 0, "FILE", "the table (default: $MINEBASE_DB, or minebase.db)"},
    [OPTION_MAX] = {"max", 0, "N|RxC", "the largest shape, up to 255 a side (default 50)"},
    [OPTION_COUNTS] = {"counts", 0, "W",
                       "also store counts, for shorter sides up to W (at most 16)"},
    [OPTION_FORCE] = {"force", 0, NULL, "rebuild, replacing any file that is there"},
    [OPTION_COMPUTE] = {"compute", 0, NULL, "compute even a count that can be looked up"},
    [OPTION_CLICK] = {"click", 0, "ROW,COL", "the cell that is clicked, counting from 1"},
    [OPTION_FIRST_CLICK] = {"first-click", 0, "R",
                            "the game's rule for it: safe (the default), zero or move"},
    [OPTION_GIVEN] = {"given", 0, "FILE", "a grid to complete: ? open, . safe, * mine, c click"},
    [OPTION_COUNT] = {"count", 0, "N", "how many"},
    [OPTION_SEED] = {"seed", 0, "S", "the random seed (default 1)"},
    [OPTION_ROWS] = {"rows", 0, "A[-B]", NULL},
    [OPTION_COLS] = {"cols", 0, "A[-B]", NULL},
    [OPTION_MINES] = {"mines", 0, "A[-B]", "only these cases"},
    [OPTION_SPLIT] = {"split", 0, "S", "only train, validation or test"},
    [OPTION_SPLIT_BY] = {"split-by", 0, "U", "split by layout (the default) or by shape"},
    [OPTION_SHARD] = {"shard", 0, "K/N", "only the K-th of N equal parts"},
    [OPTION_ONLY] = {"only", 0, "V", "only solvable or impossible cases"},
    [OPTION_SOLUTIONS] = {"solutions", 0, "K", "the most completions of a puzzle (default 1)"},
    [OPTION_LEVEL] = {"level", 0, "A[-B]", "only these levels of reasoning, from 1 to 4"},
    [OPTION_IMPOSSIBLE] = {"impossible", 0, "P", "the share that is impossible, from 0 to 1"},
    [OPTION_WRONG] = {"wrong", 0, "P", "the share of wrong answers (default 0)"},
    [OPTION_HARD] = {"hard", 0, NULL, "make every wrong board one with separate openings"},
    [OPTION_UNIFORM] = {"uniform", 0, NULL, NULL},
    [OPTION_GROWN] = {"grown", 0, NULL, "the sampler (default: uniform if it fits in 512 MB)"},
    [OPTION_WIDE] = {"wide", 0, NULL, "with --uniform: one case, with a shorter side up to 16"},
    [OPTION_FIELD] = {"field", 0, "NAME", "the field that holds the reply (default reply)"},
    [OPTION_STRICT] = {"strict", 0, NULL, "take only a bare answer in answer tags; for training"},
    [OPTION_SOLVER] = {"solver", 0, "COMMAND", "judge and time this contest program; sh runs it"},
    [OPTION_QUERIES] = {"queries", 0, "FILE", "use this file of queries, as the workload 'file'"},
    [OPTION_ALL] = {"all", 0, NULL, "show every table of timings before the verdict"},
    [OPTION_WORKLOAD] = {"workload", 0, "W,...", "only these workloads"},
    [OPTION_PATH] = {"path", 0, "P,...", "only these paths"},
    [OPTION_PLOT] = {"plot", 0, "FILE.svg", "also draw a chart"},
    [OPTION_RECORDS] = {"records", 0, NULL, "judge the boards of a JSONL or CSV file"},
    [OPTION_PROTOCOL] = {"protocol", 0, "P", "act as a testlib, kattis or cms checker"},
    [OPTION_PORT] = {"port", 0, "N", "the port (default 8080); 0 takes a free one"},
    [OPTION_BIND] = {"bind", 0, "ADDRESS",
                     "where to listen (default 127.0.0.1, this machine alone)"},
    [OPTION_CORS] = {"cors", 0, "ORIGIN", "let pages from there call it; repeatable, or * for any"},
    [OPTION_APPEND] = {"append", 0, "FIELDS",
                       "copy each row, and add solvable, board or solvable,board"},
    [OPTION_FORMAT] = {"format", 0, "F", ""}, /* help lists the command's formats */
    [OPTION_OUTPUT] = {"output", 'o', "FILE", "write this file, by its extension; .gz compresses"},
    [OPTION_FOLDER] = {"folder", 0, "DIR", "write all three splits, a manifest and a card"},
    [OPTION_THREADS] = {"threads", 0, "N", "threads to use (default: all processors)"},
    [OPTION_MEMORY] = {"memory", 0, "SIZE", "a limit, such as 8G (default: most of what is free)"},
    [OPTION_QUIET] = {"quiet", 'q', NULL, "no progress and no summary"},
    [OPTION_HELP] = {"help", 'h', NULL, "show this help"},
    [OPTION_VERSION] = {"version", 0, NULL, "show the version"},
};

/* "-" keeps the words in their order, and ":" tells a missing value from an unknown option. */
static const char short_options[] = "-:o:qh";

enum { OPERAND = 1, FIRST_LONG = 256 };

/* The option for getopt_long's code, or OPTIONS for none. Abbreviations are refused, since an
 * option added later could make one ambiguous and break a script. */
static option_id identify(int code, const char *word)
{
    for (option_id id = 0; id < OPTIONS; id++) {
        const option_spec *const spec = &option_specs[id];
        if (code == spec->letter ||
            (code == FIRST_LONG + (int)id && strcspn(word + 2, "=") == strlen(spec->name)))
            return id;
    }
    return OPTIONS;
}

static bool is_negative_number(const char *word)
{
    return word[0] == '-' && is_digit(word[1]);
}

arguments options_parse(int argc, char **argv)
{
    struct option table[OPTIONS + 1] = {{0}};
    for (int id = 0; id < OPTIONS; id++)
        table[id] = (struct option){option_specs[id].name,
                                    option_specs[id].value ? required_argument : no_argument, NULL,
                                    FIRST_LONG + id};

    arguments args = {.argv0 = argv[0], .operands = argv};
    while (optind < argc) {
        const int at = optind;
        char *const word = argv[at];
        if (is_negative_number(word)) {
            args.operands[args.count++] = argv[optind++];
            continue;
        }
        const int code = getopt_long(argc, argv, short_options, table, NULL);
        if (code == -1)
            break; /* after "--" */
        const option_id id = identify(code, word);
        if (id == OPTION_CORS) {
            args.origins[args.origin_count % MAX_ORIGINS] = optarg;
            args.origin_count++;
        }
        if (id < OPTIONS) {
            args.given[id] = option_specs[id].value ? optarg : "";
        } else if (code == ':') {
            args.lacks_value = word;
        } else {
            if (code != OPERAND && !args.unknown)
                args.unknown = word;
            if (optind > at) /* otherwise more letters of this word follow */
                args.operands[args.count++] = word;
        }
    }
    while (optind < argc)
        args.operands[args.count++] = argv[optind++];
    return args;
}

static mb_phrase names_of(option_set options)
{
    mb_phrase names = {0};
    for (option_id id = 0; id < OPTIONS; id++)
        if (option_set_has(options, id))
            mb_phrase_add(&names, " --", option_specs[id].name);
    return names;
}

minebase_status options_check(const arguments *args, const char *command, option_set allowed,
                              mb_error *error)
{
    if (args->unknown)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "%s is not an option; the options of %s are --%s",
                       mb_quoted(span_of(args->unknown)).text, command, names_of(allowed).text);
    for (option_id id = 0; id < OPTIONS; id++)
        if (args->given[id] && !option_set_has(allowed, id))
            return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                           "--%s does not apply; the options of %s are --%s", option_specs[id].name,
                           command, names_of(allowed).text);
    if (args->lacks_value)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s needs a value", args->lacks_value);
    return MINEBASE_OK;
}

minebase_status options_exclude(const arguments *args, option_id option, option_set others,
                                const char *reason, mb_error *error)
{
    for (option_id id = 0; args->given[option] && id < OPTIONS; id++)
        if (args->given[id] && option_set_has(others, id))
            return MB_FAIL(error, MINEBASE_INVALID_INPUT, "--%s %s, so it cannot go with --%s",
                           option_specs[option].name, reason, option_specs[id].name);
    return MINEBASE_OK;
}
