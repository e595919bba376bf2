#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compiler/driver/compiler.h"
#include "compiler/support/runner.h"
#include "compiler/support/text.h"

namespace syclemu::compiler {

// Precompiled headers in a directory that any number of processes share. An entry is rebuilt when
// a file in it changes, and only the most recently used ones are kept.
class HeaderCache {
 public:
  static constexpr int kMaxEntries = 32;

  // With an empty `directory` it precompiles nothing.
  HeaderCache(std::filesystem::path directory, const Compiler& compiler, const Runner& runner);
  HeaderCache(const HeaderCache&) = delete;
  HeaderCache& operator=(const HeaderCache&) = delete;
  ~HeaderCache();

  // A file that includes `headers`, and is precompiled for `options` in a pass's `mode`. It
  // stays valid while this object lives. Nothing if it cannot be had, as in a read-only cache.
  std::optional<std::filesystem::path> Get(const Arguments& options, const Arguments& headers,
                                           const Arguments& mode);

  // Clang cannot carry a precompiled header through preprocessed text. So `text` is preprocessed
  // with Including(headers), and this cuts the headers out of it and precompiles them for
  // `options`. Returns the options that
  // compile what is left.
  Arguments Detach(std::string& text, const Arguments& headers, const Arguments& options,
                   const Arguments& mode);
  static Arguments Including(const Arguments& headers);

 private:
  std::optional<std::filesystem::path> Precompile(const std::string& text,
                                                  const Arguments& options);
  void Build(const std::filesystem::path& entry, const std::string& text, const Arguments& options);
  void Evict() const;

  std::filesystem::path directory_;
  const Compiler& compiler_;
  const Runner& runner_;
  std::vector<int> locks_;
};

}  // namespace syclemu::compiler
