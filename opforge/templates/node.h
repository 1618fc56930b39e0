// `remember` and `pull_back` of `runtime/autograd.py`, with no Python frame. Through them autograd
// goes straight to the launcher of a call's record.
#pragma once
#include <Python.h>

namespace opforge {

// Filled by `runtime/launcher/native.py`: the names of attributes, then `autograd.refuse`.
struct Node {
  PyObject *call, *to_save, *materialize_grads, *saved_tensors, *entry, *refuse;
};
static Node node;

static PyObject* remember(PyObject*, PyObject* const* args, Py_ssize_t) {
  PyObject *ctx = args[0], *ticket = args[1], *saved = PyTuple_GET_ITEM(ticket, 1);
  const bool failed = PyObject_SetAttr(ctx, node.call, PyTuple_GET_ITEM(ticket, 0)) ||
                      (PyTuple_GET_SIZE(saved) && PyObject_SetAttr(ctx, node.to_save, saved)) ||
                      PyObject_SetAttr(ctx, node.materialize_grads, Py_False);
  return failed ? nullptr : Py_NewRef(PyTuple_GET_ITEM(ticket, 2));
}

// Hands Python the error that is set, to raise in its own words.
static PyObject* refuse(PyObject* record) {
  PyObject *type, *error, *traceback;
  PyErr_Fetch(&type, &error, &traceback);
  PyErr_NormalizeException(&type, &error, &traceback);
  if (traceback) PyException_SetTraceback(error, traceback);
  PyObject* result = PyObject_CallFunctionObjArgs(node.refuse, record, error, nullptr);
  Py_DECREF(type), Py_DECREF(error), Py_XDECREF(traceback);
  return result;
}

static PyObject* pull_back(PyObject* ctx, PyObject* const* grads, Py_ssize_t count) {
  PyObject* call = PyObject_GetAttr(ctx, node.call);
  if (!call) return nullptr;
  PyObject *record = PyTuple_GET_ITEM(call, 0), *known = PyTuple_GET_ITEM(call, 1);
  PyObject* saved = PyObject_GetAttr(ctx, node.saved_tensors);
  PyObject* result = saved ? nullptr : refuse(record);
  if (PyObject* entry = saved ? PyObject_GetAttr(record, node.entry) : nullptr) {
    PyObject *given[PyTuple_GET_SIZE(known) + PyTuple_GET_SIZE(saved) + count], **end = given;
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(known); ++i) *end++ = PyTuple_GET_ITEM(known, i);
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(saved); ++i) *end++ = PyTuple_GET_ITEM(saved, i);
    for (Py_ssize_t i = 0; i < count; ++i) *end++ = grads[i];
    result = PyObject_Vectorcall(entry, given, end - given, nullptr);
    Py_DECREF(entry);
  }
  Py_XDECREF(saved), Py_DECREF(call);
  return result;
}

// A function and a method.
static PyObject* node_functions() {
  static PyMethodDef forward = {"remember", (PyCFunction)remember, METH_FASTCALL, nullptr};
  static PyMethodDef backward = {"pull_back", (PyCFunction)pull_back, METH_FASTCALL, nullptr};
  return Py_BuildValue("NN", PyCFunction_New(&forward, nullptr), PyDescr_NewMethod(&PyBaseObject_Type, &backward));
}

}  // namespace opforge
