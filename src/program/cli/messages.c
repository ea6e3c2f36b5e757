/* The one place where failures are printed and become exit codes. */
#include "cli/messages.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "io/input.h"
#include "os/files.h"

typedef struct {
    enum exit_code code;
    const char *advice;   /* or NULL */
    const char *generate; /* if the advice ends with `minebase generate`, its options */
} consequence;

static consequence consequence_of(minebase_status status)
{
    switch (status) {
    case MINEBASE_INVALID_CASE:
    case MINEBASE_INVALID_INPUT:
    case MINEBASE_TOO_LARGE:
        return (consequence){EXIT_BAD_INPUT, NULL, NULL};
    case MINEBASE_FILE_EXISTS:
        return (consequence){
            EXIT_BAD_INPUT,
            "It was left alone. Replace it with --force, or name another with --db.", NULL};
    case MINEBASE_NOT_IN_TABLE:
        return (consequence){EXIT_BEYOND_TABLE,
                             "Use 'minebase solve', which needs no table, or build that size with:",
                             " --force --max RxC"};
    case MINEBASE_FILE_MISSING:
        return (consequence){EXIT_TABLE_CANNOT_SERVE,
                             "Name one with --db or $MINEBASE_DB, or make one with:", ""};
    case MINEBASE_NOT_A_FILE:
    case MINEBASE_EMPTY_FILE:
    case MINEBASE_NOT_A_DATABASE:
    case MINEBASE_FOREIGN_DATABASE:
        return (consequence){EXIT_TABLE_CANNOT_SERVE,
                             "Name a table with --db; 'minebase generate' makes one.", NULL};
    case MINEBASE_FORMAT_TOO_NEW:
        return (consequence){EXIT_TABLE_CANNOT_SERVE, "Upgrade minebase to read it.", NULL};
    case MINEBASE_UNFINISHED:
    case MINEBASE_DAMAGED:
        return (consequence){
            EXIT_TABLE_CANNOT_SERVE,
            "Add the --max and --counts that it was made with, if any, to rebuild it:", " --force"};
    case MINEBASE_BUSY:
        return (consequence){EXIT_TABLE_CANNOT_SERVE, "Try again when it has finished.", NULL};
    case MINEBASE_CANCELLED:
        return (consequence){EXIT_SYSTEM_FAILED, "The same command resumes.", NULL};
    case MINEBASE_CHECK_FAILED:
        return (consequence){
            EXIT_SYSTEM_FAILED,
            "It failed verification and was withheld: a fault in minebase or in the machine.",
            NULL};
    default:
        return (consequence){EXIT_SYSTEM_FAILED, NULL, NULL};
    }
}

/* Writes it so that a shell reads it back as one word, and a terminal sees no control byte. */
static void print_shell_word(const char *word)
{
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,:@%";
    if (word[0] != '\0' && word[strspn(word, harmless)] == '\0') {
        fputs(word, stderr);
        return;
    }
    fputc('\'', stderr);
    while (*word != '\0') {
        const size_t length = mb_printable_length(word);
        if (length == 0)
            fprintf(stderr, "'$'\\%03o''", (uint8_t)*word);
        else if (*word == '\'')
            fputs("'\\''", stderr);
        else
            fwrite(word, 1, length, stderr);
        word += MB_MAX(length, 1);
    }
    fputc('\'', stderr);
}

void report_advice(const arguments *args, minebase_status status)
{
    const consequence result = consequence_of(status);
    if (result.advice)
        fprintf(stderr, "%s\n", result.advice);
    if (!result.generate)
        return;
    fputs("  minebase generate", stderr);
    if (args->given[OPTION_DB]) {
        fputs(" --db ", stderr);
        print_shell_word(args->given[OPTION_DB]);
    }
    fprintf(stderr, "%s\n", result.generate);
}

enum exit_code report_failure(const arguments *args, minebase_status status, const mb_error *error)
{
    fprintf(stderr, "minebase: %s\n", error->message);
    report_advice(args, status);
    return consequence_of(status).code;
}

void report_note(const arguments *args, const char *format, ...)
{
    if (args->given[OPTION_QUIET])
        return;
    char line[2 * sizeof(mb_path)];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    fprintf(stderr, "%s\n", mb_printable_of(line).text);
}

void report_totals(const arguments *args, const totals *found, const char *path)
{
    const char *const file_name = input_name(path);
    if (found->count == 1)
        report_note(args, "%s:%" PRIu64 ": this row is a total, so it is left out.", file_name,
                    found->first_line);
    else if (found->count > 1)
        report_note(
            args, "%s:%" PRIu64 ": this row and %" PRIu64 " more are totals, so they are left out.",
            file_name, found->first_line, found->count - 1);
}
