// Sizes, ids, launches, static local memory and devices.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <stdexcept>
#include <string>
#include <sycl/sycl.hpp>
#include <syclcompat.hpp>
#include <thread>
#include <type_traits>
#include <vector>

#include "tests/syclcompat/device_array.h"

namespace syclemu::tests {
namespace {

namespace sc = syclcompat;
namespace oneapi = sycl::ext::oneapi::experimental;
using testing::Each;
using testing::ElementsAre;

TEST(Dim3, PutsXLast) {
  const sc::dim3 size =
      sc::dim3(2, 3, 4) * sc::dim3(5, 1, 1) + sc::dim3(1, 1, 1) - sc::dim3(0, 2, 0);
  EXPECT_EQ(size.size(), 11U * 2 * 5);
  const sycl::range<3> three = size;
  EXPECT_EQ(three, sycl::range<3>(5, 2, 11));
  EXPECT_EQ(sc::dim3(sycl::range<2>(6, 7)).x, 7U);
  EXPECT_THROW(size.operator sycl::range<2>(), std::invalid_argument);
  EXPECT_THROW(sc::dim3(2, 2).operator sycl::range<1>(), std::invalid_argument);
}

TEST(ComputeNdRange, RoundsUpToWholeGroups) {
  EXPECT_EQ(sc::compute_nd_range(100, 32), sycl::nd_range<1>(128, 32));
  EXPECT_EQ(sc::compute_nd_range<2>({8, 9}, {4, 4}), sycl::nd_range<2>({8, 12}, {4, 4}));
  EXPECT_THROW(sc::compute_nd_range(4, 0), std::invalid_argument);
  EXPECT_THROW(sc::compute_nd_range(4, 8), std::invalid_argument);
}

// The last work-item writes each query as the decimal digits zyx, two for each.
void ReportLastItem(size_t* out) {
#define DIGITS(query) (sc::query::z() * 10000 + sc::query::y() * 100 + sc::query::x())
  if (DIGITS(global_id) + 10101 != DIGITS(global_range)) return;
  out[0] = DIGITS(local_id);
  out[1] = DIGITS(local_range);
  out[2] = DIGITS(work_group_id);
  out[3] = DIGITS(work_group_range);
  out[4] = DIGITS(global_id);
#undef DIGITS
}

TEST(Launch, NamesAxesFromTheFastest) {
  const DeviceArray<size_t> out(5);
  sc::launch<ReportLastItem>(sc::dim3(2, 3, 4), sc::dim3(7, 6, 5), out.data());
  EXPECT_THAT(out.Read(), ElementsAre(40506, 50607, 30201, 40302, 191713));
  sc::launch<ReportLastItem>(sycl::nd_range<2>({6, 8}, {2, 4}), sc::get_default_queue(),
                             out.data());
  EXPECT_THAT(out.Read(), ElementsAre(103, 10204, 201, 10302, 507));
}

void UseTiles(int* out) {
  const size_t me = sc::local_id::x();
  int* first = sc::local_mem<int[8]>();
  int* second = sc::local_mem<int[8]>();
  auto* grid = sc::local_mem<int[2][4]>();
  first[me] = 1;
  second[me] = 20;
  grid[me / 4][me % 4] = 300;
  for (int pass = 0; pass < 3; ++pass) {
    int* kept = sc::local_mem<int[8]>();
    kept[me] = pass == 0 ? 2000 : kept[me] + 1000;
    sc::wg_barrier();
    out[sc::global_id::x()] = first[7 - me] + second[7 - me] + grid[1][me % 4] + kept[7 - me];
    sc::wg_barrier();
  }
}

TEST(LocalMem, TwoCallsGetTwoTilesAndALoopGetsOne) {
  const DeviceArray<int> out(32);
  sc::launch<UseTiles>(4, 8, out.data());
  EXPECT_THAT(out.Read(), Each(4321));
}

void ReverseLanes(int* out, char* local) {
  auto* tile = reinterpret_cast<int*>(local);
  const auto lanes = sycl::ext::oneapi::this_work_item::get_sub_group().get_max_local_range()[0];
  tile[sc::local_id::x()] = static_cast<int>(lanes + sc::local_id::x());
  sc::wg_barrier();
  out[sc::global_id::x()] = tile[3 - sc::local_id::x()];
}

void Count(int* counter) { sc::atomic_fetch_add(counter, 1); }

TEST(LaunchPolicy, CarriesPropertiesAndLocalMemory) {
  namespace experimental = sc::experimental;
  const DeviceArray<int> out(4);
  experimental::launch_policy policy(sc::dim3(1), sc::dim3(4),
                                     experimental::local_mem_size(4 * sizeof(int)),
                                     experimental::launch_properties{oneapi::properties{}},
                                     experimental::kernel_properties{oneapi::sub_group_size<16>});
  using Policy = decltype(policy);
  static_assert(Policy::HasLocalMem && std::is_same_v<Policy::RangeT, sycl::nd_range<3>>);
  static_assert(Policy::KPropsT::has_property<oneapi::sub_group_size_key>());
  static_assert(std::is_same_v<Policy::LPropsT, decltype(policy.get_launch_properties())>);
  static_assert(std::is_same_v<Policy::KPropsT, decltype(policy.get_kernel_properties())>);
  using Empty = oneapi::empty_properties_t;
  static_assert(std::is_same_v<experimental::launch_properties<Empty>::Props, Empty>);
  static_assert(
      std::is_same_v<experimental::kernel_properties<Policy::KPropsT>::Props, Policy::KPropsT>);
  static_assert(sc::args_compatible<Policy, ReverseLanes, int*> &&
                !sc::args_compatible<Policy, Count, int*>);
  EXPECT_EQ(policy.get_local_mem_size(), 16U);
  EXPECT_EQ(policy.get_range().get_local_range(), sycl::range<3>(1, 1, 4));
  experimental::launch<ReverseLanes>(policy, out.data());
  EXPECT_THAT(out.Read(), ElementsAre(19, 18, 17, 16));

  const DeviceArray<int> counter(1);
  experimental::launch<Count>(experimental::launch_policy(sc::dim3(3, 2)), counter.data());
  experimental::launch<Count>(experimental::launch_policy(sycl::range<1>(10)), counter.data());
  experimental::launch<Count>(experimental::launch_policy(sycl::nd_range<2>({10, 10}, {2, 5})),
                              sc::get_default_queue(), counter.data());
  EXPECT_EQ(counter.Read()[0], 116);
}

TEST(Traits, DescribeTypes) {
  EXPECT_TRUE((std::is_same_v<sc::arith_t<int*>, std::ptrdiff_t>));
  EXPECT_TRUE((std::is_same_v<sc::type_identity_t<int>, int>));
  EXPECT_TRUE((std::is_same_v<sc::type_identity<const int>::type, const int>));
  EXPECT_TRUE((std::is_same_v<sc::arith<float>::type, float>));
  EXPECT_TRUE((std::is_same_v<sc::device_ptr, char*>));
  EXPECT_TRUE(sc::is_floating_point_v<sycl::half> && !sc::is_floating_point<int>::value);
  EXPECT_TRUE((sc::device_fn_invocable<Count, int*>::value));
  EXPECT_TRUE((sc::device_fn_lmem_invocable<ReverseLanes, int*>::value));
}

TEST(Macros, GiveTheVersion) {
  EXPECT_THAT((std::vector<int>{SYCLCOMPAT_MAJOR_VERSION, SYCLCOMPAT_MINOR_VERSION,
                                SYCLCOMPAT_PATCH_VERSION}),
              ElementsAre(0, 2, 0));
  EXPECT_EQ(SYCLCOMPAT_VERSION, 2000);
  EXPECT_EQ(SYCLCOMPAT_MAKE_VERSION(1, 2, 3), 1002003);
  EXPECT_EQ(SYCLCOMPAT_COMPATIBILITY_TEMP, 900);
}

struct __syclcompat_align__(32) Aligned {
  int value;
};
__syclcompat_inline__ int Twice(int x) { return 2 * x; }
SYCLCOMPAT_EXPORT __syclcompat_noinline__ int Next(int x) { return x + 1; }

TEST(Macros, DecorateMigratedCode) {
  EXPECT_EQ(alignof(Aligned), 32U);
  const DeviceArray<int> result(1);
  sc::get_default_queue().single_task<syclcompat_kernel_name<Aligned, syclcompat_kernel_scalar<3>>>(
      [out = result.data()] { *out = Next(Twice(3)); });
  EXPECT_EQ(result.Read()[0], 7);
}

TEST(CheckError, TurnsExceptionsIntoCodes) {
  const sc::error_code code = SYCLCOMPAT_CHECK_ERROR(sc::wait());
  EXPECT_EQ(code, sc::success);
  EXPECT_EQ(SYCLCOMPAT_CHECK_ERROR(throw sycl::exception(sycl::errc::invalid)), sc::backend_error);
  EXPECT_EQ(SYCLCOMPAT_CHECK_ERROR(sc::select_device(sc::device_count())), sc::default_error);
  EXPECT_STRNE(sc::get_error_string_dummy(sc::backend_error), "");
}

TEST(Device, AgreesWithSyclsQueries) {
  namespace info = sycl::info::device;
  sc::device_ext& device = sc::get_current_device();
  sc::device_info record;
  device.get_device_info(record);
  EXPECT_EQ(record.get_name(), device.get_info<info::name>());
  EXPECT_EQ(device.get_max_compute_units(), device.get_info<info::max_compute_units>());
  EXPECT_EQ(device.get_max_clock_frequency(), 1000 * device.get_info<info::max_clock_frequency>());
  EXPECT_EQ(device.get_max_work_group_size(), device.get_info<info::max_work_group_size>());
  EXPECT_THAT(device.get_info<info::sub_group_sizes>(),
              Each(testing::Le(device.get_max_sub_group_size())));
  EXPECT_EQ(device.get_global_mem_size(), device.get_info<info::global_mem_size>());
  EXPECT_EQ(device.get_local_mem_size(), device.get_info<info::local_mem_size>());
  EXPECT_EQ(device.get_mem_base_addr_align(), device.get_info<info::mem_base_addr_align>());
  EXPECT_EQ(record.get_global_mem_cache_size(), device.get_info<info::global_mem_cache_size>());
  EXPECT_EQ(record.get_max_work_item_sizes(), device.get_info<info::max_work_item_sizes<3>>());
  EXPECT_EQ(record.get_max_work_item_sizes<int*>()[2], record.get_max_work_item_sizes()[2]);
  EXPECT_EQ(record.get_max_work_items_per_compute_unit(), record.get_max_work_group_size());
  EXPECT_GE(record.get_max_nd_range_size<int*>()[0], 65535);
  EXPECT_GT(device.get_max_register_size_per_work_group(), 0);
  EXPECT_THAT(device.get_info<info::version>(),
              testing::HasSubstr(std::to_string(sc::get_major_version(device)) + "." +
                                 std::to_string(device.get_minor_version())));
  if (device.has(sycl::aspect::ext_intel_free_memory)) {
    size_t free = 0;
    size_t total = 0;
    device.get_memory_info(free, total);
    EXPECT_TRUE(free > 0 && free <= total);
  }
  if (!device.has(sycl::aspect::usm_atomic_host_allocations)) {
    EXPECT_FALSE(device.is_native_host_atomic_supported());
  }
  device.has_capability_or_fail({sycl::aspect::usm_device_allocations});
  EXPECT_THROW(sc::has_capability_or_fail(device, {sycl::aspect::accelerator}), sycl::exception);
}

TEST(DeviceInfo, KeepsWhatItIsGiven) {
  sc::device_info record;
  record.set_name(std::string(300, 'x').c_str());
  record.set_uuid({1, 2});
  record.set_device_id(3);
  record.set_memory_clock_rate(4);
  record.set_memory_bus_width(5);
  record.set_integrated(1);
  record.set_host_unified_memory(true);
  record.set_image1d_max(6);
  record.set_image2d_max(7, 8);
  record.set_image3d_max(9, 10, 11);
  record.set_max_nd_range_size(sycl::id<3>(12, 13, 14));
  EXPECT_EQ(std::string(record.get_name()).size(), 255U);
  EXPECT_THAT((std::vector<size_t>{record.get_uuid()[1], record.get_device_id(),
                                   record.get_memory_clock_rate(), record.get_memory_bus_width(),
                                   record.get_max_nd_range_size()[2]}),
              ElementsAre(2, 3, 4, 5, 14));
  EXPECT_THAT((std::vector<int>{record.get_integrated(), record.get_host_unified_memory(),
                                record.get_image1d_max(), record.get_image2d_max()[1],
                                record.get_image3d_max()[2]}),
              ElementsAre(1, 1, 6, 8, 11));
}

TEST(DeviceInfo, KeepsEachLimitApart) {
  sc::device_info record;
  record.set_major_version(1);
  record.set_minor_version(2);
  record.set_max_clock_frequency(3);
  record.set_max_compute_units(4);
  record.set_max_work_group_size(5);
  record.set_max_sub_group_size(6);
  record.set_max_work_items_per_compute_unit(7);
  record.set_max_register_size_per_work_group(8);
  record.set_global_mem_size(9);
  record.set_local_mem_size(10);
  record.set_global_mem_cache_size(11);
  record.set_max_work_item_sizes(sycl::range<3>(12, 13, 14));
  EXPECT_THAT((std::vector<int>{record.get_major_version(), record.get_minor_version(),
                                record.get_max_clock_frequency(), record.get_max_compute_units(),
                                record.get_max_work_group_size(), record.get_max_sub_group_size(),
                                record.get_max_work_items_per_compute_unit(),
                                record.get_max_register_size_per_work_group()}),
              ElementsAre(1, 2, 3, 4, 5, 6, 7, 8));
  EXPECT_THAT((std::vector<size_t>{record.get_global_mem_size(), record.get_local_mem_size(),
                                   record.get_global_mem_cache_size(),
                                   record.get_max_work_item_sizes()[2]}),
              ElementsAre(9, 10, 11, 14));
}

TEST(Device, OwnsItsQueues) {
  sc::device_ext& device = sc::get_current_device();
  const sycl::queue first = sc::get_default_queue();
  EXPECT_TRUE(first.is_in_order());
  EXPECT_EQ(first.get_context(), sc::get_default_context());
  EXPECT_EQ(sc::int_as_queue_ptr(1), device.default_queue());

  sc::queue_ptr other = device.create_queue(false, false);
  EXPECT_FALSE(other->is_in_order());
  EXPECT_EQ(sc::int_as_queue_ptr(reinterpret_cast<uintptr_t>(other)), other);
  device.set_saved_queue(other);
  EXPECT_EQ(device.get_saved_queue(), other);
  device.set_saved_queue(device.default_queue());
  device.destroy_queue(other);
  EXPECT_EQ(other, nullptr);

  const sycl::queue second = sc::create_queue();
  sc::set_default_queue(second);
  EXPECT_EQ(sc::get_default_queue(), second);
  sc::event_ptr event = new sycl::event(sc::get_default_queue().single_task([] {}));
  device.queues_wait_and_throw();
  sc::wait_and_throw();
  EXPECT_EQ(event->get_info<sycl::info::event::command_execution_status>(),
            sycl::info::event_command_status::complete);
  sc::destroy_event(event);

  device.reset();
  EXPECT_NE(sc::get_default_queue(), second);
  EXPECT_EQ(device.get_saved_queue(), device.default_queue());
}

TEST(Device, IsChosenByEachThread) {
  const unsigned last = sc::device_count() - 1;
  std::thread([&] {
    EXPECT_EQ(sc::select_device(last), last);
    EXPECT_EQ(sc::get_device_id(sc::get_current_device()), last);
    sc::select_device(sycl::default_selector_v);
    EXPECT_EQ(sc::get_current_device_id(), 0U);
  }).join();
  EXPECT_EQ(&sc::get_current_device(), &sc::get_device(0));

  const std::string name = sc::get_current_device().get_info<sycl::info::device::name>();
  sc::filter_device({name});
  testing::internal::CaptureStdout();
  sc::list_devices();
  EXPECT_THAT(testing::internal::GetCapturedStdout(), testing::HasSubstr(name));
  if (sc::get_current_device().is_gpu()) {
    EXPECT_THROW(sc::cpu_device(), std::runtime_error);
  }
}

}  // namespace
}  // namespace syclemu::tests
