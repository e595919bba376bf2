#include "compiler/driver/dependency_files.h"

#include <iostream>
#include <set>

#include "compiler/driver/dependency_rule.h"
#include "compiler/support/files.h"

namespace syclemu::compiler {

namespace fs = std::filesystem;

DependencyFiles::DependencyFiles(const Setup& setup, const std::string& source, std::size_t passes)
    : setup_(setup) {
  const CommandLine& line = setup.line();
  const bool is_the_output = line.Has("-M") || line.Has("-MM");
  if (!is_the_output && !line.Has("-MD") && !line.Has("-MMD")) return;
  options_ = Without(line.Words(Item::Kind::kDependencyOption), {"-MF", "-MP"});
  if (!setup.compiler().is_clang)
    options_.emplace_back("-fpch-deps");  // What a precompiled header holds.
  const fs::path object = fs::path(source).stem().concat(".o");
  fs::path output = line.Last("-o", is_the_output ? "-" : object);
  if (!line.HasAny({"-MT", "-MQ"})) {
    options_ += {"-MQ", line.stage == Stage::kPreprocess ? object : output};
  }
  destination_ = line.Last("-MF", is_the_output ? output : output.replace_extension(".d"));
  while (rules_.size() < passes) rules_.push_back(setup.runner().scratch().NewPath("rule.d"));
}

Arguments DependencyFiles::OptionsOf(std::size_t pass) const {
  return rules_.empty() ? Arguments() : options_ + Arguments{"-MF", rules_[pass]};
}

void DependencyFiles::Write() const {
  if (rules_.empty() || !fs::exists(rules_.front())) return;  // Preprocessed text has no rule.
  const std::string cache = setup_.HeaderCacheDirectory();
  const std::string scratch = rules_.front().parent_path().parent_path();
  DependencyRule all;
  std::set<std::string> seen;
  for (const fs::path& file : rules_) {
    const DependencyRule rule = DependencyRule::Parse(ReadFile(file));
    all.targets = rule.targets;
    for (const std::string& path : rule.prerequisites) {
      const bool is_ours = path.starts_with(scratch) || (!cache.empty() && path.starts_with(cache));
      if (!is_ours && seen.insert(path).second) all.prerequisites.push_back(path);
    }
  }
  const std::string text = all.Print(setup_.line().Has("-MP"));
  if (destination_ == "-") {
    std::cout << text << std::flush;
  } else {
    WriteFile(destination_, text);
  }
}

}  // namespace syclemu::compiler
