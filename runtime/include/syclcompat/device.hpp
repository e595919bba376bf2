// The process's devices, each with a context and a default in-order queue, and each thread's
// current one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <iostream>
#include <list>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <sycl/sycl.hpp>
#include <syclcompat/defs.hpp>
#include <syclcompat/device_info.hpp>
#include <type_traits>
#include <vector>

namespace syclcompat {

using event_ptr = sycl::event*;
using queue_ptr = sycl::queue*;
using device_ptr = char*;

inline void destroy_event(event_ptr event) { delete event; }

inline void has_capability_or_fail(const sycl::device& device,
                                   const std::initializer_list<sycl::aspect>& aspects) {
  for (const sycl::aspect aspect : aspects) {
    if (device.has(aspect)) continue;
    throw sycl::exception(sycl::make_error_code(sycl::errc::runtime),
                          device.get_info<sycl::info::device::name>() + " lacks the aspect " +
                              sycl::detail::kAspectNames.at(static_cast<size_t>(aspect)));
  }
}

namespace detail {

inline void PrintErrors(const sycl::exception_list& errors) {
  for (const std::exception_ptr& error : errors) {
    CodeOf([&] { std::rethrow_exception(error); });
  }
}

}  // namespace detail

class device_ext : public sycl::device {
 public:
  device_ext() : device_ext(sycl::device()) {}
  device_ext(const sycl::device& base, bool print_on_async_exceptions = false, bool in_order = true)
      : sycl::device(base), context_(base) {
    saved_ = default_ = create_queue(print_on_async_exceptions, in_order);
  }

  device_info get_device_info() const { return detail::Describe(*this); }
  void get_device_info(device_info& out) const { out = get_device_info(); }

#define SYCLEMU_FROM_INFO(name) \
  auto get_##name() const { return get_device_info().get_##name(); }
  SYCLEMU_FROM_INFO(major_version)
  SYCLEMU_FROM_INFO(minor_version)
  SYCLEMU_FROM_INFO(max_compute_units)
  SYCLEMU_FROM_INFO(max_clock_frequency)
  SYCLEMU_FROM_INFO(integrated)
  SYCLEMU_FROM_INFO(max_sub_group_size)
  SYCLEMU_FROM_INFO(max_register_size_per_work_group)
  SYCLEMU_FROM_INFO(max_work_group_size)
  SYCLEMU_FROM_INFO(global_mem_size)
  SYCLEMU_FROM_INFO(local_mem_size)
#undef SYCLEMU_FROM_INFO

  bool is_native_host_atomic_supported() const {
    return has(sycl::aspect::usm_atomic_host_allocations);
  }
  int get_mem_base_addr_align() const {
    return static_cast<int>(get_info<sycl::info::device::mem_base_addr_align>());
  }
  void get_memory_info(size_t& free_memory, size_t& total_memory) const {
    free_memory = get_info<sycl::ext::intel::info::device::free_memory>();
    total_memory = get_global_mem_size();
  }
  void has_capability_or_fail(const std::initializer_list<sycl::aspect>& aspects) const {
    syclcompat::has_capability_or_fail(*this, aspects);
  }

  sycl::context get_context() const { return context_; }

  // The device owns the queue until destroy_queue or reset.
  queue_ptr create_queue(bool print_on_async_exceptions = false, bool in_order = true) {
    const sycl::property_list properties =
        in_order ? Properties(sycl::property::queue::in_order()) : Properties();
    const sycl::device& base = *this;
    sycl::queue made = print_on_async_exceptions
                           ? sycl::queue(context_, base, detail::PrintErrors, properties)
                           : sycl::queue(context_, base, properties);
    const std::lock_guard lock(mutex_);
    return &queues_.emplace_back(std::move(made));
  }
  void destroy_queue(queue_ptr& queue) {
    const std::lock_guard lock(mutex_);
    if (queue == default_) throw std::invalid_argument("The default queue cannot be destroyed");
    if (queue == saved_) saved_ = default_;
    queues_.remove_if([&](const sycl::queue& owned) { return &owned == queue; });
    queue = nullptr;
  }

  queue_ptr default_queue() const {
    const std::lock_guard lock(mutex_);
    return default_;
  }
  void set_default_queue(const sycl::queue& queue) {
    default_queue()->wait_and_throw();
    const std::lock_guard lock(mutex_);
    *default_ = queue;
  }

  queue_ptr get_saved_queue() const {
    const std::lock_guard lock(mutex_);
    return saved_;
  }
  void set_saved_queue(queue_ptr queue) {
    const std::lock_guard lock(mutex_);
    saved_ = queue;
  }

  void queues_wait_and_throw() {
    for (sycl::queue& queue : Queues()) queue.wait_and_throw();
  }

  // Waits for every queue, and replaces them all with one new default queue.
  void reset(bool print_on_async_exceptions = false, bool in_order = true) {
    for (sycl::queue& queue : Queues()) queue.wait();
    queue_ptr fresh = create_queue(print_on_async_exceptions, in_order);
    const std::lock_guard lock(mutex_);
    queues_.remove_if([&](const sycl::queue& owned) { return &owned != fresh; });
    saved_ = default_ = fresh;
  }

