// Carries a recipe out. `runtime/launcher/recorder.py` writes it.
//
// A recipe is a list of actions in int64 words. Each action gives one value. Values are numbered
// after the call's arguments, and a negative number is one of the recipe's own objects.
#pragma once
#include <Python.h>

#include "driver.h"

namespace opforge {

using Driver = int (*)(const Plan*, char* const* data, const Number*);
using Handle = void*;  // an at::Tensor*, as torch's stable C functions take it

struct Allocator {
  int (*data)(Handle, void**);
  int (*empty_strided)(i64 dim, const i64* sizes, const i64* strides, i32 dtype, i32 device, i32 index, Handle*);
  int (*release)(Handle);
  PyObject* (*wrap)(Handle);
  i64 handle_offset;  // in a tensor's Python object
};

enum Action : i64 { kTensor, kInteger, kReal, kTuple, kCall, kCpuStep, kGpuStep };

// What `cuLaunchKernelEx` takes.
struct LaunchConfig {
  unsigned grid[3], block[3], shared_bytes;
  void *stream, *attributes;
  unsigned attribute_count;
};

// Then come: the value and the offset of each pointer, the fixed parameters, the values of the
// numbers, and the `Passing` of each parameter after the pointers.
struct GpuStep {
  int (*launch)(const LaunchConfig*, void* function, void** parameters, void** extra);  // or null
  int (*current_context)(void**);
  void* function;
  i64 threads, shared_bytes;
  i64 in_python, current_device, current_stream, device, host;  // values
  i64 programs, pointers, fixed, numbers, hosted;
};
enum Passing : i64 { kAsInteger, kAsDouble, kAsFloat };

static Number as_number(PyObject* x) {
  if (PyFloat_Check(x)) return {PyFloat_AS_DOUBLE(x), 0};
  if (PyLong_Check(x)) return {reinterpret<f64>(PyLong_AsUnsignedLongLongMask(x)), 0};
  return {PyComplex_RealAsDouble(x), PyComplex_ImagAsDouble(x)};
}

// Each action returns a new reference. Null with no error set leaves the call to Python.
struct Replay {
  const Allocator& torch;
  PyObject* objects;
  PyObject** values;

  PyObject* value(i64 slot) const { return slot < 0 ? PyTuple_GET_ITEM(objects, ~slot) : values[slot]; }

  PyObject* act(Action action, const i64* word, i64 length) const {
    switch (action) {
      case kTensor: return tensor(word, (length - 3) / 2);
      case kInteger: return PyLong_FromLongLong(*word);
      case kReal: return PyFloat_FromDouble(reinterpret<f64>(*word));
      case kTuple: return tuple(word, length);
      case kCall: return call(word, length);
      case kCpuStep: return cpu_step(word);
      case kGpuStep: return gpu_step(*(const GpuStep*)word);
    }
    return nullptr;
  }

 private:
  // It is read at each step, since the one before may have given a new tensor other memory.
  char* data(i64 slot) const {
    void* found = nullptr;
    torch.data((char*)values[slot] + torch.handle_offset, &found);
    return (char*)found;
  }

  // Where torch refuses an allocation, Python repeats the call, and gets torch's own error.
  PyObject* tensor(const i64* word, i64 rank) const {
    Handle handle;
    if (torch.empty_strided(rank, word + 3, word + 3 + rank, word[0], word[1], word[2], &handle)) return nullptr;
    PyObject* made = torch.wrap(handle);
    torch.release(handle);
    return made;
  }

  PyObject* tuple(const i64* word, i64 count) const {
    PyObject* made = PyTuple_New(count);
    for (i64 i = 0; made && i < count; ++i) PyTuple_SET_ITEM(made, i, Py_NewRef(value(word[i])));
    return made;
  }

  PyObject* call(const i64* word, i64 count) const {
    PyObject* given[count];
    for (i64 i = 0; i < count; ++i) given[i] = value(word[i]);
    return PyObject_Vectorcall(given[0], given + 1, count - 1, nullptr);
  }

