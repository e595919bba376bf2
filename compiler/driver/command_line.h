#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/support/text.h"

namespace syclemu::compiler {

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

// A compiler command line, with the options that only this driver knows taken out.
struct CommandLine {
  // Expands response files. Throws Error for an option that lacks its value.
  static CommandLine Parse(const Arguments& arguments);

  // The words of all items of one kind, in order.
  Arguments Words(Item::Kind kind) const;
  // The values of an option, whether joined (-Ifoo) or separate (-I foo).
  Arguments Values(std::string_view option) const;
  bool Has(std::string_view option) const;
  bool HasAny(std::initializer_list<std::string_view> prefixes) const;
  // The value that an option was last given.
  std::string Last(std::string_view option, const std::string& fallback = "") const;
  void Remove(std::string_view option);
  int Count(Item::Kind kind) const;

  std::vector<Item> items;
  Stage stage = Stage::kLink;
  bool help = false;
  bool version = false;
  bool tool_flags = false;
  bool verbose = false;
  bool check = false;
  bool level_zero = false;
  bool mkl = false;     // Whether to link the library with oneMKL's interface.
  bool c_is_c = false;  // Whether a .c file is C, as for icx.
  bool use_tree = true;
  bool use_precompiled_header = true;
  std::string given_header;  // Includes <sycl/sycl.hpp>, and is precompiled for this command.
  std::string plugin;
  std::string system_compiler;

  // What TranslateDpcppOptions found for the device passes alone.
  Arguments device_options;
  bool allow_function_pointers = false;
};

// The options, except those that start with one of `prefixes`.
Arguments Without(const Arguments& options, std::initializer_list<std::string_view> prefixes);

// Splits the text of a response file by the quoting rules of GCC.
Arguments SplitResponseFile(std::string_view text);

}  // namespace syclemu::compiler