 private:
  template <class... Others>
  static sycl::property_list Properties(Others... others) {
#ifdef SYCLCOMPAT_PROFILING_ENABLED
    return {sycl::property::queue::enable_profiling(), others...};
#else
    return {others...};
#endif
  }

  std::list<sycl::queue> Queues() const {
    const std::lock_guard lock(mutex_);
    return queues_;
  }

  sycl::context context_;
  mutable std::mutex mutex_;
  std::list<sycl::queue> queues_;
  queue_ptr default_ = nullptr;
  queue_ptr saved_ = nullptr;
};

namespace detail {

// The default device is first. A device that is filtered out stays alive, for those who hold it.
class DeviceList {
 public:
  static DeviceList& Get() {
    static DeviceList list;
    return list;
  }

  std::vector<device_ext*> Visible() const {
    const std::lock_guard lock(mutex_);
    return visible_;
  }

  device_ext& At(unsigned id) const {
    const std::lock_guard lock(mutex_);
    if (id >= visible_.size()) {
      throw std::runtime_error("There is no device " + std::to_string(id) + " among " +
                               std::to_string(visible_.size()));
    }
    return *visible_[id];
  }

  void Keep(const std::vector<std::string>& name_parts) {
    const auto unwanted = [&](const device_ext* device) {
      const std::string name = device->get_info<sycl::info::device::name>();
      return std::none_of(name_parts.begin(), name_parts.end(), [&](const std::string& part) {
        return name.find(part) != std::string::npos;
      });
    };
    const std::lock_guard lock(mutex_);
    visible_.erase(std::remove_if(visible_.begin(), visible_.end(), unwanted), visible_.end());
    ++generation_;
  }

  // The calling thread's choice, which a new filter returns to zero.
  unsigned& Current() const {
    thread_local unsigned id = 0;
    thread_local unsigned generation = 0;
    const std::lock_guard lock(mutex_);
    if (generation != generation_) id = 0;
    generation = generation_;
    return id;
  }

 private:
  DeviceList() {
    const sycl::device first;
    visible_.push_back(&all_.emplace_back(first));
    for (const sycl::device& device : sycl::device::get_devices()) {
      if (device != first) visible_.push_back(&all_.emplace_back(device));
    }
  }

  mutable std::mutex mutex_;
  std::list<device_ext> all_;
  std::vector<device_ext*> visible_;
  unsigned generation_ = 0;
};

}  // namespace detail

inline unsigned device_count() { return detail::DeviceList::Get().Visible().size(); }
inline device_ext& get_device(unsigned id) { return detail::DeviceList::Get().At(id); }
inline unsigned get_current_device_id() { return detail::DeviceList::Get().Current(); }
inline device_ext& get_current_device() { return get_device(get_current_device_id()); }

inline unsigned get_device_id(const sycl::device& device) {
  const std::vector<device_ext*> devices = detail::DeviceList::Get().Visible();
  for (unsigned id = 0; id < devices.size(); ++id) {
    if (*devices[id] == device) return id;
  }
  throw std::runtime_error("filter_device has removed " +
                           device.get_info<sycl::info::device::name>());
}

inline device_ext& cpu_device() {
  for (device_ext* device : detail::DeviceList::Get().Visible()) {
    if (device->is_cpu()) return *device;
  }
  throw std::runtime_error("There is no CPU device");
}

inline unsigned select_device(unsigned id) {
  get_device(id);
  return detail::DeviceList::Get().Current() = id;
}

template <class Selector,
          std::enable_if_t<std::is_invocable_r_v<int, Selector, const sycl::device&>, int> = 0>
void select_device(const Selector& selector) {
  select_device(get_device_id(sycl::device(selector)));
}

// Keeps only the devices whose names contain one of `name_parts`.
inline void filter_device(const std::vector<std::string>& name_parts) {
  detail::DeviceList::Get().Keep(name_parts);
}

inline void list_devices() {
  unsigned id = 0;
  for (const device_ext* device : detail::DeviceList::Get().Visible()) {
    std::cout << "Device " << id++ << ": " << device->get_info<sycl::info::device::name>() << '\n';
  }
}

inline sycl::context get_default_context() { return get_current_device().get_context(); }
inline sycl::queue get_default_queue() { return *get_current_device().default_queue(); }
inline void set_default_queue(const sycl::queue& q) { get_current_device().set_default_queue(q); }

inline sycl::queue create_queue(bool print_on_async_exceptions = false, bool in_order = true) {
  return *get_current_device().create_queue(print_on_async_exceptions, in_order);
}

inline void wait(sycl::queue q = get_default_queue()) { q.wait(); }
inline void wait_and_throw(sycl::queue q = get_default_queue()) { q.wait_and_throw(); }

}  // namespace syclcompat
