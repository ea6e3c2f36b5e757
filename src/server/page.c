/* The files that are built in. The build writes a page_file for each into page_files.inc. */
#include <string.h>

#include "routes.h"

typedef struct {
    const char *path;
    const char *type;
    size_t size;
    const unsigned char *bytes;
} page_file;

/* By the ending of the file's name. */
#define TYPE_css "text/css; charset=utf-8"
#define TYPE_csv "text/csv; charset=utf-8"
#define TYPE_html "text/html; charset=utf-8"
#define TYPE_js "text/javascript; charset=utf-8"
#define TYPE_json "application/json"
#define TYPE_svg "image/svg+xml"

static const page_file files[] = {
#include "page_files.inc"
};

static const page_file *find(const char *path)
{
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        if (strcmp(path, files[i].path) == 0)
            return &files[i];
    return NULL;
}

bool page_has(const char *path)
{
    return find(path) != NULL;
}

void answer_page(request *r, const char *path)
{
    const page_file *const file = find(path);
    reply_constant(r, MHD_HTTP_OK, file->type, file->bytes, file->size);
    reply_add_header(r, "Content-Security-Policy", "default-src 'self'");
}
