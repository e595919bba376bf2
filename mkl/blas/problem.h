// One problem of a call, in host memory, in the forms that CBLAS takes.
#pragma once

#include <cblas.h>

#include <complex>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "mkl/blas/elements.h"

namespace syclemu::mkl {

// A scalar that converts to whatever a CBLAS function takes: a real, or a complex by address.
class Number {
 public:
  Number() = default;
  Number(std::complex<double> value, Type type)
      : wide_(value), narrow_(value), is_wide_(type == Type::kComplexDouble) {}

  operator float() const { return narrow_.real(); }
  operator double() const { return wide_.real(); }
  template <class T>
  operator const T*() const {
    return static_cast<const T*>(is_wide_ ? static_cast<const void*>(&wide_) : &narrow_);
  }

  std::complex<double> value() const { return wide_; }
  template <class T>
  T As() const {
    if constexpr (kIsComplex<T>) {
      return static_cast<T>(wide_);
    } else {
      return static_cast<T>(wide_.real());
    }
  }

 private:
  std::complex<double> wide_;
  std::complex<float> narrow_;
  bool is_wide_ = false;
};

// An array that converts to any pointer.
struct Data {
  template <class T>
  operator T*() const {
    return static_cast<T*>(address);
  }

  // Element i of a vector of n. A negative increment starts at the far end.
  template <class T>
  T& At(int64_t i, int64_t n) const {
    return static_cast<T*>(address)[(step < 0 ? i - (n - 1) : i) * step];
  }

  void Set(std::complex<double> value) const { Store(type, address, value); }

  void* address = nullptr;
  Type type = Type::kFloat;
  int step = 0;  // The leading dimension or the increment.
};

struct Problem {
  template <class T>
  T& At(const Data& matrix, int64_t row, int64_t column) const {
    return static_cast<T*>(matrix.address)[order == CblasColMajor ? row + column * matrix.step
                                                                  : row * matrix.step + column];
  }

  // Gives a function that calls the one of the four that suits `type`, and returns its result if
  // it has one. Null stands for a function that the routine's types never choose.
  template <class S, class D, class C, class Z>
  auto Choose(S s, D d, C c, Z z) const {
    return [=, type = type](const auto&... arguments) {
      const auto call = [&]<class Function>(Function function) -> double {
        if constexpr (std::is_null_pointer_v<Function>) {
          __builtin_trap();
        } else if constexpr (std::is_void_v<decltype(function(arguments...))>) {
          function(arguments...);
          return 0;
        } else {
          return function(arguments...);
        }
      };
      if (IsComplex(type)) return type == Type::kComplexFloat ? call(c) : call(z);
      return type == Type::kFloat ? call(s) : call(d);
    };
  }

  // Calls `loop.operator()<T>()` for the arithmetic's type, for what OpenBLAS does not offer.
  template <class Loop>
  void RunLoop(const Loop& loop) const {
    WithType(type, [&]<class T>() {
      if constexpr (kIsStandard<T>) loop.template operator()<T>();
    });
  }

  Type type;  // Of the arithmetic: float, double or their complex forms.
  CBLAS_ORDER order;
  CBLAS_TRANSPOSE transa, transb;
  CBLAS_UPLO uplo;
  CBLAS_SIDE side;
  CBLAS_DIAG diag;
  int base;
  int m, n, k, kl, ku;
  Number alpha = {}, beta = {};
  Data a = {}, b = {}, c = {}, x = {}, y = {}, param = {}, result = {};
};

// Arguments for Problem::Choose.
#define SYCLEMU_CBLAS(name) cblas_s##name, cblas_d##name, cblas_c##name, cblas_z##name
#define SYCLEMU_CBLAS_PAIRS(real, complex) \
  cblas_s##real, cblas_d##real, cblas_c##complex, cblas_z##complex
#define SYCLEMU_CBLAS_REAL(name) cblas_s##name, cblas_d##name, nullptr, nullptr
#define SYCLEMU_CBLAS_COMPLEX(name) nullptr, nullptr, cblas_c##name, cblas_z##name

}  // namespace syclemu::mkl
