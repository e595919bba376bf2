#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sycl/sycl.hpp>

#include <array>
#include <cstdint>
#include <future>
#include <numeric>
#include <random>
#include <vector>

#include "tests/sycl/sycl_errors.h"

namespace {

using sycl::errc;
using sycl::usm::alloc;
using Bytes = std::vector<uint8_t>;

class UsmTest : public testing::TestWithParam<alloc> {
 protected:
  ~UsmTest() override {
    for (void* const memory : allocations_) sycl::free(memory, queue_);
  }

  Bytes RandomBytes(size_t count) {
    Bytes bytes(count);
    for (uint8_t& byte : bytes) byte = random_();
    return bytes;
  }

  size_t Below(size_t limit) { return random_() % limit; }

  uint8_t* Upload(const Bytes& bytes) {
    auto* const memory = sycl::malloc<uint8_t>(bytes.size(), queue_, GetParam());
    allocations_.push_back(memory);
    queue_.copy(bytes.data(), memory, bytes.size()).wait();
    return memory;
  }

  Bytes Download(const uint8_t* memory, size_t count) {
    Bytes bytes(count);
    queue_.memcpy(bytes.data(), memory, count).wait();
    return bytes;
  }

  template <size_t Size>
  void CheckFills() {
    for (int round = 0; round < 6; ++round) {
      const size_t width = Below(round == 0 ? 5000 : 40);
      const size_t pitch = width + Below(3);
      const size_t height = round % 2 == 0 ? 1 : Below(9);
      const size_t start = Below(5);
      std::array<uint8_t, Size> pattern;
      for (uint8_t& byte : pattern) byte = random_();

      Bytes expected = RandomBytes(start + pitch * height * Size + 7);
      uint8_t* const memory = Upload(expected);
      for (size_t y = 0; y < height; ++y) {
        for (size_t x = 0; x < width * Size; ++x) {
          expected[start + y * pitch * Size + x] = pattern[x % Size];
        }
      }
      (height == 1 ? queue_.fill(memory + start, pattern, width)
                   : queue_.ext_oneapi_fill2d(memory + start, pitch, pattern, width, height))
          .wait();
      ASSERT_EQ(Download(memory, expected.size()), expected)
          << Size << "-byte pattern, " << width << " by " << height << ", pitch " << pitch;
    }
  }

