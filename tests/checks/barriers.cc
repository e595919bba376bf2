// Barrier kernels for sanitizers_test.py. The argument names the bug to plant, if any.
#include <climits>
#include <string>
#include <sycl/sycl.hpp>

#include "tests/emulator/host_calls.h"

int main(int argc, char** argv) {
  const std::string bug = argc > 1 ? argv[1] : "";
  const int overrun = bug == "overrun" ? 1 : 0;
  const int overflow = bug == "overflow" ? 1 : 0;
  const bool race = bug == "race";

  constexpr size_t kGroups = 4;
  constexpr size_t kItems = 32;
  int errors = 0;
  sycl::queue q([&errors](const sycl::exception_list& list) { errors += list.size(); });
  int* sums = sycl::malloc_shared<int>(kGroups, q);
  // The second launch abandons its fibers, and the third needs new ones.
  // ThreadSanitizer misses a race when an unrelated lock happens to order it, so that gets more.
  for (int launch = 0; launch < (race ? 30 : 3); ++launch) {
    const bool throws = launch == 1;
    q.submit([&](sycl::handler& h) {
      const sycl::local_accessor<int> part(kItems, h);
      h.parallel_for(sycl::nd_range<1>(kGroups * kItems, kItems), [=](sycl::nd_item<1> it) {
        const size_t l = it.get_local_id(0);
        volatile int own[2] = {1, INT_MAX};
        part[l] = sycl::reduce_over_group(it.get_sub_group(), 1, sycl::plus<>());
        for (size_t step = kItems / 2; step > 0; step /= 2) {
          sycl::group_barrier(it.get_group());
          if (l < step) part[l] += part[l + step];
        }
        if (throws && l == 5) syclemu::ThrowFromKernel("thrown");
        if (l == 7) own[1 + overrun] = own[1] + overflow;
        if (l == 0) sums[race ? 0 : it.get_group(0)] = part[0];
      });
    });
    q.wait_and_throw();
  }
  const bool right = sums[0] == kItems * kItems && errors == 1;
  sycl::free(sums, q);
  return right ? 0 : 3;
}
