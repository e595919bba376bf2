#include "tools/driver/system.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <system_error>

namespace syclemu::driver {
namespace {

namespace fs = std::filesystem;

constexpr int kNoRedirection = -1;
constexpr int kSignalStatus = 128;

std::atomic<pid_t> running_child = 0;
std::atomic<int> forwarded_signal = 0;

void Forward(int signal) {
  forwarded_signal = signal;
  if (const pid_t child = running_child; child > 0) kill(child, signal);
}

void StopIfSignalled() {
  if (forwarded_signal != 0) throw ToolFailure(kSignalStatus + forwarded_signal);
}

[[noreturn]] void Fail(const std::string& action, int error) {
  throw Error("cannot " + action + ": " + std::generic_category().message(error));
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

Arguments operator+(Arguments left, const Arguments& right) {
  left += right;
  return left;
}

void operator+=(Arguments& left, const Arguments& right) {
  left.insert(left.end(), right.begin(), right.end());
}

bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

bool StartsWithOneOf(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [text](auto prefix) { return text.starts_with(prefix); });
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    if (end > begin) pieces.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return pieces;
}

std::string Environment(const char* name, const std::string& fallback) {
  const char* const value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

std::string ReadFile(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) Fail("read " + path.string(), errno);
  std::ostringstream content;
  content << file.rdbuf();
  return std::move(content).str();
}

void WriteFile(const fs::path& path, std::string_view content) {
  std::ofstream file(path, std::ios::binary);
  file << content;
  file.close();
  if (!file) Fail("write " + path.string(), errno);
}

Scratch::~Scratch() {
  std::error_code ignored;
  if (!directory_.empty()) fs::remove_all(directory_, ignored);
}

fs::path Scratch::NewPath(const fs::path& name) {
  if (directory_.empty()) {
    std::string pattern = fs::absolute(Environment("TMPDIR", "/tmp")) / "syclemu-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) Fail("create " + pattern, errno);
    directory_ = pattern;
  }
  const fs::path parent = directory_ / std::to_string(count_++);
  fs::create_directory(parent);
  return parent / name;
}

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

int Runner::Spawn(Arguments command, int redirected, const fs::path& destination) {
  StopIfSignalled();
  if (verbose_) {
    std::cerr << "syclemu-c++: running";
    for (const std::string& argument : command) std::cerr << ' ' << std::quoted(argument);
    std::cerr << '\n';
  }
  command = Shorten(std::move(command), scratch_);
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& argument : command) argv.push_back(argument.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (redirected != kNoRedirection) {
    posix_spawn_file_actions_addopen(&actions, redirected, destination.c_str(), O_WRONLY | O_CREAT,
                                     S_IRUSR | S_IWUSR);
  }
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv.front(), &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) Fail("run " + command.front(), error);

  running_child = child;
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) Fail("wait for " + command.front(), errno);
  }
  running_child = 0;
  StopIfSignalled();
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  throw Error(command.front() + " was ended by signal " + std::to_string(WTERMSIG(status)));
}

void Runner::Run(const Arguments& command) {
  if (const int status = Spawn(command, kNoRedirection, {})) throw ToolFailure(status);
}

std::string Runner::Capture(const Arguments& command) {
  const fs::path output = scratch_.NewPath("output");
  if (const int status = Spawn(command, STDOUT_FILENO, output)) throw ToolFailure(status);
  return ReadFile(output);
}

bool Runner::Try(const Arguments& command) {
  return Spawn(command, STDERR_FILENO, "/dev/null") == 0;
}

}  // namespace syclemu::driver
