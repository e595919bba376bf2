#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

namespace syclemu::compiler {

// The value of an environment variable, or `fallback` if it is unset or empty.
std::string Environment(const char* name, const std::string& fallback = "");

std::string ReadFile(const std::filesystem::path& path);
void WriteFile(const std::filesystem::path& path, std::string_view content);

// An open file, which programs that we start do not inherit. Its number is above any that
// Redirections give them, so redirecting one descriptor never overwrites another.
class Descriptor {
 public:
  static Descriptor ForWriting(const std::filesystem::path& path);
  // The ends of a new pipe: first the one to read.
  static std::pair<Descriptor, Descriptor> Pipe();

  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor() { Close(); }

  int get() const { return number_; }
  void Close();

 private:
  explicit Descriptor(int number);

  int number_;
};

// A private directory for intermediate files, made at first use and removed with the object.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  // An unused path whose last part is `name`. Several threads may ask at once.
  std::filesystem::path NewPath(const std::filesystem::path& name);

 private:
  std::mutex mutex_;
  std::filesystem::path directory_;
  int count_ = 0;
};

}  // namespace syclemu::compiler
