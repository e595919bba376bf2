#include "emulator/report/backtrace.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <span>
#include <sstream>
#include <vector>

namespace syclemu::emulator {
namespace {

constexpr std::string_view kLibraryFolders[] = {"include/sycl/",
                                                "include/syclcompat",
                                                "runtime/include/syclemu/",
                                                "runtime/intrinsics/",
                                                "simd/lanes/",
                                                "simd/xmx/",
                                                "/hwy/",
                                                "include/c++/",
                                                "lib/gcc/",
                                                "lib/clang/",
                                                "/usr/include/"};
constexpr std::string_view kLibraryFiles[] = {"/libc.so",    "/libm.so",    "/libstdc++.so",
                                              "/libtbb.so",  "/libasan.so", "/libtsan.so",
                                              "/libubsan.so"};

bool ContainsAny(std::string_view text, std::span<const std::string_view> parts) {
  return std::ranges::any_of(parts, [&](auto part) { return text.find(part) != text.npos; });
}

std::string OutputOf(std::vector<std::string> command) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return "";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  std::string output;
  char block[1024];
  while (true) {
    const ssize_t bytes = TEMP_FAILURE_RETRY(read(ends[0], block, sizeof block));
    if (bytes <= 0) break;
    output.append(block, bytes);
  }
  close(ends[0]);
  if (error == 0) waitpid(child, nullptr, 0);
  return output;
}

struct Frame {
  bool in_syclemu = false;
  bool in_program = false;
  std::string user_line = {};  // Empty if none of the functions inlined here is the user's.
};

// An address of code, as the file that holds it counts. The path is empty if there is no such file.
struct FileAddress {
  std::string path;
  uintptr_t offset = 0;
};

FileAddress Locate(uintptr_t address) {
  Dl_info symbol;
  link_map* module = nullptr;
  if (dladdr1(reinterpret_cast<void*>(address), &symbol, reinterpret_cast<void**>(&module),
              RTLD_DL_LINKMAP) == 0) {
    return {};
  }
  std::string path = module->l_name;
  if (path.empty()) path = "/proc/" + std::to_string(getpid()) + "/exe";
  return {path, address - module->l_addr};
}

std::string Hex(uintptr_t number) {
  std::ostringstream text;
  text << "0x" << std::hex << number;
  return text.str();
}

// The folder that Bazel compiled in is gone, and what follows it is a path in the workspace.
std::string WithoutSandbox(const std::string& path) {
  constexpr std::string_view kAlias = "/proc/self/cwd/";
  constexpr std::string_view kRoot = "/execroot/";
  if (path.starts_with(kAlias)) return path.substr(kAlias.size());
  const size_t root = path.rfind(kRoot);
  return root == path.npos ? path : path.substr(path.find('/', root + kRoot.size()) + 1);
}

Frame FrameAt(uintptr_t address) {
  const auto [path, offset] = Locate(address);
  if (path.ends_with("/libsyclemu.so")) return {.in_syclemu = true};
  if (path.empty() || ContainsAny(path, kLibraryFiles)) return {};

  std::istringstream lines(OutputOf({"addr2line", "--inlines", "--exe", path, Hex(offset)}));
  for (std::string line; std::getline(lines, line);) {
    line = line.substr(0, line.find(" (discriminator"));
    if (line.ends_with('?') || line.ends_with(":0") || ContainsAny(line, kLibraryFolders)) continue;
    return {.in_program = true, .user_line = WithoutSandbox(line)};
  }
  return {.in_program = true};
}

}  // namespace

std::string UserLine(const Backtrace& backtrace) {
  static std::mutex mutex;
  static auto& frames = *new std::map<uintptr_t, Frame>;
  const std::lock_guard lock(mutex);
  bool reached_program = false;
  for (const uintptr_t address : backtrace) {
    if (address == 0) break;
    const auto [known, is_new] = frames.try_emplace(address);
    if (is_new) known->second = FrameAt(address);
    const Frame& frame = known->second;
    if (!frame.user_line.empty()) return frame.user_line;
    // Beyond the executor lies whoever happens to wait for the kernel.
    if (frame.in_syclemu && reached_program) break;
    reached_program = reached_program || frame.in_program;
  }
  return "an unknown line (compile with -g -O0)";
}

std::string Disassemble(const void* code, size_t bytes) {
  const auto [path, offset] = Locate(reinterpret_cast<uintptr_t>(code));
  return OutputOf({"objdump", "--disassemble", "--no-show-raw-insn",
                   "--start-address=" + Hex(offset), "--stop-address=" + Hex(offset + bytes),
                   path});
}

bool IsUserSite(intrinsics::CallSite site) {
  return site.location != nullptr && !ContainsAny(site.record().file, kLibraryFolders);
}

std::string SiteLine(intrinsics::CallSite site) {
  return std::string(site.record().file) + ":" + std::to_string(site.record().line);
}

}  // namespace syclemu::emulator
