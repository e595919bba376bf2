#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <sycl/sycl.hpp>
#include <syclcompat.hpp>
#include <vector>

#include "tests/syclcompat/device_array.h"

namespace syclemu::tests {
namespace {

namespace sc = syclcompat;
using Bytes = std::vector<sc::byte_t>;
using sycl::usm::alloc;
using testing::ElementsAre;

TEST(Allocation, HasTheKindThatWasAskedFor) {
  const std::vector<void*> all = {sc::malloc(8), sc::malloc_host<int>(2), sc::malloc_shared(8)};
  const alloc kinds[] = {alloc::device, alloc::host, alloc::shared};
  for (size_t i = 0; i < all.size(); ++i) {
    sc::pointer_attributes attributes;
    attributes.init(all[i]);
    EXPECT_EQ(attributes.get_memory_type(), kinds[i]);
    EXPECT_EQ(attributes.get_device_pointer(), all[i]);
    EXPECT_EQ(attributes.get_host_pointer(), i == 0 ? nullptr : all[i]);
    EXPECT_EQ(attributes.is_memory_shared(), i == 2);
    EXPECT_EQ(attributes.get_device_id(), sc::get_current_device_id());
  }
  sc::enqueue_free(all, {sc::memset_async(all[0], 0, 8)}).wait();
  EXPECT_EQ(sycl::get_pointer_type(all[2], sc::get_default_context()), alloc::unknown);
}

TEST(Fill, CountsElementsOfItsOwnSize) {
  const DeviceArray<uint32_t> words(9);
  uint32_t* at = words.data();
  sc::memset(at, 1, 3);
  sc::memset_d16(at + 1, 0x0203, 3);
  sc::memset_d32(at + 3, 4, 1);
  sc::memset_d16_async(at + 4, 5, 1);
  sc::memset_d32_async(at + 5, 6, 1);
  sc::fill(at + 6, 7, 1);
  sc::fill_async(at + 7, 8, 1);
  sc::memcpy_async<uint32_t>(at + 8, at + 3, 1);
  EXPECT_THAT(words.Read(), ElementsAre(0x010101, 0x02030203, 0x0203, 4, 5, 6, 7, 8, 4));
}

TEST(Fill, InTwoDimensionsLeavesTheRestOfEachRow) {
  constexpr size_t kPitch = 7 * sizeof(uint32_t);
  const DeviceArray<uint32_t> words(14);
  uint32_t* at = words.data();
  sc::memset(at, kPitch, 1, 2, 2);
  sc::memset_d16(at + 1, kPitch, 2, 2, 2);
  sc::memset_d32(at + 2, kPitch, 3, 1, 2);
  sc::memset_async(at + 3, kPitch, 4, 1, 2);
  sc::memset_d16_async(at + 4, kPitch, 5, 1, 2);
  sc::memset_d32_async(at + 5, kPitch, 6, 1, 1);
  EXPECT_THAT(words.Read(),
              ElementsAre(0x101, 0x20002, 3, 4, 5, 6, 0, 0x101, 0x20002, 3, 4, 5, 0, 0));
}

TEST(Copy, InTwoDimensionsFollowsBothPitches) {
  size_t pitch = 0;
  void* rows = sc::malloc(pitch, 3, 2);
  EXPECT_GE(pitch, 3U);
  const Bytes source = {1, 2, 3, 4, 5, 6};
  Bytes result(8);
  sc::memcpy_async(rows, pitch, source.data(), 3, 3, 2);
  sc::memcpy(result.data(), 4, rows, pitch, 2, 2);
  EXPECT_THAT(result, ElementsAre(1, 2, 0, 0, 4, 5, 0, 0));
  sc::free(rows);
}

TEST(Copy, InThreeDimensionsMatchesALoop) {
  const sycl::range<3> whole(5, 4, 3);
  Bytes source(whole.size());
  std::iota(source.begin(), source.end(), 1);
  Bytes expected(whole.size(), 99);
  for (size_t z = 0; z < 2; ++z) {
    for (size_t y = 0; y < 3; ++y) {
      for (size_t x = 0; x < 2; ++x) {
        expected[((z + 1) * 4 + y) * 5 + x + 3] = source[(z * 4 + y + 1) * 5 + x + 2];
      }
    }
  }

  sc::pitched_data box = sc::malloc(whole);
  EXPECT_TRUE(box.get_x() == 5 && box.get_y() == 4 && box.get_pitch() >= 5);
  sc::pitched_data host;
  host.set_data_ptr(source.data());
  host.set_pitch(5);
  host.set_x(5);
  host.set_y(4);
  Bytes result(whole.size());
  sc::experimental::memcpy_parameter back;
  back.from = sc::experimental::memcpy_parameter::data_wrapper{box, {0, 0, 0}};
  back.to.pitched = sc::pitched_data(result.data(), 5, 5, 4);
  back.size = whole;

  sc::memset(box, 99, whole);
  sc::memcpy(box, {3, 0, 1}, host, {2, 1, 0}, {2, 3, 2});
  sc::experimental::memcpy(back);
  EXPECT_EQ(result, expected);

  result.assign(result.size(), 0);
  sc::memset_async(box, 99, whole);
  sc::memcpy_async(box, {3, 0, 1}, host, {2, 1, 0}, {2, 3, 2});
  sc::experimental::memcpy_async(back);
  sc::wait();
  EXPECT_EQ(result, expected);
  sc::free(box.get_data_ptr());
}

TEST(DeviceMemory, StartsWithItsInitialValues) {
  sc::constant_memory<int, 2> table(sycl::range<2>(2, 3), {{1, 2}, {4, 5, 6}});
  sc::global_memory<int, 0> scale(10);
  sc::global_memory<int, 3> cube(2, 2, 2);
  sc::shared_memory<int, 1> result(sycl::range<1>(3), {0, 0, 7});
  EXPECT_EQ(table.get_size(), 6 * sizeof(int));
  table.init();
  cube.init();
  const int* factor = scale.get_ptr();
  int* out = result.get_ptr();
  sc::get_default_queue()
      .submit([&](sycl::handler& h) {
        const auto rows = table.get_access(h);
        const auto cells = cube.get_access(h);
        h.single_task([=] {
          cells[1][0][1] = rows[1][2] * *factor + rows[0][2];
          out[0] = cells.get_ptr()[5];
          out[1] = rows[0][1];
        });
      })
      .wait();
  EXPECT_THAT((std::vector<int>{result[0], result[1], result[2]}), ElementsAre(60, 2, 7));

  const DeviceArray<int> other(2);
  sc::global_memory<int, 1> view(1);
  view.assign(other.data(), 2 * sizeof(int));
  EXPECT_EQ(view.get_ptr(), other.data());
  EXPECT_EQ(view.get_size(), 2 * sizeof(int));
}

TEST(DeviceMemory, NamesItsTypes) {
  using Table = sc::device_memory<int, sc::memory_region::constant, 2>;
  using Rows = Table::syclcompat_accessor_t;
  using Scalar = sc::global_memory<float, 0>;
  using testing::StaticAssertTypeEq;
  StaticAssertTypeEq<sc::buffer_t, sycl::buffer<uint8_t>>();
  StaticAssertTypeEq<Table, sc::constant_memory<int, 2>>();
  StaticAssertTypeEq<Table::value_t, int>();
  StaticAssertTypeEq<Table::accessor_t, sycl::accessor<int, 2, sycl::access_mode::read>>();
  StaticAssertTypeEq<Scalar::base, sc::global_memory<float, 1>>();
  StaticAssertTypeEq<Scalar::accessor_t, sycl::accessor<float, 0>>();
  StaticAssertTypeEq<Rows, sc::accessor<int, sc::memory_region::constant, 2>>();
  StaticAssertTypeEq<Rows::element_t, const int>();
  StaticAssertTypeEq<Rows::pointer_t, const int*>();
  StaticAssertTypeEq<Rows::accessor_t, Table::accessor_t>();
  EXPECT_EQ(Rows::memory_t::mode, sycl::access_mode::read);
  EXPECT_EQ(Rows::memory_t::target, sycl::target::device);
  EXPECT_EQ(Rows::memory_t::type_size, sizeof(int));

  using Tile = sc::accessor<int, sc::memory_region::local, 3>;
  StaticAssertTypeEq<Tile::accessor_t, sycl::local_accessor<int, 3>>();
  EXPECT_EQ(Tile::memory_t::asp, sycl::access::address_space::local_space);
}

TEST(Accessor, IndexesLocalMemory) {
  const DeviceArray<int> result(1);
  sc::get_default_queue().submit([&, out = result.data()](sycl::handler& h) {
    const sycl::local_accessor<int, 2> tile({2, 3}, h);
    h.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
      sc::accessor<int, sc::memory_region::local, 2>(tile, tile.get_range())[1][2] = 8;
      *out = tile[1][2];
    });
  });
  EXPECT_EQ(result.Read()[0], 8);
}

}  // namespace
}  // namespace syclemu::tests
