// Elements whose type is known only at run time.
#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <oneapi/mkl/detail/blas_call.hpp>

namespace syclemu::mkl {

// Calls `action.operator()<T>()` for the element type.
template <class Action>
decltype(auto) WithType(Type type, const Action& action) {
  switch (type) {
    case Type::kInt8:
      return action.template operator()<int8_t>();
    case Type::kInt32:
      return action.template operator()<int32_t>();
    case Type::kInt64:
      return action.template operator()<int64_t>();
    case Type::kHalf:
      return action.template operator()<sycl::half>();
    case Type::kBfloat16:
      return action.template operator()<api::bfloat16>();
    case Type::kFloat:
      return action.template operator()<float>();
    case Type::kDouble:
      return action.template operator()<double>();
    case Type::kComplexFloat:
      return action.template operator()<std::complex<float>>();
    case Type::kComplexDouble:
      break;
  }
  return action.template operator()<std::complex<double>>();
}

inline size_t SizeOf(Type type) {
  return WithType(type, []<class T>() { return sizeof(T); });
}

inline bool IsComplex(Type type) {
  return type == Type::kComplexFloat || type == Type::kComplexDouble;
}

std::complex<double> Load(Type type, const void* element);

// A real element takes the real part. An integer rounds to nearest even, and saturates.
void Store(Type type, void* element, std::complex<double> value);

// Lines of real elements, whose starts are `pitch` elements apart.
struct Lines {
  Type type;
  void* first;
  int64_t pitch;
};

// Rounds as Store does. One side is float or double.
void Convert(const Lines& to, const Lines& from, int64_t length, int64_t count);

}  // namespace syclemu::mkl