  sycl::queue queue_;
  std::mt19937 random_{20270102};
  std::vector<void*> allocations_;
};

INSTANTIATE_TEST_SUITE_P(Kinds, UsmTest,
                         testing::Values(alloc::host, alloc::device, alloc::shared));

TEST_P(UsmTest, IsAlignedToAtLeast256Bytes) {
  for (const size_t alignment : {0, 1, 8, 64, 256, 4096}) {
    for (const size_t bytes : {1, 65, 100'001}) {
      void* const memory = sycl::aligned_alloc(alignment, bytes, queue_, GetParam());
      ASSERT_NE(memory, nullptr);
      allocations_.push_back(memory);
      EXPECT_EQ(reinterpret_cast<uintptr_t>(memory) % std::max<size_t>(alignment, 256), 0);
    }
  }
}

TEST_P(UsmTest, KnowsEachByteOfAnAllocation) {
  const sycl::context context = queue_.get_context();
  uint8_t* const memory = Upload(Bytes(100));
  EXPECT_EQ(sycl::get_pointer_type(memory, context), GetParam());
  EXPECT_EQ(sycl::get_pointer_type(memory + 99, context), GetParam());
  EXPECT_EQ(sycl::get_pointer_type(memory + 100, context), alloc::unknown);
  EXPECT_EQ(sycl::get_pointer_type(memory, sycl::context(queue_.get_device())), alloc::unknown);
  EXPECT_EQ(sycl::get_pointer_device(memory + 5, context), queue_.get_device());
  EXPECT_THAT([&] { sycl::get_pointer_device(&context, context); }, ThrowsSycl(errc::invalid));
}

TEST_P(UsmTest, GivesNullForWhatItCannotAllocate) {
  const uint64_t limit = queue_.get_device().get_info<sycl::info::device::max_mem_alloc_size>();
  EXPECT_EQ(sycl::malloc(limit + 1, queue_, GetParam()), nullptr);
  EXPECT_EQ(sycl::malloc<double>(SIZE_MAX / 8 + 2, queue_, GetParam()), nullptr);
  EXPECT_EQ(sycl::aligned_alloc(48, 8, queue_, GetParam()), nullptr);
  EXPECT_EQ(sycl::malloc(0, queue_, GetParam()), nullptr);
  EXPECT_NE(Upload(Bytes(8)), nullptr);
}

TEST_P(UsmTest, FillsWithPatternsOfAnySize) {
  CheckFills<1>();
  CheckFills<3>();
  CheckFills<4>();
  CheckFills<24>();
  CheckFills<131>();
  CheckFills<256>();
}

TEST_P(UsmTest, CopiesAndSetsRectanglesLikeALoop) {
  for (int round = 0; round < 40; ++round) {
    const size_t width = Below(70);
    const size_t height = Below(20);
    const size_t to_pitch = width + Below(9);
    const size_t from_pitch = width + Below(9);
    const Bytes source = RandomBytes(from_pitch * height + 1);
    Bytes expected = RandomBytes(to_pitch * height + 1);
    uint8_t* const to = Upload(expected);
    const uint8_t* const from = round % 4 == 1 ? source.data() : Upload(source);

    const bool copies = round % 2 == 1;
    for (size_t y = 0; y < height; ++y) {
      for (size_t x = 0; x < width; ++x) {
        expected[y * to_pitch + x] = copies ? source[y * from_pitch + x] : 0xa7;
      }
    }
    (copies ? queue_.ext_oneapi_memcpy2d(to, to_pitch, from, from_pitch, width, height)
            : queue_.ext_oneapi_memset2d(to, to_pitch, 0x1a7, width, height))
        .wait();
    ASSERT_EQ(Download(to, expected.size()), expected) << "round " << round;
  }
}

TEST_P(UsmTest, TypedCopiesCountElements) {
  std::vector<int> source(12);
  std::iota(source.begin(), source.end(), 0);
  auto* const memory = reinterpret_cast<int*>(Upload(Bytes(6 * sizeof(int))));
  std::vector<int> result(6);
  const sycl::event copied = queue_.ext_oneapi_copy2d(source.data() + 1, 4, memory, 2, 2, 3);
  queue_.copy(memory, result.data(), 6, copied).wait();
  EXPECT_THAT(result, testing::ElementsAre(1, 2, 5, 6, 9, 10));
}

TEST_P(UsmTest, RefusesBadShapesAndStaysUsable) {
  uint8_t* const memory = Upload(Bytes(64));
  EXPECT_THAT([&] { queue_.ext_oneapi_memset2d(memory, 7, 0, 8, 2); },
              ThrowsSycl(errc::invalid, "pitch of 7", "width of 8"));
  EXPECT_THAT([&] { queue_.ext_oneapi_memcpy2d(memory, 8, memory + 32, 3, 4, 2); },
              ThrowsSycl(errc::invalid, "source's pitch of 3", "width of 4"));
  EXPECT_THAT([&] { queue_.memcpy(nullptr, memory, 1); }, ThrowsSycl(errc::invalid, "null"));
  EXPECT_THAT([&] { queue_.fill(memory, 1.0, SIZE_MAX / 4); }, ThrowsSycl(errc::invalid, "limit"));
  queue_.memcpy(nullptr, nullptr, 0).wait();
  queue_.memset(memory, 3, 64).wait();
  EXPECT_EQ(Download(memory, 64), Bytes(64, 3));
}

TEST_P(UsmTest, FreedMemoryIsNotReusedWhileWorkIsInFlight) {
  constexpr size_t kCount = 4096;
  std::promise<void> release;
  const sycl::event blocked = queue_.submit([&](sycl::handler& cgh) {
    cgh.host_task([released = release.get_future().share()] { released.wait(); });
  });
  auto* const doomed = sycl::malloc<uint8_t>(kCount, queue_, GetParam());
  queue_.parallel_for(kCount, blocked, [=](sycl::id<1> i) { doomed[i] = 0xee; });
  sycl::free(doomed, queue_);

  const uint8_t* const next = Upload(Bytes(kCount, 1));
  release.set_value();
  queue_.wait();
  EXPECT_EQ(Download(next, kCount), Bytes(kCount, 1));
}

TEST(UsmAllocatorTest, ServesContainers) {
  sycl::queue queue;
  using Allocator = sycl::usm_allocator<int, alloc::shared, 128>;
  std::vector<int, Allocator> values(100, 2, Allocator(queue));
  queue.parallel_for(100, [data = values.data()](size_t i) { data[i] += static_cast<int>(i); })
      .wait();
  EXPECT_EQ(values[99], 101);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(values.data()) % 128, 0);
  EXPECT_EQ(values.get_allocator(), Allocator(queue));
}

TEST(UsmAllocatorTest, NamesTheRequestAndTheLimit) {
  const sycl::queue queue;
  const uint64_t limit = queue.get_device().get_info<sycl::info::device::max_mem_alloc_size>();
  sycl::usm_allocator<char, alloc::host> allocator(queue);
  EXPECT_THAT(
      [&] { allocator.allocate(limit + 1); },
      ThrowsSycl(errc::memory_allocation, std::to_string(limit + 1), std::to_string(limit)));
}

}  // namespace
