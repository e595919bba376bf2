#include "compiler/support/runner.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "compiler/support/error.h"

namespace syclemu::compiler {
namespace {

namespace fs = std::filesystem;

constexpr int kSignalStatus = 128;

// One for each pass that can run at once. Zero is a free place.
std::array<std::atomic<pid_t>, 4> running_children = {};
std::atomic<int> forwarded_signal = 0;

void Forward(int signal) {
  forwarded_signal = signal;
  for (const pid_t child : running_children) {
    if (child > 0) kill(child, signal);
  }
}

void ReplaceChild(pid_t from, pid_t to) {
  for (std::atomic<pid_t>& place : running_children) {
    if (pid_t expected = from; place.compare_exchange_strong(expected, to)) return;
  }
}

void StopIfSignalled() {
  if (forwarded_signal != 0) throw ToolFailure(kSignalStatus + forwarded_signal);
}

// Moves the arguments into a response file if the kernel might refuse so many.
Arguments Shorten(Arguments command, Scratch& scratch) {
  constexpr std::size_t kSafeLength = 100'000;
  std::ostringstream text;
  for (std::size_t i = 1; i < command.size(); ++i) text << std::quoted(command[i]) << '\n';
  if (text.view().size() < kSafeLength) return command;
  const fs::path file = scratch.NewPath("arguments");
  WriteFile(file, text.view());
  return {command.front(), "@" + file.string()};
}

}  // namespace

void Runner::ForwardSignals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, Forward) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

void Runner::RaiseForwardedSignal() {
  if (forwarded_signal == 0) return;
  std::signal(forwarded_signal, SIG_DFL);
  std::raise(forwarded_signal);
}

Runner Runner::WithMessagesTo(int descriptor) const {
  Runner runner = *this;
  runner.always_[STDERR_FILENO] = descriptor;
  return runner;
}

int Runner::Spawn(Arguments command, Redirections redirections) const {
  StopIfSignalled();
  if (verbose_) {
    std::ostringstream line;
    for (const std::string& argument : command) line << ' ' << std::quoted(argument);
    std::cerr << "syclemu-c++: running" + line.str() + '\n';
  }
  command = Shorten(std::move(command), scratch_);
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& argument : command) argv.push_back(argument.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  redirections.insert(always_.begin(), always_.end());
  for (const auto& [theirs, ours] : redirections)
    posix_spawn_file_actions_adddup2(&actions, ours, theirs);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv.front(), &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) FailTo("run " + command.front(), error);

  ReplaceChild(0, child);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) FailTo("wait for " + command.front(), errno);
  }
  ReplaceChild(child, 0);
  StopIfSignalled();
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  throw Error(command.front() + " was ended by signal " + std::to_string(WTERMSIG(status)));
}

void Runner::Run(const Arguments& command, const Redirections& redirections) const {
  if (const int status = Spawn(command, redirections)) throw ToolFailure(status);
}

std::string Runner::Capture(const Arguments& command) const {
  const fs::path output = scratch_.NewPath("output");
  Run(command, {{STDOUT_FILENO, Descriptor::ForWriting(output).get()}});
  return ReadFile(output);
}

bool Runner::Try(const Arguments& command) const {
  return Spawn(command, {{STDERR_FILENO, Descriptor::ForWriting("/dev/null").get()}}) == 0;
}

}  // namespace syclemu::compiler
