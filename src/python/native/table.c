/* The calls on tables. A handle lives in a capsule, which closes it when the last reference goes.
 * A running call holds one, so no thread can close a table under another. */
#include "python/native/native.h"

#define CAPSULE "minebase table"

enum { BATCH = 2048, ARRAYS = 4 };

static void close_table(PyObject *capsule)
{
    minebase_close(PyCapsule_GetPointer(capsule, CAPSULE));
}

static int to_table(PyObject *capsule, void *table)
{
    *(minebase **)table = PyCapsule_GetPointer(capsule, CAPSULE);
    return *(minebase **)table != NULL;
}

static PyObject *generate(PyObject *Py_UNUSED(module), PyObject *args)
{
    const char *path = NULL;
    int rows = 0;
    int cols = 0;
    int width = 0;
    int force = 0;
    int keeps_counts = 0;
    long_call call;
    if (!PyArg_ParseTuple(args, "yO&O&O&ppO&", &path, to_int, &rows, to_int, &cols, to_int, &width,
                          &force, &keeps_counts, to_long_call, &call))
        return NULL;
    const unsigned flags =
        (force ? MINEBASE_FORCE : 0U) | (keeps_counts ? MINEBASE_KEEP_COUNTS : 0U);
    call.thread = sqlite_enter();
    const minebase_status status = minebase_generate_counts(
        path, rows, cols, width, flags, &call.effort, call.message, sizeof call.message);
    sqlite_leave(call.thread);
    return status == MINEBASE_OK ? Py_NewRef(Py_None) : raise_failure(status, call.message);
}

static PyObject *verify(PyObject *Py_UNUSED(module), PyObject *args)
{
    const char *path = NULL;
    long_call call;
    if (!PyArg_ParseTuple(args, "yO&", &path, to_long_call, &call))
        return NULL;
    call.thread = sqlite_enter();
    const minebase_status status =
        minebase_verify(path, &call.effort, call.message, sizeof call.message);
    sqlite_leave(call.thread);
    return status == MINEBASE_OK ? Py_NewRef(Py_None) : raise_failure(status, call.message);
}

static PyObject *open_table(PyObject *Py_UNUSED(module), PyObject *args)
{
    const char *path = NULL;
    if (!PyArg_ParseTuple(args, "y", &path))
        return NULL;
    minebase *table = NULL;
    char message[MINEBASE_MAX_MESSAGE];
    PyThreadState *const thread = sqlite_enter();
    const minebase_status status = minebase_open_explained(path, &table, message, sizeof message);
    sqlite_leave(thread);
    if (status != MINEBASE_OK)
        return raise_failure(status, message);
    PyObject *const capsule = PyCapsule_New(table, CAPSULE, close_table);
    if (!capsule)
        minebase_close(table);
    return capsule;
}

static PyObject *abandon(PyObject *Py_UNUSED(module), PyObject *capsule)
{
    return PyCapsule_SetDestructor(capsule, NULL) == 0 ? Py_NewRef(Py_None) : NULL;
}

static PyObject *largest(PyObject *Py_UNUSED(module), PyObject *capsule)
{
    minebase *table = NULL;
    if (!to_table(capsule, &table))
        return NULL;
    return Py_BuildValue("ii", minebase_max_rows(table), minebase_max_cols(table));
}

static PyObject *text_of_case(minebase *table, minebase_case c)
{
    minebase_answer answer;
    char message[MINEBASE_MAX_MESSAGE];
    const minebase_status status =
        minebase_lookup_explained(table, c.rows, c.cols, c.mines, &answer, message, sizeof message);
    if (status != MINEBASE_OK)
        return raise_failure(status, message);
    if (!minebase_is_solvable(&answer))
        return Py_NewRef(Py_None);
    char text[MINEBASE_MAX_TEXT];
    return board_text(text, minebase_text(&answer, text, sizeof text));
}

static PyObject *lookup(PyObject *Py_UNUSED(module), PyObject *args)
{
    minebase *table = NULL;
    minebase_case c;
    if (!PyArg_ParseTuple(args, "O&O&", to_table, &table, to_case, &c))
        return NULL;
    return text_of_case(table, c);
}

static PyObject *lookup_texts(PyObject *Py_UNUSED(module), PyObject *args)
{
    minebase *table = NULL;
    Py_buffer array;
    if (!PyArg_ParseTuple(args, "O&y*", to_table, &table, &array))
        return NULL;
    const minebase_case *const cases = array.buf;
    PyObject *texts = PyList_New(array.len / (Py_ssize_t)sizeof *cases);
    for (Py_ssize_t i = 0; texts && i < PyList_Size(texts); i++) {
        PyObject *const text = text_of_case(table, cases[i]);
        if (text)
            PyList_SetItem(texts, i, text);
        else
            Py_CLEAR(texts);
    }
    PyBuffer_Release(&array);
    return texts;
}

