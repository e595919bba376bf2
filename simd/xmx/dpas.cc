// dpas on Highway, compiled for each instruction set and chosen at run time.
#include "simd/xmx/dpas.h"

#include <cstddef>
#include <cstdint>

#include "runtime/backend/device_description.h"
#include "runtime/intrinsics/host/services.h"

// Arrays of vectors need a constant width, and the later AVX-512 targets have nothing to add.
#define HWY_DISABLED_TARGETS \
  (HWY_ALL_SVE | HWY_RVV | HWY_SSSE3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/xmx/dpas.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes/highway_types-inl.h"

HWY_BEFORE_NAMESPACE();
namespace syclemu::xmx::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
namespace vectors = lanes::HWY_NAMESPACE;

// Field kField of each dword, as a float.
template <class T, int kField, int kLanes, class V>
HWY_INLINE auto FloatField(V dwords) {
  const vectors::Tag<uint32_t, kLanes> bits;
  if constexpr (std::is_same_v<T, lanes::Bfloat16>) {
    const auto upper =
        kField == 0 ? hn::ShiftLeft<16>(dwords) : hn::And(dwords, hn::Set(bits, 0xffff0000));
    return hn::BitCast(vectors::Tag<float, kLanes>(), upper);
  } else {
    using Bits = lanes::UnsignedOfSize<sizeof(T)>;
    return vectors::ConvertToFloat<T, kLanes>(
        vectors::ConvertVector<Bits, uint32_t, kLanes>(hn::ShiftRight<16 * kField>(dwords)));
  }
}

template <class T, int kColumns>
void MultiplyAddFloatsOf(int rows, const void* a, const void* b, const float* c, float* result) {
  constexpr int kDepth = 32 / sizeof(T);
  constexpr int kLanes = HWY_MIN(kColumns, vectors::kFullLanes<4>);
  const vectors::Tag<float, kLanes> floats;

  constexpr int kRowLanes = HWY_MIN(kDepth, kLanes);
  HWY_ALIGN float left[kMaxRows * kDepth];
  for (int i = 0; i < rows * kDepth; i += kRowLanes) {
    const auto narrow = vectors::Load<kRowLanes>(static_cast<const T*>(a) + i);
    vectors::Store<kRowLanes>(vectors::ConvertToFloat<T, kRowLanes>(narrow), left + i);
  }

  for (int column = 0; column < kColumns; column += kLanes) {
    hn::Vec<decltype(floats)> right[kDepth];
    HWY_UNROLL(8)
    for (int i = 0; i < 8; ++i) {
      const auto dwords =
          vectors::Load<kLanes>(static_cast<const uint32_t*>(b) + (i * kColumns + column));
      right[i * kDepth / 8] = FloatField<T, 0, kLanes>(dwords);
      if constexpr (sizeof(T) == 2) right[2 * i + 1] = FloatField<T, 1, kLanes>(dwords);
    }
    for (int row = 0; row < rows; ++row) {
      const int at = row * kColumns + column;
      auto sum = hn::LoadU(floats, c + at);
      HWY_UNROLL(16)
      for (int k = 0; k < kDepth; ++k) {
        const auto factor = hn::Set(floats, left[row * kDepth + k]);
        sum = hn::Add(sum, vectors::KeepRounded(hn::Mul(factor, right[k])));
      }
      hn::StoreU(sum, floats, result + at);
    }
  }
}

template <int kColumns>
void MultiplyAddFloatColumns(Shape shape, const void* a, const void* b, const float* c,
                             float* result) {
  if (shape.a == Format::bf16) {
    MultiplyAddFloatsOf<lanes::Bfloat16, kColumns>(shape.rows, a, b, c, result);
  } else if (shape.a == Format::fp16) {
    MultiplyAddFloatsOf<lanes::Half, kColumns>(shape.rows, a, b, c, result);
  } else {
    MultiplyAddFloatsOf<lanes::Tfloat32, kColumns>(shape.rows, a, b, c, result);
  }
}

// An integer operand as pairs of int16_t, which one instruction multiplies and adds.
// Pair p of dword i is at pairs[p * dwords + i].
struct Pairs {
  Pairs(Format format, const void* packed, int elements)
      : per_dword_log2(4 - static_cast<int>(hwy::FloorLog2(BitsOf(format)))),
        dwords(elements / 2 >> per_dword_log2) {
    const hn::ScalableTag<int32_t> d;
    const int bits = BitsOf(format);
    const auto kept = hn::Set(d, IsSigned(format) ? 0xffff : (1 << bits) - 1);
    for (int p = 0; p < 1 << per_dword_log2; ++p) {
      for (int i = 0; i < dwords; i += vectors::kFullLanes<4>) {
        const auto in = hn::LoadN(d, static_cast<const int32_t*>(packed) + i, dwords - i);
        const auto even = hn::ShiftLeftSame(in, 32 - bits * (2 * p + 1));
        const auto odd = hn::ShiftLeftSame(in, 32 - bits * (2 * p + 2));
        const auto pair =
            hn::Or(hn::And(hn::ShiftRightSame(even, 32 - bits), kept),
                   hn::ShiftLeft<16>(hn::And(hn::ShiftRightSame(odd, 32 - bits), kept)));
        hn::StoreU(pair, d, pairs + (p * dwords + i));
      }
    }
  }

  // The pair with this index in a run of dwords that lie `stride` apart.
  const int32_t* At(int index, int stride) const {
    const int dword = index >> per_dword_log2;
    return pairs + ((index - (dword << per_dword_log2)) * dwords + dword * stride);
  }

  int per_dword_log2;
  int dwords;
  // Only A, which is at most half this size, has stores that run past its end.
  HWY_ALIGN int32_t pairs[kMaxDepth / 2 * kMaxColumns];
};

template <int kColumns>
void MultiplyAddIntegerColumns(Shape shape, const void* a, const void* b, const int32_t* c,
                               int32_t* result) {
  constexpr int kLanes = HWY_MIN(kColumns, vectors::kFullLanes<4>);
  constexpr int kBatch = 16;  // Pairs in the shortest dot product.
  const vectors::Tag<int32_t, kLanes> sums;
  const hn::Repartition<int16_t, decltype(sums)> factors;
  const int depth = DepthOf(shape.a, shape.b);
  const Pairs left(shape.a, a, shape.rows * depth);
  const Pairs right(shape.b, b, depth * kColumns);
  const int row_dwords = depth / 2 >> left.per_dword_log2;

  for (int first = 0; first < depth / 2; first += kBatch, c = result) {
    for (int column = 0; column < kColumns; column += kLanes) {
      hn::Vec<decltype(factors)> right_pairs[kBatch];
      const int32_t* left_pairs[kBatch];
      HWY_UNROLL(16)
      for (int i = 0; i < kBatch; ++i) {
        right_pairs[i] =
            hn::BitCast(factors, hn::LoadU(sums, right.At(first + i, kColumns) + column));
        left_pairs[i] = left.At(first + i, 1);
      }
      for (int row = 0; row < shape.rows; ++row) {
        const int at = row * kColumns + column;
        auto sum = hn::LoadU(sums, c + at);
        HWY_UNROLL(16)
        for (int i = 0; i < kBatch; ++i) {
          const auto pair = hn::BitCast(factors, hn::Set(sums, left_pairs[i][row * row_dwords]));
          sum = hn::Add(sum, hn::WidenMulPairwiseAdd(sums, pair, right_pairs[i]));
        }
        hn::StoreU(sum, sums, result + at);
      }
    }
  }
}

void MultiplyAddFloats(Shape shape, const void* a, const void* b, const float* c, float* result) {
  (shape.columns == 8 ? MultiplyAddFloatColumns<8> : MultiplyAddFloatColumns<16>)(shape, a, b, c,
                                                                                  result);
}

void MultiplyAddIntegers(Shape shape, const void* a, const void* b, const int32_t* c,
                         int32_t* result) {
  (shape.columns == 8 ? MultiplyAddIntegerColumns<8> : MultiplyAddIntegerColumns<16>)(shape, a, b,
                                                                                      c, result);
}

}  // namespace
}  // namespace syclemu::xmx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace syclemu::xmx {
namespace {

HWY_EXPORT(MultiplyAddFloats);
HWY_EXPORT(MultiplyAddIntegers);

void CheckDevice(Shape shape, intrinsics::CallSite site) {
  using intrinsics::host::ReportError;
  const backend::DeviceDescription* device = intrinsics::host::CurrentDevice();
  if (device == nullptr) return;
  if (device->dpas_execution_size == 0) {
    ReportError(ReportKind::kUnsupported, site, "%s has no dpas", device->name.c_str());
  } else if (shape.a == Format::tf32 && !device->dpas_tf32) {
    ReportError(ReportKind::kUnsupported, site, "%s has no dpas for tfloat32",
                device->name.c_str());
  } else if (static_cast<uint32_t>(shape.columns) != device->dpas_execution_size) {
    ReportError(ReportKind::kUnsupported, site,
                "this dpas has an execution size of %d, but %s needs %u", shape.columns,
                device->name.c_str(), device->dpas_execution_size);
  }
}

}  // namespace

void MultiplyAdd(Shape shape, const void* a, const void* b, const float* c, float* result,
                 intrinsics::CallSite site) {
  CheckDevice(shape, site);
  HWY_DYNAMIC_DISPATCH(MultiplyAddFloats)(shape, a, b, c, result);
}

void MultiplyAdd(Shape shape, const void* a, const void* b, const int32_t* c, int32_t* result,
                 intrinsics::CallSite site) {
  CheckDevice(shape, site);
  HWY_DYNAMIC_DISPATCH(MultiplyAddIntegers)(shape, a, b, c, result);
}

}  // namespace syclemu::xmx
#endif
