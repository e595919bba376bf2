#include "emulator/report/reporter.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "emulator/report/pause.h"
#include "runtime/backend/immortal.h"

// A debugger breaks here to stop just after a report is printed, on the stack that found the fault.
extern "C" [[gnu::noinline]] void syclemu_on_report(bool is_error) {
  asm volatile("" : : "r"(is_error));
}

namespace syclemu::emulator {
namespace {

struct Journal {
  // One line has many backtraces, and finding the line of each is slow.
  std::set<std::tuple<std::string, CheckLevel, Place>> places;
  std::set<std::tuple<std::string, CheckLevel, std::string>> lines;
  size_t errors = 0;
  size_t warnings = 0;
  size_t repeats = 0;
};

struct Capture {
  CheckLevels levels;
  Journal journal;
  std::string text;
};

struct Reporter {
  std::mutex mutex;
  Journal journal;
  std::optional<Capture> capture;
  ReportObserver observer = nullptr;
  pid_t process = 0;  // The one that last reported: a forked child does not inherit a failure.
};

Reporter& TheReporter() { return backend::Immortal<Reporter>(); }

void Summarize(int status, void*) {
  Reporter& reporter = TheReporter();
  if (reporter.process != getpid()) return;
  const std::lock_guard lock(reporter.mutex);
  const Journal& journal = reporter.journal;
  if (journal.errors + journal.repeats == 0) return;
  std::fprintf(stderr, "syclemu: %zu error(s), %zu warning(s), %zu repeat(s) not shown\n",
               journal.errors, journal.warnings, journal.repeats);
  if (status != 0 || journal.errors == 0) return;
  std::fflush(nullptr);
  _exit(1);
}

// Registered before the program's own exit handlers and statics, so it runs after them.
[[gnu::constructor(101)]] void SummarizeAtExit() {
  on_exit(Summarize, nullptr);
  std::at_quick_exit([] { Summarize(0, nullptr); });
}

std::string Format(std::string_view kind, CheckLevel level, const std::string& line,
                   const Finding& finding) {
  std::string text = level == CheckLevel::kError ? "syclemu: error[" : "syclemu: warning[";
  text.append(kind).append("]: " + finding.message + "\n  at " + line + "\n");
  for (const std::string& note : finding.notes) text += "  " + note + "\n";
  return text;
}

}  // namespace

Place Place::Of(intrinsics::CallSite site) {
  Place place;
  if (IsUserSite(site)) {
    place.site_ = site.location;
  } else {
    place.backtrace_ = &CaptureBacktrace();
  }
  return place;
}

std::string Place::ToString() const {
  return site_ != nullptr ? SiteLine({site_}) : UserLine(*backtrace_);
}

CheckLevel LevelOf(std::string_view kind, Severity severity) {
  if (severity == Severity::kFatal) return CheckLevel::kError;
  const std::optional<Capture>& capture = TheReporter().capture;
  const CheckLevels& levels = capture ? capture->levels : ProcessSettings().check_levels;
  if (const auto level = levels.find(kind); level != levels.end()) return level->second;
  return severity == Severity::kError ? CheckLevel::kError : CheckLevel::kWarning;
}

void Report(std::string_view kind, Severity severity, const Place& place,
            const std::function<Finding()>& describe) {
  const PauseChecks pause;
  const CheckLevel level = LevelOf(kind, severity);
  if (level == CheckLevel::kOff) return;

  Reporter& reporter = TheReporter();
  const std::lock_guard lock(reporter.mutex);
  Journal& journal = reporter.capture ? reporter.capture->journal : reporter.journal;
  std::string line;
  if (journal.places.emplace(kind, level, place).second) line = place.ToString();
  if (line.empty() || !journal.lines.emplace(kind, level, line).second) {
    ++journal.repeats;
    return;
  }
  const std::string text = Format(kind, level, line, describe());
  if (reporter.observer != nullptr && reporter.observer(kind, level, text)) return;
  ++(level == CheckLevel::kError ? journal.errors : journal.warnings);
  if (reporter.capture) {
    reporter.capture->text += text;
  } else {
    reporter.process = getpid();
    std::fputs(text.c_str(), stderr);
    syclemu_on_report(level == CheckLevel::kError);
  }
}

void SetReportObserver(ReportObserver observer) {
  Reporter& reporter = TheReporter();
  const std::lock_guard lock(reporter.mutex);
  reporter.observer = observer;
  reporter.journal.places.clear();
  reporter.journal.lines.clear();
}

ReportCapture::ReportCapture(CheckLevels levels) {
  const std::lock_guard lock(TheReporter().mutex);
  TheReporter().capture = Capture{std::move(levels), {}, {}};
}

ReportCapture::~ReportCapture() {
  const std::lock_guard lock(TheReporter().mutex);
  TheReporter().capture.reset();
}

std::string ReportCapture::text() const {
  const std::lock_guard lock(TheReporter().mutex);
  return TheReporter().capture->text;
}

}  // namespace syclemu::emulator
