/* The extension module minebase._native: minebase.h, call for call, on Python's stable ABI.
 * _native.pyi has the signatures. Every call that can take long releases the GIL. */
#ifndef MB_PYTHON_NATIVE_H
#define MB_PYTHON_NATIVE_H

/* Free-threaded Python has no stable ABI. No format here may have a `#`: built with the headers of
 * 3.13 or later, it would fail on 3.11 and 3.12. */
#include <pyconfig.h>
#ifndef Py_GIL_DISABLED
#define Py_LIMITED_API 0x030B0000
#endif
#include <Python.h>

#include <stdlib.h>
#include <string.h>

#include "minebase.h"

extern PyMethodDef table_methods[];
extern PyMethodDef case_methods[];
extern PyMethodDef dataset_methods[];
extern PyMethodDef score_methods[];
extern PyMethodDef record_methods[];
extern PyMethodDef fork_methods[];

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

/* Between these two, the GIL is released and other threads' forks wait. */
PyThreadState *sqlite_enter(void);
void sqlite_leave(PyThreadState *thread);

/* A long call runs without the GIL. On the main thread it retakes the GIL now and then, so that
 * Ctrl-C can cancel, and to warn of a long count. Any other thread gets no signals, and taking the
 * GIL while Python exits would end it, with its workers still using its stack. */
typedef struct {
    minebase_effort effort;
    PyThreadState *thread;
    int is_main_thread;
    double last_poll;
    bool has_warned; /* that it takes more than a minute */
    char message[MINEBASE_MAX_MESSAGE];
} long_call;

/* A minebase_progress whose context is the call. */
bool report_progress(void *context, uint64_t done, uint64_t total);

/* From threads, memory, and whether this is the main thread. */
int to_long_call(PyObject *triple, void *call);

#endif
