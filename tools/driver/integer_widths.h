#pragma once

#include <optional>
#include <string>

namespace syclemu::driver::ir {

// The optimiser makes integers such as i24 out of small structs and bit-fields. SPIR-V has none,
// and llc rounds their width up without a word, so that a store overwrites its neighbours.
//
// Returns instructions that do what `line` does, with each such value in the low bits of the next
// ordinary width. `unique` names their temporaries. Nothing if that cannot be done, as for i128.
std::optional<std::string> WithOrdinaryWidths(const std::string& line, const std::string& unique);

}  // namespace syclemu::driver::ir
