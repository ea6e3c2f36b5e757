/* The calls on scorers. Each lives in a capsule, and Python lends it to one call at a time. */
#include "python/native/native.h"

#define CAPSULE "minebase scorer"
#define IMPOSSIBLE "Impossible"

typedef struct {
    minebase_scorer *handle;
    long_call call;
} scorer;

static void close_scorer(PyObject *capsule)
{
    scorer *const s = PyCapsule_GetPointer(capsule, CAPSULE);
    minebase_scorer_close(s->handle);
    free(s);
}

/* From a capsule, and whether this is the main thread. */
static int to_scorer(PyObject *pair, void *result)
{
    PyObject *capsule = NULL;
    int is_main_thread = 0;
    if (!PyArg_ParseTuple(pair, "Op", &capsule, &is_main_thread))
        return 0;
    scorer *const s = *(scorer **)result = PyCapsule_GetPointer(capsule, CAPSULE);
    if (s)
        s->call.is_main_thread = is_main_thread;
    return s != NULL;
}

static PyObject *open_scorer(PyObject *Py_UNUSED(module), PyObject *args)
{
    int reading = 0;
    if (!PyArg_ParseTuple(args, "i", &reading))
        return NULL;
    scorer *const s = calloc(1, sizeof *s);
    PyObject *const capsule = s ? PyCapsule_New(s, CAPSULE, close_scorer) : PyErr_NoMemory();
    if (!capsule) {
        free(s);
        return NULL;
    }
    const minebase_status status =
        minebase_scorer_open((minebase_reading)reading, 1, report_progress, &s->call, &s->handle);
    if (status == MINEBASE_OK)
        return capsule;
    Py_DECREF(capsule);
    return raise_failure(status, minebase_strerror(status));
}

static PyObject *score(PyObject *Py_UNUSED(module), PyObject *args)
{
    scorer *s = NULL;
    minebase_case c;
    click_argument click;
    const char *puzzle = NULL;
    Py_buffer reply;
    if (!PyArg_ParseTuple(args, "O&O&O&zy*", to_scorer, &s, to_case, &c, to_click, &click, &puzzle,
                          &reply))
        return NULL;
    minebase_fault fault = MINEBASE_FAULT_NONE;
    double revealed = 0;
    s->call.thread = PyEval_SaveThread();
    const minebase_status status = minebase_scorer_score(
        s->handle, c.rows, c.cols, c.mines, click.pointer, puzzle, reply.buf, (size_t)reply.len,
        &fault, &revealed, s->call.message, sizeof s->call.message);
    PyEval_RestoreThread(s->call.thread);
    PyBuffer_Release(&reply);
    if (status != MINEBASE_OK)
        return raise_failure(status, s->call.message);
    return Py_BuildValue("ssd", minebase_fault_name(fault), s->call.message, revealed);
}

/* Grids of height by width codes, with their cases. */
typedef struct {
    const minebase_case *cases;
    click_argument click;
    const uint8_t *codes;
    Py_ssize_t height;
    Py_ssize_t width;
    uint8_t *faults;
    Py_ssize_t count;
} grids;

/* By the rule of _inputs.py: padding that does not follow a row or the board stays, as a fault. */
static size_t write_grid(const grids *all, Py_ssize_t index, char *text)
{
    const uint8_t *codes = all->codes + index * all->height * all->width;
    char *end = text;
    for (Py_ssize_t row = 0; row < all->height; row++, codes += all->width) {
        Py_ssize_t cells = all->width;
        while (cells > 1 && codes[cells - 1] == MINEBASE_CELL_NONE)
            cells--;
        for (Py_ssize_t col = 0; col < cells; col++)
            *end++ = ".*c-?"[Py_MIN(codes[col], MINEBASE_CELL_NONE + 1)];
        *end++ = '\n';
    }
    while (end > text && (end[-1] == '-' || end[-1] == '\n'))
        end--;
    if (end == text && all->height * all->width > 0)
        end = stpcpy(text, IMPOSSIBLE);
    return (size_t)(end - text);
}

/* Returns how many it judged. */
static Py_ssize_t judge_grids(scorer *s, const grids *all, char *text, minebase_status *status)
{
    for (Py_ssize_t i = 0; i < all->count; i++) {
        const minebase_case c = all->cases[i];
        minebase_fault fault = MINEBASE_FAULT_NONE;
        double revealed = 0;
        const size_t length = write_grid(all, i, text);
        *status = minebase_scorer_score(s->handle, c.rows, c.cols, c.mines, all->click.pointer,
                                        NULL, text, length, &fault, &revealed, s->call.message,
                                        sizeof s->call.message);
        if (*status != MINEBASE_OK)
            return i;
        all->faults[i] = (uint8_t)fault;
    }
    return all->count;
}

static PyObject *faults(PyObject *Py_UNUSED(module), PyObject *args)
{
    scorer *s = NULL;
    grids all;
    Py_buffer cases;
    Py_buffer codes;
    Py_buffer out;
    if (!PyArg_ParseTuple(args, "O&y*O&y*nnw*", to_scorer, &s, &cases, to_click, &all.click, &codes,
                          &all.height, &all.width, &out))
        return NULL;
    all.cases = cases.buf;
    all.codes = codes.buf;
    all.faults = out.buf;
    all.count = out.len;
    char *const text = malloc((size_t)(all.height * (all.width + 1)) + sizeof IMPOSSIBLE);
    minebase_status status = MINEBASE_OK;
    s->call.thread = PyEval_SaveThread();
    const Py_ssize_t done = text ? judge_grids(s, &all, text, &status) : 0;
    PyEval_RestoreThread(s->call.thread);
    PyObject *const result =
        text ? Py_BuildValue("niy", done, status, s->call.message) : PyErr_NoMemory();
    free(text);
    PyBuffer_Release(&cases);
    PyBuffer_Release(&codes);
    PyBuffer_Release(&out);
    return result;
}

static PyObject *fault_name(PyObject *Py_UNUSED(module), PyObject *number)
{
    int fault = 0;
    return to_int(number, &fault) ? PyUnicode_FromString(minebase_fault_name((minebase_fault)fault))
                                  : NULL;
}

PyMethodDef score_methods[] = {
    {"open_scorer", open_scorer, METH_VARARGS, NULL},
    {"score", score, METH_VARARGS, NULL},
    {"faults", faults, METH_VARARGS, NULL},
    {"fault_name", fault_name, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};
