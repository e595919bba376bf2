#include "runtime/core/process_exit.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/backend/event.h"
#include "runtime/core/event_source.h"
#include "runtime/core/host_task.h"
#include "runtime/intrinsics/host/state.h"
#include "runtime/trace/timeline.h"

namespace syclemu::runtime {
namespace {

void WriteTimeline() try {
  if (trace::Timeline* const timeline = trace::ProcessTimeline()) timeline->Write();
} catch (const std::exception& error) {
  std::fprintf(stderr, "syclemu: %s\n", error.what());
}

}  // namespace

void FinishWorkAtExit() {
  static const pid_t owner = getpid();
  std::atexit([] {
    // A forked child has none of the threads, and work that calls exit would wait for itself.
    const bool inside_work = OnHostTaskThread() || intrinsics::host::current_item != nullptr;
    if (getpid() != owner || inside_work) return;
    backend::WaitUntilIdle();
    WriteTimeline();
    EventSource::ReportUndelivered();
  });
}

}  // namespace syclemu::runtime
