// A device's properties as one record, shaped like CUDA's.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <string>
#include <sycl/sycl.hpp>
#include <type_traits>

namespace syclcompat {

class device_info {
 public:
  const char* get_name() const { return name_; }
  char* get_name() { return name_; }
  void set_name(const char* name) { std::snprintf(name_, sizeof(name_), "%s", name); }

#define SYCLEMU_FIELD(Type, name)             \
 private:                                     \
  Type name##_ = {};                          \
                                              \
 public:                                      \
  Type get_##name() const { return name##_; } \
  void set_##name(Type value) { name##_ = value; }
  using Uuid = std::array<unsigned char, 16>;
  SYCLEMU_FIELD(bool, host_unified_memory)
  SYCLEMU_FIELD(int, major_version)
  SYCLEMU_FIELD(int, minor_version)
  SYCLEMU_FIELD(int, integrated)
  SYCLEMU_FIELD(int, max_clock_frequency)  // In kHz.
  SYCLEMU_FIELD(int, max_compute_units)
  SYCLEMU_FIELD(int, max_work_group_size)
  SYCLEMU_FIELD(int, max_sub_group_size)
  SYCLEMU_FIELD(int, max_work_items_per_compute_unit)
  SYCLEMU_FIELD(int, max_register_size_per_work_group)
  SYCLEMU_FIELD(size_t, global_mem_size)
  SYCLEMU_FIELD(size_t, local_mem_size)
  SYCLEMU_FIELD(unsigned, memory_clock_rate)  // In kHz.
  SYCLEMU_FIELD(unsigned, memory_bus_width)
  SYCLEMU_FIELD(unsigned, global_mem_cache_size)
  SYCLEMU_FIELD(uint32_t, device_id)
  SYCLEMU_FIELD(Uuid, uuid)
  SYCLEMU_FIELD(int, image1d_max)
#undef SYCLEMU_FIELD

  // Each of these two is kept in two forms, and T chooses one.
  template <class T = sycl::range<3>>
  auto get_max_work_item_sizes() const {
    return As<T>(item_sizes_, item_sizes_as_int_);
  }
  template <class T = sycl::range<3>>
  auto get_max_work_item_sizes() {
    return As<T>(item_sizes_, item_sizes_as_int_);
  }
  template <class T = size_t*>
  auto get_max_nd_range_size() const {
    return As<T>(nd_range_size_, nd_range_size_as_int_);
  }
  template <class T = size_t*>
  auto get_max_nd_range_size() {
    return As<T>(nd_range_size_, nd_range_size_as_int_);
  }

  void set_max_work_item_sizes(sycl::range<3> sizes) {
    Set(item_sizes_, item_sizes_as_int_, sizes);
  }
  void set_max_work_item_sizes(sycl::id<3> sizes) { Set(item_sizes_, item_sizes_as_int_, sizes); }
  void set_max_nd_range_size(const int* sizes) {
    Set(nd_range_size_, nd_range_size_as_int_, sizes);
  }
  void set_max_nd_range_size(sycl::id<3> sizes) {
    Set(nd_range_size_, nd_range_size_as_int_, sizes);
  }

  const int* get_image2d_max() const { return image2d_max_.data(); }
  int* get_image2d_max() { return image2d_max_.data(); }
  const int* get_image3d_max() const { return image3d_max_.data(); }
  int* get_image3d_max() { return image3d_max_.data(); }
  void set_image2d_max(int width, int height) { image2d_max_ = {width, height}; }
  void set_image3d_max(int width, int height, int depth) { image3d_max_ = {width, height, depth}; }

 private:
  template <class T, class Wide, class Narrow>
  static auto As([[maybe_unused]] Wide& wide, [[maybe_unused]] Narrow& narrow)
      -> std::conditional_t<std::is_same_v<T, int*>, std::decay_t<Narrow>, std::decay_t<Wide>> {
    if constexpr (std::is_same_v<T, int*>) {
      return narrow;
    } else {
      return wide;
    }
  }

  template <class Wide, class Sizes>
  static void Set(Wide& wide, int* narrow, const Sizes& sizes) {
    for (int d = 0; d < 3; ++d) {
      wide[d] = sizes[d];
      narrow[d] = static_cast<int>(std::min<size_t>(sizes[d], std::numeric_limits<int>::max()));
    }
  }

  char name_[256] = {};
  sycl::range<3> item_sizes_;
  int item_sizes_as_int_[3] = {};
  size_t nd_range_size_[3] = {};
  int nd_range_size_as_int_[3] = {};
  std::array<int, 2> image2d_max_ = {};
  std::array<int, 3> image3d_max_ = {};
};

namespace detail {

// The two numbers of the first "N.M" in the device's version.
inline std::array<int, 2> Version(const sycl::device& device) {
  const std::string text = device.get_info<sycl::info::device::version>();
  const size_t start = text.find_first_of("0123456789");
  if (start == std::string::npos) return {0, 0};
  char* end = nullptr;
  const auto major = static_cast<int>(std::strtol(&text[start], &end, 10));
  return {major, *end == '.' ? static_cast<int>(std::strtol(end + 1, nullptr, 10)) : 0};
}

inline device_info Describe(const sycl::device& device) {
  namespace info = sycl::info::device;
  namespace intel = sycl::ext::intel::info::device;
  const auto group_size = static_cast<int>(device.get_info<info::max_work_group_size>());
  const auto sub_group_sizes = device.get_info<info::sub_group_sizes>();

  device_info out;
  out.set_name(device.get_info<info::name>().c_str());
  out.set_major_version(Version(device)[0]);
  out.set_minor_version(Version(device)[1]);
  out.set_host_unified_memory(device.has(sycl::aspect::usm_host_allocations));
  out.set_max_clock_frequency(
      static_cast<int>(device.get_info<info::max_clock_frequency>() * 1000));
  out.set_max_compute_units(static_cast<int>(device.get_info<info::max_compute_units>()));
  out.set_max_work_item_sizes(device.get_info<info::max_work_item_sizes<3>>());
  out.set_max_work_group_size(group_size);
  out.set_max_work_items_per_compute_unit(group_size);
  out.set_max_sub_group_size(
      static_cast<int>(*std::max_element(sub_group_sizes.begin(), sub_group_sizes.end())));
  out.set_max_nd_range_size(
      device.get_info<sycl::ext::oneapi::experimental::info::device::max_work_groups<3>>());
  // SYCL cannot ask for this one, and syclcompat fixes it at CUDA's value.
  out.set_max_register_size_per_work_group(65536);
  out.set_global_mem_size(device.get_info<info::global_mem_size>());
  out.set_local_mem_size(device.get_info<info::local_mem_size>());
  out.set_global_mem_cache_size(device.get_info<info::global_mem_cache_size>());
  out.set_memory_clock_rate(device.get_info<intel::memory_clock_rate>() * 1000);
  out.set_memory_bus_width(device.get_info<intel::memory_bus_width>());
  out.set_device_id(device.get_info<intel::device_id>());
  out.set_uuid(device.get_info<intel::uuid>());
  return out;
}

}  // namespace detail

inline int get_major_version(const sycl::device& device) { return detail::Version(device)[0]; }
inline int get_minor_version(const sycl::device& device) { return detail::Version(device)[1]; }

}  // namespace syclcompat
