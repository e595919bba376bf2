// Plain loops to compare with, and their matrices in device memory.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <cstdlib>
#include <functional>
#include <limits>
#include <oneapi/mkl/blas.hpp>
#include <random>
#include <utility>
#include <vector>

namespace syclemu::tests {

using Complex = std::complex<double>;
using oneapi::mkl::transpose;

// A vector is one column.
struct Matrix {
  Matrix(int row_count, int column_count, const std::function<Complex(int, int)>& element)
      : rows(row_count), columns(column_count) {
    for (int i = 0; i < rows * columns; ++i) values.push_back(element(i / columns, i % columns));
  }
  explicit Matrix(Complex only) : rows(1), columns(1), values{only} {}

  Complex operator()(int i, int j = 0) const { return values[i * columns + j]; }

  int rows;
  int columns;
  std::vector<Complex> values;
};

inline Matrix operator*(const Matrix& a, const Matrix& b) {
  return {a.rows, b.columns, [&](int i, int j) {
            Complex sum;
            for (int k = 0; k < a.columns; ++k) sum += a(i, k) * b(k, j);
            return sum;
          }};
}

inline Matrix operator*(Complex factor, const Matrix& a) {
  return {a.rows, a.columns, [&](int i, int j) { return factor * a(i, j); }};
}

inline Matrix operator+(const Matrix& a, const Matrix& b) {
  return {a.rows, a.columns, [&](int i, int j) { return a(i, j) + b(i, j); }};
}

inline Matrix Apply(transpose operation, const Matrix& a) {
  if (operation == transpose::N) return a;
  return {a.columns, a.rows,
          [&](int i, int j) { return operation == transpose::C ? std::conj(a(j, i)) : a(j, i); }};
}

// Small integers, whose sums of products are exact in every type.
inline Matrix Random(bool complex, int rows, int columns) {
  static std::mt19937 random;
  const auto draw = [] { return static_cast<int>(random() % 7) - 3.0; };
  return {rows, columns, [&](int, int) { return Complex{draw(), complex ? draw() : 0}; }};
}

// Where a matrix's element is in its array. Negative for one that is not stored.
struct Storage {
  int step;  // The leading dimension or the increment.
  std::function<int(int, int)> index;
};

using Filter = std::function<bool(int, int)>;

inline Storage Full(bool row_major, const Matrix& a, const Filter& stored = nullptr) {
  const int step = (row_major ? a.columns : a.rows) + 2;
  return {step, [=](int i, int j) {
            if (stored && !stored(i, j)) return -1;
            return row_major ? i * step + j : i + j * step;
          }};
}

inline Storage Banded(bool row_major, int below, int above, const Filter& stored) {
  const int step = below + above + 2;
  return {step, [=](int i, int j) {
            if (!stored(i, j)) return -1;
            return row_major ? below + j - i + i * step : above + i - j + j * step;
          }};
}

inline Storage Packed(bool row_major, bool upper, int n) {
  return {0, [=](int i, int j) {
            if (upper ? i > j : i < j) return -1;
            if (row_major) std::swap(i, j);
            return upper != row_major ? i + j * (j + 1) / 2 : i + j * (2 * n - j - 1) / 2;
          }};
}

inline Storage Strided(const Matrix& x, int step) {
  return {step, [step, n = x.rows](int i, int) { return (step < 0 ? i - n + 1 : i) * step; }};
}

template <class T>
T As(Complex value) {
  if constexpr (mkl::kIsComplex<T>) {
    return static_cast<T>(value);
  } else {
    return static_cast<T>(value.real());
  }
}

// A matrix in an array whose gaps hold a value that would spoil any result.
template <class T>
class OnDevice {
 public:
  OnDevice(sycl::queue& queue, const Matrix& contents, Storage storage)
      : step(storage.step), queue_(queue), storage_(std::move(storage)) {
    const std::vector<Complex> laid_out = LayOut(contents);
    std::vector<T> values(laid_out.size());
    for (size_t i = 0; i < values.size(); ++i) values[i] = As<T>(laid_out[i]);
    data = sycl::malloc_device<T>(values.size(), queue);
    queue.copy(values.data(), data, values.size()).wait();
  }
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice() { sycl::free(data, queue_); }

  testing::AssertionResult Holds(const Matrix& expected) const {
    const std::vector<Complex> wanted = LayOut(expected);
    std::vector<T> values(wanted.size());
    queue_.copy(data, values.data(), values.size()).wait_and_throw();
    for (size_t i = 0; i < values.size(); ++i) {
      const Complex found =
          static_cast<std::conditional_t<mkl::kIsComplex<T>, T, double>>(values[i]);
      if (std::abs(found - wanted[i]) <= 1e-4) continue;
      return testing::AssertionFailure()
             << "element " << i << " is " << found << ", not " << wanted[i];
    }
    return testing::AssertionSuccess();
  }

  T* data;
  const int step;

 private:
  std::vector<Complex> LayOut(const Matrix& a) const {
    std::vector<Complex> all(1, kGap);
    for (int i = 0; i < a.rows; ++i) {
      for (int j = 0; j < a.columns; ++j) {
        const int index = storage_.index(i, j);
        if (index >= std::ssize(all)) all.resize(index + 1, kGap);
        if (index >= 0) all[index] = a(i, j);
      }
    }
    if (storage_.step > 0) all.resize(all.size() + storage_.step * LinesForUnitDiagonal(a), kGap);
    return all;
  }

  // A unit diagonal is not stored, but its place must exist.
  int LinesForUnitDiagonal(const Matrix& a) const {
    return !a.values.empty() && storage_.index(a.rows - 1, a.columns - 1) < 0 ? 2 : 0;
  }

  static constexpr double kGap = 96;

  sycl::queue& queue_;
  Storage storage_;
};

}  // namespace syclemu::tests
