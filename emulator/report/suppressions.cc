#include "emulator/report/suppressions.h"

#include <fnmatch.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <system_error>

#include "runtime/backend/error.h"
#include "runtime/settings/settings.h"
#include "runtime/settings/spelling.h"

namespace syclemu::emulator {
namespace {

using backend::Error;

constexpr size_t kMostBytes = size_t{1} << 20;

[[noreturn]] void Reject(const std::string& where, const std::string& reason) {
  throw Error(Error::Code::kInvalid, "SYCLEMU_SUPPRESSIONS: " + where + ": " + reason);
}

// A `#` inside a word belongs to the pattern, as in {lambda()#1}.
std::string_view WithoutComment(std::string_view line) {
  if (line.starts_with('#')) return {};
  return line.substr(0, std::min(line.find(" #"), line.find("\t#")));
}

std::string GlobOf(std::string_view pattern) {
  const bool at_start = pattern.starts_with('^');
  if (at_start) pattern.remove_prefix(1);
  const bool at_end = pattern.ends_with('$');
  if (at_end) pattern.remove_suffix(1);
  if (pattern.empty()) throw Error(Error::Code::kInvalid, "expected a pattern after the colon.");

  std::string glob = at_start ? "" : "*";
  for (const char c : pattern) {
    if (c == '?' || c == '[' || c == '\\') glob += '\\';
    glob += c;
  }
  return at_end ? glob : glob + "*";
}

}  // namespace

Suppressions Suppressions::Read(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(kMostBytes + 1, '\0');
  file.read(text.data(), std::ssize(text));
  if (!file.is_open() || file.bad()) Reject(path, std::generic_category().message(errno));
  if (!file.eof()) Reject(path, "the file is over the limit of 1 MiB.");
  text.resize(file.gcount());
  return Parse(text, path);
}

Suppressions Suppressions::Parse(std::string_view text, const std::string& path) {
  if (text.find('\0') != text.npos) Reject(path, "the file is not text in UTF-8; save it as that.");
  if (constexpr std::string_view kMark = "\xEF\xBB\xBF"; text.starts_with(kMark)) {
    text.remove_prefix(kMark.size());
  }
  // Old editors end lines with a carriage return alone.
  const char line_end = text.find('\n') == text.npos ? '\r' : '\n';
  Suppressions suppressions;
  std::istringstream lines{std::string(text)};
  int number = 1;
  for (std::string line; std::getline(lines, line, line_end); ++number) {
    try {
      suppressions.Add(Trim(WithoutComment(line)));
    } catch (const Error& error) {
      Reject(path + ":" + std::to_string(number), error.what());
    }
  }
  return suppressions;
}

void Suppressions::Add(std::string_view line) {
  if (line.empty()) return;
  const size_t colon = line.find(':');
  if (colon == line.npos) {
    throw Error(Error::Code::kInvalid, "expected KIND:PATTERN, such as data-race:^my_function$.");
  }
  const std::vector<ReportKind> kinds = KindsNamed(Trim(line.substr(0, colon)));
  const std::string glob = GlobOf(Trim(line.substr(colon + 1)));
  for (const ReportKind kind : kinds) rules_.push_back({kind, glob});
}

std::string Suppressions::LineFor(ReportKind kind, const CallChain& chain) {
  const std::string start = std::string(NameOf(kind)) + ":";
  if (chain.frames.empty()) return start + "*";
  const Frame& frame = chain.UserFrame() != nullptr ? *chain.UserFrame() : chain.frames.front();
  // Every lambda is an operator(), and main leads to all host code.
  const std::string name = frame.Name();
  if (!name.empty() && !name.starts_with("operator") && name != "main") {
    return start + "^" + name + "$";
  }
  return start + std::filesystem::path(frame.Position()).filename().string() + "$";
}

bool Suppressions::HasRuleFor(ReportKind kind) const {
  return std::ranges::find(rules_, kind, &Rule::kind) != rules_.end();
}

bool Suppressions::Accept(ReportKind kind, const CallChain& chain) const {
  std::vector<std::string> texts = {""};  // So that `*` accepts a report with no known frame.
  for (const Frame& frame : chain.frames) {
    texts.insert(texts.end(),
                 {frame.Name(), frame.function, frame.file, frame.Position(), frame.library});
  }
  return std::ranges::any_of(rules_, [&](const Rule& rule) {
    return rule.kind == kind && std::ranges::any_of(texts, [&](const std::string& text) {
             return fnmatch(rule.glob.c_str(), text.c_str(), 0) == 0;
           });
  });
}

}  // namespace syclemu::emulator
