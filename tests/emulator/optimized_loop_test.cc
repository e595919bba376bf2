// A work-item's position must be right in optimised code, whether that is inlined or not.
#include <gtest/gtest.h>
#include <sycl/sycl.hpp>

#include <cstdint>
#include <vector>

namespace {

size_t Position() {
  return sycl::ext::oneapi::this_work_item::get_nd_item<2>().get_global_linear_id();
}
[[gnu::noinline]] size_t CalledPosition() { return Position(); }
[[gnu::noinline, gnu::pure]] size_t PurePosition() { return Position(); }
[[gnu::noinline]] void CalledBarrier() {
  sycl::group_barrier(sycl::ext::oneapi::this_work_item::get_work_group<2>());
}

// Expects `position` to give each item its own, and stores that as a byte, which may alias
// anything.
template <class Function>
void ExpectPositions(Function position) {
  const sycl::nd_range<2> tiles({6, 40}, {3, 10});
  std::vector<uint8_t> seen(240);
  sycl::queue queue;
  auto* const bytes = sycl::malloc_device<uint8_t>(seen.size(), queue);
  queue
      .parallel_for(tiles,
                    [=](sycl::nd_item<2> item) {
                      const auto value = static_cast<uint8_t>(position(item));
                      bytes[item.get_global_linear_id()] = value;
                    })
      .wait();
  queue.copy(bytes, seen.data(), seen.size()).wait();
  sycl::free(bytes, queue);
  for (size_t i = 0; i < seen.size(); ++i) ASSERT_EQ(seen[i], i);
}

TEST(OptimizedLoopTest, InlinedCodeSeesItsPosition) {
  ExpectPositions([](sycl::nd_item<2>) { return Position(); });
}

TEST(OptimizedLoopTest, CalledCodeSeesItsPosition) {
  ExpectPositions([](sycl::nd_item<2>) { return CalledPosition(); });
  ExpectPositions([](sycl::nd_item<2>) { return PurePosition(); });
  ExpectPositions([](sycl::nd_item<2> item) {
    return item.get_local_id(1) == 7 ? CalledPosition() : Position();
  });
}

TEST(OptimizedLoopTest, APositionOutlastsABarrierInCalledCode) {
  ExpectPositions([](sycl::nd_item<2> item) {
    const size_t before = Position();
    if (item.get_group(1) == 2) CalledBarrier();
    return (before + Position()) / 2;
  });
}

}  // namespace
