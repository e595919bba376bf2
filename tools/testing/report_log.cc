#include <algorithm>
#include <mutex>
#include <syclemu/testing.hpp>
#include <utility>
#include <vector>

#include "emulator/report/reporter.h"
#include "runtime/backend/immortal.h"

namespace syclemu::testing {

// The logs that exist.
class ReportLogs {
 public:
  static ReportLogs& Get() { return backend::Immortal<ReportLogs>(); }

  void Add(ReportLog* log) {
    emulator::SetReportObserver(Record);
    const std::lock_guard lock(mutex_);
    logs_.push_back(log);
  }

  void Remove(ReportLog* log) {
    emulator::SetReportObserver(Record);
    const std::lock_guard lock(mutex_);
    std::erase(logs_, log);
  }

  std::vector<Report> Read(const ReportLog& log) {
    const std::lock_guard lock(mutex_);
    return log.reports_;
  }

 private:
  static bool Record(ReportKind found, CheckLevel level, const std::string& text) {
    const std::string_view kind = NameOf(found);
    ReportLogs& self = Get();
    const std::lock_guard lock(self.mutex_);
    const bool expected = std::ranges::any_of(
        self.logs_, [kind](const ReportLog* log) { return log->expected_kind_ == kind; });
    for (ReportLog* log : self.logs_) {
      log->reports_.push_back({std::string(kind), text, level == CheckLevel::kError, expected});
    }
    return expected;
  }

  std::mutex mutex_;
  std::vector<ReportLog*> logs_;
};

ReportLog::ReportLog(std::string expected_kind) : expected_kind_(std::move(expected_kind)) {
  ReportLogs::Get().Add(this);
}

ReportLog::~ReportLog() { ReportLogs::Get().Remove(this); }

std::vector<Report> ReportLog::reports() const { return ReportLogs::Get().Read(*this); }

}  // namespace syclemu::testing
