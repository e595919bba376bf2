// Makes a process that has reported an error fail, however it leaves.
#pragma once

namespace syclemu::emulator {

// From now on this process exits with 1 where it would have exited with 0. A forked child does not
// inherit that.
void FailProcess();

bool ProcessHasFailed();

}  // namespace syclemu::emulator
