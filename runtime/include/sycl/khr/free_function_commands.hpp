// sycl_khr_free_function_commands. A command's first argument is a queue or a handler.
#pragma once

#include <sycl/ext/oneapi/experimental/enqueue_functions.hpp>
#include <utility>
#include <vector>

namespace sycl::khr {

template <class CommandGroup>
event submit_tracked(queue q, CommandGroup&& group) {
  return q.submit(std::forward<CommandGroup>(group));
}

template <class CommandGroup>
void submit(queue q, CommandGroup&& group) {
  q.submit(std::forward<CommandGroup>(group));
}

// `rest` is the kernel, and then any reductions.
#define SYCLEMU_LAUNCH(D, suffix)                                                          \
  template <class... Rest>                                                                 \
  void launch##suffix(sycl::detail::CommandTarget target, range<D> size, Rest&&... rest) { \
    ext::oneapi::experimental::parallel_for(target, size, rest...);                        \
  }                                                                                        \
  template <class... Rest>                                                                 \
  void launch_grouped##suffix(sycl::detail::CommandTarget target, range<D> size,           \
                              range<D> group_size, Rest&&... rest) {                       \
    ext::oneapi::experimental::nd_launch(target, nd_range<D>(size, group_size), rest...);  \
  }
SYCLEMU_LAUNCH(1, )
SYCLEMU_LAUNCH(2, )
SYCLEMU_LAUNCH(3, )
SYCLEMU_LAUNCH(1, _reduce)
SYCLEMU_LAUNCH(2, _reduce)
SYCLEMU_LAUNCH(3, _reduce)
#undef SYCLEMU_LAUNCH

template <class... Rest>
void launch_task(sycl::detail::CommandTarget target, Rest&&... rest) {
  ext::oneapi::experimental::single_task(target, rest...);
}

// Each takes what the handler's member of that name takes.
#define SYCLEMU_COMMAND(name, member)                             \
  template <class... Args>                                        \
  void name(sycl::detail::CommandTarget target, Args&&... args) { \
    target.Add([&](handler& h) { h.member(args...); });           \
  }
SYCLEMU_COMMAND(memcpy, memcpy)
SYCLEMU_COMMAND(memset, memset)
SYCLEMU_COMMAND(copy, copy)
SYCLEMU_COMMAND(fill, fill)
SYCLEMU_COMMAND(update_host, update_host)
SYCLEMU_COMMAND(prefetch, prefetch)
SYCLEMU_COMMAND(mem_advise, mem_advise)
#undef SYCLEMU_COMMAND

inline void command_barrier(sycl::detail::CommandTarget target) {
  ext::oneapi::experimental::barrier(target);
}

inline void event_barrier(sycl::detail::CommandTarget target, const std::vector<event>& events) {
  ext::oneapi::experimental::partial_barrier(target, events);
}

}  // namespace sycl::khr
