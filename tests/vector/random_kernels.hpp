// What the programs of random_kernels.py share: their memory, and how a kernel starts and ends.
#pragma once

#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/sycl.hpp>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <functional>
#include <random>
#include <string_view>

using Counter = sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, sycl::memory_scope::device>;

// Which NaN an operation gives, or which zero fmin does, is not specified.
inline float Tame(float x) { return x != 0 && sycl::fabs(x) < 1e6F ? x : 1.5F; }
inline unsigned ToUnsigned(float x) { return static_cast<int>(Tame(x) * 64); }

// Any other order of a fold would give another result.
struct Blend {
  float operator()(float a, float b) const { return a * 0.5F + b; }
};

class Bench {
 public:
  static constexpr size_t kInputs = 1 << 16;
  static constexpr size_t kMostItems = 3456;
  static constexpr size_t kSlots = 4;

  struct Inputs {
    union {
      sycl::float4 quads[kInputs / 4];
      float floats[kInputs];
    };
    unsigned words[kInputs];
    size_t wild[kMostItems];  // Every other index is far outside the inputs.
    uint16_t shorts[kInputs];
    uint8_t bytes[kInputs];
  };

  struct Outputs {
    sycl::float4 quads[kMostItems];
    uint64_t states[kMostItems];
    unsigned words[kMostItems * kSlots];
    uint8_t bytes[kMostItems * kSlots];
    unsigned totals[8];
  };

  Bench() {
    std::mt19937 random(1);
    for (size_t i = 0; i < kInputs; ++i) {
      in_->floats[i] = static_cast<float>(random() % 4000) / 97 - 20;
      in_->words[i] = random() >> random() % 32;
      in_->shorts[i] = random();
      in_->bytes[i] = random();
      in_->wild[i % kMostItems] = random() % kInputs + (size_t{random() % 2} << 40);
    }
  }

  template <class Launch>
  void Run(int seed, unsigned n, Launch launch) {
    std::memset(static_cast<void*>(out_), 0, sizeof *out_);
    queue_.submit([&](sycl::handler& handler) { launch(handler, *in_, *out_, n); })
        .wait_and_throw();
    const std::string_view bytes(reinterpret_cast<const char*>(out_), sizeof *out_);
    std::printf("%d %zx\n", seed, std::hash<std::string_view>()(bytes));
    std::fflush(stdout);
  }

 private:
  sycl::queue queue_;
  Inputs* in_ = sycl::malloc_shared<Inputs>(1, queue_);
  Outputs* out_ = sycl::malloc_shared<Outputs>(1, queue_);
};

#define UNWRAP(...) __VA_ARGS__

#define CAPTURES \
  [](sycl::handler& handler, const Bench::Inputs& in, Bench::Outputs& out, unsigned n) {         \
    const auto *quads = in.quads;                                                                 \
    const auto* floats = in.floats;                                                               \
    const auto* words = in.words;                                                                 \
    const auto* wild = in.wild;                                                                   \
    const auto* shorts = in.shorts;                                                               \
    const auto* bytes = in.bytes;                                                                 \
    auto* out_quads = out.quads;                                                                  \
    auto* states = out.states;                                                                    \
    auto* out_words = out.words;                                                                  \
    auto* out_bytes = out.bytes;                                                                  \
    auto* totals = out.totals;                                                                    \
    const unsigned wrap = -n;
#define VARIABLES                             \
  unsigned u0 = words[gid], u1 = gid, u2 = n; \
  unsigned mine[6] = {u0, 1, u1, 3, u2, 5};   \
  uint64_t w = uint64_t{u0} << gid % 30;      \
  float f0 = Tame(floats[gid]), f1 = 0.5F;    \
  double d = f0;

#define RANGE(D, sizes) \
  CAPTURES handler.parallel_for(sycl::range<D> UNWRAP sizes, [=](sycl::item<D> item) {   \
    const size_t gid = item.get_linear_id(), items = item.get_range().size();          \
    const unsigned x = item[D - 1], y = item[0] % 64;                                   \
    VARIABLES
#define ND_RANGE(D, global, local, lanes)                                           \
  CAPTURES const sycl::range<D> group_size UNWRAP local;                            \
  const sycl::local_accessor<unsigned> tile(group_size.size(), handler);            \
  handler.parallel_for(sycl::nd_range<D>(sycl::range<D> UNWRAP global, group_size),               \
                       sycl::ext::oneapi::experimental::properties{                               \
                           sycl::ext::oneapi::experimental::sub_group_size<lanes>},               \
                       [=](sycl::nd_item<D> item) {                                               \
    const size_t gid = item.get_global_linear_id(), items = item.get_global_range().size();       \
    const unsigned x = item.get_global_id(D - 1), y = item.get_local_id(0);                       \
    const unsigned lid = item.get_local_linear_id(), group = item.get_group_linear_id();          \
    const unsigned lane = item.get_sub_group().get_local_linear_id();                             \
    const unsigned sub_group = item.get_sub_group().get_group_linear_id();                        \
    VARIABLES
#define SAVE()                                                                                     \
  states[gid] = (states[gid] * 31 + w + sycl::bit_cast<uint64_t>(d)) * 31 + u0 + u1 * 3 + u2 * 5 + \
                sycl::bit_cast<unsigned>(f0) + sycl::bit_cast<unsigned>(f1) * 7 + mine[u0 % 6]

#define END \
  });       \
  }
