#include "emulator/report/reporter.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "emulator/report/exit_status.h"
#include "emulator/report/pause.h"
#include "emulator/report/sarif.h"
#include "emulator/report/suppressions.h"
#include "runtime/backend/immortal.h"

// A debugger breaks here to stop just after a report is printed, on the stack that found the fault.
extern "C" [[gnu::noinline]] void syclemu_on_report(bool is_error) {
  asm volatile("" : : "r"(is_error));
}

namespace syclemu::emulator {
namespace {

struct Journal {
  // One line has many backtraces, and finding the line of each is slow. Each place has its callers
  // if a suppression could depend on them, and maps to whether it was suppressed.
  std::map<std::tuple<ReportKind, Severity, Place, const Backtrace*>, bool> places;
  std::set<std::tuple<ReportKind, CheckLevel, std::string>> lines;
  size_t errors = 0;
  size_t warnings = 0;
  size_t repeats = 0;
};

struct Capture {
  CheckLevels levels;
  Journal journal;
  std::string text;
};

struct Files {
  Suppressions suppressions;
  std::optional<SarifFile> sarif;
};

const Files& TheFiles() {
  return backend::Immortal([] {
    const Settings& settings = ProcessSettings();
    Files files;
    if (!settings.suppressions_file.empty()) {
      files.suppressions = Suppressions::Read(settings.suppressions_file);
    }
    if (!settings.report_file.empty()) files.sarif.emplace(settings.report_file);
    return files;
  });
}

struct Reporter {
  std::mutex mutex;
  Journal journal;
  std::optional<Capture> capture;
  ReportObserver observer = nullptr;
  pid_t process = 0;  // Whose the journal is. A forked child starts its own.
  backend::UnloadListener listener{[this](const backend::Library&) {
    const std::lock_guard lock(mutex);
    journal.places.clear();
  }};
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
  if (status != 0 || !ProcessHasFailed()) return;
  std::fflush(nullptr);
  _exit(1);
}

// Registered before the program's own exit handlers and statics, so it runs after them.
[[gnu::constructor(101)]] void SummarizeAtExit() {
  on_exit(Summarize, nullptr);
  std::at_quick_exit([] { Summarize(0, nullptr); });
}

std::string Format(ReportKind kind, CheckLevel level, const std::string& line,
                   const CallChain& chain, const Finding& finding) {
  std::string text = level == CheckLevel::kError ? "syclemu: error[" : "syclemu: warning[";
  text.append(NameOf(kind)).append("]: " + finding.message + "\n  at " + line + "\n");
  for (const std::string& note : finding.notes) text += "  " + note + "\n";
  if (chain.frames.size() == 1 && chain.UserFrame() != nullptr) return text;
  for (size_t i = 0; i < chain.frames.size(); ++i) {
    const Frame& frame = chain.frames[i];
    const std::string name = frame.Name();
    text += "  #" + std::to_string(i) + " " + (name.empty() ? "" : name + " ") + frame.Position() +
            "\n";
  }
  return text;
}

void Publish(ReportKind kind, bool is_error, const CallChain& chain, const Finding& finding,
             const std::string& text) {
  if (is_error) FailProcess();
  std::fputs(text.c_str(), stderr);
  if (const std::optional<SarifFile>& sarif = TheFiles().sarif) {
    std::string message = finding.message;
    for (const std::string& note : finding.notes) message += "\n" + note;
    sarif->Add(kind, is_error, message, chain);
  }
  syclemu_on_report(is_error);
  if (is_error && ProcessSettings().exit_on_error) {
    std::fflush(stdout);
    _exit(1);
  }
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

CallChain Place::Chain() const {
  if (site_ == nullptr) return backtrace_ != nullptr ? CallChain::Of(*backtrace_) : CallChain();
  CallChain alone = CallChain::Of(intrinsics::CallSite{site_});
  const Frame& site = alone.frames.front();
  CallChain now = CallChain::Of(CaptureBacktrace());
  const auto found = std::ranges::find_if(now.frames, [&site](const Frame& frame) {
    using std::filesystem::path;
    return frame.line == site.line && path(frame.file).filename() == path(site.file).filename();
  });
  if (found == now.frames.end()) return alone;
  now.frames.erase(now.frames.begin(), found);
  return now;
}

std::string Place::ToString() const {
  if (site_ != nullptr) return SiteLine({site_});
  return backtrace_ != nullptr ? UserLine(*backtrace_) : "a line of an unloaded library";
}

void OpenReportFiles() { TheFiles(); }

CheckLevel LevelOf(ReportKind kind, Severity severity) {
  if (severity == Severity::kFatal) return CheckLevel::kError;
  const std::optional<Capture>& capture = TheReporter().capture;
  const CheckLevels& levels = capture ? capture->levels : ProcessSettings().check_levels;
  if (const auto level = levels.find(kind); level != levels.end()) return level->second;
  return severity == Severity::kError ? CheckLevel::kError : CheckLevel::kWarning;
}

bool MayBeAccepted(ReportKind kind) {
  return LevelOf(kind, Severity::kError) != CheckLevel::kError ||
         TheFiles().suppressions.HasRuleFor(kind);
}

void Report(ReportKind kind, Severity severity, const Place& place,
            const std::function<Finding()>& describe) {
  const PauseChecks pause;
  const CheckLevel level = LevelOf(kind, severity);
  if (level == CheckLevel::kOff) return;

  const Suppressions& suppressions = TheFiles().suppressions;
  const Backtrace* const callers =
      place.is_site() && !suppressions.empty() ? &CaptureBacktrace() : nullptr;

  Reporter& reporter = TheReporter();
  const std::lock_guard lock(reporter.mutex);
  if (std::exchange(reporter.process, getpid()) != getpid()) reporter.journal = {};
  Journal& journal = reporter.capture ? reporter.capture->journal : reporter.journal;
  const auto [entry, is_new] = journal.places.try_emplace({kind, severity, place, callers}, false);
  bool& suppressed = entry->second;
  const CallChain chain = is_new ? place.Chain() : CallChain();
  const bool may_be_accepted = severity != Severity::kFatal;
  if (is_new) suppressed = may_be_accepted && suppressions.Accept(kind, chain);
  if (suppressed) return;
  const std::string line = is_new ? place.ToString() : "";
  if (line.empty() || !journal.lines.emplace(kind, level, line).second) {
    ++journal.repeats;
    return;
  }

  const Finding finding = describe();
  std::string text = Format(kind, level, line, chain, finding);
  if (may_be_accepted) text += "  suppression: " + Suppressions::LineFor(kind, chain) + "\n";
  if (reporter.observer != nullptr && reporter.observer(kind, level, text)) return;
  ++(level == CheckLevel::kError ? journal.errors : journal.warnings);
  if (reporter.capture) {
    reporter.capture->text += text;
  } else {
    Publish(kind, level == CheckLevel::kError, chain, finding, text);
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
