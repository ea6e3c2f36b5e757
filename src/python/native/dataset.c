/* The calls on datasets. As with tables, a handle lives in a capsule. */
#include "python/native/native.h"

#define CAPSULE "minebase dataset"

static void close_dataset(PyObject *capsule)
{
    minebase_dataset_close(PyCapsule_GetPointer(capsule, CAPSULE));
}

static int to_dataset(PyObject *capsule, void *dataset)
{
    *(minebase_dataset **)dataset = PyCapsule_GetPointer(capsule, CAPSULE);
    return *(minebase_dataset **)dataset != NULL;
}

static int to_range(PyObject *pair, void *range)
{
    minebase_range *const result = range;
    return PyArg_ParseTuple(pair, "O&O&", to_int, &result->low, to_int, &result->high);
}

/* What a recipe points to. */
typedef struct {
    click_argument click;
    minebase_range level;
} recipe_parts;

/* An option that is absent keeps its default. */
static bool fill_recipe(minebase_recipe *r, PyObject *options, recipe_parts *parts)
{
    static char *names[] = {"rows",  "cols",     "mines",      "click", "count",  "seed",
                            "split", "split_by", "impossible", "wrong", "hard",   "uniform",
                            "wide",  "grown",    "solutions",  "level", "givens", NULL};
    int split = (int)r->split;
    int by_layout = r->split_by_layout;
    int hard = r->hard;
    int uniform = r->uniform;
    int wide = r->wide;
    int grown = r->grown;
    PyObject *const nothing = PyTuple_New(0);
    const bool parsed =
        nothing &&
        PyArg_ParseTupleAndKeywords(
            nothing, options, "|O&O&O&O&O&O&ipddppppO&O&s", names, to_range, &r->rows, to_range,
            &r->cols, to_range, &r->mines, to_click, &parts->click, to_uint64, &r->count, to_uint64,
            &r->seed, &split, &by_layout, &r->impossible, &r->wrong, &hard, &uniform, &wide, &grown,
            to_uint64, &r->solutions, to_range, &parts->level, &r->givens);
    Py_XDECREF(nothing);
    r->click = parts->click.pointer;
    r->split = (minebase_split)split;
    r->split_by_layout = by_layout;
    r->hard = hard;
    r->uniform = uniform;
    r->wide = wide;
    r->grown = grown;
    r->level = PyDict_GetItemString(options, "level") ? &parts->level : NULL;
    return parsed;
}

static PyObject *open_recipe(const minebase_recipe *recipe, long_call *call)
{
    minebase_dataset *dataset = NULL;
    call->thread = PyEval_SaveThread();
    const minebase_status status =
        minebase_dataset_open(recipe, &call->effort, &dataset, call->message, sizeof call->message);
    PyEval_RestoreThread(call->thread);
    if (status != MINEBASE_OK)
        return raise_failure(status, call->message);
    PyObject *const capsule = PyCapsule_New(dataset, CAPSULE, close_dataset);
    if (capsule)
        return Py_BuildValue("NKO", capsule, (unsigned long long)minebase_dataset_count(dataset),
                             minebase_dataset_is_uniform(dataset) ? Py_True : Py_False);
    minebase_dataset_close(dataset);
    return NULL;
}

static PyObject *open_dataset(PyObject *Py_UNUSED(module), PyObject *args)
{
    int kind = 0;
    PyObject *options = NULL;
    long_call call;
    if (!PyArg_ParseTuple(args, "iO!O&", &kind, &PyDict_Type, &options, to_long_call, &call))
        return NULL;
    minebase_recipe *recipe = NULL;
    const minebase_status status = minebase_recipe_new((minebase_kind)kind, &recipe);
    if (status != MINEBASE_OK)
        return raise_failure(status, minebase_strerror(status));
    recipe_parts parts = {0};
    PyObject *const opened =
        fill_recipe(recipe, options, &parts) ? open_recipe(recipe, &call) : NULL;
    free(recipe);
    return opened;
}

static PyObject *item(PyObject *Py_UNUSED(module), PyObject *args)
{
    minebase_dataset *dataset = NULL;
    uint64_t index = 0;
    if (!PyArg_ParseTuple(args, "O&O&", to_dataset, &dataset, to_uint64, &index))
        return NULL;
    minebase_item *it = NULL;
    char message[MINEBASE_MAX_MESSAGE];
    PyThreadState *const thread = PyEval_SaveThread();
    const minebase_status status =
        minebase_dataset_item(dataset, index, &it, message, sizeof message);
    PyEval_RestoreThread(thread);
    if (status != MINEBASE_OK)
        return raise_failure(status, message);
    PyObject *const fields =
        it->puzzle ? Py_BuildValue("siiisIiss", it->id, it->rows, it->cols, it->mines, it->puzzle,
                                   it->solutions, it->level, it->board, it->prompt)
                   : Py_BuildValue("iiiOss", it->rows, it->cols, it->mines,
                                   it->solvable ? Py_True : Py_False, it->board,
                                   minebase_fault_name(it->fault));
    free(it);
    return fields;
}

static PyObject *pack(PyObject *Py_UNUSED(module), PyObject *args)
{
    minebase_dataset *dataset = NULL;
    uint64_t first = 0;
    Py_buffer out;
    if (!PyArg_ParseTuple(args, "O&O&w*", to_dataset, &dataset, to_uint64, &first, &out))
        return NULL;
    const size_t count = (size_t)out.len / Py_MAX(minebase_dataset_packed_size(dataset), 1U);
    char message[MINEBASE_MAX_MESSAGE];
    PyThreadState *const thread = PyEval_SaveThread();
    const minebase_status status =
        minebase_dataset_pack(dataset, first, count, out.buf, message, sizeof message);
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&out);
    return status == MINEBASE_OK ? Py_NewRef(Py_None) : raise_failure(status, message);
}

PyMethodDef dataset_methods[] = {
    {"open_dataset", open_dataset, METH_VARARGS, NULL},
    {"item", item, METH_VARARGS, NULL},
    {"pack", pack, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
