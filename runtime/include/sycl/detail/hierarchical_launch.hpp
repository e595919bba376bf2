// parallel_for_work_group. See h_item.hpp for how such a kernel runs.
#pragma once

#include <cstdint>
#include <sycl/detail/launch.hpp>
#include <sycl/h_item.hpp>

namespace sycl::detail {

template <int D, class Kernel>
struct HierarchicalBody {
  SYCLEMU_INLINE void operator()() const {
    if ((intrinsics::LocalId(0) | intrinsics::LocalId(1) | intrinsics::LocalId(2)) != 0) return;
    const auto running = Internal::Make<group<D>>();
    call(Internal::Make<group<D>>(running.get_group_id(), running.get_local_range(),
                                  running.get_group_range()));
  }

  KernelCall<Kernel, group<D>> call;
};

template <class Name>
struct HierarchicalLauncher {
  template <int D, class Kernel>
  static void Launch(handler& cgh, range<D> groups, range<D> group_size, const Kernel& kernel) {
    range<D> size = groups;
    for (int d = 0; d < D; ++d) {
      // The launch refuses SIZE_MAX items.
      if (__builtin_mul_overflow(groups[d], group_size[d], &size[d])) size[d] = SIZE_MAX;
    }
    LaunchCall<Name>(cgh, HierarchicalBody<D, Kernel>{{kernel}}, nd_range<D>(size, group_size));
  }

  // Groups have the size that the kernel requires, and otherwise one item.
  template <int D, class Kernel>
  static void Launch(handler& cgh, range<D> groups, const Kernel& kernel) {
    constexpr Extent kSize = KernelCall<Kernel, group<D>>::Attributes::Get().work_group_size;
    Launch(cgh, groups, FromAxes<range<D>>(kSize[0], kSize[1], kSize[2]), kernel);
  }
};

}  // namespace sycl::detail

template <int D, class Kernel>
inline constexpr bool
    syclemu::intrinsics::kLoopsOverItems<sycl::detail::HierarchicalBody<D, Kernel>> = true;
