/* minebase export */
#include "cli/dataset_command.h"

static minebase_status run(const arguments *args, mb_error *error)
{
    unsigned only = MB_CASES_ALL;
    dataset_command s;
    mb_reader table;
    const mb_selection all = {.mines = {0, INT_MAX}, .split = MINEBASE_SPLIT_ALL};
    MB_TRY(dataset_command_parse(&s, args, all, error));
    MB_TRY(value_choice(args, OPTION_ONLY, mb_case_kind_names, &only, error));
    MB_TRY(mb_reader_open(&table, value_table_path(args), error));
    if (!args->given[OPTION_ROWS])
        s.stream.selection.rows = (mb_range){1, table.largest.rows};
    if (!args->given[OPTION_COLS])
        s.stream.selection.cols = (mb_range){1, table.largest.cols};
    const minebase_status status = dataset_command_export(&s, &table, (mb_case_kind)only, error);
    mb_reader_close(&table);
    return status;
}

const command command_export = {
    .name = "export",
    .heading = "Make datasets",
    .summary = "write the table, or a selection of it, as a dataset",
    .usage = "[OPTIONS]",
    .details = "Writes the table's answers by rows, then columns, then mines, as jsonl unless\n"
               "told otherwise. The whole 50x50 table is about 2 GB.",
    .examples = "minebase export --rows 1-9 --cols 1-9 -o small.csv\n"
                "minebase export --only impossible --format queries -o impossible.in\n"
                "minebase export --rows 1-20 --cols 1-20 --folder answers",
    .options =
        WITH(DB) | WITH_SELECTION | WITH(ONLY) | WITH(FORMAT) | WITH(FOLDER) | DATASET_OPTIONS,
    .unsupported_options =
        {[OPTION_CLICK] = "the table has corner clicks; use 'minebase sample --click'",
         [OPTION_SPLIT_BY] =
             "the table's boards are too alike to split by layout; use 'minebase sample'"},
    .run = run,
};
