// Times kernels with barriers on one thread, against a bare ring of fibers that runs the same code.
#include <boost/context/detail/fcontext.hpp>

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "workloads/suite.h"

namespace {

namespace context = boost::context::detail;

constexpr size_t kItems = 256;

// Each fiber jumps straight into the next, at a barrier and at the end of an item.
template <class Kernel>
class Ring {
 public:
  Ring(size_t groups, Kernel kernel) : groups_(groups), kernel_(kernel) {}

  void Run() {
    for (size_t i = 0; i < kItems; ++i) {
      contexts_[i] = context::make_fcontext(&stacks_[i * kSpacing] + kSpacing, kSpacing, Main);
    }
    running_ = this;
    started_ = 0;
    Jump(0, &caller_);
  }

 private:
  // Spreads the tops of the stacks over the sets of the TLB and of the cache.
  static constexpr size_t kSpacing = (260 << 10) + 64;

  [[gnu::always_inline]] void Jump(size_t to, context::fcontext_t* home) {
    Keep(context::jump_fcontext(contexts_[to], static_cast<void*>(home)));
  }
  static void Keep(context::transfer_t from) {
    *static_cast<context::fcontext_t*>(from.data) = from.fctx;
  }

  static void Main(context::transfer_t from) {
    Keep(from);
    Ring& ring = *running_;
    const size_t item = ring.started_++;
    const auto pass = [&ring, item] { ring.Jump((item + 1) % kItems, &ring.contexts_[item]); };
    for (size_t group = 0; group < ring.groups_; ++group) {
      ring.kernel_(group, item, ring.local_, pass);
      if (group + 1 == ring.groups_ && item + 1 == kItems) ring.contexts_[0] = ring.caller_;
      pass();
    }
  }

  static inline Ring* running_ = nullptr;
  size_t groups_;
  Kernel kernel_;
  size_t started_ = 0;
  float local_[2 * kItems] = {};
  context::fcontext_t contexts_[kItems] = {};
  context::fcontext_t caller_ = nullptr;
  std::vector<char> stacks_ = std::vector<char>(kItems * kSpacing);
};

// A kernel takes its group, its item, local memory and a barrier, and writes to `out`.
template <class Emulated, class Bare>
bool Compare(const char* name, sycl::queue& queue, size_t groups, float* out, Emulated emulated,
             Bare bare) {
  const double ours = BestMilliseconds([&] {
    queue.submit([&](sycl::handler& cgh) {
      const sycl::local_accessor<float> local(2 * kItems, cgh);
      cgh.parallel_for(sycl::nd_range<1>(groups * kItems, kItems), [=](sycl::nd_item<1> item) {
        emulated(item.get_group(0), item.get_local_id(0), &local[0], [=] { item.barrier(); });
      });
    });
    queue.wait();
  });
  const std::vector<float> expected(out, out + groups * kItems);
  std::fill_n(out, expected.size(), 0);
  Ring ring(groups, bare);
  const double floor = BestMilliseconds([&] { ring.Run(); });
  std::printf("%-12s%10.2f%10.2f%16.2f\n", name, ours, floor, ours / floor);
  return std::equal(expected.begin(), expected.end(), out);
}

}  // namespace

int main(int argc, char** argv) {
  setenv("SYCLEMU_THREADS", "1", 1);
  constexpr size_t kGroups = 2048;
  Suite suite(argc, argv);
  const float* const in = suite.Array<float>(kGroups * kItems, 7);
  auto* const out = suite.Array<float>(kGroups * kItems);

  const auto tree_sum = [=](size_t group, size_t item, float* local, auto barrier) {
    local[item] = in[group * kItems + item];
    for (size_t half = kItems / 2; half != 0; half /= 2) {
      barrier();
      if (item < half) local[item] += local[item + half];
    }
    out[group * kItems + item] = local[item];
  };
  const auto scan = [=](size_t group, size_t item, float* /*local*/, auto /*barrier*/) {
    const size_t i = group * kItems + item;
    out[i] = sycl::inclusive_scan_over_group(sycl::ext::oneapi::this_work_item::get_work_group<1>(),
                                             in[i], sycl::plus<>());
  };
  const auto bare_scan = [=](size_t group, size_t item, float* local, auto barrier) {
    local[item] = in[group * kItems + item] + (item == 0 ? 0 : local[item - 1]);
    barrier();
    out[group * kItems + item] = local[item];
  };
  const auto gemm = [=](size_t group, size_t item, float* local, auto barrier) {
    const size_t y = item / 16;
    const size_t x = item % 16;
    float sum = 0;
    for (size_t start = 0; start < 256; start += 16) {
      local[item] = in[(group / 16 * 16 + y) * 256 + start + x];
      local[kItems + item] = in[(start + y) * 256 + group % 16 * 16 + x];
      barrier();
      for (size_t k = 0; k < 16; ++k) sum += local[y * 16 + k] * local[kItems + k * 16 + x];
      barrier();
    }
    out[group * kItems + item] = sum;
  };

  std::printf("%-12s%10s%10s%16s\n", "milliseconds", "syclemu", "ring", "syclemu / ring");
  const bool agree = Compare("tree sum", suite.queue, kGroups, out, tree_sum, tree_sum) &&
                     Compare("scan", suite.queue, kGroups, out, scan, bare_scan) &&
                     Compare("tiled gemm", suite.queue, 256, out, gemm, gemm);
  if (!agree) std::puts("WRONG");
  return agree ? 0 : 1;
}
