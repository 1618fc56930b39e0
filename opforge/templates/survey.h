// Looks at all the tensors of a call on lists. `training/lists/survey.py` says what it gives, and
// does the same in Python. `launcher.cpp` includes this after its means of reading a tensor.
#pragma once

namespace opforge {

enum Role : i64 { kNoTensor, kLikeTheLead, kOneElement, kIrregular };

struct Seen {
  PyObject* tensor;  // or null
  i64 kind, rank, *sizes, *strides, count, start, end;

  bool read(PyObject* x) {
    const Handle handle = (char*)x + torch.allocator.handle_offset;
    const i64 keys = *(i64*)(*(char**)handle + torch.keys_offset);
    const i64 *plain = (i64*)PyByteArray_AS_STRING(torch.plain_keys), known = PyByteArray_GET_SIZE(torch.plain_keys) / 8;
    i64 place = 0, offset, storage, extent = 1;
    while (place < known && plain[place] != keys) ++place;
    i32 dtype, device;
    if (place == known || torch.dim(handle, &rank) || torch.sizes(handle, &sizes) || torch.strides(handle, &strides) ||
        torch.dtype(handle, &dtype) || torch.device_index(handle, &device) ||
        torch.storage_offset(handle, &offset) || torch.storage_size(handle, &storage)) return false;
    if (dtype >= 64 || !torch.itemsizes[dtype]) return false;
    tensor = x, count = 1, start = end = 0;
    kind = place << 32 | (device + 1) << 16 | dtype << 8 | !ask(torch.requires_grad, x) << 3 | !rank << 2;
    for (i64 d = 0; d < rank; ++d) count *= sizes[d], extent += (sizes[d] - 1) * strides[d];
    if (!count) return true;
    if ((offset + extent) * torch.itemsizes[dtype] > storage || torch.allocator.data(handle, (void**)&start)) return false;
    end = start + extent * torch.itemsizes[dtype];
    return start;
  }

  bool is_dense() const {
    for (i64 next = 1, d; next < count; next *= sizes[d]) {
      for (d = rank - 1; d >= 0 && (sizes[d] == 1 || strides[d] != next);) --d;
      if (d < 0) return false;
    }
    return count > 0;
  }

  Role role_beside(const Seen& lead) const {
    bool is_like = rank == lead.rank;
    for (i64 d = 0; is_like && d < rank; ++d) {
      is_like = sizes[d] == lead.sizes[d] && (sizes[d] == 1 || strides[d] == lead.strides[d]);
    }
    return is_like ? kLikeTheLead : count == 1 && rank <= lead.rank ? kOneElement : kIrregular;
  }
};

struct Reach {
  i64 start, end;
};

// The spans that are written must meet none, so only they are sorted, and the rest looked up.
static bool meet(Reach* written, i64 writes, const Reach* read, i64 reads) {
  qsort(written, writes, sizeof(Reach), [](const void* a, const void* b) {
    return (((Reach*)a)->start > ((Reach*)b)->start) - (((Reach*)a)->start < ((Reach*)b)->start);
  });
  for (i64 k = 1; k < writes; ++k) {
    if (written[k].start < written[k - 1].end) return true;
  }
  for (i64 k = 0; k < reads; ++k) {
    i64 low = 0, high = writes;
    while (low < high) {
      const i64 middle = (low + high) / 2;
      if (written[middle].end <= read[k].start) low = middle + 1;
      else high = middle;
    }
    if (low < writes && written[low].start < read[k].end) return true;
  }
  return false;
}

static bool survey_item(PyObject* columns, i64 item, i64 items, Seen* seen, i64* kinds, i64* table) {
  const i64 count = PyList_GET_SIZE(columns);
  const Seen* lead = nullptr;
  for (i64 c = 0; c < count; ++c) {
    PyObject* x = PyList_GET_ITEM(columns, c);
    if (PyList_CheckExact(x)) {
      if (PyList_GET_SIZE(x) != items) return false;
      x = PyList_GET_ITEM(x, item);
    }
    Seen& own = seen[c] = {};
    if (!is_tensor(x)) continue;
    if (!own.read(x)) return false;
    if (!lead || own.count > lead->count || (own.count == lead->count && own.rank > lead->rank)) lead = &own;
  }
  const bool is_run = lead && lead->rank <= kMaxDims - 2 && lead->is_dense();
  table[item] = lead ? lead->count : 0;
  for (i64 c = 0; c < count; ++c) {
    kinds[c] = !seen[c].tensor ? kNoTensor : seen[c].kind | (is_run ? seen[c].role_beside(*lead) : kIrregular);
    table[(1 + c) * items + item] = seen[c].start;
  }
  return true;
}

// Takes the columns, the number of items, and a byte for each column that says if it is written.
static PyObject* survey(PyObject*, PyObject* const* args, Py_ssize_t) {
  const i64 count = PyList_GET_SIZE(args[0]), items = PyLong_AsLongLong(args[1]), all = count * items;
  const char* is_written = PyBytes_AS_STRING(args[2]);
  PyObject *kinds = PyBytes_FromStringAndSize(nullptr, 8 * all), *table = PyBytes_FromStringAndSize(nullptr, 8 * (all + items));
  Reach* spans = (Reach*)malloc((all + 1) * sizeof(Reach));  // the written from the front, the rest from the back
  Seen seen[count + 1];
  i64 writes = 0, reads = 0;
  bool is_known = kinds && table && spans;
  for (i64 item = 0; is_known && item < items; ++item) {
    is_known = survey_item(args[0], item, items, seen, (i64*)PyBytes_AS_STRING(kinds) + item * count, (i64*)PyBytes_AS_STRING(table));
    for (i64 c = 0; is_known && c < count; ++c) {
      bool is_own = seen[c].start < seen[c].end;
      for (i64 e = 0; is_own && !is_written[c] && e < count; ++e) is_own = !is_written[e] || seen[e].tensor != seen[c].tensor;
      if (is_own) spans[is_written[c] ? writes++ : all - ++reads] = {seen[c].start, seen[c].end};
    }
  }
  PyObject* result = is_known           ? PyTuple_Pack(3, kinds, table, meet(spans, writes, spans + all - reads, reads) ? Py_True : Py_False)
                     : PyErr_Occurred() ? nullptr
                                        : Py_NewRef(Py_None);
  Py_XDECREF(kinds);
  Py_XDECREF(table);
  free(spans);
  return result;
}

static PyObject* survey_function() {
  static PyMethodDef method = {"survey", (PyCFunction)survey, METH_FASTCALL, nullptr};
  return PyCFunction_NewEx(&method, nullptr, nullptr);
}

}  // namespace opforge
