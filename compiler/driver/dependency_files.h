// What -MD and -M ask for, made from the rules of all the passes over a source. A header that only
// the device's code includes is a prerequisite too.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "compiler/driver/setup.h"

namespace syclemu::compiler {

class DependencyFiles {
 public:
  DependencyFiles(const Setup& setup, const std::string& source, std::size_t passes);

  // Options with which a pass writes its own rule. None if the command asks for no rule.
  Arguments OptionsOf(std::size_t pass) const;

  // Writes the user's file, once the passes have run. It names no file of the driver's.
  void Write() const;

 private:
  const Setup& setup_;
  Arguments options_;
  std::string destination_;
  std::vector<std::filesystem::path> rules_;
};

}  // namespace syclemu::compiler
