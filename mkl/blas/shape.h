// Which elements of an array a routine uses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <oneapi/mkl/types.hpp>
#include <vector>

#include "runtime/backend/library_call.h"

namespace syclemu::mkl {

// A matrix with a band of diagonals, as the routine sees it. A vector is one row.
struct Shape {
  enum class Storage {
    kFull,    // Lines are a leading dimension apart.
    kBand,    // Each line holds only its part of the band.
    kVector,  // Elements are an increment apart.
    kDense,   // Elements follow each other, and there is no parameter for their distance.
  };

  static Shape General(int64_t rows, int64_t columns) {
    return {Storage::kFull, rows, columns, rows, columns};
  }
  // Of a matrix that has this size once `operation` is applied.
  static Shape General(oneapi::mkl::transpose operation, int64_t rows, int64_t columns);
  static Shape Band(int64_t rows, int64_t columns, int64_t below, int64_t above) {
    return {Storage::kBand, rows, columns, below, above};
  }
  static Shape Triangle(oneapi::mkl::uplo half, oneapi::mkl::diag diagonal, int64_t n);
  static Shape TriangleBand(oneapi::mkl::uplo half, oneapi::mkl::diag diagonal, int64_t n,
                            int64_t k);
  static Shape Packed(int64_t n) { return Dense(n * (n + 1) / 2); }
  static Shape Vector(int64_t n) { return {Storage::kVector, 1, n, 1, n}; }
  static Shape Dense(int64_t n) { return {Storage::kDense, n, 1, n, 1}; }

  Storage storage;
  int64_t rows;
  int64_t columns;
  // How many diagonals there are on each side of the main one. -1 leaves the main one out too.
  int64_t below;
  int64_t above;
};

// A shape in memory, as lines of consecutive elements: columns, or rows in a row-major matrix.
class Footprint {
 public:
  // `step` is the leading dimension or the increment.
  Footprint(const Shape& shape, oneapi::mkl::layout layout, int64_t step);

  bool empty() const { return length_ == 0 || lines_ == 0; }
  int64_t length() const { return length_; }
  int64_t lines() const { return lines_; }
  int64_t pitch() const { return pitch_; }
  int64_t least_leading_dimension() const { return least_leading_dimension_; }

  // How many elements the array must have, with those of a unit diagonal.
  int64_t Extent() const;
  std::vector<backend::Runs> Parts(size_t element_bytes) const;

 private:
  // Element i of line j is at offset_ + i + j * pitch_, and is used if -before_ <= i - j <= after_.
  int64_t length_;
  int64_t lines_;
  int64_t before_;
  int64_t after_;
  int64_t pitch_;
  int64_t offset_ = 0;
  int64_t least_leading_dimension_;
};

}  // namespace syclemu::mkl
