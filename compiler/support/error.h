#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

namespace syclemu::compiler {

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

// Throws an Error that says which action the system refused, and why. `code` is a value of errno.
[[noreturn]] inline void FailTo(const std::string& action, int code) {
  throw Error("cannot " + action + ": " + std::generic_category().message(code));
}

}  // namespace syclemu::compiler
