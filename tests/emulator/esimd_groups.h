// Runs small ESIMD kernels, and looks at what the emulator reports of them.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdlib>
#include <string>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>
#include <vector>

namespace syclemu::tests {

// Gives what `body(id)` returns in each work-item of three groups.
template <class Body>
std::vector<int> RunGroups(size_t group_size, Body body) {
  std::vector<int> results(3 * group_size);
  sycl::queue queue;
  sycl::buffer buffer(results);
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor out(buffer, handler);
    handler.parallel_for(sycl::nd_range<1>(results.size(), group_size),
                         [=](sycl::nd_item<1> item) SYCL_ESIMD_KERNEL {
                           out[item.get_global_id()] =
                               body(static_cast<int>(item.get_global_id(0)));
                         });
  });
  const sycl::host_accessor done(buffer);
  return {done.begin(), done.end()};
}

// Runs in a new process, which must print `report`, and fail only if that is an error.
template <class Run>
void ExpectReport(const std::string& report, Run run) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run_and_exit = [&] {
    run();
    std::exit(0);
  };
  const auto as_reported = [&](int status) { return (status != 0) == report.starts_with("error"); };
  EXPECT_EXIT(run_and_exit(), as_reported, report);
}

}  // namespace syclemu::tests