  PyObject* cpu_step(const i64* word) const {
    const auto driver = (Driver)word[0];
    const i64 tasks = word[1], tensors = word[2], count = word[3];
    char* pointers[tensors + 1];
    Number numbers[count + 1];
    word += 4;
    for (i64 k = 0; k < tensors; ++k) pointers[k] = data(*word++);
    for (i64 k = 0; k < count; ++k) numbers[k] = as_number(value(*word++));
    PyThreadState* thread = tasks == 1 ? nullptr : PyEval_SaveThread();  // one ends too soon to be worth it
    const int failed = driver((const Plan*)word, pointers, numbers);
    if (thread) PyEval_RestoreThread(thread);
    if (failed) return PyErr_Format(PyExc_MemoryError, "opforge: no memory is left for a kernel's scratch space");
    return Py_NewRef(Py_None);
  }

  // Triton's own launcher takes all that is unusual, and reports a launch that the driver refuses.
  PyObject* gpu_step(const GpuStep& step) const {
    const i64 *word = (const i64*)(&step + 1), count = step.pointers + step.fixed;
    i64 given[1 + count], addresses = 0;
    given[0] = step.programs;
    for (i64 k = 0; k < step.pointers; ++k, word += 2) addresses |= given[1 + k] = (i64)data(word[0]) + word[1];
    for (i64 k = step.pointers; k < count; ++k) given[1 + k] = *word++;
    PyObject* numbers = step.numbers ? hosted(step, word) : PyTuple_New(0);
    if (!numbers) return nullptr;
    PyObject* result = nullptr;
    if (step.launch && addresses % 16 == 0 && launch(step, given + 1, numbers, word + step.numbers)) {
      result = Py_NewRef(Py_None);
    } else if (!PyErr_Occurred()) {
      PyObject* packed = PyBytes_FromStringAndSize((char*)given, sizeof given);
      if (packed) result = PyObject_CallFunctionObjArgs(value(step.in_python), packed, numbers, nullptr);
      Py_XDECREF(packed);
    }
    Py_DECREF(numbers);
    return result;
  }

  // The kernel's numbers, as a list.
  PyObject* hosted(const GpuStep& step, const i64* slots) const {
    PyObject* given = tuple(slots, step.numbers);
    PyObject* found = given ? PyObject_CallOneArg(value(step.host), given) : nullptr;
    Py_XDECREF(given);
    return found;
  }

  bool launch(const GpuStep& step, const i64* given, PyObject* numbers, const i64* passing) const {
    void* context = nullptr;
    if (step.current_context(&context) || !context || PySequence_Fast_GET_SIZE(numbers) != step.hosted) return false;
    PyObject* current = PyObject_CallNoArgs(value(step.current_device));
    const bool is_current = current && PyObject_RichCompareBool(current, value(step.device), Py_EQ) == 1;
    Py_XDECREF(current);
    PyObject* stream = is_current ? PyObject_CallOneArg(value(step.current_stream), value(step.device)) : nullptr;
    if (!stream) return false;
    const LaunchConfig config = {{(unsigned)step.programs, 1, 1}, {(unsigned)step.threads, 1, 1}, (unsigned)step.shared_bytes, PyLong_AsVoidPtr(stream), nullptr, 0};
    Py_DECREF(stream);

    // Narrow parameters are the low bytes of their words. Triton's two scratch pointers come last.
    const i64 count = step.pointers + step.hosted + step.fixed;
    i64 words[count + 2];
    void* parameters[count + 2];
    words[count] = words[count + 1] = 0;
    for (i64 k = 0; k < count + 2; ++k) parameters[k] = words + k;
    for (i64 k = 0; k < count; ++k) {
      const i64 at = k - step.pointers;
      if (at < 0 || at >= step.hosted) {
        words[k] = *given++;
      } else if (PyObject* x = PySequence_Fast_GET_ITEM(numbers, at); passing[at] == kAsInteger) {
        words[k] = PyLong_AsUnsignedLongLongMask(x);
      } else {
        words[k] = reinterpret<i64>(PyFloat_AsDouble(x));
      }
      if (at >= 0 && passing[at] == kAsFloat) words[k] = reinterpret<i32>((float)reinterpret<f64>(words[k]));
    }
    if (PyErr_Occurred()) return false;
    PyThreadState* thread = PyEval_SaveThread();  // a full queue makes the driver wait
    const int failed = step.launch(&config, step.function, parameters, nullptr);
    PyEval_RestoreThread(thread);
    return !failed;
  }
};

}  // namespace opforge
