// Kernels whose loops over items must be vectorised. Each adds floats or bytes.
#include <sycl/sycl.hpp>

#include <cstdint>

void AddBytes(sycl::queue& queue, const uint8_t* in, uint8_t* out, sycl::nd_range<2> tiles) {
  queue.parallel_for(tiles.get_global_range(), [=](sycl::item<2> item) {
    out[item.get_linear_id()] += in[item.get_linear_id()];
  });
  queue.parallel_for(tiles, [=](sycl::nd_item<2> item) {
    out[item.get_global_linear_id()] += in[item.get_global_linear_id()];
  });
  queue.parallel_for(tiles, [=](sycl::nd_item<2>) {
    const sycl::group<2> group = sycl::ext::oneapi::this_work_item::get_work_group<2>();
    out[group.get_group_linear_id() * 64 + group.get_local_id(1)] += in[group.get_local_id(1)];
  });
}

void AddFloats(sycl::handler& cgh, const sycl::accessor<float, 3>& in,
               const sycl::accessor<float, 3>& out, sycl::nd_range<3> tiles) {
  cgh.parallel_for(tiles.get_global_range(), [=](sycl::id<3> at) { out[at] += in[at]; });
  cgh.parallel_for(tiles, [=](sycl::nd_item<3> item) {
    const sycl::id<3> at = item.get_global_id();
    out[at[0]][at[1]][at[2]] += in[at + 1];
  });
}
