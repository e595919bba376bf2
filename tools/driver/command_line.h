#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/driver/system.h"

namespace syclemu::driver {

// The last step that a command asks for, earliest first.
enum class Stage { kPreprocess, kCheckSyntax, kCompile, kLink };

// An input file, or an option with its separate value if it has one.
struct Item {
  enum class Kind {
    kSource,        // C++.
    kPreprocessed,  // Preprocessed C++.
    kOtherSource,   // C, assembly, a header to precompile...
    kLinkerInput,
    kCompileOption,
    kLinkOption,
    kDependencyOption,  // -MD and its family.
    kOutputOption,      // -o, -c and the like.
  };

  bool IsInput() const { return kind <= Kind::kLinkerInput; }

  Kind kind;
  Arguments words;
  std::string language;  // For an input, the value of the -x before it.
};

// A compiler command line, without the options that only DPC++ or only this driver knows.
struct CommandLine {
  // Expands response files. Throws Error for an option that cannot be honoured.
  static CommandLine Parse(const Arguments& arguments);

  // The words of all items of one kind, in order.
  Arguments Words(Item::Kind kind) const;
  // The values of an option, whether joined (-Ifoo) or separate (-I foo).
  Arguments Values(std::string_view option) const;
  bool Has(std::string_view option) const;
  void Remove(std::string_view option);
  int Count(Item::Kind kind) const;

  // Options with which a separate preprocessor run writes the dependency file that this command
  // would write for `source`. Empty if it would write none.
  Arguments DependencyOptionsFor(const std::string& source) const;

  std::vector<Item> items;
  Stage stage = Stage::kLink;
  bool help = false;
  bool version = false;
  bool verbose = false;
  bool check = false;
  bool level_zero = false;
  bool use_tree = true;
  bool use_precompiled_header = true;
  std::string given_header;  // Includes <sycl/sycl.hpp>, and is precompiled for this command.
};

// Splits the text of a response file by the quoting rules of GCC.
Arguments SplitResponseFile(std::string_view text);

}  // namespace syclemu::driver
