// Launches a plain function as a kernel.
#pragma once

#include <stdexcept>
#include <string>
#include <sycl/sycl.hpp>
#include <syclcompat/device.hpp>
#include <syclcompat/dims.hpp>
#include <syclcompat/launch_policy.hpp>
#include <syclcompat/traits.hpp>
#include <type_traits>

namespace syclcompat {
namespace detail {

template <auto F, class... Args>
using EventIfInvocable = std::enable_if_t<device_fn_invocable<F, Args...>::value, sycl::event>;

template <class Range>
struct ItemOf {
  using type = sycl::item<Range::dimensions>;
};
template <int Dimensions>
struct ItemOf<sycl::nd_range<Dimensions>> {
  using type = sycl::nd_item<Dimensions>;
};

}  // namespace detail

// Rounds `global` up to whole work-groups.
template <int Dimensions>
sycl::nd_range<Dimensions> compute_nd_range(sycl::range<Dimensions> global,
                                            sycl::range<Dimensions> local) {
  for (int d = 0; d < Dimensions; ++d) {
    if (local[d] == 0 || local[d] > global[d]) {
      throw std::invalid_argument("A work-group size of " + std::to_string(local[d]) +
                                  " is not between 1 and the global size, " +
                                  std::to_string(global[d]));
    }
  }
  return {(global + local - 1) / local * local, local};
}

inline sycl::nd_range<1> compute_nd_range(int global, int local) {
  if (global < 0 || local < 0) throw std::invalid_argument("A size cannot be negative");
  return compute_nd_range<1>(global, local);
}

template <auto F, int Dimensions, class... Args>
detail::EventIfInvocable<F, Args...> launch(const sycl::nd_range<Dimensions>& range, sycl::queue q,
                                            Args... args) {
  return q.parallel_for(range, [=](sycl::nd_item<Dimensions>) { F(args...); });
}

template <auto F, int Dimensions, class... Args>
detail::EventIfInvocable<F, Args...> launch(const sycl::nd_range<Dimensions>& range, Args... args) {
  return syclcompat::launch<F>(range, get_default_queue(), args...);
}

template <auto F, class... Args>
detail::EventIfInvocable<F, Args...> launch(const dim3& groups, const dim3& items, sycl::queue q,
                                            Args... args) {
  return syclcompat::launch<F>(detail::GridRange(groups, items), q, args...);
}

template <auto F, class... Args>
detail::EventIfInvocable<F, Args...> launch(const dim3& groups, const dim3& items, Args... args) {
  return syclcompat::launch<F>(groups, items, get_default_queue(), args...);
}

namespace experimental {

// With local_mem_size in the policy, F takes a pointer to that memory as its last argument.
template <auto F, class Policy, class... Args>
sycl::event launch(Policy policy, sycl::queue q, Args... args) {
  static_assert(args_compatible<Policy, F, Args...>,
                "The function cannot take these arguments. With local_mem_size, and only then, "
                "its last parameter is a char*");
  using Item = typename detail::ItemOf<typename Policy::RangeT>::type;
  return q.submit([&](sycl::handler& h) {
    if constexpr (Policy::HasLocalMem) {
      // Kernels cast this memory to other types, so it is aligned for any of them.
      struct alignas(64) Line {
        char bytes[64];
      };
      const sycl::local_accessor<Line> lines((policy.get_local_mem_size() + 63) / 64, h);
      h.parallel_for(policy.get_range(), policy.get_kernel_properties(), [=](Item) {
        F(args..., reinterpret_cast<char*>(
                       lines.template get_multi_ptr<sycl::access::decorated::no>().get()));
      });
    } else {
      h.parallel_for(policy.get_range(), policy.get_kernel_properties(), [=](Item) { F(args...); });
    }
  });
}

template <auto F, class Policy, class... Args>
sycl::event launch(Policy policy, Args... args) {
  return experimental::launch<F>(policy, get_default_queue(), args...);
}

}  // namespace experimental
}  // namespace syclcompat
