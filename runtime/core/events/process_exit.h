#pragma once

namespace syclemu::runtime {

// Has the process, as it exits, finish the work that can still run, write the timeline, and report
// errors that nobody asked for. Call it once, after the backends are open, so that it runs before
// their own handlers.
void FinishWorkAtExit();

}  // namespace syclemu::runtime
