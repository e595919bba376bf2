#include <algorithm>
#include <cstddef>
#include <sycl/handler.hpp>

#include "runtime/core/commands/command_group.h"
#include "runtime/core/commands/queue.h"

namespace sycl::detail {

Extent ChooseLocalSize(handler& cgh, const Extent& global_size,
                       const syclemu::backend::KernelAttributes& kernel) {
  if (kernel.work_group_dimensions != 0) return kernel.work_group_size;
  const auto& device = syclemu::runtime::Impl(cgh)->queue().device().description();
  constexpr size_t kPreferredItems = 256;
  size_t room =
      std::min<size_t>(kPreferredItems, kernel.explicit_simd ? device.max_esimd_work_group_size
                                                             : device.max_work_group_size);
  if (kernel.max_work_group_items != 0) room = std::min(room, kernel.max_work_group_items);
  Extent local = {{1, 1, 1}};
  for (int axis = 0; axis < 3; ++axis) {
    const size_t most = kernel.max_work_group_size[axis];
    size_t size = std::clamp<size_t>(global_size[axis], 1, most == 0 ? room : std::min(room, most));
    while (global_size[axis] % size != 0) --size;
    local[axis] = size;
    room /= size;
  }
  return local;
}

}  // namespace sycl::detail
