/* File name extensions. Only well-known ones count: .txt, .out and the like imply no format. */
#include "cli/extension.h"

#include <strings.h>

#include "base/humanize.h"
#include "cli/command.h"
#include "io/gzip.h"

static const struct {
    const char *extension;
    const char *format;
} supported[] = {{".csv", "csv"}, {".jsonl", "jsonl"}, {".json", "jsonl"}, {".ndjson", "jsonl"},
                 {".npy", "npy"}, {".svg", "svg"},     {".mbf", "mbf"},    {".tsv", "tsv"}};

static const struct {
    const char *extensions;
    const char *advice;
} unsupported[] = {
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
     "write an image as .svg, and convert that, with rsvg-convert for example"},
};

/* The extension with its dot, ignoring a final .gz. It is empty if there is none. */
static span extension_of(const char *path)
{
    const size_t end = strlen(path) - (gzip_is_named(path) ? strlen(GZIP_EXTENSION) : 0);
    size_t start = end;
    while (start > 0 && path[start - 1] != '.')
        start--;
    return start > 0 ? (span){path + start - 1, end - start + 1} : span_of("");
}

static bool equals_ignoring_case(span extension, span known)
{
    return extension.length == known.length &&
           strncasecmp(extension.text, known.text, known.length) == 0;
}

minebase_status extension_format(const char *path, const char **format, mb_error *error)
{
    const span extension = extension_of(path ? path : "");
    *format = NULL;
    for (size_t i = 0; i < MB_COUNT(supported); i++)
        if (equals_ignoring_case(extension, span_of(supported[i].extension)))
            *format = supported[i].format;
    for (size_t i = 0; i < MB_COUNT(unsupported); i++)
        for (span list = span_of(unsupported[i].extensions); list.length > 0;)
            if (equals_ignoring_case(extension, span_take_until(&list, ' ')))
                return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                               "cannot write %s: minebase makes no %.*s files; %s", path,
                               (int)extension.length, extension.text, unsupported[i].advice);
    return MINEBASE_OK;
}

minebase_status extension_format_among(const char *path, const char *const *formats,
                                       const char **format, mb_error *error)
{
    MB_TRY(extension_format(path, format, error));
    if (!*format)
        return MINEBASE_OK;
    mb_phrase offered = {0};
    for (; *formats; formats++) {
        if (strcmp(*formats, *format) == 0)
            return MINEBASE_OK;
        mb_phrase_add(&offered, formats[1] ? ", " : " or ", *formats);
    }
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "cannot write %s: this writes %s, not %s", path,
                   offered.text, *format);
}

minebase_status extension_choose_format(arguments *args, mb_error *error)
{
    static const char *const of_answers[] = {"csv", "jsonl", "npy", "svg", "mbf", NULL};
    const char *const *const own = args->command->report_formats;
    const char *const path = args->given[OPTION_OUTPUT];
    const char *named = NULL;
    const char **const format = &args->given[OPTION_FORMAT];
    if (!*format)
        return extension_format_among(path, own ? own : of_answers, format, error);
    MB_TRY(extension_format(path, &named, error));
    if (named && strcmp(named, *format) != 0)
        report_note(args, "%s will hold %s, as --format says, although its name says %s.", path,
                    *format, named);
    return MINEBASE_OK;
}
