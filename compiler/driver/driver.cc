// Each C++ source is compiled by itself. What is left of the user's command then runs once, nearly
// as it was given, with an object in the place of each such source if it links.
#include "compiler/driver/driver.h"

#include <algorithm>
#include <iostream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compiler/driver/compilation.h"
#include "compiler/driver/preprocessing.h"
#include "compiler/driver/setup.h"
#include "compiler/driver/source_scan.h"
#include "compiler/support/error.h"
#include "compiler/support/files.h"

namespace syclemu::compiler {
namespace {

namespace fs = std::filesystem;
using Kind = Item::Kind;

bool IsCxx(const Item& item) {
  return item.kind == Kind::kSource || item.kind == Kind::kPreprocessed;
}

bool IsHeader(const Item& item) {
  return item.kind == Kind::kOtherSource &&
         (item.language.empty() ? fs::path(item.words[0]).extension().string().starts_with(".h")
                                : item.language == "c++-header");
}

class Driver {
 public:
  explicit Driver(const Setup& setup)
      : setup_(setup), line_(setup.line()), runner_(setup.runner()) {}

  void Run() {
    if (line_.version) return runner_.Run(setup_.compiler().command + Arguments{"--version"});
    if (line_.tool_flags) return PrintToolFlags();
    const auto inputs = std::ranges::count_if(
        line_.items, [](auto& item) { return item.kind < Kind::kLinkerInput; });
    if (inputs > 1 && line_.stage != Stage::kLink && line_.stage != Stage::kCheckSyntax &&
        line_.HasAny({"-o"})) {
      throw Error("-o cannot name the outputs of several sources");
    }
    std::vector<Item> rest;
    for (const Item& item : line_.items) {
      if (IsHeader(item) && !line_.use_tree)
        return PrecompileForBazel(setup_, item.words[0], line_.Last("-o"));
      if (!IsCxx(item) || line_.Has("-###") || !IsReadable(item.words[0])) {
        rest.push_back(item);
      } else if (std::optional<Item> object = Build(AsFile(item))) {
        rest.push_back(*std::move(object));
      }
    }
    const bool has_inputs = std::ranges::any_of(rest, &Item::IsInput);
    if (has_inputs || inputs == 0) runner_.Run(FinalCommand(rest));
  }

 private:
  // For any other, the compiler says what is wrong.
  static bool IsReadable(const std::string& path) {
    std::error_code ignored;
    return path == "-" || (fs::exists(path, ignored) && !fs::is_directory(path, ignored));
  }

  // A pipe can be read only once, and every pass needs the source.
  Item AsFile(Item source) const {
    const std::string path = source.words[0];
    if (path != "-" && !fs::is_fifo(path)) return source;
    source.words[0] = runner_.scratch().NewPath(fs::path(path).filename());
    const std::string name = path == "-" ? "<stdin>" : path;
    const std::string text = ReadFile(path == "-" ? "/dev/stdin" : path);
    WriteFile(source.words[0],
              source.kind == Kind::kSource ? "#line 1 \"" + name + "\"\n" + text : text);
    return source;
  }

  // Gives the object, if the command is going to link it.
  std::optional<Item> Build(const Item& source) const {
    const std::string& path = source.words[0];
    const SourceFeatures features =
        source.kind == Kind::kSource ? ScanSource(path, line_) : SourceFeatures();
    if (line_.stage == Stage::kPreprocess) {
      Output(source.kind == Kind::kSource ? Preprocess(setup_, path, features.sycl)
                                          : ReadFile(path));
      return std::nullopt;
    }
    if (!setup_.has_device_pass() && !features.device_test.empty() && !line_.Has("-w")) {
      std::cerr
          << features.device_test
          << ": warning: __SYCL_DEVICE_ONLY__ is never defined on the library route, so kernels "
             "take the host's branch here; unset SYCLEMU_CXX to compile them as device code\n";
    }
    if (line_.stage != Stage::kLink) {
      Compile(setup_, source, features, line_.Words(Kind::kOutputOption));
      return std::nullopt;
    }
    const fs::path object = runner_.scratch().NewPath(fs::path(path).stem().concat(".o"));
    Compile(setup_, source, features, Arguments{"-c", "-o", object} + SideFileOptions(path));
    return Item{Kind::kLinkerInput, {object}, ""};
  }

  // Files such as gcov's notes get the names that g++ gives them: PROGRAM-SOURCE.gcno, or just
  // PROGRAM.gcno if the only source has the program's name.
  Arguments SideFileOptions(const fs::path& source) const {
    if (line_.Has("-dumpdir")) return {};
    const fs::path program = line_.Last("-o", "a");
    const bool is_namesake = line_.Count(Kind::kSource) == 1 && program.filename() == source.stem();
    return {"-dumpdir",
            is_namesake ? ("." / program).replace_filename("").string() : program.string() + "-"};
  }

  void Output(const std::string& text) const {
    const std::string destination = line_.Last("-o", "-");
    if (destination == "-") {
      std::cout << text << std::flush;
    } else if (line_.Has("-E") || line_.HasAny({"-MF"})) {
      WriteFile(destination, text);
    }
  }

  // For clangd and clang-tidy, which know neither this command nor SYCL's attributes.
  void PrintToolFlags() const {
    const Arguments flags =
        Without(setup_.defaults(), {"-f", "-Q", "-pthread"}) +
        Arguments{"-std=gnu++17",
                  // Before clang 15 there is no such built-in.
                  "-D__builtin_source_location()=nullptr", "-DSYCLEMU_REWRITES_ATTRIBUTES",
                  "-D__syclemu_private_global=", "-Wno-unknown-attributes", "-fno-sycl"};
    for (const std::string& flag : flags) std::cout << flag << '\n';
  }

  Arguments FinalCommand(const std::vector<Item>& items) const {
    Arguments command = setup_.compiler().command;
    // A header of the user's is precompiled as the host pass is going to use it.
    if (std::ranges::any_of(items, IsHeader)) {
      const Pass host = setup_.HostPass();
      command += host.mode + host.options;
    } else {
      command += setup_.defaults();
    }
    std::string language;
    for (const Item& item : items) {
      if (item.IsInput() && item.language != language) {
        language = item.language;
        command += {"-x", language.empty() ? "none" : language};
      }
      command += item.words;
    }
    const auto is_linked = [](const Item& item) { return item.IsInput() && !IsHeader(item); };
    if (line_.stage != Stage::kLink || std::ranges::none_of(items, is_linked)) return command;
    if (!language.empty()) command += {"-x", "none"};
    return command + setup_.LinkOptions();
  }

  const Setup& setup_;
  const CommandLine& line_;
  const Runner& runner_;
};

}  // namespace

void RunDriver(const CommandLine& line, const fs::path& prefix, const Runner& runner) {
  const Setup setup(line, prefix, runner);
  Driver(setup).Run();
}

}  // namespace syclemu::compiler
