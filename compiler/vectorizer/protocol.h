// What the emulator and the vectorizer agree on.
//
// The emulator starts `vectorizer [CACHE_FILE]` with a file as its standard input, which holds a
// Request and then the bitcode of a source's kernels. The vectorizer overwrites that file with an
// image, and copies the image to CACHE_FILE. An image is an ImageHeader, the code, and its Fixups.
#pragma once

#include <boost/hash2/xxhash.hpp>
#include <cstdint>
#include <string_view>

#include "compiler/passes/vector/launch_shape.h"

namespace syclemu::compiler::protocol {

enum class Form : uint32_t {
  kItem,         // The code that the program was built with. An image of this form has none.
  kOptimised,    // The item form, optimised for this processor.
  kVectorLoops,  // The same, with vectors for the loops of a hierarchical kernel or a reduction.
  kVector,
};

struct Request {
  bool operator==(const Request&) const = default;

  uint32_t kernel = 0;  // Its number in the bitcode.
  Form best_form = Form::kVector;
  uint32_t avoids_avx512 = 0;
  LaunchShape shape;
};

struct ImageHeader {
  uint64_t checksum;  // Of all that follows it.
  Form form;
  uint32_t code_bytes;
  uint32_t entry;         // An offset into the code.
  uint32_t unwind_table;  // Likewise, or zero.
  uint32_t stack_bytes;
  char reason[508];  // Why the form is not the best one.
};

// The eight bytes at `offset` in the code lack an address, which the loader adds to them.
struct Fixup {
  static constexpr char kNumbered = '#';

  uint32_t offset;
  // Empty for the code's own address. After kNumbered comes an index into DeviceModule::symbols.
  // Any other symbol is one of the emulator's. For a thread's variable, the "address" is its
  // distance from the thread pointer.
  char symbol[60];
};

inline uint64_t Checksum(std::string_view image) {
  image.remove_prefix(sizeof(ImageHeader::checksum));
  boost::hash2::xxhash_64 hash;
  hash.update(image.data(), image.size());
  return hash.result();
}

// LLVM prunes only files whose names start so.
inline constexpr std::string_view kCacheFilePrefix = "llvmcache-";

}  // namespace syclemu::compiler::protocol
