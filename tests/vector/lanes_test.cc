// What the vector form must get right where its lanes part. Each result is compared with a plain
// loop.
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sycl/sycl.hpp>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace {

// Elements that end at an inaccessible page, or else start at one.
template <class T>
class Guarded {
 public:
  Guarded(size_t count, bool ends_at_guard)
      : pages_(static_cast<char*>(
            mmap(nullptr, kGuard * 3, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
    mprotect(pages_ + kGuard, kGuard, PROT_READ | PROT_WRITE);
    data_ = ends_at_guard ? reinterpret_cast<T*>(pages_ + 2 * kGuard) - count
                          : reinterpret_cast<T*>(pages_ + kGuard);
    std::iota(data_, data_ + count, T{1});
  }
  Guarded(const Guarded&) = delete;
  Guarded& operator=(const Guarded&) = delete;
  ~Guarded() { munmap(pages_, kGuard * 3); }

  T* data() const { return data_; }

 private:
  static constexpr size_t kGuard = 1 << 16;

  char* pages_;
  T* data_;
};

template <class T>
class InactiveLanesTest : public testing::Test {};
using Elements = testing::Types<uint8_t, float, uint64_t>;
TYPED_TEST_SUITE(InactiveLanesTest, Elements);

// Item i uses the element `first + i * Stride` if there is one.
template <class T, int Stride>
void ExpectOnlyActiveLanesAccess(int count, int first) {
  for (const bool ends_at_guard : {false, true}) {
    const Guarded<T> memory(count, ends_at_guard);
    T* const data = memory.data();
    const auto body = [=](T* elements, int item) {
      const int index = first + item * Stride;
      if (index >= 0 && index < count) elements[index] *= 3;
    };
    std::vector<T> expected(data, data + count);
    for (int item = 0; item < 128; ++item) body(expected.data(), item);
    sycl::queue()
        .parallel_for(
            sycl::nd_range<1>(128, 64),
            [=](sycl::nd_item<1> item) { body(data, static_cast<int>(item.get_global_id(0))); })
        .wait();
    EXPECT_EQ(std::vector<T>(data, data + count), expected);
  }
}

TYPED_TEST(InactiveLanesTest, NeitherFaultNorStore) {
  ExpectOnlyActiveLanesAccess<TypeParam, 1>(37, -5);
  ExpectOnlyActiveLanesAccess<TypeParam, -1>(37, 50);
  ExpectOnlyActiveLanesAccess<TypeParam, 3>(100, -21);
  ExpectOnlyActiveLanesAccess<TypeParam, 11>(100, -22);
}

TEST(LanesTest, AFullVectorReadsNothingPastItsLastElement) {
  constexpr int kItems = 64;
  const Guarded<int> in(3 * kItems - 2, /*ends_at_guard=*/true);
  const Guarded<int> out(kItems, /*ends_at_guard=*/true);
  sycl::queue()
      .parallel_for(sycl::nd_range<1>(kItems, kItems),
                    [from = in.data(), to = out.data()](sycl::nd_item<1> item) {
                      to[item.get_global_id(0)] = from[3 * item.get_global_id(0)];
                    })
      .wait();
  for (int i = 0; i < kItems; ++i) EXPECT_EQ(out.data()[i], 3 * i + 1);
}

TEST(LanesTest, AnIndexMayWrapInsideAVector) {
  constexpr size_t kElements = size_t{1} << 32;
  auto* const bytes =
      static_cast<uint8_t*>(mmap(nullptr, kElements, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  ASSERT_NE(bytes, MAP_FAILED);
  const uint32_t first = UINT32_MAX - 40;
  sycl::queue()
      .parallel_for(100, [=](size_t i) { bytes[first + static_cast<uint32_t>(i)] = i + 1; })
      .wait();
  for (uint32_t i = 0; i < 100; ++i) EXPECT_EQ(bytes[first + i], i + 1);
  munmap(bytes, kElements);
}

TEST(LanesTest, EachLaneOfAnAtomicGetsItsOwnResult) {
  constexpr int kItems = 1000;
  sycl::queue queue;
  int* const tickets = sycl::malloc_shared<int>(kItems + 1, queue);
  auto* const total = sycl::malloc_shared<float>(1, queue);
  std::fill_n(tickets, kItems + 1, 0);
  *total = 0;
  queue
      .parallel_for(kItems,
                    [=](size_t i) {
                      constexpr auto kOrder = sycl::memory_order::relaxed;
                      constexpr auto kScope = sycl::memory_scope::device;
                      if (i % 3 == 0) return;
                      ++tickets[sycl::atomic_ref<int, kOrder, kScope>(tickets[kItems])++];
                      sycl::atomic_ref<float, kOrder, kScope>(*total) += 0.5F;
                    })
      .wait();
  EXPECT_EQ(tickets[kItems], 666);
  EXPECT_EQ(std::count(tickets, tickets + 666, 1), 666);
  EXPECT_EQ(*total, 333);
  sycl::free(tickets, queue);
  sycl::free(total, queue);
}

TEST(LanesTest, LargePrivateArraysOutlastABarrier) {
  constexpr int kItems = 1024;
  constexpr int kLength = 4000;
  sycl::queue queue;
  int* const sums = sycl::malloc_shared<int>(kItems, queue);
  queue
      .parallel_for(sycl::nd_range<1>(kItems, kItems),
                    [=](sycl::nd_item<1> item) {
                      const auto id = static_cast<int>(item.get_local_id(0));
                      int own[kLength];
                      for (int i = 0; i < kLength; ++i) own[i] = i * id;
                      sycl::group_barrier(item.get_group());
                      sums[id] = own[id] + own[kLength - 1];
                    })
      .wait();
  for (int id = 0; id < kItems; ++id) ASSERT_EQ(sums[id], id * id + (kLength - 1) * id);
  sycl::free(sums, queue);
}

}  // namespace
