#include "mkl/blas/shape.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace syclemu::mkl {

using oneapi::mkl::diag;
using oneapi::mkl::transpose;
using oneapi::mkl::uplo;

Shape Shape::General(transpose operation, int64_t rows, int64_t columns) {
  if (operation != transpose::nontrans) std::swap(rows, columns);
  return General(rows, columns);
}

Shape Shape::Triangle(uplo half, diag diagonal, int64_t n) {
  Shape shape = TriangleBand(half, diagonal, n, n);
  shape.storage = Storage::kFull;
  return shape;
}

Shape Shape::TriangleBand(uplo half, diag diagonal, int64_t n, int64_t k) {
  const int64_t other = diagonal == diag::unit ? -1 : 0;
  return half == uplo::upper ? Band(n, n, other, k) : Band(n, n, k, other);
}

Footprint::Footprint(const Shape& shape, oneapi::mkl::layout layout, int64_t step)
    : length_(shape.rows),
      lines_(shape.columns),
      before_(shape.above),
      after_(shape.below),
      pitch_(step) {
  if (shape.storage == Shape::Storage::kVector) {
    pitch_ = std::abs(step);
    if (step == 0) lines_ = std::min<int64_t>(lines_, 1);
  } else if (shape.storage == Shape::Storage::kDense) {
    pitch_ = length_;
  } else if (layout == oneapi::mkl::layout::row_major) {
    std::swap(length_, lines_);
    std::swap(before_, after_);
  }
  least_leading_dimension_ = std::max<int64_t>(length_, 1);
  if (shape.storage == Shape::Storage::kBand) {
    offset_ = std::max<int64_t>(before_, 0);
    pitch_ = step - 1;
    least_leading_dimension_ = offset_ + 1 + std::max<int64_t>(after_, 0);
  }
}

int64_t Footprint::Extent() const {
  if (empty()) return 0;
  const int64_t last = std::min(lines_, length_ + std::max<int64_t>(before_, 0)) - 1;
  return offset_ + last * pitch_ + std::min(length_, last + std::max<int64_t>(after_, 0) + 1);
}

std::vector<backend::Runs> Footprint::Parts(size_t element_bytes) const {
  if (empty()) return {};
  const auto bytes = [element_bytes](int64_t elements) { return elements * element_bytes; };
  if (before_ >= lines_ - 1 && after_ >= length_ - 1) {
    if (pitch_ == length_) return {{bytes(offset_), bytes(length_ * lines_)}};
    return {{bytes(offset_), bytes(length_), static_cast<size_t>(lines_), bytes(pitch_)}};
  }
  std::vector<backend::Runs> parts;
  for (int64_t line = 0; line < lines_; ++line) {
    const int64_t begin = std::max<int64_t>(line - before_, 0);
    const int64_t end = std::min(line + after_ + 1, length_);
    if (begin < end) parts.push_back({bytes(offset_ + line * pitch_ + begin), bytes(end - begin)});
  }
  return parts;
}

}  // namespace syclemu::mkl
