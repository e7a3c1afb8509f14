// Python's bytes and int, as C++ values that need no interpreter.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <sidh/core/integer.hpp>
#include <vector>

namespace sidh::python {

namespace nb = nanobind;

struct Bytes {
  std::vector<std::uint8_t> content;
};

}  // namespace sidh::python

namespace nanobind::detail {

template <>
struct type_caster<sidh::python::Bytes> {
  NB_TYPE_CASTER(sidh::python::Bytes, const_name("bytes"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    if (!PyBytes_Check(source.ptr())) return false;
    const auto view = borrow<bytes>(source);
    const auto* const first = static_cast<const std::uint8_t*>(view.data());
    value.content.assign(first, first + view.size());
    return true;
  }

  static handle from_cpp(const Value& source, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return PyBytes_FromStringAndSize(reinterpret_cast<const char*>(source.content.data()),
                                     static_cast<Py_ssize_t>(source.content.size()));
  }
};

/// By int.to_bytes() and int.from_bytes(). A negative int is refused.
template <>
struct type_caster<sidh::Natural> {
  NB_TYPE_CASTER(sidh::Natural, const_name("int"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    if (!PyLong_CheckExact(source.ptr())) return false;
    try {
      std::vector<std::uint64_t> words(cast<std::size_t>(source.attr("bit_length")()) / 64 + 1);
      const auto digits = borrow<bytes>(source.attr("to_bytes")(8 * words.size(), "little"));
      for (std::size_t i = 0; i < digits.size(); ++i)
        sidh::detail::deposit_bits(words, 8 * i, static_cast<const std::uint8_t*>(digits.data())[i]);
      value = sidh::Natural::from_words(words);
      return true;
    } catch (const std::exception&) {
      return false;
    }
  }

  static handle from_cpp(const Value& source, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    std::vector<std::uint8_t> digits(8 * source.words().size() + 1);
    sidh::detail::limbs_to_bytes(digits, source);
    PyObject* const content =
        type_caster<sidh::python::Bytes>::from_cpp({digits}, rv_policy::move, nullptr).ptr();
    return PyObject_CallMethod(reinterpret_cast<PyObject*>(&PyLong_Type), "from_bytes", "Ns", content,
                               "little");
  }
};

template <>
struct type_caster<sidh::Integer> {
  NB_TYPE_CASTER(sidh::Integer, const_name("int"))

  bool from_python(handle source, std::uint32_t flags, cleanup_list* cleanup) noexcept {
    if (!PyLong_CheckExact(source.ptr())) return false;
    const object absolute = steal(PyNumber_Absolute(source.ptr()));
    type_caster<sidh::Natural> magnitude;
    if (!absolute.is_valid() || !magnitude.from_python(absolute, flags, cleanup) ||
        magnitude.value.bit_length() > Value::most_bits)
      return false;
    value = PyObject_RichCompareBool(source.ptr(), absolute.ptr(), Py_EQ) == 1 ? Value{magnitude.value}
                                                                               : -Value{magnitude.value};
    return true;
  }

  static handle from_cpp(const Value& source, rv_policy policy, cleanup_list* cleanup) noexcept {
    object magnitude = steal(type_caster<sidh::Natural>::from_cpp(source.magnitude(), policy, cleanup));
    return source.is_negative() && magnitude.is_valid() ? PyNumber_Negative(magnitude.ptr())
                                                        : magnitude.release();
  }
};

}  // namespace nanobind::detail
