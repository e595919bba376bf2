// joint_matrix's product, cut into the tiles of one dpas each.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "runtime/backend/device_description.h"
#include "runtime/intrinsics/host/matrix.h"
#include "runtime/intrinsics/host/services.h"
#include "simd/lanes/element.h"
#include "simd/xmx/dpas.h"

namespace syclemu::intrinsics::host {
namespace {

xmx::Format FormatOf(MatrixElement type) {
  if (type == MatrixElement::kInt8) return xmx::Format::s8;
  if (type == MatrixElement::kUint8) return xmx::Format::u8;
  if (type == MatrixElement::kHalf) return xmx::Format::fp16;
  return type == MatrixElement::kTf32 ? xmx::Format::tf32 : xmx::Format::bf16;
}

// Calls `visit` with a value of an accumulator's type.
template <class Sum, class Visit>
void WithSumType(MatrixElement type, Visit visit) {
  if (type == MatrixElement::kHalf) return visit(lanes::Half{});
  type == MatrixElement::kBfloat16 ? visit(lanes::Bfloat16{}) : visit(Sum{});
}

// Bits is the unsigned integer of a factor's size.
template <class Bits>
class Product {
 public:
  Product(void* const* contributions, uint32_t lanes)
      : contributions_(contributions), lanes_(static_cast<int>(lanes)), all_(OfColumn(0)) {}

  void Compute() const {
    const int columns = static_cast<int>(CurrentDevice()->dpas_execution_size);
    for (int top = 0; top < all_.m; top += xmx::kMaxRows) {
      const xmx::Shape tile = {FormatOf(all_.a_type), FormatOf(all_.b_type),
                               std::min(all_.m - top, xmx::kMaxRows), columns};
      for (int left = 0; left < all_.n; left += columns) ComputeTile(tile, top, left);
    }
  }

 private:
  using Sum = std::conditional_t<sizeof(Bits) == 1, int32_t, float>;
  static constexpr int kDepth = 32 / sizeof(Bits);

  const MatrixShares& OfColumn(int column) const {
    return *static_cast<const MatrixShares*>(contributions_[column % lanes_]);
  }

  // The column of a matrix with so many rows.
  template <class T, class Share>
  T* Column(Share MatrixShares::* matrix, int rows, int column) const {
    return static_cast<T*>(OfColumn(column).*matrix) + column / lanes_ * rows;
  }

  void ComputeTile(xmx::Shape tile, int top, int left) const {
    Sum sums[xmx::kMaxRows * xmx::kMaxColumns];
    WithSumType<Sum>(all_.c_type, [&]<class T>(T) {
      for (int n = 0; n < tile.columns; ++n) {
        const T* const c = Column<const T>(&MatrixShares::c, all_.m, left + n) + top;
        for (int m = 0; m < tile.rows; ++m)
          sums[m * tile.columns + n] = lanes::ConvertLane<Sum>(c[m]);
      }
    });
    for (int first = 0; first < all_.k; first += kDepth) AddProduct(tile, top, left, first, sums);
    WithSumType<Sum>(all_.d_type, [&]<class T>(T) {
      for (int n = 0; n < tile.columns; ++n) {
        T* const d = Column<T>(&MatrixShares::d, all_.m, left + n) + top;
        for (int m = 0; m < tile.rows; ++m)
          d[m] = lanes::ConvertLane<T>(sums[m * tile.columns + n]);
      }
    });
  }

  void AddProduct(xmx::Shape tile, int top, int left, int first, Sum* sums) const {
    Bits a[xmx::kMaxRows * kDepth];
    for (int k = 0; k < kDepth; ++k) {
      const Bits* const column = Column<const Bits>(&MatrixShares::a, all_.m, first + k) + top;
      for (int m = 0; m < tile.rows; ++m) std::memcpy(&a[m * kDepth + k], column + m, sizeof(Bits));
    }
    uint32_t b[8 * xmx::kMaxColumns];
    for (int n = 0; n < tile.columns; ++n) {
      const Bits* const column = Column<const Bits>(&MatrixShares::b, all_.k, left + n) + first;
      for (int i = 0; i < 8; ++i) std::memcpy(&b[i * tile.columns + n], column + i * kDepth / 8, 4);
    }
    xmx::MultiplyAdd(tile, a, b, sums, sums, all_.site);
  }

  void* const* contributions_;
  int lanes_;
  const MatrixShares& all_;  // What every lane agrees on.
};

}  // namespace

void MultiplyShares(void* const* contributions, uint32_t count) {
  if (std::count(contributions, contributions + count, nullptr) != 0) return;  // It was reported.
  const int bits = xmx::BitsOf(FormatOf(static_cast<const MatrixShares*>(*contributions)->a_type));
  if (bits == 8) return Product<uint8_t>(contributions, count).Compute();
  if (bits == 16) return Product<uint16_t>(contributions, count).Compute();
  Product<uint32_t>(contributions, count).Compute();
}

}  // namespace syclemu::intrinsics::host
