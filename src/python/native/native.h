/* The extension module minebase._native: minebase.h, call for call, on Python's stable ABI.
 * _native.pyi has the signatures. Every call that can take long releases the GIL. */
#ifndef MB_PYTHON_NATIVE_H
#define MB_PYTHON_NATIVE_H

#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include <stdlib.h>
#include <string.h>

#include "minebase.h"

extern PyMethodDef table_methods[];
extern PyMethodDef case_methods[];

/* Raises the exception for a failure, unless a signal handler has raised one. Returns NULL. */
PyObject *raise_failure(minebase_status status, const char *message);

/* Without the last newline. */
static inline PyObject *board_text(const char *text, size_t length)
{
    return PyUnicode_FromStringAndSize(text, (Py_ssize_t)length - 1);
}

/* Converters for "O&". An integer that C cannot hold is a ValueError. */
int to_int(PyObject *value, void *number);
int to_uint64(PyObject *value, void *number);
int to_case(PyObject *triple, void *c);

/* From None or a pair. */
typedef struct {
    minebase_cell cell;
    const minebase_cell *pointer;
} click_argument;

int to_click(PyObject *value, void *click);

/* A long call runs without the GIL, but takes it now and then so that Ctrl-C can cancel. */
typedef struct {
    minebase_effort effort;
    PyThreadState *thread;
    double last_look;
    char message[MINEBASE_MAX_MESSAGE];
} long_call;

/* From a pair of threads and memory. */
int to_long_call(PyObject *pair, void *call);

void long_call_begin(long_call *call);

/* Returns false, having raised an exception, if the call failed. */
bool long_call_end(long_call *call, minebase_status status);

#endif
