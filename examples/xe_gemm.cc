// C = A x B in bfloat16 from ordinary sub-groups, with Xe's built-ins and inline vISA. It is the
// product that gemm.cc computes in ESIMD.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <random>
#include <sycl/sycl.hpp>

using sycl::ext::oneapi::bfloat16;

constexpr int kM = 100;
constexpr int kN = 88;
constexpr int kK = 72;

// What one dpas multiplies. Each of the 16 lanes holds one column of each tile.
constexpr int kTileM = 8;
constexpr int kTileN = 16;

#ifdef __SYCL_DEVICE_ONLY__
template <class T, int N>
using Vector = T __attribute__((ext_vector_type(N)));
using Position = Vector<int, 2>;

// A surface's width, height and pitch are each given less one.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
SYCL_EXTERNAL Vector<short, 8> __builtin_IB_subgroup_block_read_flat_u16_m8k16v1(
    long base, int width, int height, int pitch, Position position);
SYCL_EXTERNAL Vector<int, 8> __builtin_IB_subgroup_block_read_flat_transform_u16_k16(
    long base, int width, int height, int pitch, Position position);
SYCL_EXTERNAL void __builtin_IB_subgroup_block_write_flat_u32_m8k16v1(long base, int width,
                                                                      int height, int pitch,
                                                                      Position position,
                                                                      Vector<int, 8> data);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

inline void MultiplyTile(const bfloat16* a, const bfloat16* b, float* c, int row, int column) {
  constexpr int kRowOfA = kK * sizeof(bfloat16) - 1;
  constexpr int kRowOfB = kN * sizeof(bfloat16) - 1;
  constexpr int kRowOfC = kN * sizeof(float) - 1;
  constexpr int kTileK = 16;
  Vector<float, kTileM> sum = 0;
  for (int k = 0; k < kK; k += kTileK) {
    const auto left = __builtin_IB_subgroup_block_read_flat_u16_m8k16v1(
        reinterpret_cast<long>(a), kRowOfA, kM - 1, kRowOfA, Position{k, row});
    const auto right = __builtin_IB_subgroup_block_read_flat_transform_u16_k16(
        reinterpret_cast<long>(b), kRowOfB, kK - 1, kRowOfB, Position{column, k});
    asm("{\n"
        ".decl A v_type=G type=UD num_elts=64 alias=<%1,0>\n"
        "dpas.bf.bf.8.8 (M1, 16) %0.0 %0.0 %2.0 A(0,0)\n"
        "}\n"
        : "+rw"(sum)
        : "rw"(left), "rw"(right));
  }
  __builtin_IB_subgroup_block_write_flat_u32_m8k16v1(reinterpret_cast<long>(c), kRowOfC, kM - 1,
                                                     kRowOfC, Position{column, row},
                                                     __builtin_bit_cast(Vector<int, 8>, sum));
}
#else
inline void MultiplyTile(const bfloat16*, const bfloat16*, float*, int, int) {}
#endif

int main() {
  sycl::queue queue(sycl::gpu_selector_v);
  auto* const a = sycl::malloc_shared<bfloat16>(size_t{kM} * kK, queue);
  auto* const b = sycl::malloc_shared<bfloat16>(size_t{kK} * kN, queue);
  auto* const c = sycl::malloc_shared<float>(size_t{kM} * kN, queue);
  std::mt19937 random(1);
  const auto small = [&] { return static_cast<float>(random() % 17) - 8; };  // Sums stay exact.
  std::generate_n(a, kM * kK, small);
  std::generate_n(b, kK * kN, small);

  const sycl::range<2> tiles((kM + kTileM - 1) / kTileM, (kN + kTileN - 1) / kTileN);
  const sycl::range<2> lanes(1, kTileN);
  queue
      .parallel_for(sycl::nd_range<2>(tiles * lanes, lanes),
                    [a, b, c](sycl::nd_item<2> item) [[sycl::reqd_sub_group_size(kTileN)]] {
                      MultiplyTile(a, b, c, static_cast<int>(item.get_group(0)) * kTileM,
                                   static_cast<int>(item.get_group(1)) * kTileN);
                    })
      .wait();

  for (int i = 0; i < kM * kN * kK; ++i) {
    const int element = i / kK;
    c[element] -= float{a[element / kN * kK + i % kK]} * float{b[i % kK * kN + element % kN]};
  }
  const auto right = std::count(c, c + ptrdiff_t{kM} * kN, 0.0F);
  std::cout << "GEMM: " << right << " of " << kM * kN << " elements are right\n";

  for (void* memory : std::initializer_list<void*>{a, b, c}) sycl::free(memory, queue);
  return right == ptrdiff_t{kM} * kN ? 0 : 1;
}
