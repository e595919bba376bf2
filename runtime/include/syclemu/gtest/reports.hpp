// With this header anywhere in a program, a check's error fails the test during which it is found.
#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <sycl/exception.hpp>
#include <syclemu/testing.hpp>

// Runs the statement, which must wait for its kernels, and expects a report of the given kind.
#define SYCLEMU_EXPECT_REPORT(kind, ...) \
  EXPECT_TRUE(::syclemu::testing::IsReported(kind, [&] { __VA_ARGS__; }))

namespace syclemu::testing {

template <class Action>
::testing::AssertionResult IsReported(const std::string& kind, const Action& action) {
  const ReportLog log(kind);
  try {
    action();
  } catch (const sycl::exception& error) {
    if (error.code() != sycl::errc::kernel) throw;  // Some reports end their kernel so.
    if (log.reports().empty()) throw;
  }
  for (const Report& report : log.reports()) {
    if (report.kind == kind) return ::testing::AssertionSuccess() << report.text;
  }
  return ::testing::AssertionFailure() << "nothing of the kind " << kind << " was reported";
}

class ReportListener : public ::testing::EmptyTestEventListener {
 public:
  static bool Install() {
    ::testing::UnitTest::GetInstance()->listeners().Append(new ReportListener);
    return true;
  }

  void OnTestStart(const ::testing::TestInfo& /*test*/) override { log_.emplace(); }

  void OnTestEnd(const ::testing::TestInfo& test) override {
    for (const Report& report : log_->reports()) {
      if (!report.is_error || report.was_expected) continue;
      ADD_FAILURE_AT(test.file(), test.line()) << report.text;
    }
    log_.reset();
  }

 private:
  std::optional<ReportLog> log_;
};

inline const bool kReportListenerIsInstalled = ReportListener::Install();

}  // namespace syclemu::testing
