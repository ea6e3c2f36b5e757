/* The names and numbers of a record, read by the same code as in the program. */
#include "python/native/native.h"

#include "attempt/query.h"

static int to_span(PyObject *bytes, void *text)
{
    char *start = NULL;
    Py_ssize_t length = 0;
    if (PyBytes_AsStringAndSize(bytes, &start, &length) < 0)
        return 0;
    *(span *)text = (span){start, (size_t)length};
    return 1;
}

static PyObject *field_named(PyObject *Py_UNUSED(module), PyObject *key)
{
    span name;
    if (!to_span(key, &name))
        return NULL;
    const mb_column column = mb_column_named(name);
    if (column.kind == MB_COLUMN_OTHER)
        return Py_NewRef(Py_None);
    return Py_BuildValue("sO", mb_column_name(column.kind), column.is_alias ? Py_True : Py_False);
}

/* It raises its own error, without the advice for a click that counts from 0. */
static PyObject *read_query(PyObject *Py_UNUSED(module), PyObject *texts)
{
    span fields[MB_QUERY_COLUMNS];
    for (int kind = 0; kind < MB_QUERY_COLUMNS; kind++) {
        PyObject *const text = PyTuple_GetItem(texts, kind);
        if (!text || !to_span(text, &fields[kind]))
            return NULL;
    }
    mb_query query;
    const mb_question *const q = &query.question;
    mb_error error;
    if (mb_query_read(fields, false, &query, &error) != MINEBASE_OK ||
        mb_click_validate(q->asked, mb_question_click(q), &error) != MINEBASE_OK)
        return PyErr_Format(PyExc_ValueError, "%s", error.message);
    PyObject *const click =
        mb_question_click(q) ? Py_BuildValue("ii", q->click.row, q->click.col) : Py_NewRef(Py_None);
    return Py_BuildValue("(iii)NO", q->asked.rows, q->asked.cols, q->asked.mines, click,
                         query.puzzle.text ? Py_True : Py_False);
}

PyMethodDef record_methods[] = {
    {"field_named", field_named, METH_O, NULL},
    {"read_query", read_query, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};
