#include "emulator/executor/vector/compilation.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>

#include "runtime/backend/event.h"
#include "runtime/backend/immortal.h"
#include "runtime/backend/libraries.h"

namespace syclemu::emulator {

namespace fs = std::filesystem;

const fs::path& VectorizerPath() {
  return backend::Immortal([] {
    const auto library = backend::Library::At(reinterpret_cast<const void*>(&VectorizerPath));
    std::error_code ignored;
    return fs::canonical(library ? library->path : "", ignored).parent_path() /
           "syclemu/vectorizer";
  });
}

Compilation::Compilation(const backend::DeviceModule& module,
                         const compiler::protocol::Request& request, const fs::path& cache_file)
    : file_(memfd_create("syclemu-kernel", MFD_CLOEXEC)), fork_count_(backend::ForkCount()) {
  const iovec parts[] = {{const_cast<compiler::protocol::Request*>(&request), sizeof request},
                         {const_cast<char*>(module.bitcode), module.bitcode_bytes}};
  rlimit file_size = {};
  getrlimit(RLIMIT_FSIZE, &file_size);
  int error = EFBIG;  // Writing past the limit would end the program.
  if (sizeof request + module.bitcode_bytes <= file_size.rlim_cur) {
    error = file_ < 0 || pwritev(file_, parts, 2, 0) < 0 ? errno : Spawn(cache_file);
  }
  if (error != 0) failure_ = std::generic_category().message(error);
}

Compilation::~Compilation() {
  if (process_ != 0 && !WasLostInFork() && !HasEnded(0)) {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  if (file_ >= 0) close(file_);
}

// The vectorizer may outlive the program, to fill the cache. So it holds none of the program's
// files, such as a pipe whose reader waits for its end. Nor does it get LD_PRELOAD and the like.
int Compilation::Spawn(const fs::path& cache_file) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, file_, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  std::string program = VectorizerPath();
  std::string argument = cache_file;
  char* const arguments[] = {program.data(), argument.empty() ? nullptr : argument.data(), nullptr};
  char* const environment[] = {nullptr};
  const int error =
      posix_spawn(&process_, program.c_str(), &files, nullptr, arguments, environment);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) process_ = 0;
  return error;
}

bool Compilation::HasEnded(uint64_t patience) {
  const uint64_t start = backend::Now();
  while (process_ != 0) {
    int status = 0;
    // This fails if the program has taken the status, or ignores SIGCHLD.
    if (waitpid(process_, &status, WNOHANG) != 0) {
      process_ = 0;
      if (WIFSIGNALED(status)) failure_ = "it ended by signal " + std::to_string(WTERMSIG(status));
    } else if (backend::Now() - start >= patience) {
      return false;
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
  }
  return true;
}

bool Compilation::WasLostInFork() const { return fork_count_ != backend::ForkCount(); }

std::string Compilation::ReadImage() const {
  std::string image(std::max<off_t>(lseek(file_, 0, SEEK_END), 0), '\0');
  image.resize(std::max<ssize_t>(pread(file_, image.data(), image.size(), 0), 0));
  return image;
}

}  // namespace syclemu::emulator
