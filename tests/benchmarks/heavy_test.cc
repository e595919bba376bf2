// A test as users write them, with sizes chosen for a GPU: a few steps of a tiled n-body
// simulation.
#include <sycl/sycl.hpp>

#include <cmath>
#include <cstdlib>

namespace {

constexpr size_t kBodies = 8192;
constexpr size_t kTile = 128;
constexpr int kSteps = 4;

sycl::float3 Pull(sycl::float4 on, sycl::float4 from) {
  const sycl::float3 distance(from.x() - on.x(), from.y() - on.y(), from.z() - on.z());
  const float inverse = sycl::rsqrt(sycl::dot(distance, distance) + 0.01F);
  return distance * (from.w() * inverse * inverse * inverse);
}

void Step(sycl::queue& queue, const sycl::float4* bodies, sycl::float3* velocities) {
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<sycl::float4> tile(kTile, cgh);
    cgh.parallel_for(sycl::nd_range<1>(kBodies, kTile), [=](sycl::nd_item<1> item) {
      const sycl::float4 own = bodies[item.get_global_id(0)];
      sycl::float3 sum(0);
      for (size_t first = 0; first < kBodies; first += kTile) {
        tile[item.get_local_id(0)] = bodies[first + item.get_local_id(0)];
        sycl::group_barrier(item.get_group());
        for (size_t i = 0; i < kTile; ++i) sum += Pull(own, tile[i]);
        sycl::group_barrier(item.get_group());
      }
      velocities[item.get_global_id(0)] += sum;
    });
  });
}

}  // namespace

int main() {
  sycl::queue queue{sycl::property::queue::in_order()};
  auto* const bodies = sycl::malloc_shared<sycl::float4>(kBodies, queue);
  auto* const velocities = sycl::malloc_shared<sycl::float3>(kBodies, queue);
  for (size_t i = 0; i < kBodies; ++i) {
    bodies[i] = sycl::float4(i % 17, i % 23, i % 29, 1);
    velocities[i] = sycl::float3(0);
  }
  for (int step = 0; step < kSteps; ++step) Step(queue, bodies, velocities);
  queue.wait();

  float expected = 0;
  for (size_t i = 0; i < kBodies; ++i) expected += kSteps * Pull(bodies[0], bodies[i]).x();
  const bool is_right = std::abs(velocities[0].x() / expected - 1) < 1e-3F;
  sycl::free(bodies, queue);
  sycl::free(velocities, queue);
  return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
