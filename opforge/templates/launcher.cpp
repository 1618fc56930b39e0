// The hot path of a call: check the guards, look the kind of its arguments up, and replay a recipe.
//
// Python decides everything, in `runtime/launcher`, and takes any call for which this file has no
// recipe or has a doubt. A key has no sizes: it says which sizes and strides are 0, are 1, or are
// equal. The others are the inputs of a recipe's tape, which works the plan out for them.
#include "node.h"
#include "recipe.h"
#include "tape.h"

namespace opforge {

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
  Allocator allocator;
  i64 keys_offset;  // in a TensorImpl
  PyObject *tensor_type, *parameter_type, *dtype_type, *memory_format_type;
  PyObject* plain_keys;  // a bytearray: the dispatch key sets of plain tensors
  PyObject *dual_owner, *dual_name, *overrides, *op_types, *entry_name;
  Node node;
  Query grad_enabled, default_dtype, requires_grad, autocast[2], observers[OPFORGE_OBSERVERS];
  i64 itemsizes[64];  // by torch's number for a dtype; 0 for those that opforge does not take
};
static Torch torch;

// The fields of tuples, as `runtime/launcher/table.py` and `recipes.py` make them.
enum StateField { kTable, kFallback, kLearn, kStaticPositions, kStaticNames, kTakesSizes, kLastKey };
enum FamilyField { kRecipes, kSharedSteps, kRegisters, kIsClosed };
enum RecipeField { kProgram, kWords, kPatches, kObjects };

constexpr int kMaxArgs = 64, kMaxKeyWords = 512, kMaxSizes = 128;

struct Span {
  char* data;
  i64 bytes;
  i64* described;  // its words in the key, from the dtype on
};

struct Key {
  i64 words[kMaxKeyWords], sizes[kMaxSizes];
  int size = 0, inputs = 0;
  bool takes_sizes;  // whether static numbers are inputs of the tape too
  bool put(i64 word) { return size < kMaxKeyWords && (words[size++] = word, true); }
  bool put_static(i64 word) { return takes_sizes ? put_size(word) : put(word); }
  bool put_size(i64 value) {
    if ((u64)value < 2) return put(value);
    int at = 0;
    while (at < inputs && sizes[at] != value) ++at;
    if (at == kMaxSizes || value == -__INT64_MAX__ - 1) return false;
    if (at == inputs) sizes[inputs++] = value;
    return put(2 + at);
  }
};

// 0 for a false answer. For any other it is a word that tells that answer from the rest.
static i64 ask_python(const Query& query, PyObject* tensor = nullptr) {
  PyObject* answer = PyObject_Vectorcall(query.python, &tensor, tensor != nullptr, nullptr);
  if (!answer) return PyErr_Clear(), -1;
  const i64 word = PyObject_IsTrue(answer) ? (i64)answer : 0;
  Py_DECREF(answer);
  return word;
}

static i64 ask(const Query& query, PyObject* tensor = nullptr) {
  if (!query.native) return ask_python(query, tensor);
  return query.native(tensor ? *(i64*)((char*)tensor + torch.allocator.handle_offset) : query.argument) & query.mask;
}

static bool is_watched() {
  if (PyList_GET_SIZE(torch.overrides)) return true;
  PyObject* level = PyDict_GetItem(torch.dual_owner, torch.dual_name);
  if (!level || PyLong_AsLong(level) >= 0) return true;
  for (const Query& observer : torch.observers) {
    if ((!observer.native || ask(observer)) && ask_python(observer)) return true;
  }
  return false;
}

static bool is_tensor(PyObject* x) {
  return (PyObject*)Py_TYPE(x) == torch.tensor_type || (PyObject*)Py_TYPE(x) == torch.parameter_type;
}

static bool describe_tensor(PyObject* x, bool grad_enabled, Key& key, Span& span) {
  const Handle handle = (char*)x + torch.allocator.handle_offset;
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
  span.described = key.words + key.size;
  key.put(dtype), key.put(dim);
  i64 extent = 1;
  bool empty = false;
  for (i64 d = 0; d < dim; ++d) {
    if (!key.put_size(sizes[d]) || !key.put_size(strides[d])) return false;
    extent += (sizes[d] - 1) * strides[d], empty |= sizes[d] == 0;
  }
  span.data = nullptr, span.bytes = empty ? 0 : extent * torch.itemsizes[dtype];
  if (empty) return true;
  return offset * torch.itemsizes[dtype] + span.bytes <= storage && !torch.allocator.data(handle, (void**)&span.data) && span.data;
}

