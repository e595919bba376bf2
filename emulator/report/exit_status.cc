#include "emulator/report/exit_status.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>

namespace syclemu::emulator {
namespace {

std::atomic<pid_t> failed_process = 0;

}  // namespace

void FailProcess() { failed_process = getpid(); }

bool ProcessHasFailed() { return failed_process == getpid(); }

}  // namespace syclemu::emulator

// These two run no exit handlers, so the library stands in for the C library's own. A signal
// handler or a child of vfork may call them.
extern "C" void _exit(int status) {
  if ((status & 0xff) == 0 && syclemu::emulator::ProcessHasFailed()) status = 1;
  while (true) syscall(SYS_exit_group, status);
}

extern "C" void _Exit(int status) noexcept { _exit(status); }
