#include "compiler/driver/command_line.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>
#include "compiler/support/error.h"
#include "compiler/support/files.h"

namespace syclemu::compiler {
namespace {

namespace fs = std::filesystem;
using Kind = Item::Kind;

void ExpandResponseFiles(const Arguments& arguments, int depth, Arguments& expanded) {
  constexpr int kMaxDepth = 32;
  for (const std::string& argument : arguments) {
    std::error_code ignored;
    if (!argument.starts_with('@') || !fs::exists(argument.substr(1), ignored)) {
      expanded.push_back(argument);
    } else if (depth == kMaxDepth) {
      throw Error("response file " + argument + " is nested more than " +
                  std::to_string(kMaxDepth) + " deep");
    } else {
      ExpandResponseFiles(SplitResponseFile(ReadFile(argument.substr(1))), depth + 1, expanded);
    }
  }
}

bool TakesSeparateValue(std::string_view option) {
  // clang-format off
  return StartsWithOneOf(option, {"-Xsycl-target-", "-Xopenmp-target", "-Xspirv-", "-Xdevice-", "-Xarch_"}) || IsOneOf(option, {
      "-o", "-x", "-I", "-D", "-U", "-A", "-B", "-L", "-l", "-T", "-u", "-e", "-z",
      "-MF", "-MT", "-MQ", "-MJ", "-include", "-include-pch", "-imacros", "-isystem", "-iquote",
      "-idirafter", "-iprefix", "-iwithprefix", "-iwithprefixbefore", "-isysroot", "-imultilib",
      "-cxx-isystem", "-ivfsoverlay", "--sysroot", "--param", "-specs", "-wrapper", "-aux-info",
      "-dumpdir", "-dumpbase", "-dumpbase-ext", "-target", "-mllvm", "-rpath", "--config",
      "--serialize-diagnostics", "-Xlinker", "-Xassembler", "-Xpreprocessor", "-Xclang", "-Xs",
      "-fp-model", "-diag-disable", "-gcc-toolchain"});
  // clang-format on
}

Kind KindOfInput(const std::string& path, std::string_view language) {
  if (language == "c++") return Kind::kSource;
  if (language == "c++-cpp-output") return Kind::kPreprocessed;
  if (!language.empty() || path == "-") return Kind::kOtherSource;
  const std::string suffix = fs::path(path).extension();
  // As for g++, a .c file is C++.
  if (IsOneOf(suffix, {".cc", ".cpp", ".cxx", ".c++", ".cp", ".CPP", ".C", ".c"})) {
    return Kind::kSource;
  }
  if (suffix == ".ii") return Kind::kPreprocessed;
  if (IsOneOf(suffix, {".s", ".S", ".sx", ".i", ".h", ".hh", ".hpp", ".hxx", ".H"})) {
    return Kind::kOtherSource;
  }
  return Kind::kLinkerInput;
}

std::optional<Stage> StageOf(std::string_view option) {
  if (IsOneOf(option, {"-E", "-M", "-MM"})) return Stage::kPreprocess;
  if (option == "-fsyntax-only") return Stage::kCheckSyntax;
  if (IsOneOf(option, {"-c", "-S"})) return Stage::kCompile;
  return std::nullopt;
}

Kind KindOfOption(std::string_view option) {
  if (StageOf(option) || option.starts_with("-o")) return Kind::kOutputOption;
  if (StartsWithOneOf(option, {"-MD", "-MMD", "-MF", "-MT", "-MQ", "-MP"})) {
    return Kind::kDependencyOption;
  }
  if (StartsWithOneOf(option, {"-l", "-L", "-Wl,", "-static", "-shared", "-fuse-ld="}) ||
      IsOneOf(option, {"-Xlinker", "-T", "-u", "-e", "-z", "-s", "-r", "-rpath", "-rdynamic",
                       "-pie", "-no-pie", "-nostdlib", "-nodefaultlibs", "-nostartfiles"})) {
    return Kind::kLinkOption;
  }
  return Kind::kCompileOption;
}

// DPC++ also names a processor with -x, as in -xHost and -xCORE-AVX2.
bool NamesLanguage(std::string_view option) {
  return option.starts_with("-x") && option != "-xhost" &&
         (option.size() == 2 || std::isupper(static_cast<unsigned char>(option[2])) == 0);
}

bool TakeValue(std::string_view option, std::string_view prefix, std::string& value) {
  if (option.starts_with(prefix)) value = option.substr(prefix.size());
  return option.starts_with(prefix);
}

bool TakeOwnOption(std::string_view option, CommandLine& line) {
  if (option == "--help") return line.help = true;
  if (option == "--version") return line.version = true;
  if (option == "--tool-flags") return line.tool_flags = true;
  if (option == "--c-is-c") return line.c_is_c = true;
  if (option == "--check") return line.check = true;
  if (option == "--level-zero") return line.level_zero = true;
  if (option == "--no-pch") {
    line.use_precompiled_header = false;
    return true;
  }
  if (option == "--no-tree") {
    line.use_tree = false;
    return true;
  }
  return TakeValue(option, "--pch=", line.given_header) ||
         TakeValue(option, "--plugin=", line.plugin) ||
         TakeValue(option, "--system-compiler=", line.system_compiler);
}

}  // namespace

Arguments SplitResponseFile(std::string_view text) {
  Arguments arguments;
  bool in_word = false;
  char quote = '\0';
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == '\0' && std::isspace(static_cast<unsigned char>(c)) != 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) arguments.emplace_back();
    if (c == '\\' && i + 1 < text.size()) {
      arguments.back() += text[++i];
    } else if (quote == '\0' && (c == '"' || c == '\'')) {
      quote = c;
    } else if (c == quote) {
      quote = '\0';
    } else {
      arguments.back() += c;
    }
  }
  return arguments;
}

