/* What a dataset's folder holds, for both the writer and the audit. */
#ifndef MB_FOLDER_CONTENTS_H
#define MB_FOLDER_CONTENTS_H

#include <inttypes.h>
#include <stdio.h>

#include "base/humanize.h"
#include "dataset/split.h"

#define FOLDER_CARD "README.md"
#define FOLDER_MANIFEST "minebase.json"
#define FOLDER_DATA "data"

#define FOLDER_MAX_ITEMS UINT64_C(100000000000) /* so that a file's number has five digits */

enum { MANIFEST_FORMAT = 1, FOLDER_SPLITS = MINEBASE_SPLIT_ALL, MAX_FILE_ITEMS = 1000 * 1000 };

typedef struct {
    minebase_split split;
    uint32_t number; /* within the split, from 0 */
    uint32_t files;  /* of the split */
    uint64_t items;
    uint32_t crc32; /* of the uncompressed content */
} data_file;

/* The path is relative to the folder. */
static inline mb_string data_file_path(const data_file *file)
{
    mb_string path;
    snprintf(path.text, sizeof path.text, FOLDER_DATA "/%s-%05" PRIu32 "-of-%05" PRIu32 ".jsonl.gz",
             mb_split_names[file->split], file->number, file->files);
    return path;
}

/* A split's share of --count. */
static inline uint64_t folder_split_items(uint64_t count, minebase_split split)
{
    return split == MINEBASE_SPLIT_TRAIN ? count - 2 * (count / 10) : count / 10;
}

#endif
