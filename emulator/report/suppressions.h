// The reports that a project has accepted, in the style of the sanitizers' suppression files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emulator/report/backtrace.h"
#include "runtime/backend/report_kind.h"

namespace syclemu::emulator {

// Each line is KIND:PATTERN. docs/checks.md has the rules.
class Suppressions {
 public:
  // Both throw backend::Error, which names the file and the line.
  static Suppressions Read(const std::string& path);
  static Suppressions Parse(std::string_view text, const std::string& path);

  // A line that would accept this report.
  static std::string LineFor(ReportKind kind, const CallChain& chain);

  bool empty() const { return rules_.empty(); }
  bool HasRuleFor(ReportKind kind) const;
  bool Accept(ReportKind kind, const CallChain& chain) const;

 private:
  struct Rule {
    ReportKind kind;
    std::string glob;
  };

  void Add(std::string_view line);

  std::vector<Rule> rules_;
};

}  // namespace syclemu::emulator
