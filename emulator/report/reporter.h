// The one place that prints what the checks find, and decides whether the process fails.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/report/backtrace.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/settings/settings.h"

namespace syclemu::emulator {

// A place in the user's source. Reports of one kind and place are folded.
class Place {
 public:
  // Uses the caller's backtrace if `site` is null or lies in syclemu's own headers.
  static Place Of(intrinsics::CallSite site);

  std::string ToString() const;

  friend auto operator<=>(const Place&, const Place&) = default;

 private:
  Place() = default;

  const void* site_ = nullptr;
  const Backtrace* backtrace_ = nullptr;
};

enum class Severity {
  kTolerated,  // A warning, unless the user says otherwise.
  kError,      // An error, unless the user says otherwise.
  kFatal,      // An error in any case, since the work cannot go on.
};

struct Finding {
  std::string message;
  std::vector<std::string> notes = {};  // Printed below the place, one on each line.
};

CheckLevel LevelOf(std::string_view kind, Severity severity);

// Calls `describe` only if the report is printed. After an error, the process exits with status 1
// where it would have exited with 0. Thread-safe.
void Report(std::string_view kind, Severity severity, const Place& place,
            const std::function<Finding()>& describe);

// Sees each report before it is printed. If it returns true, the report is neither printed nor
// counted. Setting one also forgets what has been reported, so that nothing is folded into that.
using ReportObserver = bool (*)(std::string_view kind, CheckLevel level, const std::string& text);
void SetReportObserver(ReportObserver observer);

// For tests: while one exists, reports go to it, and do not fail the process.
class ReportCapture {
 public:
  explicit ReportCapture(CheckLevels levels = {});
  ReportCapture(const ReportCapture&) = delete;
  ReportCapture& operator=(const ReportCapture&) = delete;
  ~ReportCapture();

  std::string text() const;
};

}  // namespace syclemu::emulator