CommandLine CommandLine::Parse(const Arguments& arguments) {
  Arguments words;
  ExpandResponseFiles(arguments, 0, words);
  CommandLine line;
  std::string language;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word == "-" || !word.starts_with('-')) {
      line.items.push_back({KindOfInput(word, language), {word}, language});
      continue;
    }
    Arguments option = {word};
    if (TakesSeparateValue(word)) {
      if (++i == words.size()) throw Error("missing argument to " + word);
      option.push_back(words[i]);
    }
    // As in the Linux kernel's makefiles.
    if (StartsWithOneOf(word, {"-Wp,-MD,", "-Wp,-MMD,"})) {
      const std::size_t comma = word.find(',', 4);
      line.items.push_back({Kind::kDependencyOption, {word.substr(4, comma - 4)}, ""});
      line.items.push_back({Kind::kDependencyOption, {"-MF", word.substr(comma + 1)}, ""});
    } else if (NamesLanguage(word)) {
      language = option.size() == 2 ? option.back() : word.substr(2);
      if (language == "none") language.clear();
    } else if (!TakeOwnOption(word, line)) {
      line.stage = std::min(line.stage, StageOf(word).value_or(Stage::kLink));
      line.items.push_back({KindOfOption(word), std::move(option), ""});
    }
  }
  for (Item& item : line.items) {
    if (line.c_is_c && item.IsInput() && item.language.empty() && item.words[0].ends_with(".c")) {
      item = {Kind::kOtherSource, item.words, "c"};
    }
  }
  line.verbose = line.Has("-v");
  return line;
}

Arguments CommandLine::Words(Kind kind) const {
  Arguments words;
  for (const Item& item : items) {
    if (item.kind == kind) words += item.words;
  }
  return words;
}

Arguments CommandLine::Values(std::string_view option) const {
  Arguments values;
  for (const Item& item : items) {
    const std::string& name = item.words.front();
    if (item.IsInput() || !name.starts_with(option)) continue;
    values.push_back(item.words.size() == 2 ? item.words.back() : name.substr(option.size()));
  }
  return values;
}

bool CommandLine::Has(std::string_view option) const {
  return std::ranges::any_of(items, [option](const Item& item) { return item.words[0] == option; });
}

bool CommandLine::HasAny(std::initializer_list<std::string_view> prefixes) const {
  return std::ranges::any_of(items, [prefixes](const Item& item) {
    return !item.IsInput() && StartsWithOneOf(item.words[0], prefixes);
  });
}

std::string CommandLine::Last(std::string_view option, const std::string& fallback) const {
  const Arguments values = Values(option);
  return values.empty() ? fallback : values.back();
}

void CommandLine::Remove(std::string_view option) {
  std::erase_if(items, [option](const Item& item) { return item.words[0] == option; });
}

int CommandLine::Count(Kind kind) const {
  return static_cast<int>(std::ranges::count(items, kind, &Item::kind));
}

Arguments Without(const Arguments& options, std::initializer_list<std::string_view> prefixes) {
  Arguments kept;
  for (const Item& item : CommandLine::Parse(options).items) {
    if (!StartsWithOneOf(item.words[0], prefixes)) kept += item.words;
  }
  return kept;
}

}  // namespace syclemu::compiler
