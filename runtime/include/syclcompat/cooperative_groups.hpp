// Counterparts of CUDA's cooperative groups and occupancy calculator.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <sycl/sycl.hpp>
#include <syclcompat/device.hpp>
#include <syclcompat/dims.hpp>
#include <type_traits>

namespace syclcompat {
namespace detail {

// How many work-groups one Xe-core holds at once, by the rules of Intel's occupancy calculator.
inline int GroupsPerCore(const sycl::device& device, int group_size, int local_bytes,
                         int sub_group_size, bool uses_barrier, bool large_registers) {
  namespace intel = sycl::ext::intel::info::device;
  constexpr int kBarriers = 32;
  if (group_size <= 0 || sub_group_size <= 0) {
    throw std::invalid_argument("Work-group and sub-group sizes must be positive");
  }
  auto threads = static_cast<int>(device.get_info<intel::gpu_eu_count_per_subslice>() *
                                  device.get_info<intel::gpu_hw_threads_per_eu>());
  if (large_registers) threads /= 2;
  int groups = threads / ((group_size + sub_group_size - 1) / sub_group_size);
  if (uses_barrier) groups = std::min(groups, kBarriers);
  if (local_bytes > 0) {
    const auto available = static_cast<int>(device.get_info<sycl::info::device::local_mem_size>());
    groups = std::min(groups, available / local_bytes);
  }
  return groups;
}

inline int CoreCount(const sycl::device& device) {
  namespace intel = sycl::ext::intel::info::device;
  return static_cast<int>(device.get_info<intel::gpu_slices>() *
                          device.get_info<intel::gpu_subslices_per_slice>());
}

}  // namespace detail

// A compute unit is smaller than some work-groups, so this gives at least 1 for any that fits.
template <class KernelName, int Dimensions>
size_t max_active_work_groups_per_cu(sycl::range<Dimensions> group, size_t local_bytes,
                                     const sycl::queue& q = get_default_queue()) {
  const device_info limits = detail::Describe(q.get_device());
  if (group.size() > static_cast<size_t>(limits.get_max_work_group_size()) ||
      local_bytes > limits.get_local_mem_size()) {
    return 0;
  }
  const int per_core = detail::GroupsPerCore(q.get_device(), static_cast<int>(group.size()),
                                             static_cast<int>(local_bytes),
                                             limits.get_max_sub_group_size(), false, false);
  return std::max(1, per_core * detail::CoreCount(q.get_device()) / limits.get_max_compute_units());
}

template <class KernelName>
size_t max_active_work_groups_per_cu(dim3 group, size_t local_bytes,
                                     const sycl::queue& q = get_default_queue()) {
  return max_active_work_groups_per_cu<KernelName, 3>(group, local_bytes, q);
}

namespace experimental {

// Gives -1 when `group_size` is over the device's limit, and then counts groups of that limit.
inline int calculate_max_active_wg_per_xecore(int* groups, int group_size, int local_bytes = 0,
                                              int sub_group_size = 32, bool uses_barrier = false,
                                              bool large_registers = false) {
  const device_ext& device = get_current_device();
  const int limit = device.get_max_work_group_size();
  *groups = detail::GroupsPerCore(device, std::min(group_size, limit), local_bytes, sub_group_size,
                                  uses_barrier, large_registers);
  return group_size > limit ? -1 : 0;
}

// The launch that fills the device. A `largest_group` of zero sets no limit.
inline int calculate_max_potential_wg(int* groups, int* group_size, int largest_group,
                                      int local_bytes = 0, int sub_group_size = 32,
                                      bool uses_barrier = false, bool large_registers = false) {
  const device_ext& device = get_current_device();
  *group_size = device.get_max_work_group_size();
  if (largest_group != 0) *group_size = std::min(*group_size, largest_group);
  *groups = detail::CoreCount(device) * detail::GroupsPerCore(device, *group_size, local_bytes,
                                                              sub_group_size, uses_barrier,
                                                              large_registers);
  return 0;
}

inline constexpr sycl::memory_order barrier_memory_order = sycl::memory_order::seq_cst;

// Waits for every work-item of the launch, all of whose groups must fit on the device at once.
// `counter` starts at zero. The groups' arrivals add up to one flip of its top bit.
template <int Dimensions = 3>
void nd_range_barrier(const sycl::nd_item<Dimensions>& item,
                      sycl::atomic_ref<unsigned, barrier_memory_order, sycl::memory_scope::device,
                                       sycl::access::address_space::global_space>& counter,
                      SYCLEMU_CALL_SITE) {
  constexpr unsigned kPhase = 1U << 31;
  const auto group = item.get_group();
  sycl::group_barrier(group, sycl::memory_scope::device, site);
  if (group.leader()) {
    const auto others = static_cast<unsigned>(group.get_group_linear_range() - 1);
    const unsigned before =
        counter.fetch_add(group.get_group_linear_id() == 0 ? kPhase - others : 1);
    while (((counter.load() ^ before) & kPhase) == 0) {
    }
  }
  sycl::group_barrier(group, sycl::memory_scope::device, site);
}

// Consecutive work-items of a work-group, a power of two of them and at most a sub-group.
template <int Dimensions = 3>
class logical_group {
 public:
  logical_group(sycl::nd_item<Dimensions> item, sycl::group<Dimensions> /*parent*/, uint32_t size)
      : item_(item), size_(size) {}
  logical_group(sycl::nd_item<Dimensions> item) : item_(item), size_(Items()) {}

  uint32_t get_local_linear_id() const { return item_.get_local_linear_id() % size_; }
  uint32_t get_group_linear_id() const { return item_.get_local_linear_id() / size_; }
  uint32_t get_local_linear_range() const {
    return std::min(size_, Items() - get_group_linear_id() * size_);
  }
  uint32_t get_group_linear_range() const { return (Items() + size_ - 1) / size_; }

 private:
  uint32_t Items() const { return item_.get_local_range().size(); }

  sycl::nd_item<Dimensions> item_;
  uint32_t size_;
};

enum class group_type { work_group, sub_group, logical_group, root_group };

// A group whose kind is known only at run time.
template <int Dimensions = 3>
class group_base {
 public:
  group_base(sycl::nd_item<Dimensions> item) : item_(item), logical_(item) {}

  size_t get_local_linear_range() const {
    return type_ == group_type::sub_group ? item_.get_sub_group().get_local_linear_range()
                                          : logical_.get_local_linear_range();
  }
  size_t get_local_linear_id() const {
    return type_ == group_type::sub_group ? item_.get_sub_group().get_local_linear_id()
                                          : logical_.get_local_linear_id();
  }
  void barrier(SYCLEMU_CALL_SITE) const {
    if (type_ == group_type::work_group) {
      sycl::group_barrier(item_.get_group(), site);
    } else {
      sycl::group_barrier(item_.get_sub_group(), site);
    }
  }

 protected:
  sycl::nd_item<Dimensions> item_;
  logical_group<Dimensions> logical_;  // The whole work-group, unless a smaller one was given.
  group_type type_ = group_type::work_group;
};

template <class Group, int Dimensions = 3>
class group : public group_base<Dimensions> {
 public:
  group([[maybe_unused]] Group g, sycl::nd_item<Dimensions> item) : group_base<Dimensions>(item) {
    if constexpr (std::is_same_v<Group, sycl::sub_group>) {
      this->type_ = group_type::sub_group;
    } else if constexpr (!std::is_same_v<Group, sycl::group<Dimensions>>) {
      this->type_ = group_type::logical_group;
      this->logical_ = g;
    }
  }
};

}  // namespace experimental
}  // namespace syclcompat
