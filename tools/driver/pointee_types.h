// LLVM's pointers have no pointee and SPIR-V's do, so llc guesses. These edit lines of IR where it
// would guess badly.
#pragma once

#include <string>

#include "tools/driver/ir_text.h"

namespace syclemu::driver {

// Makes a private variable that holds a pointer an integer. llc gives one a single byte if it sees
// no pointer stored there, as when it is filled by parts. Leaves other lines alone.
void SizePointerVariable(std::string& line);

// The lines of a call of GenericCastToPtrExplicit on a pointer to bytes. Intel's GPU compiler has
// that cast for no array or structure.
std::string CastOfBytePointer(ir::Call call);

}  // namespace syclemu::driver
