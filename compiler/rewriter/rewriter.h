#pragma once

#include <string>
#include <string_view>

#include "compiler/support/text.h"

namespace syclemu::compiler {

// What ESIMD_PRIVATE leaves in a declaration for the rewriter to find. See attribute_macros.hpp.
inline constexpr std::string_view kPrivateGlobalMarker = "__syclemu_private_global";

// The options to preprocess with, for text that Rewrite() is going to see.
Arguments RewritingOptions();
// The same for output that must hold no #define, and so cannot keep the macros of pragmas.
Arguments RewritingMacros();

// Turns preprocessed SYCL into preprocessed C++ that a stock compiler accepts without a warning.
// Kernel attributes become part of the kernel's type, as sycl/detail/kernel_attributes.hpp
// describes. Each call for static local memory is given a name, and macros stay defined only for
// the pragmas that use them. Every token keeps its file and line.
//
// Text with unbalanced brackets comes back as it is, for the compiler to report. Throws Error for
// an attribute that it cannot carry over.
std::string Rewrite(std::string_view preprocessed, bool for_gcc12 = false);

}  // namespace syclemu::compiler
