/* The explorer's files. The build turns each into the bytes of an array. */
#include <string.h>

#include "routes.h"

static const unsigned char index_html[] = {
#include "src/server/explorer/index.html.inc"
};
static const unsigned char api_js[] = {
#include "src/server/explorer/api.js.inc"
};
static const unsigned char board_js[] = {
#include "src/server/explorer/board.js.inc"
};
static const unsigned char chances_js[] = {
#include "src/server/explorer/chances.js.inc"
};
static const unsigned char charts_js[] = {
#include "src/server/explorer/charts.js.inc"
};
static const unsigned char dom_js[] = {
#include "src/server/explorer/dom.js.inc"
};
static const unsigned char grid_js[] = {
#include "src/server/explorer/grid.js.inc"
};
static const unsigned char main_js[] = {
#include "src/server/explorer/main.js.inc"
};
static const unsigned char play_js[] = {
#include "src/server/explorer/play.js.inc"
};
static const unsigned char state_js[] = {
#include "src/server/explorer/state.js.inc"
};
static const unsigned char style_css[] = {
#include "src/server/explorer/style.css.inc"
};
static const unsigned char icon_svg[] = {
#include "src/server/explorer/icon.svg.inc"
};
static const unsigned char classic_counts_csv[] = {
#include "data/classic-counts.csv.inc"
};

typedef struct {
    const char *path;
    const char *type;
    const unsigned char *bytes;
    size_t size;
} page_file;

#define TEXT(kind) "text/" kind "; charset=utf-8"
#define BYTES(array) array, sizeof(array)

static const page_file files[] = {
    {"/", TEXT("html"), BYTES(index_html)},
    {"/api.js", TEXT("javascript"), BYTES(api_js)},
    {"/board.js", TEXT("javascript"), BYTES(board_js)},
    {"/chances.js", TEXT("javascript"), BYTES(chances_js)},
    {"/charts.js", TEXT("javascript"), BYTES(charts_js)},
    {"/dom.js", TEXT("javascript"), BYTES(dom_js)},
    {"/grid.js", TEXT("javascript"), BYTES(grid_js)},
    {"/main.js", TEXT("javascript"), BYTES(main_js)},
    {"/play.js", TEXT("javascript"), BYTES(play_js)},
    {"/state.js", TEXT("javascript"), BYTES(state_js)},
    {"/style.css", TEXT("css"), BYTES(style_css)},
    {"/icon.svg", "image/svg+xml", BYTES(icon_svg)},
    {"/classic-counts.csv", TEXT("csv"), BYTES(classic_counts_csv)},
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
    reply(r, MHD_HTTP_OK, file->type,
          MHD_create_response_from_buffer(file->size, (void *)file->bytes, MHD_RESPMEM_PERSISTENT));
    if (r->response)
        MHD_add_response_header(r->response, "Content-Security-Policy", "default-src 'self'");
}
