#include "tools/driver/command_line.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

namespace syclemu::driver {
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
  return option.starts_with("-Xsycl-target-") || IsOneOf(option, {
      "-o", "-x", "-I", "-D", "-U", "-A", "-B", "-L", "-l", "-T", "-u", "-e", "-z",
      "-MF", "-MT", "-MQ", "-MJ", "-include", "-include-pch", "-imacros", "-isystem", "-iquote",
      "-idirafter", "-iprefix", "-iwithprefix", "-iwithprefixbefore", "-isysroot", "-imultilib",
      "-cxx-isystem", "-ivfsoverlay", "--sysroot", "--param", "-specs", "-wrapper", "-aux-info",
      "-dumpdir", "-dumpbase", "-dumpbase-ext", "-target", "-mllvm", "-rpath", "--config",
      "--serialize-diagnostics", "-Xlinker", "-Xassembler", "-Xpreprocessor", "-Xclang", "-Xs",
      "-fp-model"});
  // clang-format on
}

// Whether an option only steers DPC++'s device compiler. Throws for one that cannot be ignored.
bool IsDpcppOption(const std::string& option) {
  if (IsOneOf(option, {"-fsycl-device-only", "-fsycl-link"}) ||
      StartsWithOneOf(option, {"-fsycl-link=", "-fsycl-default-sub-group-size"})) {
    throw Error(option + " is not supported, and ignoring it would change the result");
  }
  return option == "-lsycl" ||
         StartsWithOneOf(option, {"-fsycl", "-fno-sycl", "-Xs", "-sycl-std=", "-ftarget-",
                                  "-fp-model", "-fpreview-breaking-changes", "--offload-compress"});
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
  if (StartsWithOneOf(option, {"-MD", "-MMD", "-MF", "-MT", "-MQ", "-MP", "-Wp,-M"})) {
    return Kind::kDependencyOption;
  }
  if (StartsWithOneOf(option, {"-l", "-L", "-Wl,", "-static", "-shared", "-fuse-ld="}) ||
      IsOneOf(option, {"-Xlinker", "-T", "-u", "-e", "-z", "-s", "-r", "-rpath", "-rdynamic",
                       "-pie", "-no-pie", "-nostdlib", "-nodefaultlibs", "-nostartfiles"})) {
    return Kind::kLinkOption;
  }
  return Kind::kCompileOption;
}

bool TakeOwnOption(std::string_view option, CommandLine& line) {
  if (option == "--help") return line.help = true;
  if (option == "--version") return line.version = true;
  if (option == "--check") return line.check = true;
  if (option == "--level-zero") return line.level_zero = true;
  if (option == "--no-pch") {
    line.use_precompiled_header = false;
    return true;
  }
  if (constexpr std::string_view kGiven = "--pch="; option.starts_with(kGiven)) {
    line.given_header = option.substr(kGiven.size());
    return true;
  }
  if (option == "--no-tree") {
    line.use_tree = false;
    return true;
  }
  return false;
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
    if (word.starts_with("-x")) {
      language = option.size() == 2 ? option.back() : word.substr(2);
      if (language == "none") language.clear();
    } else if (!TakeOwnOption(word, line) && !IsDpcppOption(word)) {
      line.stage = std::min(line.stage, StageOf(word).value_or(Stage::kLink));
      line.items.push_back({KindOfOption(word), std::move(option), ""});
    }
  }
  // Bazel gives this to g++, but the compiler is going to be clang.
  if (line.level_zero) line.Remove("-fno-canonical-system-headers");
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

void CommandLine::Remove(std::string_view option) {
  std::erase_if(items, [option](const Item& item) { return item.words[0] == option; });
}

int CommandLine::Count(Kind kind) const {
  return static_cast<int>(std::ranges::count(items, kind, &Item::kind));
}

Arguments CommandLine::DependencyOptionsFor(const std::string& source) const {
  Arguments options = Words(Kind::kDependencyOption);
  if (!Has("-MD") && !Has("-MMD")) return options;
  const Arguments outputs = Values("-o");
  fs::path target =
      outputs.empty() ? fs::path(source).stem().concat(".o") : fs::path(outputs.back());
  if (Values("-MT").empty() && Values("-MQ").empty()) options += {"-MQ", target};
  if (Values("-MF").empty()) options += {"-MF", target.replace_extension(".d")};
  return options;
}

}  // namespace syclemu::driver
