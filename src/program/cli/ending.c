/* Only well-known endings count: .txt, .out and the like promise nothing. */
#include "cli/ending.h"

#include <strings.h>

#include "base/humanize.h"
#include "cli/command.h"
#include "io/gzip.h"

static const struct {
    const char *ending;
    const char *format;
} ours[] = {{".csv", "csv"}, {".jsonl", "jsonl"}, {".json", "jsonl"}, {".ndjson", "jsonl"},
            {".npy", "npy"}, {".svg", "svg"},     {".mbf", "mbf"},    {".tsv", "tsv"}};

static const struct {
    const char *endings;
    const char *advice;
} foreign[] = {
    {".gz .zst .zstd .bz2 .xz .lzma .lz .lz4 .br .z",
     "end the name in .gz, or leave out -o and pipe the output through that compressor"},
    {".zip .7z .tar .tgz", "end the name in .gz, or write a plain file and pack that"},
    {".parquet .arrow .feather .avro .orc",
     "write .jsonl.gz and convert that, with DuckDB's COPY or with pandas"},
    {".npz .h5 .hdf5 .pkl .pickle .pt .safetensors",
     "write .npy or .jsonl, and convert that in Python"},
    {".xls .xlsx .xlsm .xlsb .ods", "write .csv for a spreadsheet, or convert .jsonl with pandas"},
    {".db .sqlite .sqlite3 .duckdb", "write .csv or .jsonl, and import that into the database"},
    {".html .xml .yaml .yml", "write .jsonl, and convert that"},
    {".pdf .png .jpg .jpeg .gif .webp .svgz",
     "write a picture as .svg, and convert that, with rsvg-convert for example"},
};

/* With its dot, and apart from a final .gz. It is empty if there is none. */
static span ending_of(const char *path)
{
    const size_t end = strlen(path) - (gzip_is_named(path) ? strlen(GZIP_ENDING) : 0);
    size_t start = end;
    while (start > 0 && path[start - 1] != '.')
        start--;
    return start > 0 ? (span){path + start - 1, end - start + 1} : span_of("");
}

static bool is_same_ending(span ending, span known)
{
    return ending.length == known.length && strncasecmp(ending.text, known.text, known.length) == 0;
}

minebase_status ending_find(const char *path, const char **format, mb_error *error)
{
    const span ending = ending_of(path ? path : "");
    *format = NULL;
    for (size_t i = 0; i < MB_COUNT(ours); i++)
        if (is_same_ending(ending, span_of(ours[i].ending)))
            *format = ours[i].format;
    for (size_t i = 0; i < MB_COUNT(foreign); i++)
        for (span list = span_of(foreign[i].endings); list.length > 0;)
            if (is_same_ending(ending, span_take_until(&list, ' ')))
                return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                               "cannot write %s: minebase makes no %.*s files; %s", path,
                               (int)ending.length, ending.text, foreign[i].advice);
    return MINEBASE_OK;
}

minebase_status ending_find_among(const char *path, const char *const *formats, const char **format,
                                  mb_error *error)
{
    MB_TRY(ending_find(path, format, error));
    mb_phrase offered = {0};
    for (; *format && *formats; formats++) {
        if (strcmp(*formats, *format) == 0)
            return MINEBASE_OK;
        mb_phrase_add(&offered, formats[1] ? ", " : " or ", *formats);
    }
    if (!*format)
        return MINEBASE_OK;
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "cannot write %s: this writes %s, not %s", path,
                   offered.text, *format);
}

minebase_status ending_choose_format(arguments *args, mb_error *error)
{
    static const char *const of_answers[] = {"csv", "jsonl", "npy", "svg", "mbf", NULL};
    const char *const *const own = args->command->report_formats;
    const char *const path = args->given[OPTION_OUTPUT];
    const char *named = NULL;
    const char **const format = &args->given[OPTION_FORMAT];
    if (!*format)
        return ending_find_among(path, own ? own : of_answers, format, error);
    MB_TRY(ending_find(path, &named, error));
    if (named && strcmp(named, *format) != 0)
        report_note(args, "%s will hold %s, as --format says, although its name says %s.", path,
                    *format, named);
    return MINEBASE_OK;
}
