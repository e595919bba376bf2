// Checks what host code does to USM, and through accessors.
#pragma once

#include <string>
#include <vector>

#include "emulator/checks/checkers/bad_subscripts.h"
#include "emulator/checks/order/timeline.h"
#include "emulator/checks/program/sites.h"
#include "emulator/checks/shadow/heap.h"

namespace syclemu::emulator::checks {

void CheckHostAccess(Chunk& chunk, const AccessRequest& request);
void ReportHostSubscript(const AccessRequest& request, const BadSubscript& subscript);

// Whether this thread has just had the same fault from the same code. Finding the line is slow, and
// a loop may repeat one fault millions of times.
bool IsRepeat(ReportKind kind, const AccessRequest& request);

// `action` is such as "makes a read of 4 bytes".
void ReportMissingWait(const Place& place, const std::string& action, const CommandInfo& command,
                       const std::vector<std::string>& notes);

}  // namespace syclemu::emulator::checks
