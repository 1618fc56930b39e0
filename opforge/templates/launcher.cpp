// The hot path of a call: check the guards, look the arguments up, and replay a recipe.
//
// Python decides everything. `runtime/launcher/recipes.py` writes one recipe per combination of shapes,
// strides and dtypes, and takes any call for which this file has none or has a doubt. Elementwise
// calls on contiguous tensors of one shape share a recipe, so changing shapes cost nothing.
#include <Python.h>

#include "driver.h"

namespace opforge {

using Driver = int (*)(const Plan*, char* const* data, const Number*);
using Handle = void*;  // an at::Tensor*, as torch's stable C functions take it

// Something to ask torch. Its C++ function is quicker than the Python one, where it is exported.
struct Query {
  i64 (*native)(i64 argument);
  i64 argument, mask;  // the bits of the result that the function sets
  PyObject* python;
};

// Filled by `runtime/launcher/native.py`, field for field.
struct Torch {
  int (*dim)(Handle, i64*);
  int (*sizes)(Handle, i64**);
  int (*strides)(Handle, i64**);
  int (*dtype)(Handle, i32*);
  int (*device_index)(Handle, i32*);
  int (*storage_offset)(Handle, i64*);
  int (*storage_size)(Handle, i64*);
  int (*data)(Handle, void**);
  int (*empty_strided)(i64 dim, const i64* sizes, const i64* strides, i32 dtype, i32 device, i32 index, Handle*);
  int (*release)(Handle);
  PyObject* (*wrap)(Handle);
  i64 handle_offset;  // in a tensor's Python object
  i64 keys_offset;    // in its TensorImpl
  PyObject *tensor_type, *parameter_type, *dtype_type, *memory_format_type;
  PyObject* plain_keys;  // a bytearray: the dispatch key sets of plain tensors
  PyObject *dual_owner, *dual_name, *overrides, *op_type, *increment_version, *entry_name;
  Query grad_enabled, default_dtype, requires_grad, observers[OPFORGE_OBSERVERS];
  i64 itemsizes[64];  // by torch's number for a dtype; 0 for those that opforge does not take
};
static Torch torch;

// A recipe is int64 words: this header, `given` sources, `made` allocations, then `steps` steps.
struct Recipe {
  i64 given, targets, made, steps, results, several, brief;
};
enum EntryField { kRecipe, kConstants, kDelegate };
enum StateField { kTable, kFallback, kLearn, kStaticPositions, kStaticNames, kElementwise, kLastKey };

constexpr int kMaxArgs = 64, kMaxSlots = 128, kMaxKeyWords = 512;
constexpr i64 kLargestShared = 1 << 21;  // outputs of fewer elements are never put on huge pages

struct Span {
  char* data;
  i64 bytes;
  i64* described;  // its words in the key, from the dtype on
};

// Its first word is 0, or for a shared recipe the bit length of the element count.
struct Key {
  i64 words[kMaxKeyWords];
  int size = 0;
  bool may_share = true;  // nothing but the tensors' shapes depends on a shape
  i64 numel = 0;          // when the recipe is a shared one; `shape` is then sizes and strides
  i64 rank, shape[2 * kMaxDims];
  bool put(i64 word) { return size < kMaxKeyWords && (words[size++] = word, true); }
};

// 0 for a false answer. For any other it is a word that tells that answer from the rest.
static i64 ask(const Query& query, PyObject* tensor = nullptr) {
  if (query.native) return query.native(tensor ? *(i64*)((char*)tensor + torch.handle_offset) : query.argument) & query.mask;
  PyObject* answer = PyObject_Vectorcall(query.python, &tensor, tensor != nullptr, nullptr);
  if (!answer) return PyErr_Clear(), -1;
  const i64 word = PyObject_IsTrue(answer) ? (i64)answer : 0;
  Py_DECREF(answer);
  return word;
}

static bool is_watched() {
  if (PyList_GET_SIZE(torch.overrides)) return true;
  PyObject* level = PyDict_GetItem(torch.dual_owner, torch.dual_name);
  if (!level || PyLong_AsLong(level) >= 0) return true;
  for (const Query& observer : torch.observers) {
    if (ask(observer)) return true;
  }
  return false;
}

static bool is_tensor(PyObject* x) {
  return (PyObject*)Py_TYPE(x) == torch.tensor_type || (PyObject*)Py_TYPE(x) == torch.parameter_type;
}

static bool describe_tensor(PyObject* x, bool grad_enabled, Key& key, Span& span) {
  const Handle handle = (char*)x + torch.handle_offset;
  const i64 keys = *(i64*)(*(char**)handle + torch.keys_offset);
  const i64 *plain = (i64*)PyByteArray_AS_STRING(torch.plain_keys), *end = plain + PyByteArray_GET_SIZE(torch.plain_keys) / 8;
  while (plain != end && *plain != keys) ++plain;
  if (plain == end) return false;

  i64 dim, *sizes, *strides, offset, storage;
  i32 dtype, device;
  if (torch.dim(handle, &dim) || torch.sizes(handle, &sizes) || torch.strides(handle, &strides) ||
      torch.dtype(handle, &dtype) || torch.device_index(handle, &device) ||
      torch.storage_offset(handle, &offset) || torch.storage_size(handle, &storage)) return false;
  if (dtype >= 64 || !torch.itemsizes[dtype] || key.size + 5 + 2 * dim > kMaxKeyWords) return false;
  const bool wants_grad = grad_enabled && ask(torch.requires_grad, x);
  key.put((i64)torch.tensor_type), key.put(keys), key.put(2 * device + wants_grad);
  key.may_share &= device < 0;
  span.described = key.words + key.size;
  key.put(dtype), key.put(dim);
  i64 extent = 1;
  bool empty = false;
  for (i64 d = 0; d < dim; ++d) {
    key.put(sizes[d]), key.put(strides[d]);
    extent += (sizes[d] - 1) * strides[d], empty |= sizes[d] == 0;
  }
  span.data = nullptr, span.bytes = empty ? 0 : extent * torch.itemsizes[dtype];
  if (empty) return true;
  return offset * torch.itemsizes[dtype] + span.bytes <= storage && !torch.data(handle, (void**)&span.data) && span.data;
}

// Anything but a tensor. A number's value is part of the key only when it is static.
static bool describe_other(PyObject* x, bool is_static, Key& key, int depth = 0) {
  PyObject* type = (PyObject*)Py_TYPE(x);
  if (!key.put((i64)type)) return false;
  if (PyFloat_CheckExact(x)) return !is_static || key.put(reinterpret<i64>(PyFloat_AS_DOUBLE(x)));
  if (PyLong_CheckExact(x)) {
    int overflow;
    const i64 value = PyLong_AsLongLongAndOverflow(x, &overflow);
    return !overflow && (!is_static || key.put(value));
  }
  if (PyComplex_CheckExact(x)) return !is_static;
  if (PyTuple_Check(x) || PyList_CheckExact(x)) {
    const Py_ssize_t count = PySequence_Fast_GET_SIZE(x);
    key.may_share &= count == 0;
    bool known = depth < 2 && key.put(count);
    for (Py_ssize_t i = 0; known && i < count; ++i) {
      PyObject* item = PySequence_Fast_GET_ITEM(x, i);
      known = !PyUnicode_Check(item) && describe_other(item, true, key, depth + 1);
    }
    return known;
  }
  const bool by_identity = x == Py_None || PyBool_Check(x) || PyUnicode_CheckExact(x) ||
                           type == torch.dtype_type || type == torch.memory_format_type;
  return by_identity && key.put((i64)x);
}

// If each tensor is 0-dim or row-major of one shape, takes that shape out of the key.
static void share_among_shapes(Key& key, PyObject* const* args, i64 count, const Span* spans) {
  const i64* first = nullptr;
  for (i64 i = 0; i < count; ++i) {
    if (!is_tensor(args[i]) || !spans[i].described[1]) continue;
    const i64* own = spans[i].described + 1;
    if (!first) first = own;
    else if (own[0] != first[0] || __builtin_memcmp(own, first, (1 + 2 * own[0]) * 8)) return;
  }
  if (!first || first[0] > kMaxDims) return;
  i64 numel = 1;
  key.rank = first[0];
  for (i64 d = key.rank - 1; d >= 0; numel *= key.shape[d--]) {
    key.shape[d] = first[1 + 2 * d], key.shape[key.rank + d] = numel;
    if (first[2 + 2 * d] != numel) return;
  }
  if (numel < 2 || numel >= kLargestShared) return;
  for (i64 i = 0; i < count; ++i) {
    if (is_tensor(args[i])) __builtin_memset(spans[i].described + 2, 0, spans[i].described[1] * 16);
  }
  key.numel = numel, key.words[0] = 64 - __builtin_clzll(numel);
}

// Runs a flat plan that was made for a length of the same order.
static int run_resized(Driver driver, const Plan& plan, i64 numel, char* const* data, const Number* numbers) {
  i64 words[plan.strides(plan.rank) - (const i64*)&plan];
  Plan& resized = *(Plan*)__builtin_memcpy(words, &plan, sizeof words);
  *const_cast<i64*>(resized.sizes()) = numel;
  resized.tasks = resized.blocks(0);
  if (plan.grain >= plan.tasks) resized.grain = resized.tasks;
  return driver(&resized, data, numbers);
}

static bool same_elements(const Span& a, const Span& b) {
  return a.data == b.data && a.described[1] == b.described[1] &&
         !__builtin_memcmp(a.described, b.described, (2 + 2 * a.described[1]) * 8);
}

// A target may be an input itself, but must meet nothing else.
static bool targets_are_apart(const Recipe& recipe, PyObject* const* values, const Span* spans) {
  const i64 inputs = recipe.given - recipe.targets;
  for (i64 t = inputs; t < recipe.given; ++t) {
    for (i64 k = 0; k < t; ++k) {
      if (!is_tensor(values[k])) continue;
      const Span &a = spans[t], &b = spans[k];
      const bool meet = a.data < b.data + b.bytes && b.data < a.data + a.bytes;
      if (meet && !(k < inputs && same_elements(a, b))) return false;
    }
  }
  return true;
}

static Number as_number(PyObject* x) {
  if (PyFloat_Check(x)) return {PyFloat_AS_DOUBLE(x), 0};
  if (PyLong_Check(x)) return {reinterpret<f64>(PyLong_AsUnsignedLongLongMask(x)), 0};
  return {PyComplex_RealAsDouble(x), PyComplex_ImagAsDouble(x)};
}

// Allocates into `values` after those given, and runs the steps. Returns how many it allocated.
// Where torch refuses an allocation, no error is set: Python repeats the call, and gets torch's own.
static i64 allocate_and_run(const Recipe& recipe, const Key& key, const i64* word, PyObject** values, Span* spans) {
  i64 made = 0;
  for (; made < recipe.made; ++made, word += 2 + 2 * word[1]) {
    Handle handle;
    const i64 slot = recipe.given + made;
    const i64* shape = key.numel ? key.shape : word + 2;
    if (torch.empty_strided(word[1], shape, shape + word[1], word[0], 0, 0, &handle)) return made;
    torch.data(handle, (void**)&spans[slot].data);
    values[slot] = torch.wrap(handle);
    torch.release(handle);
    if (!values[slot]) return made;
  }
  for (i64 step = 0; step < recipe.steps; ++step) {
    const auto driver = (Driver)word[0];
    const auto plan = (const Plan*)word[1];
    char* data[kMaxSlots];
    Number numbers[kMaxArgs];
    const i64 tensors = word[2], count = word[3];
    word += 4;
    for (i64 k = 0; k < tensors; ++k) data[k] = spans[*word++].data;
    for (i64 k = 0; k < count; ++k) numbers[k] = as_number(values[*word++]);
    PyThreadState* thread = recipe.brief ? nullptr : PyEval_SaveThread();
    const int failed = key.numel ? run_resized(driver, *plan, key.numel, data, numbers) : driver(plan, data, numbers);
    if (thread) PyEval_RestoreThread(thread);
    if (failed) return PyErr_SetString(PyExc_MemoryError, "opforge: no memory is left for a kernel's scratch space"), made;
  }
  return made;
}

static PyObject* tuple_of(PyObject* const* items, i64 count) {
  PyObject* tuple = PyTuple_New(count);
  for (i64 i = 0; tuple && i < count; ++i) PyTuple_SET_ITEM(tuple, i, Py_NewRef(items[i]));
  return tuple;
}

// Null, with no error set, when the call is not one that the recipe covers.
static PyObject* replay(PyObject* entry, const Key& key, PyObject* const* args, const Span* arg_spans) {
  const Recipe& recipe = *(Recipe*)PyBytes_AS_STRING(PyTuple_GET_ITEM(entry, kRecipe));
  const i64* word = (const i64*)(&recipe + 1);
  PyObject* values[kMaxSlots];
  Span spans[kMaxSlots];
  for (i64 k = 0; k < recipe.given; ++k, ++word) {
    values[k] = *word >= 0 ? args[*word] : PyTuple_GET_ITEM(PyTuple_GET_ITEM(entry, kConstants), ~*word);
    if (*word >= 0) spans[k] = arg_spans[*word];
  }
  if (!targets_are_apart(recipe, values, spans)) return nullptr;

  i64 made = 0;
  if (PyObject* delegate = PyTuple_GET_ITEM(entry, kDelegate); delegate == Py_None) {
    made = allocate_and_run(recipe, key, word, values, spans);
  } else if (PyObject* sequence = PyObject_Vectorcall(delegate, values, recipe.given, nullptr)) {
    for (; made < recipe.made; ++made) values[recipe.given + made] = Py_NewRef(PySequence_Fast_GET_ITEM(sequence, made));
    Py_DECREF(sequence);
  }
  PyObject** results = values + recipe.given - recipe.targets;
  const bool ran = made == recipe.made && !PyErr_Occurred();
  if (recipe.targets && ran) {
    PyObject* written = tuple_of(results, recipe.targets);
    if (written) Py_XDECREF(PyObject_CallOneArg(torch.increment_version, written));
    Py_XDECREF(written);
  }
  PyObject* result = nullptr;
  if (ran && !PyErr_Occurred()) result = recipe.several ? tuple_of(results, recipe.results) : Py_NewRef(results[0]);
  for (i64 k = 0; k < made; ++k) Py_DECREF(values[recipe.given + k]);
  return result;
}

static bool describe(PyObject* state, PyObject* const* args, i64 positional, PyObject* names, Key& key, Span* spans) {
  const i64 count = positional + (names ? PyTuple_GET_SIZE(names) : 0);
  if (count > kMaxArgs) return false;
  const u64 static_positions = PyLong_AsUnsignedLongLongMask(PyTuple_GET_ITEM(state, kStaticPositions));
  const bool grad_enabled = ask(torch.grad_enabled);
  key.put(0), key.put(ask(torch.default_dtype)), key.put(positional);
  for (i64 i = 0; i < count; ++i) {
    PyObject* name = i < positional ? nullptr : PyTuple_GET_ITEM(names, i - positional);
    if (name && !key.put((i64)name)) return false;
    if (is_tensor(args[i])) {
      if (!describe_tensor(args[i], grad_enabled, key, spans[i])) return false;
    } else {
      const bool is_static = name ? PySet_Contains(PyTuple_GET_ITEM(state, kStaticNames), name) : static_positions >> i & 1;
      if (!describe_other(args[i], is_static, key)) return false;
    }
  }
  if (key.may_share && PyTuple_GET_ITEM(state, kElementwise) == Py_True) share_among_shapes(key, args, count, spans);
  return true;
}

// The key as bytes. A call mostly has the key of the one before, whose hash is known.
static PyObject* bytes_of(const Key& key, PyObject* last) {
  PyObject* bytes = PyList_GET_ITEM(last, 0);
  if (PyBytes_GET_SIZE(bytes) != key.size * 8 || __builtin_memcmp(PyBytes_AS_STRING(bytes), key.words, key.size * 8)) {
    if (!(bytes = PyBytes_FromStringAndSize((char*)key.words, key.size * 8))) return nullptr;
    PyList_SetItem(last, 0, bytes);
  }
  return Py_NewRef(bytes);
}

static PyObject* call(PyObject* state, PyObject* const* args, Py_ssize_t positional, PyObject* names) {
  Key key;
  Span spans[kMaxArgs];
  PyObject *result = nullptr, *bytes = nullptr;
  if (describe(state, args, positional, names, key, spans) && !is_watched()) {
    if (!(bytes = bytes_of(key, PyTuple_GET_ITEM(state, kLastKey)))) return nullptr;
    if (PyObject* entry = PyDict_GetItem(PyTuple_GET_ITEM(state, kTable), bytes)) {
      Py_INCREF(entry);  // another thread may drop it from the table meanwhile
      if (PyTuple_GET_ITEM(entry, kRecipe) != Py_None) result = replay(entry, key, args, spans);
      Py_DECREF(entry);
    } else {
      PyObject* with_key[kMaxArgs + 1] = {bytes};
      __builtin_memcpy(with_key + 1, args, (positional + (names ? PyTuple_GET_SIZE(names) : 0)) * sizeof *args);
      result = PyObject_Vectorcall(PyTuple_GET_ITEM(state, kLearn), with_key, positional + 1, names);
    }
    Py_DECREF(bytes);
  }
  if (result || PyErr_Occurred()) return result;
  return PyObject_Vectorcall(PyTuple_GET_ITEM(state, kFallback), args, positional, names);
}

// `Op.__call__` only passes the call on to `op.entry`, but its frame is a sixth of a small call.
// It stays in the class, and still runs whenever Dynamo is looking at frames. A property in its
// place is as quick as this overwritten slot, but Dynamo cannot trace one.
static ternaryfunc python_call;
static PyObject* call_op(PyObject* op, PyObject* args, PyObject* kwargs) {
  if (_PyInterpreterState_GetEvalFrameFunc(PyInterpreterState_Get()) != _PyEval_EvalFrameDefault) {
    return python_call(op, args, kwargs);
  }
  PyObject* entry = PyObject_GetAttr(op, torch.entry_name);
  PyObject* result = entry ? PyObject_Call(entry, args, kwargs) : nullptr;
  Py_XDECREF(entry);
  return result;
}

extern "C" PyObject* OPFORGE_ENTRY(const Torch* found, PyObject* state) {
  static PyMethodDef method = {"launch", (PyCFunction)call, METH_FASTCALL | METH_KEYWORDS, nullptr};
  torch = *found;
  if (auto type = (PyTypeObject*)torch.op_type; torch.op_type != Py_None && !python_call) {
    python_call = type->tp_call, type->tp_call = call_op;
  }
  return PyCFunction_NewEx(&method, state, nullptr);
}

}  // namespace opforge
