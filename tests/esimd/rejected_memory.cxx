// Memory operations that DPC++ rejects too, and those that need images.
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>

using namespace sycl::ext::intel::esimd;
using Offsets = simd<uint32_t, 8>;
using Reader = sycl::accessor<int, 1, sycl::access_mode::read>;

template <cache_hint L1, cache_hint L2>
constexpr properties kHints{cache_hint_L1<L1>, cache_hint_L2<L2>};

void Blocks(int* p, const Reader& reader, simd<int, 8> v, simd_mask<1> m) {
  // Error: must be 1, 2, 3, 4, 8, 16, 32 or 64 words
  block_load<int, 5>(p, m);
  // Error: must be aligned to 4 bytes
  block_load<int, 4>(p, m, properties{alignment<2>});
  // Error: The pointer's type differs
  block_load<float, 4>(p);
  // Error: A load's L1 / L2 cache hints
  block_load<int, 4>(p, kHints<cache_hint::write_back, cache_hint::cached>);
  // Error: A store's L1 / L2 cache hints
  block_store(p, v, kHints<cache_hint::cached, cache_hint::cached>);
  // Error: accessor is read-only
  block_store(reader, 0, v);
  // Error: A prefetch needs L1 / L2 cache hints
  prefetch<int, 4>(p);
  // Error: media_block_load needs an image
  media_block_load<int, 2, 2>(reader, 0, 0);
}

void Lanes(int* p, short* s, float* f, Offsets offsets, simd<int, 8> v) {
  // Error: Elements per offset must be
  gather<int, 40, 5>(p, offsets);
  // Error: Only elements of 4 or 8 bytes
  gather<short, 16, 2>(s, offsets);
  // Error: does not fit the data's length
  gather<int, 4>(p, offsets);
  // Error: one element for each offset
  scatter(p, offsets, v, simd_mask<4>(1));
  // Error: Only the channel masks R, GR, BGR and ABGR
  scatter_rgba<rgba_channel_mask::A>(p, offsets, v);
  // Error: umin and umax need unsigned
  atomic_update<atomic_op::umin>(p, offsets, v);
  // Error: needs integers
  atomic_update<atomic_op::inc>(f, offsets);
  // Error: lacks an operand
  atomic_update<atomic_op::add>(p, offsets, simd_mask<8>(1));
  // Error: A fence on local memory
  fence<memory_kind::local, fence_flush_op::evict>();
}

void Blocks2d(int* p, short* s) {
  // Error: at most 64 bytes wide
  load_2d<int, 16, 1, 2>(p, 0, 0, 0, 0, 0);
  // Error: whole dwords
  load_2d<short, 3>(s, 0, 0, 0, 0, 0);
  // Error: at most 8 wide
  load_2d<int, 16, 8, 1, true>(p, 0, 0, 0, 0, 0);
  // Error: A VNNI load takes 1- or 2-byte
  load_2d<int, 8, 8, 1, false, true>(p, 0, 0, 0, 0, 0);
  // Error: A 2D load's length
  load_2d<int, 3, 3, 1, false, false, 12>(p, 0, 0, 0, 0, 0);
  // Error: at most 8 rows
  store_2d<int, 1, 9>(p, 0, 0, 0, 0, 0, simd<int, 9>(0));
}