// Anything but a tensor. A number's value is part of the key only when it is static.
static bool describe_other(PyObject* x, bool is_static, Key& key, int depth = 0) {
  PyObject* type = (PyObject*)Py_TYPE(x);
  if (!key.put((i64)type)) return false;
  if (PyFloat_CheckExact(x)) return !is_static || key.put_static(reinterpret<i64>(PyFloat_AS_DOUBLE(x)));
  if (PyLong_CheckExact(x)) {
    int overflow;
    const i64 value = PyLong_AsLongLongAndOverflow(x, &overflow);
    return !overflow && (!is_static || key.put_static(value));
  }
  if (PyComplex_CheckExact(x)) return !is_static;
  if (PyTuple_Check(x) || PyList_CheckExact(x)) {
    const Py_ssize_t count = PySequence_Fast_GET_SIZE(x);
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

static bool same_elements(const Span& a, const Span& b) {
  return a.data == b.data && a.described[1] == b.described[1] &&
         !__builtin_memcmp(a.described, b.described, (2 + 2 * a.described[1]) * 8);
}

// A target may be an input itself, but must meet nothing else. `targets` has a bit for each.
static bool targets_are_apart(u64 targets, const Span* spans, i64 count) {
  for (i64 t = 0; t < count; ++t) {
    for (i64 k = 0; targets >> t & 1 && k < count; ++k) {
      const Span &a = spans[t], &b = spans[k];
      const bool meet = k != t && b.bytes > 0 && a.data < b.data + b.bytes && b.data < a.data + a.bytes;
      if (meet && (targets >> k & 1 || !same_elements(a, b))) return false;
    }
  }
  return true;
}

template <class T>
static const T* items(PyObject* tuple, int field) { return (const T*)PyBytes_AS_STRING(PyTuple_GET_ITEM(tuple, field)); }

template <class T>
static i64 count_of(PyObject* tuple, int field) { return PyBytes_GET_SIZE(PyTuple_GET_ITEM(tuple, field)) / sizeof(T); }

// The recipe whose guards hold, with its tape run. The word before the registers has the one that
// they were last filled for. Recipes are sorted, so neighbours share the start of their tapes.
static PyObject* choose(PyObject* family, const Key& key, i64* registers) {
  PyObject* recipes = PyTuple_GET_ITEM(family, kRecipes);
  if (!PyTuple_GET_SIZE(recipes)) return nullptr;
  i64 &last = registers[-1], differs = last < 0;
  for (int k = 0; k < key.inputs; ++k) differs |= registers[k] ^ key.sizes[k], registers[k] = key.sizes[k];
  if (!differs) return PyTuple_GET_ITEM(recipes, last);
  const i64* shared = items<i64>(family, kSharedSteps);
  last = -1;
  for (i64 k = 0, reached = 0; k < PyTuple_GET_SIZE(recipes); ++k) {
    if (shared[k] > reached) continue;  // it has the guard that failed
    PyObject* recipe = PyTuple_GET_ITEM(recipes, k);
    const i64 steps = count_of<Instruction>(recipe, kProgram);
    reached = run_tape(items<Instruction>(recipe, kProgram), shared[k], steps, key.inputs, registers);
    if (reached == steps) return last = k, recipe;
  }
  return nullptr;
}

// Null, with no error set, when the call is not one that the recipe covers. Its words are the
// targets, the number of actions and the result, then each action, its length and its words.
static PyObject* replay(PyObject* recipe, const i64* registers, PyObject* const* args, const Span* spans, i64 count) {
  // Another call may change the registers as soon as Python runs, so they are read first.
  i64 words[count_of<i64>(recipe, kWords)];
  __builtin_memcpy(words, items<i64>(recipe, kWords), sizeof words);
  const i32* patch = items<i32>(recipe, kPatches);
  for (i64 k = count_of<i64>(recipe, kPatches); k--; patch += 2) words[patch[0]] = registers[patch[1]];
  if (words[0] && !targets_are_apart(words[0], spans, count)) return nullptr;

  const i64 end = count + words[1];
  PyObject* values[end + 1];
  for (i64 k = 0; k < count; ++k) values[k] = args[k];
  Replay replay = {torch.allocator, PyTuple_GET_ITEM(recipe, kObjects), values};
  Py_INCREF(recipe);  // another thread may drop it from the table meanwhile
  i64 made = count;
  for (const i64* word = words + 3; made < end; ++made, word += 2 + word[1]) {
    if (!(values[made] = replay.act((Action)word[0], word + 2, word[1]))) break;
  }
  PyObject* result = made == end ? Py_NewRef(replay.value(words[2])) : nullptr;
  while (made > count) Py_DECREF(values[--made]);
  Py_DECREF(recipe);
  return result;
}

static bool describe(PyObject* state, PyObject* const* args, i64 positional, PyObject* names, Key& key, Span* spans) {
  const i64 count = positional + (names ? PyTuple_GET_SIZE(names) : 0);
  if (count > kMaxArgs) return false;
  const u64 static_positions = PyLong_AsUnsignedLongLongMask(PyTuple_GET_ITEM(state, kStaticPositions));
  const bool grad_enabled = ask(torch.grad_enabled);
  key.takes_sizes = PyTuple_GET_ITEM(state, kTakesSizes) == Py_True;
  key.put(ask(torch.default_dtype)), key.put(positional);
  if (key.takes_sizes) key.put(ask(torch.autocast[0])), key.put(ask(torch.autocast[1]));  // a front reads it
  for (i64 i = 0; i < count; ++i) {
    PyObject* name = i < positional ? nullptr : PyTuple_GET_ITEM(names, i - positional);
    if (name && !key.put((i64)name)) return false;
    if (is_tensor(args[i])) {
      if (!describe_tensor(args[i], grad_enabled, key, spans[i])) return false;
    } else {
      const bool is_static = name ? PySet_Contains(PyTuple_GET_ITEM(state, kStaticNames), name) : static_positions >> i & 1;
      if (!describe_other(args[i], is_static, key)) return false;
      spans[i] = {};
    }
  }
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

// Python records a recipe and returns None, or else makes the call and returns a tuple of its result.
static PyObject* learn(PyObject* state, PyObject* bytes, const Key& key, PyObject* const* args, i64 positional, PyObject* names) {
  PyObject* given[kMaxArgs + 2] = {bytes, PyBytes_FromStringAndSize((char*)key.sizes, key.inputs * 8)};
  if (!given[1]) return nullptr;
  __builtin_memcpy(given + 2, args, (positional + (names ? PyTuple_GET_SIZE(names) : 0)) * sizeof *args);
  PyObject* answer = PyObject_Vectorcall(PyTuple_GET_ITEM(state, kLearn), given, positional + 2, names);
  Py_DECREF(given[1]);
  return answer;
}

static PyObject* call(PyObject* state, PyObject* const* args, Py_ssize_t positional, PyObject* names) {
  PyObject* result = nullptr;
  for (bool may_learn = true;; may_learn = false) {
    Key key;
    Span spans[kMaxArgs];
    if (!describe(state, args, positional, names, key, spans) || is_watched()) break;
    PyObject* bytes = bytes_of(key, PyTuple_GET_ITEM(state, kLastKey));
    if (!bytes) return nullptr;
    PyObject *family = PyDict_GetItem(PyTuple_GET_ITEM(state, kTable), bytes), *answer = nullptr;
    i64* registers = family ? (i64*)PyByteArray_AS_STRING(PyTuple_GET_ITEM(family, kRegisters)) + 1 : nullptr;
    if (PyObject* recipe = family ? choose(family, key, registers) : nullptr) {
      result = replay(recipe, registers, args, spans, positional + (names ? PyTuple_GET_SIZE(names) : 0));
    } else if (may_learn && !(family && PyTuple_GET_ITEM(family, kIsClosed) == Py_True)) {
      answer = learn(state, bytes, key, args, positional, names);
    }
    Py_DECREF(bytes);
    if (answer && answer != Py_None) result = Py_NewRef(PyTuple_GET_ITEM(answer, 0));
    Py_XDECREF(answer);
    if (answer != Py_None) break;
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

}  // namespace opforge

#include "survey.h"

namespace opforge {

// A launcher. A state of None gives the functions of an autograd node, and True that of `survey.h`.
extern "C" PyObject* OPFORGE_ENTRY(const Torch* found, PyObject* state) {
  static PyMethodDef method = {"launch", (PyCFunction)call, METH_FASTCALL | METH_KEYWORDS, nullptr};
  torch = *found, node = torch.node;
  if (state == Py_None) return node_functions();
  if (state == Py_True) return survey_function();
  for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(torch.op_types); ++i) {
    const auto type = (PyTypeObject*)PyTuple_GET_ITEM(torch.op_types, i);
    if (type->tp_call != call_op) python_call = type->tp_call, type->tp_call = call_op;
  }
  return PyCFunction_NewEx(&method, state, nullptr);
}

}  // namespace opforge
