// Gives libsyclemu.so the debug information for the state that gdb reads. A user's program has it
// only with some compilers and flags.
#include "runtime/intrinsics/host/state.h"

namespace syclemu::debugger {

intrinsics::host::ItemState described_item;
intrinsics::host::GroupState described_group;

}  // namespace syclemu::debugger
