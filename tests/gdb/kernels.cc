// The program that the scripts debug. They name its lines by the labels in its comments.
#include <cstdint>
#include <string_view>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>

namespace {

namespace esimd = sycl::ext::intel::esimd;

int Twice(int value) {
  return 2 * value;  // @twice
}

void Flat(sycl::queue& queue, int* out) {
  queue.parallel_for(sycl::range<2>(4, 32), [=](sycl::item<2> item) {
    const int linear = static_cast<int>(item.get_linear_id());
    out[linear] = Twice(linear);  // @flat_store
  });
}

void Grouped(sycl::queue& queue, int* out) {
  queue.parallel_for(sycl::nd_range<2>({4, 32}, {2, 8}), [=](sycl::nd_item<2> item) {
    const size_t linear = item.get_global_linear_id();
    out[linear] = 1;  // @grouped_store
  });
}

void Barrier(sycl::queue& queue, int* out) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::local_accessor<int> tile(8, handler);
    handler.parallel_for(sycl::nd_range<1>(128, 8), [=](sycl::nd_item<1> item) {
      const int mine = static_cast<int>(item.get_global_id(0));
      tile[item.get_local_id(0)] = Twice(mine);           // @fill
      sycl::group_barrier(item.get_group());              // @barrier
      const int mirror = tile[7 - item.get_local_id(0)];  // @read
      out[mine] = mirror;                                 // @store
    });
  });
}

void Faulty(sycl::queue& queue, const int* out) {
  queue.parallel_for(sycl::nd_range<1>(8, 8), [=](sycl::nd_item<1> item) {
    const int mine = static_cast<int>(item.get_global_id(0));
    if (mine == out[0] + 5) {
      sycl::group_barrier(item.get_group());  // @odd_barrier
    } else {
      sycl::group_barrier(item.get_group());  // @usual_barrier
    }
  });
}

void Values(sycl::queue& queue, int* out) {
  int grid[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  sycl::buffer<int, 2> buffer(grid, sycl::range<2>(3, 4));
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor box(buffer, handler, sycl::range<2>(2, 2), sycl::id<2>(1, 1));
    handler.single_task([=] {
      [[maybe_unused]] const sycl::half half = -1.5F;
      [[maybe_unused]] const sycl::ext::oneapi::bfloat16 brain = 0.25F;
      [[maybe_unused]] const sycl::vec<sycl::half, 3> vec(1.0F, 2.0F, 3.5F);
      [[maybe_unused]] const sycl::marray<int8_t, 2> marray(-1, 65);
      [[maybe_unused]] const sycl::nd_range<2> nd_range({4, 6}, {2, 3});
      esimd::simd<int, 12> simd(0, 1);
      [[maybe_unused]] const auto& reference = simd;
      [[maybe_unused]] const auto mask = simd > 8;
      [[maybe_unused]] const auto strided = simd.select<3, 4>(1);
      auto matrix = simd.bit_cast_view<int, 3, 4>();
      [[maybe_unused]] const auto corner = matrix.select<2, 1, 2, 2>(1, 1);
      [[maybe_unused]] const auto bytes = matrix.row(2).bit_cast_view<uint8_t>().select<2, 4>(4);
      out[0] = box[0][0];  // @values
    });
  });
}

}  // namespace

int main(int /*argc*/, char** argv) {
  sycl::queue queue;
  int* out = sycl::malloc_shared<int>(128, queue);
  queue.fill(out, 0, 128).wait();
  const std::string_view kernel = argv[1];  // @main
  if (kernel == "flat") Flat(queue, out);
  if (kernel == "grouped") Grouped(queue, out);
  if (kernel == "barrier") Barrier(queue, out);
  if (kernel == "faulty") Faulty(queue, out);
  if (kernel == "values") Values(queue, out);
  queue.wait();
  sycl::free(out, queue);
}
