#pragma once

#include <filesystem>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace syclemu::driver {

using Arguments = std::vector<std::string>;

Arguments operator+(Arguments left, const Arguments& right);
void operator+=(Arguments& left, const Arguments& right);

bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices);
bool StartsWithOneOf(std::string_view text, std::initializer_list<std::string_view> prefixes);
// The non-empty pieces of `text`.
std::vector<std::string_view> Split(std::string_view text, char separator);

// A failure that the driver reports in its own words.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A tool failed, and has said why itself.
class ToolFailure : public std::runtime_error {
 public:
  explicit ToolFailure(int status) : std::runtime_error("a tool failed"), status_(status) {}
  int status() const { return status_; }

 private:
  int status_;
};

// The value of an environment variable, or `fallback` if it is unset or empty.
std::string Environment(const char* name, const std::string& fallback = "");

std::string ReadFile(const std::filesystem::path& path);
void WriteFile(const std::filesystem::path& path, std::string_view content);

// A private directory for intermediate files, made at first use and removed with the object.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  // An unused path whose last part is `name`.
  std::filesystem::path NewPath(const std::filesystem::path& name);

 private:
  std::filesystem::path directory_;
  int count_ = 0;
};

// Runs programs, with no shell in between. A program that fails throws ToolFailure.
class Runner {
 public:
  // From now on, SIGINT, SIGTERM and SIGHUP stop the running program and so unwind the caller.
  static void ForwardSignals();
  // Ends this process by the signal that was forwarded, if there was one.
  static void RaiseForwardedSignal();

  Runner(Scratch& scratch, bool verbose) : scratch_(scratch), verbose_(verbose) {}

  void Run(const Arguments& command);
  // Returns the program's standard output.
  std::string Capture(const Arguments& command);
  // Discards the program's messages, and returns whether it succeeded.
  bool Try(const Arguments& command);

  Scratch& scratch() { return scratch_; }

 private:
  int Spawn(Arguments command, int redirected, const std::filesystem::path& destination);

  Scratch& scratch_;
  bool verbose_;
};

}  // namespace syclemu::driver
