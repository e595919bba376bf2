// Makes functions of a row of the table in <oneapi/mkl/blas.hpp>. A row names its parameters' types
// by aliases, which each form of the interface defines in a namespace of its own.
#pragma once

#include <cstdint>
#include <oneapi/mkl/detail/blas_call.hpp>
#include <type_traits>
#include <vector>

namespace syclemu::mkl {

// Keeps an argument from deciding what T is.
template <class T>
using Exactly = std::enable_if_t<true, T>;

using Int = std::int64_t;
using Trans = api::transpose;
using Uplo = api::uplo;
using Side = api::side;
using Diag = api::diag;
using Base = api::index_base;
using Mode = api::blas::compute_mode;
using Returned = sycl::event;
using Dependencies = std::vector<sycl::event>;

namespace usm {
template <class T>
using In = const T*;
template <class T>
using Out = T*;
template <class T>
using Value = api::value_or_pointer<Exactly<T>>;
template <class T>
using ValueOrReal = ValueOrRealPointer<Exactly<T>>;
}  // namespace usm

namespace buffers {
template <class T>
using In = sycl::buffer<T, 1>&;
template <class T>
using Out = sycl::buffer<T, 1>&;
template <class T>
using Value = Exactly<T>;
template <class T>
using ValueOrReal = Exactly<T>;
using Returned = void;
// Buffers order their own commands, so these forms take no events.
struct Dependencies {
  operator std::vector<sycl::event>() const { return {}; }
};
}  // namespace buffers

namespace groups {
template <class T>
using In = const T**;
template <class T>
using Out = T**;
template <class T>
using Value = const Exactly<T>*;
using Count = std::int64_t;
using Int = const std::int64_t*;
using Trans = const api::transpose*;
using Uplo = const api::uplo*;
using Side = const api::side*;
using Diag = const api::diag*;
}  // namespace groups

}  // namespace syclemu::mkl

// These two walk a sequence such as (Int, m)(Int, n), by pairs of macros that call each other.
#define SYCLEMU_BLAS_PARAMETERS(sequence) SYCLEMU_BLAS_FINISH(SYCLEMU_BLAS_PARAMETER_A sequence)
#define SYCLEMU_BLAS_PARAMETER_A(type, name) , type name SYCLEMU_BLAS_PARAMETER_B
#define SYCLEMU_BLAS_PARAMETER_B(type, name) , type name SYCLEMU_BLAS_PARAMETER_A
#define SYCLEMU_BLAS_PARAMETER_A_END
#define SYCLEMU_BLAS_PARAMETER_B_END

#define SYCLEMU_BLAS_SET_ALL(sequence) SYCLEMU_BLAS_FINISH(SYCLEMU_BLAS_SET_A sequence)
#define SYCLEMU_BLAS_SET_A(type, name)     \
  call.Set(&Arguments::name, name, #name); \
  SYCLEMU_BLAS_SET_B
#define SYCLEMU_BLAS_SET_B(type, name)     \
  call.Set(&Arguments::name, name, #name); \
  SYCLEMU_BLAS_SET_A
#define SYCLEMU_BLAS_SET_A_END
#define SYCLEMU_BLAS_SET_B_END

#define SYCLEMU_BLAS_FINISH(...) SYCLEMU_BLAS_PASTE_END(__VA_ARGS__)
#define SYCLEMU_BLAS_PASTE_END(...) __VA_ARGS__##_END
#define SYCLEMU_BLAS_UNWRAP(...) __VA_ARGS__

#define SYCLEMU_BLAS_FUNCTION(space, order, form, count, name, types, condition, sequence) \
  namespace syclemu::mkl::form::space {                                                    \
  template <SYCLEMU_BLAS_UNWRAP types, std::enable_if_t<(condition), int> = 0>             \
  Returned name(sycl::queue& queue SYCLEMU_BLAS_PARAMETERS(sequence),                      \
                const Dependencies& dependencies = {}) {                                   \
    Call call(queue, "oneapi::mkl::blas::" #name, api::layout::order, count);              \
    SYCLEMU_BLAS_SET_ALL(sequence)                                                         \
    return static_cast<Returned>(call.Submit(dependencies));                               \
  }                                                                                        \
  }                                                                                        \
  namespace oneapi::mkl::blas::space {                                                     \
  using ::syclemu::mkl::form::space::name;                                                 \
  }

#define SYCLEMU_BLAS_LAYOUTS(...)                             \
  SYCLEMU_BLAS_FUNCTION(column_major, col_major, __VA_ARGS__) \
  SYCLEMU_BLAS_FUNCTION(row_major, row_major, __VA_ARGS__)

// SYCLEMU_BLAS(name, (template parameters), condition on them, (type, parameter)...)
#define SYCLEMU_BLAS(...)                   \
  SYCLEMU_BLAS_LAYOUTS(usm, 1, __VA_ARGS__) \
  SYCLEMU_BLAS_LAYOUTS(buffers, 1, __VA_ARGS__)

// The same with and without a last parameter.
#define SYCLEMU_BLAS_OPTIONAL(last, ...) \
  SYCLEMU_BLAS(__VA_ARGS__)              \
  SYCLEMU_BLAS(__VA_ARGS__ last)

// A batch in groups, with and without a compute_mode.
#define SYCLEMU_BLAS_GROUPS(...)                                                              \
  SYCLEMU_BLAS_LAYOUTS(groups, group_count, __VA_ARGS__(Count, group_count)(Int, batch_size)) \
  SYCLEMU_BLAS_LAYOUTS(groups, group_count,                                                   \
                       __VA_ARGS__(Count, group_count)(Int, batch_size)(Mode, mode))
