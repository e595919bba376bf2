#include "emulator/executor/deadlock/host_threads.h"

#include <sys/syscall.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>

namespace syclemu::emulator {
namespace {

// Only a thread's own instructions raise these, in the ordinary course.
constexpr int kFaults[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};

bool HandlesASignal() {
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action = {};
    if (std::ranges::count(kFaults, signal) != 0 || sigaction(signal, nullptr, &action) != 0) {
      continue;
    }
    if (action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN) return true;
  }
  return false;
}

bool MayShareMemory() {
  std::ifstream maps("/proc/self/maps");
  if (!maps) return true;
  std::string range;
  std::string access;
  for (std::string rest; maps >> range >> access && std::getline(maps, rest);) {
    if (access.starts_with("rw") && access.ends_with('s')) return true;
  }
  return false;
}

}  // namespace

std::vector<int> ThreadIds() {
  std::vector<int> ids;
  std::error_code error;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", error)) {
    ids.push_back(std::stoi(thread.path().filename()));
  }
  return ids;
}

std::optional<uint64_t> SwitchesOfSleeper(int thread) {
  const std::string folder = "/proc/self/task/" + std::to_string(thread);
  std::ifstream call(folder + "/syscall");
  int number = -1;
  uint64_t timeout = 0;  // The fourth argument.
  call >> number >> std::hex;
  for (int i = 0; i < 4; ++i) call >> timeout;
  if (!call || number != SYS_futex || timeout != 0) return std::nullopt;

  std::ifstream status(folder + "/status");
  for (std::string word; status >> word;) {
    uint64_t switches = 0;
    if (word == "voluntary_ctxt_switches:" && status >> switches) return switches;
  }
  return std::nullopt;
}

bool CanBeWokenFromOutside() { return HandlesASignal() || MayShareMemory(); }

}  // namespace syclemu::emulator
