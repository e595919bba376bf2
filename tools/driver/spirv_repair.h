#pragma once

#include <string>
#include <string_view>

namespace syclemu::driver {

// Where a constant holds a pointer, as in a table of strings, llc changes its storage class and its
// pointee in one cast, and calls the table a literal. Returns the binary module without those
// faults.
std::string WithValidConstantPointers(std::string_view spirv);

}  // namespace syclemu::driver
