#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sycl/sycl.hpp>

#include <algorithm>
#include <future>
#include <iterator>
#include <list>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <random>
#include <thread>
#include <vector>

#include "tests/sycl/sycl_errors.h"

namespace {

using sycl::errc;
using testing::Each;
using testing::ElementsAre;
using Ints = std::vector<int>;

static_assert(std::is_trivially_copyable_v<sycl::accessor<int, 3>>);
static_assert(std::is_trivially_copyable_v<sycl::local_accessor<int, 2>>);
static_assert(std::random_access_iterator<sycl::host_accessor<int, 2>::iterator>);
static_assert(std::is_convertible_v<sycl::accessor<int>, sycl::accessor<const int>>);
static_assert(!std::is_convertible_v<sycl::accessor<const int>, sycl::accessor<int>>);

Ints Iota(size_t count, int first = 0) {
  Ints values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

class BufferTest : public testing::Test {
 protected:
  sycl::event Add(sycl::buffer<int>& buffer, int amount) {
    return queue_.submit([&](sycl::handler& cgh) {
      const sycl::accessor all(buffer, cgh);
      cgh.parallel_for(buffer.get_range(), [=](sycl::id<1> i) { all[i] += amount; });
    });
  }

  template <int D>
  static Ints Contents(sycl::buffer<int, D>& buffer) {
    const sycl::host_accessor all(buffer, sycl::read_only);
    return {all.begin(), all.end()};
  }

  struct Box {
    sycl::range<3> size;
    sycl::id<3> offset;
  };

  Box RandomBox(const sycl::range<3>& whole) {
    Box box;
    for (int d = 0; d < 3; ++d) {
      box.size[d] = random_() % 3 == 0 ? whole[d] : 1 + random_() % whole[d];
      box.offset[d] = random_() % (whole[d] - box.size[d] + 1);
    }
    return box;
  }

  // The box's elements in row-major order, as indices into the buffer.
  static std::vector<size_t> IndicesOf(const Box& box, const sycl::range<3>& whole) {
    std::vector<size_t> indices;
    for (size_t z = box.offset[0]; z < box.offset[0] + box.size[0]; ++z) {
      for (size_t y = box.offset[1]; y < box.offset[1] + box.size[1]; ++y) {
        for (size_t x = box.offset[2]; x < box.offset[2] + box.size[2]; ++x) {
          indices.push_back((z * whole[1] + y) * whole[2] + x);
        }
      }
    }
    return indices;
  }

  sycl::queue queue_;
  std::mt19937 random_{20270102};
};

TEST_F(BufferTest, WritesBackAsItsConstructorPromises) {
  Ints plain(4, 1);
  const Ints constant(4, 1);
  std::list<int> iterated(4, 1);
  const auto shared = std::make_shared<int>(1);
  {
    std::vector<sycl::buffer<int>> buffers = {
        sycl::buffer(plain), sycl::buffer(constant.data(), sycl::range(4)),
        sycl::buffer(iterated.begin(), iterated.end()), sycl::buffer(shared, sycl::range(1))};
    for (sycl::buffer<int>& buffer : buffers) Add(buffer, 2);
    EXPECT_THAT(Contents(buffers[1]), Each(3));
    EXPECT_THAT(Contents(buffers[2]), Each(3));
  }
  EXPECT_THAT(plain, Each(3));
  EXPECT_THAT(constant, Each(1));
  EXPECT_THAT(iterated, Each(1));
  EXPECT_EQ(*shared, 3);
}

TEST_F(BufferTest, FinalDataRedirectsOrStopsTheWriteBack) {
  Ints original(3, 1);
  Ints elsewhere;
  {
    sycl::buffer redirected(original);
    redirected.set_final_data(std::back_inserter(elsewhere));
    Add(redirected, 4);
  }
  {
    sycl::buffer silenced(original);
    silenced.set_write_back(false);
    Add(silenced, 4);
  }
  EXPECT_THAT(original, Each(1));
  EXPECT_THAT(elsewhere, ElementsAre(5, 5, 5));
}

TEST_F(BufferTest, AHostAccessorHoldsUpOnlyWhatConflicts) {
  Ints data(8, 0);
  sycl::buffer buffer(data);
  sycl::event writer;
  {
    const sycl::host_accessor reading(buffer, sycl::read_only);
    queue_
        .submit([&](sycl::handler& cgh) {
          const sycl::accessor in(buffer, cgh, sycl::read_only);
          cgh.single_task([=] { static_cast<void>(in[0]); });
        })
        .wait();
    writer = Add(buffer, 1);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    EXPECT_NE(writer.get_info<sycl::info::event::command_execution_status>(),
              sycl::info::event_command_status::complete);
  }
  {
    const sycl::host_accessor writing(buffer);
    const sycl::host_accessor again(buffer);
    Add(buffer, 10);
    writing[0] *= 5;
    again[1] *= 7;
  }
  EXPECT_THAT(Contents(buffer), ElementsAre(15, 17, 11, 11, 11, 11, 11, 11));
}

TEST_F(BufferTest, ABufferWithoutHostDataDiesWithoutWaiting) {
  std::promise<void> release;
  int seen = 0;
  {
    sycl::buffer<int> buffer(1);
    queue_.submit([&](sycl::handler& cgh) {
      const sycl::accessor out(buffer, cgh, sycl::write_only_host_task, sycl::no_init);
      cgh.host_task([out, released = release.get_future().share()] {
        released.wait();
        out[0] = 4;
      });
    });
    Add(buffer, 1);
    queue_.submit([&](sycl::handler& cgh) {
      const sycl::accessor in(buffer, cgh, sycl::read_only);  // A device accessor, as DPC++ allows.
      cgh.host_task([in, &seen] { seen = in[0]; });
    });
  }
  release.set_value();
  queue_.wait();
  EXPECT_EQ(seen, 5);
}

TEST_F(BufferTest, SubscriptsAndIteratorsRespectTheOffset) {
  const sycl::range<3> whole(4, 5, 6);
  for (int round = 0; round < 10; ++round) {
    const Box box = RandomBox(whole);
    Ints expected = Iota(whole.size());
    sycl::buffer<int, 3> buffer(std::as_const(expected).data(), whole);
    queue_.submit([&](sycl::handler& cgh) {
      const sycl::accessor part(buffer, cgh, box.size, box.offset);
      cgh.parallel_for(box.size, [=](sycl::item<3> item) {
        part[item] += 1000;
        part[item[0]][item[1]][item[2]] *= 2;
      });
    });
    Ints inside;
    for (const size_t i : IndicesOf(box, whole)) {
      inside.push_back(expected[i] = (expected[i] + 1000) * 2);
    }
    ASSERT_EQ(Contents(buffer), expected);
    const sycl::host_accessor part(buffer, box.size, box.offset, sycl::read_only);
    ASSERT_EQ(Ints(part.begin(), part.end()), inside);
    ASSERT_EQ(*part.crbegin(), inside.back());
  }
}

TEST_F(BufferTest, ZeroAndTwoDimensions) {
  int scalar = 5;
  Ints grid(6);
  {
    sycl::buffer one{&scalar, {1}};
    sycl::buffer<int, 2> two(grid.data(), {2, 3});
    queue_.submit([&](sycl::handler& cgh) {
      const sycl::accessor<int, 0> value(one, cgh);
      const auto cells = two.get_access<sycl::access::mode::discard_write>(cgh);
      cgh.single_task([=] {
        for (int i = 0; i < 6; ++i) cells[i / 3][i % 3] = value + i;
        value = 9;
      });
    });
  }
  EXPECT_EQ(scalar, 9);
  EXPECT_EQ(grid, Iota(6, 5));
}

TEST_F(BufferTest, FillsAndCopiesBoxesLikeALoop) {
  const sycl::range<3> from_whole(3, 4, 5);
  const sycl::range<3> to_whole(5, 4, 3);
  const Ints source = Iota(from_whole.size(), 1000);
  Ints expected = Iota(to_whole.size());
  sycl::buffer<int, 3> from(source.data(), from_whole);
  sycl::buffer<int, 3> to(std::as_const(expected).data(), to_whole);
  for (int round = 0; round < 120; ++round) {
    const Box in = RandomBox(from_whole);
    const Box out = RandomBox(to_whole);
    const std::vector<size_t> reads = IndicesOf(in, from_whole);
    const std::vector<size_t> writes = IndicesOf(out, to_whole);
    const sycl::accessor reader(from, in.size, in.offset, sycl::read_only);
    const sycl::accessor writer(to, out.size, out.offset, sycl::write_only, sycl::no_init);
    if (round % 4 == 0) {
      queue_.fill(writer, round);
      for (const size_t i : writes) expected[i] = round;
    } else if (round % 4 == 1) {
      queue_.copy(source.data(), writer);
      for (size_t i = 0; i < writes.size(); ++i) expected[writes[i]] = source[i];
      Ints packed(reads.size());
      queue_.copy(reader, packed.data()).wait();
      for (size_t i = 0; i < reads.size(); ++i) ASSERT_EQ(packed[i], source[reads[i]]);
    } else if (reads.size() <= writes.size()) {
      queue_.copy(reader, sycl::accessor(to, out.size, out.offset));
      for (size_t i = 0; i < reads.size(); ++i) expected[writes[i]] = source[reads[i]];
    } else {
      EXPECT_THAT([&] { queue_.copy(reader, writer); }, ThrowsSycl(errc::invalid, "destination"));
    }
    ASSERT_EQ(Contents(to), expected) << "round " << round;
  }
}

// Kernels, host tasks and host accessors on overlapping sub-buffers, over several queues.
TEST_F(BufferTest, RandomGraphsMatchASequentialModel) {
  constexpr size_t kBlock = 16;
  constexpr size_t kBlocks = 6;
  Ints model = Iota(kBlock * kBlocks);
  Ints data = model;
  {
    sycl::buffer whole(data);
    std::vector<sycl::queue> queues = {queue_, sycl::queue(sycl::property::queue::in_order())};
    for (const sycl::device& device : queue_.get_context().get_devices())
      queues.emplace_back(device);
    for (int step = 0; step < 400; ++step) {
      const size_t count = kBlock * (1 + random_() % 2);
      const size_t in_at = kBlock * (random_() % (kBlocks - 1));
      const size_t out_at = kBlock * (random_() % (kBlocks - 1));
      if (in_at < out_at + count && out_at < in_at + count) continue;
      sycl::buffer<int> in(whole, in_at, count);
      sycl::buffer<int> out(whole, out_at, count);
      const auto mix = [step](int to, int from) { return (to * 3 + from + step) % 10007; };
      const auto on_host = [=](const auto& to, const auto& from) {
        for (size_t i = 0; i < count; ++i) to[i] = mix(to[i], from[i]);
      };
      on_host(model.data() + out_at, model.data() + in_at);

      const unsigned kind = random_() % 8;
      if (kind == 0) {
        on_host(sycl::host_accessor(out), sycl::host_accessor(in, sycl::read_only));
        continue;
      }
      queues[random_() % queues.size()].submit([&](sycl::handler& cgh) {
        if (kind <= 2) {
          const sycl::accessor from(in, cgh, sycl::read_only_host_task);
          const sycl::accessor to(out, cgh, sycl::read_write_host_task);
          cgh.host_task([=] { on_host(to, from); });
        } else {
          const sycl::accessor from(in, cgh, sycl::read_only);
          const sycl::accessor to(out, cgh);
          cgh.parallel_for(count, [=](sycl::id<1> i) { to[i] = mix(to[i], from[i]); });
        }
      });
    }
  }
  EXPECT_EQ(data, model);
}

TEST_F(BufferTest, ThreadsShareABuffer) {
  Ints data(32, 0);
  {
    sycl::buffer buffer(data);
    std::vector<std::jthread> threads;
    threads.reserve(8);
    for (int t = 0; t < 8; ++t) {
      threads.emplace_back([&] {
        for (int i = 0; i < 25; ++i) {
          Add(buffer, 1);
          for (int& element : sycl::host_accessor(buffer)) ++element;
        }
      });
    }
  }
  EXPECT_THAT(data, Each(8 * 25 * 2));
}

TEST_F(BufferTest, DisjointSubBuffersAreIndependent) {
  Ints data(32, 0);
  {
    sycl::buffer whole(data);
    sycl::buffer<int> low(whole, 0, 16);
    sycl::buffer<int> high(whole, 16, 16);
    const sycl::host_accessor held(low);
    Add(high, 2).wait();
    held[15] = 1;
  }
  EXPECT_THAT(Ints(data.begin() + 14, data.begin() + 18), ElementsAre(0, 1, 2, 2));
}

TEST_F(BufferTest, APlaceholderIsBoundByRequire) {
  Ints data(2, 1);
  std::optional<sycl::buffer<int>> buffer(data);
  const sycl::accessor placeholder(*buffer);
  EXPECT_TRUE(placeholder.is_placeholder());
  const auto triple = [&](bool require) {
    queue_.submit([&](sycl::handler& cgh) {
      cgh.single_task([=] { placeholder[1] *= 3; });
      if (require) cgh.require(placeholder);
    });
  };
  EXPECT_THAT([&] { triple(false); }, ThrowsSycl(errc::kernel_argument, "require"));
  triple(true);
  triple(true);
  buffer.reset();
  EXPECT_THAT(data, ElementsAre(1, 9));
  EXPECT_THAT([&] { triple(true); }, ThrowsSycl(errc::invalid, "destroyed"));
}

TEST_F(BufferTest, UseMutexSharesTheHostData) {
  std::mutex mutex;
  Ints data(2, 1);
  sycl::buffer buffer(data, {sycl::property::buffer::use_mutex(mutex)});
  for (const int expected : {20, 210}) {
    Add(buffer, 1).wait();
    const std::scoped_lock lock(mutex);
    EXPECT_EQ(data[0] *= 10, expected);
  }
}

TEST_F(BufferTest, ContextBoundIsOnlyRecorded) {
  using Bound = sycl::property::buffer::context_bound;
  const sycl::context other(queue_.get_device());
  Ints data(2, 1);
  sycl::buffer buffer(data, {Bound(other)});
  EXPECT_EQ(buffer.get_property<Bound>().get_context(), other);
  Add(buffer, 1);
  EXPECT_THAT(Contents(buffer), Each(2));
}

TEST_F(BufferTest, ReinterpretSharesTheContents) {
  Ints data = Iota(6);
  sycl::buffer<int, 2> grid(data.data(), {2, 3});
  sycl::buffer<int> flat = grid.reinterpret<int, 1>();
  Add(flat, 1);
  EXPECT_EQ(Contents(grid), Iota(6, 1));
  EXPECT_THAT([&] { grid.reinterpret<char>(sycl::range(25)); },
              ThrowsSycl(errc::invalid, "24 bytes", "25"));
}

TEST_F(BufferTest, RefusesBadRequests) {
  sycl::buffer<int, 2> grid({4, 8});
  EXPECT_THAT([&] { grid.get_host_access(sycl::range(4, 4), sycl::id(0, 5)); },
              ThrowsSycl(errc::invalid, "{4, 4}", "{0, 5}", "{4, 8}"));
  EXPECT_THAT([&] { grid.get_host_access(sycl::read_only, sycl::no_init); },
              ThrowsSycl(errc::invalid, "no_init"));
  using Grid = sycl::buffer<int, 2>;
  EXPECT_THAT([&] { Grid(grid, sycl::id(0, 0), sycl::range(2, 4)).size(); },
              ThrowsSycl(errc::invalid, "contiguous"));
  EXPECT_THAT([] { Grid({SIZE_MAX / 2, 3}).size(); }, ThrowsSycl(errc::memory_allocation));

  sycl::buffer<int> line(64);
  sycl::buffer<int> misaligned(line, 1, 8);
  EXPECT_THAT([&] { Add(misaligned, 1); }, ThrowsSycl(errc::invalid, "byte 4", "64"));

  const uint64_t limit = queue_.get_device().get_info<sycl::info::device::max_mem_alloc_size>();
  sycl::buffer<int> huge(limit);
  EXPECT_THAT([&] { Add(huge, 1); }, ThrowsSycl(errc::memory_allocation, std::to_string(4 * limit),
                                                std::to_string(limit)));
  sycl::buffer<int> empty(0);
  Add(empty, 1).wait();
}

}  // namespace
