// The arguments of a BLAS routine without their C++ types, as libsyclemu_mkl.so takes them.
#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <oneapi/mkl/types.hpp>
#include <type_traits>
#include <vector>

namespace syclemu::mkl {

namespace api = oneapi::mkl;

// A routine computes in the last of these that one of its arrays has, and in float at least.
enum class Type {
  kInt8,
  kInt32,
  kInt64,
  kHalf,
  kBfloat16,
  kFloat,
  kDouble,
  kComplexFloat,
  kComplexDouble
};

constexpr Type TypeAt(const std::int8_t*) { return Type::kInt8; }
constexpr Type TypeAt(const std::int32_t*) { return Type::kInt32; }
constexpr Type TypeAt(const std::int64_t*) { return Type::kInt64; }
constexpr Type TypeAt(const sycl::half*) { return Type::kHalf; }
constexpr Type TypeAt(const api::bfloat16*) { return Type::kBfloat16; }
constexpr Type TypeAt(const float*) { return Type::kFloat; }
constexpr Type TypeAt(const double*) { return Type::kDouble; }
constexpr Type TypeAt(const std::complex<float>*) { return Type::kComplexFloat; }
constexpr Type TypeAt(const std::complex<double>*) { return Type::kComplexDouble; }

template <class T>
inline constexpr Type kTypeOf = TypeAt(static_cast<const T*>(nullptr));

template <class T, class... Choices>
inline constexpr bool kIsOneOf = (std::is_same_v<T, Choices> || ...);
template <class T>
inline constexpr bool kIsReal = kIsOneOf<T, float, double>;
template <class T>
inline constexpr bool kIsComplex = kIsOneOf<T, std::complex<float>, std::complex<double>>;
template <class T>
inline constexpr bool kIsStandard = kIsReal<T> || kIsComplex<T>;
template <class T>
inline constexpr bool kIsNarrow = kIsOneOf<T, sycl::half, api::bfloat16>;

template <class T>
using RealOf = std::conditional_t<std::is_same_v<T, std::complex<float>>, float,
                                  std::conditional_t<kIsComplex<T>, double, T>>;

// A matrix or a vector.
struct Array {
  Array() = default;
  template <class T>
  Array(const T* data) : type(kTypeOf<T>), address(data) {}
  template <class T>
  Array(T** list) : type(kTypeOf<T>), address(static_cast<const void*>(list)), is_list(true) {}
  template <class T>
  Array(sycl::buffer<T, 1>& data)
      : type(kTypeOf<T>), buffer(sycl::detail::Internal::Impl(data)), buffer_size(data.size()) {}

  Type type = Type::kFloat;
  const void* address = nullptr;
  bool is_list = false;  // Whether `address` has one pointer for each problem of a batch.
  sycl::detail::BufferPtr buffer;
  std::size_t buffer_size = 0;
};

// For the routines whose scalar may also be real when their vectors are complex.
template <class T>
struct ValueOrRealPointer : api::value_or_pointer<T> {
  using api::value_or_pointer<T>::value_or_pointer;
  template <class U = T, std::enable_if_t<kIsComplex<U>, int> = 0>
  ValueOrRealPointer(const RealOf<T>* pointer) : api::value_or_pointer<T>(T()), real(pointer) {}

  const RealOf<T>* real = nullptr;
};

struct Scalar {
  Scalar() = default;
  template <class T>
  Scalar(T number) : value(static_cast<std::conditional_t<kIsNarrow<T>, float, T>>(number)) {}
  template <class T>
  Scalar(api::value_or_pointer<T> either) : Scalar(either.value()) {
    is_pointer = either.is_pointer();
    pointer = either.pointer();
  }
  template <class T>
  Scalar(ValueOrRealPointer<T> either)
      : Scalar(either.real != nullptr ? Scalar(api::value_or_pointer<RealOf<T>>(either.real))
                                      : Scalar(static_cast<api::value_or_pointer<T>&>(either))) {}

  std::complex<double> value;
  bool is_pointer = false;
  Array pointer;
};

// A batch of problems of one shape. Each routine sets the fields that it has parameters for.
struct Arguments {
  api::transpose transa = api::transpose::nontrans, transb = api::transpose::nontrans;
  api::uplo upper_lower = api::uplo::upper;
  api::side left_right = api::side::left;
  api::diag unit_diag = api::diag::nonunit;
  api::index_base base = api::index_base::zero;
  api::blas::compute_mode mode = api::blas::compute_mode::unset;
  std::int64_t m = 0, n = 0, k = 0, kl = 0, ku = 0;
  Scalar alpha, beta;
  Array a, b, c, x, y, param, result;
  std::int64_t lda = 0, ldb = 0, ldc = 0, incx = 1, incy = 1;
  std::int64_t stridea = 0, strideb = 0, stridec = 0, batch_size = 1, group_count = 1;
};

// Collects one call's arguments, and submits it. All of it throws oneapi::mkl::exception.
class Call {
 public:
  // `name` is the routine's, with its namespace. It lives for ever.
  Call(sycl::queue& queue, const char* name, api::layout layout, std::int64_t group_count);

  // A pointer to a size, a flag or a scalar has one value for each group.
  template <class Field, class Value>
  void Set(Field Arguments::* field, Value& value, const char* parameter) {
    if constexpr (std::is_pointer_v<Value> && !std::is_same_v<Field, Array>) {
      CheckGroupValues(value, parameter);
      for (std::size_t i = 0; i < groups_.size(); ++i) groups_[i].*field = value[i];
    } else {
      for (Arguments& group : groups_) group.*field = value;
    }
  }

  sycl::event Submit(const std::vector<sycl::event>& dependencies);

 private:
  void CheckGroupValues(const void* values, const char* parameter) const;

  sycl::queue& queue_;
  const char* name_;
  api::layout layout_;
  std::vector<Arguments> groups_;
};

}  // namespace syclemu::mkl
