// sycl_ext_oneapi_enqueue_functions: free functions that submit to a queue or add to a handler.
#pragma once

#include <cstddef>
#include <sycl/ext/oneapi/kernel_properties/properties.hpp>
#include <sycl/handler.hpp>
#include <sycl/queue.hpp>
#include <sycl/reduction.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace sycl::detail {

// Every function's first parameter: a handler, or a queue on which to make a command group.
class CommandTarget {
 public:
  CommandTarget(handler& group) : handler_(&group) {}
  CommandTarget(const queue& target) : queue_(&target) {}

  template <class Command>
  void Add(const Command& command) const {
    if (handler_ != nullptr) {
      command(*handler_);
    } else {
      queue(*queue_).submit(command);
    }
  }

 private:
  handler* handler_ = nullptr;
  const queue* queue_ = nullptr;
};

template <class Kernel>
using IfNoKernelObject = std::enable_if_t<!std::is_same_v<Kernel, kernel>, int>;

}  // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

template <class Range, class Properties = empty_properties_t>
class launch_config {
  static constexpr auto kDemands = sycl::detail::PropertyAttributes<Properties>::Get();
  static_assert(kDemands.sub_group_size == 0 && kDemands.work_group_dimensions == 0 &&
                    kDemands.aspects == 0 && kDemands.max_work_group_size[0] == 0 &&
                    kDemands.max_work_group_items == 0,
                "A property that changes the kernel belongs in its get(properties_tag)");

 public:
  launch_config(Range range, Properties properties = {}) : impl_{range, properties} {}

 private:
  friend struct sycl::detail::Internal;
  struct {
    Range range;
    Properties properties;
  } impl_;
};

template <class CommandGroup>
event submit_with_event(queue q, CommandGroup&& group) {
  return q.submit(std::forward<CommandGroup>(group));
}

template <class CommandGroup>
void submit(queue q, CommandGroup&& group) {
  q.submit(std::forward<CommandGroup>(group));
}

// No property of a submission changes its result.
template <class Properties, class CommandGroup>
event submit_with_event(queue q, Properties /*properties*/, CommandGroup&& group) {
  return q.submit(std::forward<CommandGroup>(group));
}

template <class Properties, class CommandGroup>
void submit(queue q, Properties /*properties*/, CommandGroup&& group) {
  q.submit(std::forward<CommandGroup>(group));
}

// This, and the forms below with a sycl::kernel, throw as the handler's do.
template <class... Args>
void single_task(sycl::detail::CommandTarget target, const kernel& object, Args&&... args) {
  target.Add([&](handler& h) {
    h.set_args(args...);
    h.single_task(object);
  });
}

template <class Name = sycl::detail::Unnamed, class Kernel,
          sycl::detail::IfNoKernelObject<Kernel> = 0>
void single_task(sycl::detail::CommandTarget target, const Kernel& kernel) {
  target.Add([&](handler& h) { h.single_task<Name>(kernel); });
}

// After a sycl::kernel come its arguments, in place of reductions.
#define SYCLEMU_LAUNCH(function, Range)                                                            \
  template <class Name = sycl::detail::Unnamed, int Dimensions, class Kernel, class... Reductions> \
  void function(sycl::detail::CommandTarget target, Range<Dimensions> extent,                      \
                const Kernel& kernel, Reductions&&... reductions) {                                \
    target.Add([&](handler& h) {                                                                   \
      if constexpr (std::is_same_v<Kernel, sycl::kernel>) {                                        \
        h.set_args(reductions...);                                                                 \
        h.parallel_for(extent, kernel);                                                            \
      } else {                                                                                     \
        h.parallel_for<Name>(extent, reductions..., kernel);                                       \
      }                                                                                            \
    });                                                                                            \
  }                                                                                                \
  template <class Name = sycl::detail::Unnamed, int Dimensions, class Properties, class Kernel,    \
            class... Reductions>                                                                   \
  void function(sycl::detail::CommandTarget target,                                                \
                launch_config<Range<Dimensions>, Properties> config, const Kernel& kernel,         \
                Reductions&&... reductions) {                                                      \
    const auto& launch = sycl::detail::Internal::Impl(config);                                     \
    target.Add([&](handler& h) {                                                                   \
      sycl::detail::ApplyLaunchProperties(h, launch.properties, 0);                                \
      experimental::function<Name>(h, launch.range, kernel, reductions...);                        \
    });                                                                                            \
  }
SYCLEMU_LAUNCH(parallel_for, range)
SYCLEMU_LAUNCH(nd_launch, nd_range)
#undef SYCLEMU_LAUNCH

inline void memcpy(sycl::detail::CommandTarget target, void* to, const void* from, size_t bytes) {
  target.Add([&](handler& h) { h.memcpy(to, from, bytes); });
}

template <class T>
void copy(sycl::detail::CommandTarget target, const T* from, T* to, size_t count) {
  experimental::memcpy(target, to, from, count * sizeof(T));
}

inline void memset(sycl::detail::CommandTarget target, void* to, int value, size_t bytes) {
  target.Add([&](handler& h) { h.memset(to, value, bytes); });
}

template <class T>
void fill(sycl::detail::CommandTarget target, T* to, const T& pattern, size_t count) {
  target.Add([&](handler& h) { h.fill(to, pattern, count); });
}

inline void prefetch(sycl::detail::CommandTarget target, void* address, size_t bytes) {
  target.Add([&](handler& h) { h.prefetch(address, bytes); });
}

inline void mem_advise(sycl::detail::CommandTarget target, void* address, size_t bytes,
                       int advice) {
  target.Add([&](handler& h) { h.mem_advise(address, bytes, advice); });
}

inline void barrier(sycl::detail::CommandTarget target) {
  target.Add([](handler& h) { h.ext_oneapi_barrier(); });
}

inline void partial_barrier(sycl::detail::CommandTarget target, const std::vector<event>& events) {
  target.Add([&](handler& h) { h.ext_oneapi_barrier(events); });
}

}  // namespace sycl::ext::oneapi::experimental
