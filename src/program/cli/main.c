/* Finds the command, runs it, and reports how it ended. */
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/humanize.h"
#include "cli/destination.h"
#include "cli/extension.h"
#include "cli/help.h"
#include "cli/interrupt.h"
#include "io/output.h"

/* In the order that help shows them. */
static const command *const commands[] = {
    &command_lookup,   &command_solve,     &command_count,   &command_serve, &command_export,
    &command_sample,   &command_enumerate, &command_puzzles, &command_judge, &command_score,
    &command_generate, &command_verify,    &command_info,    &command_bench, NULL,
};

/* Takes the first operand if it is this word. */
static bool take_word(arguments *args, const char *word)
{
    if (args->count == 0 || strcmp(args->operands[0], word) != 0)
        return false;
    args->operands++;
    args->count--;
    return true;
}

/* Takes the first operand if it names a command. Otherwise it returns NULL. */
static const command *take_command(arguments *args)
{
    for (const command *const *cmd = commands; *cmd; cmd++)
        if (take_word(args, (*cmd)->name))
            return *cmd;
    return NULL;
}

static minebase_status refuse_command(const char *word, mb_error *error)
{
    mb_phrase names = {0};
    for (const command *const *cmd = commands; *cmd; cmd++)
        mb_phrase_add(&names, ", ", (*cmd)->name);
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s is not a command; the commands are %s",
                   mb_quoted(span_of(word)).text, names.text);
}

static minebase_status run_command(const command *cmd, arguments *args, mb_error *error)
{
    for (option_id id = 0; id < OPTIONS; id++)
        if (args->given[id] && cmd->unsupported_options[id])
            return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s has no --%s: %s", cmd->name,
                           option_specs[id].name, cmd->unsupported_options[id]);
    MB_TRY(options_check(args, cmd->name, cmd->options | WITH_COMMON, error));
    if (args->count > 0 && !cmd->takes_operands)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "%s takes only options, not %s; see 'minebase %s --help'", cmd->name,
                       mb_quoted(span_of(args->operands[0])).text, cmd->name);
    /* This early check also protects the table from commands that only write to standard output. */
    MB_TRY(destination_check(args, args->given[OPTION_OUTPUT], NULL, error));
    if (!args->given[OPTION_APPEND]) /* which keeps the format of its input */
        MB_TRY(extension_choose_format(args, error));
    return cmd->run(args, error);
}

static minebase_status run(arguments *args, mb_error *error)
{
    const bool wants_help = take_word(args, "help") || args->given[OPTION_HELP];
    const command *const cmd = take_command(args);
    args->command = cmd;

    /* An online judge may pass any flags. Even --help is ignored then, because its exit code 0
     * would be read as "accepted". */
    if (cmd == &command_judge && args->given[OPTION_PROTOCOL] && args->count > 0)
        return cmd->run(args, error);
    if (!cmd && (args->count == 0 || args->operands[0] == args->unknown))
        MB_TRY(options_check(args, "minebase without a command", WITH_COMMON, error));

    mb_buffer text = {0};
    if (args->given[OPTION_VERSION])
        mb_buffer_printf(&text, "minebase %s\n", minebase_version());
    else if (!cmd && args->count > 0)
        return refuse_command(args->operands[0], error);
    else if (!cmd)
        help_overview(&text, commands);
    else if (wants_help)
        help_command(&text, cmd);
    else
        return run_command(cmd, args, error);
    return output_print(&text, error);
}

/* If standard output were closed, the next file opened would take its number and receive our
 * output. So it gets /dev/null, opened in the opposite mode so that using it still fails. */
static void occupy_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
    interrupt_handle();
    occupy_standard_descriptors();
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends the program quietly, whatever the parent set */
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is a failed write, to be reported */
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1); /* a heap for each thread would take 64 MB of what ulimit -v allows */
#endif

    int exit_code = EXIT_DONE;
    arguments args = options_parse(argc, argv);
    args.exit_code = &exit_code;
    mb_error error;
    const minebase_status status = run(&args, &error);
    if (status != MINEBASE_OK)
        exit_code = (int)report_failure(&args, status, &error);
    interrupt_pass_on();
    return exit_code;
}
