// What a test framework needs of the emulator. <syclemu/gtest.hpp> adapts it to GoogleTest.
#pragma once

#include <string>
#include <sycl/device.hpp>
#include <vector>

namespace syclemu::testing {

// A device to run a test on.
struct Configuration {
  std::string name;  // Fit for a test's name.
  // NAME=VALUE entries that override the environment's. With none, this is the default device.
  std::vector<std::string> settings = {};
};

// When the default device is real hardware, each of these gives that device alone.
std::vector<Configuration> EachProfile();
std::vector<Configuration> EachSchedule();      // Forward, reverse, and random with a fixed seed.
std::vector<Configuration> EachSubGroupSize();  // Those of the default device.

// The same settings give the same device. Throws sycl::exception for a malformed one.
sycl::device DeviceOf(const Configuration& configuration);

struct Report {
  std::string kind;
  std::string text;
  bool is_error;
  bool was_expected;
};

// Records the checks' reports, from all threads, for as long as it exists. A line that was reported
// before the log began, or before it ended, is reported anew.
class ReportLog {
 public:
  // Reports of `expected_kind` are not printed, and do not fail the process.
  explicit ReportLog(std::string expected_kind = {});
  ReportLog(const ReportLog&) = delete;
  ReportLog& operator=(const ReportLog&) = delete;
  ~ReportLog();

  std::vector<Report> reports() const;

 private:
  friend class ReportLogs;

  std::string expected_kind_;
  std::vector<Report> reports_;
};

}  // namespace syclemu::testing
