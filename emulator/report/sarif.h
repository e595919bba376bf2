// SYCLEMU_REPORT: reports in SARIF 2.1.0, which CI services show on their lines.
#pragma once

#include <string>

#include "emulator/report/backtrace.h"
#include "runtime/backend/report_kind.h"

namespace syclemu::emulator {

// The file is whole after each report, so it survives a crash or _exit. A forked child adds to its
// parent's file.
class SarifFile {
 public:
  // Starts a file with no results. `%p` in `path` stands for the process's id. Throws
  // backend::Error if the file cannot be written.
  explicit SarifFile(std::string path);

  // Prints a note if the file can no longer be written.
  void Add(ReportKind kind, bool is_error, const std::string& message,
           const CallChain& chain) const;

 private:
  std::string path_;
};

}  // namespace syclemu::emulator
