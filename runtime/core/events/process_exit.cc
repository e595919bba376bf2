#include "runtime/core/events/process_exit.h"

#include <cstdio>
#include <cstdlib>

#include "runtime/backend/event.h"
#include "runtime/core/events/event_source.h"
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
  static const uint64_t fork_count = backend::ForkCount();
  std::atexit([] {
    // Work that calls exit would wait for itself.
    if (backend::InsideWork::Now() || backend::ForkLostWork()) return;
    backend::WaitUntilIdle();
    if (backend::ForkCount() == fork_count) WriteTimeline();  // The file is the first process's.
    EventSource::ReportUndelivered();
  });
}

}  // namespace syclemu::runtime
