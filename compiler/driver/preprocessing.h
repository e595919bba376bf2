// The output of -E. It holds the text of every pass, so that ccache sees a change to a kernel under
// `#ifdef __SYCL_DEVICE_ONLY__`, and so that it can be compiled later. To other tools the device's
// texts are under `#if 0`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/driver/setup.h"

namespace syclemu::compiler {

// Does what -E, -M or -MM asks for one source, and gives the text for the command's output.
std::string Preprocess(const Setup& setup, const std::string& source, bool may_have_kernels);

// The host's text, and then those of the device passes.
std::vector<std::string_view> SplitPreprocessed(std::string_view text);

}  // namespace syclemu::compiler
