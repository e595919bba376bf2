// A run of the vectorizer. It is a process of its own, so the user's program never loads LLVM, and
// a crash costs only speed.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <string>

#include "compiler/vectorizer/protocol.h"
#include "runtime/backend/kernel.h"

namespace syclemu::emulator {

// Beside libsyclemu.so.
const std::filesystem::path& VectorizerPath();

class Compilation {
 public:
  // Starts the process. `cache_file` may be empty.
  Compilation(const backend::DeviceModule& module, const compiler::protocol::Request& request,
              const std::filesystem::path& cache_file);
  Compilation(const Compilation&) = delete;
  Compilation& operator=(const Compilation&) = delete;
  ~Compilation();

  // Waits for up to that many nanoseconds.
  bool HasEnded(uint64_t patience);
  // Whether the process is a child of the one that this one was forked from.
  bool WasLostInFork() const;

  // Once it has ended. The image is damaged if the vectorizer failed, and `failure` says how.
  std::string ReadImage() const;
  const std::string& failure() const { return failure_; }

 private:
  int Spawn(const std::filesystem::path& cache_file);

  int file_;
  pid_t process_ = 0;
  uint64_t fork_count_;
  std::string failure_ = "it gave no code";
};

}  // namespace syclemu::emulator
