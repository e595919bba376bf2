// The one place that prints what the checks find, and decides whether the process fails.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "emulator/report/backtrace.h"
#include "runtime/backend/libraries.h"
#include "runtime/backend/report_kind.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/settings/settings.h"

namespace syclemu::emulator {

// A place in the user's source. Reports of one kind and place are folded.
class Place {
 public:
  // Uses the caller's backtrace if `site` is null or lies in syclemu's own headers.
  static Place Of(intrinsics::CallSite site);

  // Stands for a place in a library that has been unloaded.
  static Place Unloaded() { return {}; }

  // A backtrace needs no such care, since it is emptied when one of its libraries is unloaded.
  bool PointsInto(const backend::Library& library) const { return library.Contains(site_); }

  // Whether this is a line alone, which says nothing of its callers.
  bool is_site() const { return site_ != nullptr; }

  // A site's callers are known only if this thread is at the site now.
  CallChain Chain() const;
  // "FILE:LINE".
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

// Reads the suppressions and starts the SARIF file, unless that was done. Throws backend::Error if
// either fails.
void OpenReportFiles();

CheckLevel LevelOf(ReportKind kind, Severity severity);

// Whether the user has lowered the kind from an error, or suppresses it anywhere.
bool MayBeAccepted(ReportKind kind);

// Calls `describe` only if the report is new and not suppressed. After an error, the process exits
// with status 1 where it would have exited with 0. Thread-safe.
void Report(ReportKind kind, Severity severity, const Place& place,
            const std::function<Finding()>& describe);

// Sees each report before it is printed. If it returns true, the report is neither printed nor
// counted. Setting one also forgets what has been reported, so that nothing is folded into that.
using ReportObserver = bool (*)(ReportKind kind, CheckLevel level, const std::string& text);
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
