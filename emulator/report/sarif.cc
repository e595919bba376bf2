#include "emulator/report/sarif.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string_view>
#include <system_error>

#include "runtime/backend/error.h"

namespace syclemu::emulator {
namespace {

using Json = nlohmann::json;

Json Text(const std::string& text) { return {{"text", text}}; }

Json EmptyLog() {
  Json rules = Json::array();
#define SYCLEMU_RULE(kind, name, summary) \
  rules.push_back({{"id", name}, {"shortDescription", Text(summary)}});
  SYCLEMU_REPORT_KINDS(SYCLEMU_RULE)
#undef SYCLEMU_RULE
  Json run = {{"results", Json::array()}};
  run["tool"]["driver"] = {{"name", "syclemu"}, {"rules", rules}};
  return {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", Json::array({run})}};
}

std::string UriOf(const std::filesystem::path& file) {
  std::string uri = file.is_absolute() ? "file://" : "";
  for (const unsigned char c : file.lexically_normal().string()) {
    char escaped[4] = {static_cast<char>(c)};
    if (c >= 0x80 || (std::isalnum(c) == 0 &&
                      std::string_view("/-._~").find(escaped[0]) == std::string_view::npos)) {
      std::snprintf(escaped, sizeof escaped, "%%%02X", c);
    }
    uri += escaped;
  }
  return uri;
}

Json LocationOf(const Frame& frame) {
  Json location;
  location["physicalLocation"]["artifactLocation"]["uri"] = UriOf(frame.file);
  location["physicalLocation"]["region"]["startLine"] = frame.line;
  if (!frame.function.empty())
    location["logicalLocations"][0]["fullyQualifiedName"] = frame.function;
  return location;
}

bool Write(const std::string& path, const Json& log) {
  std::ofstream file(path);
  file << log.dump(1, ' ', false, Json::error_handler_t::replace) << "\n" << std::flush;
  return file.good();
}

std::string CannotWrite(const std::string& path) {
  return "SYCLEMU_REPORT: cannot write " + path + ": " + std::generic_category().message(errno);
}

}  // namespace

SarifFile::SarifFile(std::string path) {
  for (size_t at = path.find("%p"); at != path.npos; at = path.find("%p")) {
    path.replace(at, 2, std::to_string(getpid()));
  }
  path_ = std::filesystem::absolute(path);  // The program may change its folder.
  if (!Write(path_, EmptyLog())) {
    throw backend::Error(backend::Error::Code::kInvalid, CannotWrite(path));
  }
}

void SarifFile::Add(ReportKind kind, bool is_error, const std::string& message,
                    const CallChain& chain) const {
  Json result = {{"ruleId", NameOf(kind)},
                 {"level", is_error ? "error" : "warning"},
                 {"message", Text(message)}};
  if (const Frame* const frame = chain.UserFrame()) result["locations"][0] = LocationOf(*frame);
  for (const Frame& frame : chain.frames) {
    result["stacks"][0]["frames"].push_back({{"location", LocationOf(frame)}});
  }

  const int lock = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  flock(lock, LOCK_EX);
  const Json::json_pointer results("/runs/0/results");
  std::error_code error;
  Json log;
  if (std::filesystem::is_regular_file(path_, error)) {
    log = Json::parse(std::ifstream(path_), nullptr, /*allow_exceptions=*/false);
  }
  if (!log.contains(results) || !log[results].is_array()) log = EmptyLog();
  log[results].push_back(result);
  if (!Write(path_, log)) std::fprintf(stderr, "syclemu: note: %s\n", CannotWrite(path_).c_str());
  if (lock >= 0) close(lock);
}

}  // namespace syclemu::emulator
