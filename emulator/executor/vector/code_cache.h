// Where images of compiled kernels are kept between runs. The vectorizer writes and prunes them.
#pragma once

#include <filesystem>
#include <string>

#include "compiler/vectorizer/protocol.h"
#include "runtime/backend/kernel.h"

namespace syclemu::emulator {

// The file's name depends on the kernel, the request, the vectorizer and the processor. It is empty
// if there is no folder that only this user can write to.
std::filesystem::path CacheFileOf(const backend::DeviceModule& module,
                                  const compiler::protocol::Request& request);

// Empty if the file cannot be read.
std::string ReadCacheFile(const std::filesystem::path& file);

}  // namespace syclemu::emulator
