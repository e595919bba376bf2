#pragma once

#include <gtest/gtest.h>

#include <exception>
#include <ostream>
#include <string_view>
#include <sycl/exception_list.hpp>
#include <sycl/queue.hpp>
#include <syclemu/gtest/reports.hpp>
#include <syclemu/testing.hpp>
#include <vector>

// Runs each TEST_P of `suite` on each of `configurations`, such as EachProfile().
#define SYCLEMU_INSTANTIATE_TEST_SUITE(prefix, suite, ...)                              \
  INSTANTIATE_TEST_SUITE_P(                                                             \
      prefix, suite,                                                                    \
      ::testing::ValuesIn(std::vector<::syclemu::testing::Configuration>(__VA_ARGS__)), \
      ::testing::PrintToStringParamName())

namespace syclemu::testing {

inline void PrintTo(const Configuration& configuration, std::ostream* out) {
  *out << configuration.name;
}

// Gives each test a queue on its configuration's device. The queue's asynchronous errors fail the
// test, and its work ends with the test.
class KernelTest : public ::testing::TestWithParam<Configuration> {
 public:
  KernelTest(const KernelTest&) = delete;
  KernelTest& operator=(const KernelTest&) = delete;

 protected:
  KernelTest()
      : queue_(DeviceOf(GetParam()), [this](const sycl::exception_list& errors) { Fail(errors); }) {
  }
  ~KernelTest() override { queue_.wait_and_throw(); }

  sycl::queue& queue() { return queue_; }

 private:
  void Fail(const sycl::exception_list& errors) const {
    for (const std::exception_ptr& error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (const std::exception& thrown) {
        if (!EndedByReport(thrown)) ADD_FAILURE() << "asynchronous error: " << thrown.what();
      }
    }
  }

  // The report then decides whether the test fails.
  bool EndedByReport(const std::exception& error) const {
    for (const Report& report : log_.reports()) {
      if (std::string_view(error.what()).find(report.kind + ": ") != std::string_view::npos) {
        return true;
      }
    }
    return false;
  }

  ReportLog log_;
  sycl::queue queue_;
};

}  // namespace syclemu::testing