static PyObject *lookup_count(PyObject *Py_UNUSED(module), PyObject *args)
{
    minebase *table = NULL;
    minebase_case c;
    if (!PyArg_ParseTuple(args, "O&O&", to_table, &table, to_case, &c))
        return NULL;
    char wins[MINEBASE_MAX_COUNT_TEXT];
    char message[MINEBASE_MAX_MESSAGE];
    const minebase_status status = minebase_lookup_count_explained(table, c.rows, c.cols, c.mines,
                                                                   wins, message, sizeof message);
    return status == MINEBASE_OK ? PyLong_FromString(wins, NULL, 10)
                                 : raise_failure(status, message);
}

/* Three input arrays, and an output that gets for each case a flag, or a grid of height by width.
 */
typedef struct {
    const void *rows;
    const void *cols;
    const void *mines;
    int is_wide; /* int64_t, or else int32_t */
    uint8_t *out;
    size_t count;
    int height; /* 0 for flags */
    int width;
} columns;

static int64_t number_at(const void *array, size_t index, bool is_wide)
{
    return is_wide ? ((const int64_t *)array)[index] : ((const int32_t *)array)[index];
}

/* Returns how many come before the first number that is negative or that no int holds. */
static size_t load_cases(columns all, size_t first, size_t count, minebase_case *cases)
{
    for (size_t i = 0; i < count; i++) {
        const int64_t numbers[] = {number_at(all.rows, first + i, all.is_wide),
                                   number_at(all.cols, first + i, all.is_wide),
                                   number_at(all.mines, first + i, all.is_wide)};
        if ((uint64_t)(numbers[0] | numbers[1] | numbers[2]) > INT_MAX)
            return i;
        cases[i] = (minebase_case){(int)numbers[0], (int)numbers[1], (int)numbers[2]};
    }
    return count;
}

static void store_flags(uint8_t *flags, const minebase_answer *answers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        flags[i] = minebase_is_solvable(&answers[i]);
}

/* Returns how many it stored. Another thread could have made a case outgrow its grid. */
static size_t store_grids(const columns *all, size_t first, const minebase_answer *answers,
                          size_t count)
{
    const size_t size = (size_t)all->height * (size_t)all->width;
    for (size_t i = 0; i < count; i++) {
        if (answers[i].rows > all->height || answers[i].cols > all->width)
            return i;
        uint8_t *const grid = memset(all->out + (first + i) * size, MINEBASE_CELL_NONE, size);
        minebase_cells(&answers[i], grid, (size_t)all->width);
    }
    return count;
}

static size_t answer_all(minebase *table, const columns *all, minebase_status *status)
{
    for (size_t first = 0; first < all->count; first += BATCH) {
        const size_t count = Py_MIN(all->count - first, (size_t)BATCH);
        minebase_case cases[BATCH];
        minebase_answer answers[BATCH];
        size_t done = load_cases(*all, first, count, cases);
        *status = minebase_lookup_many(table, cases, done, answers, &done);
        if (all->height == 0)
            store_flags(all->out + first, answers, done);
        else
            done = store_grids(all, first, answers, done);
        if (done < count)
            return first + done;
    }
    return all->count;
}

static PyObject *lookup_many(PyObject *Py_UNUSED(module), PyObject *args)
{
    minebase *table = NULL;
    Py_buffer arrays[ARRAYS];
    columns all;
    if (!PyArg_ParseTuple(args, "O&y*y*y*pw*ii", to_table, &table, &arrays[0], &arrays[1],
                          &arrays[2], &all.is_wide, &arrays[3], &all.height, &all.width))
        return NULL;
    all.rows = arrays[0].buf;
    all.cols = arrays[1].buf;
    all.mines = arrays[2].buf;
    all.out = arrays[3].buf;
    all.count = (size_t)arrays[0].len / (all.is_wide ? sizeof(int64_t) : sizeof(int32_t));
    PyThreadState *const thread = sqlite_enter();
    minebase_status status = MINEBASE_OK;
    const size_t done = answer_all(table, &all, &status);
    sqlite_leave(thread);
    for (int i = 0; i < ARRAYS; i++)
        PyBuffer_Release(&arrays[i]);
    return Py_BuildValue("nis", (Py_ssize_t)done, status, minebase_strerror(status));
}

PyMethodDef table_methods[] = {
    {"generate", generate, METH_VARARGS, NULL},
    {"verify", verify, METH_VARARGS, NULL},
    {"open", open_table, METH_VARARGS, NULL},
    {"abandon", abandon, METH_O, NULL},
    {"largest", largest, METH_O, NULL},
    {"lookup", lookup, METH_VARARGS, NULL},
    {"lookup_texts", lookup_texts, METH_VARARGS, NULL},
    {"lookup_count", lookup_count, METH_VARARGS, NULL},
    {"lookup_many", lookup_many, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
