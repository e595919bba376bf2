#include "compiler/support/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "compiler/support/error.h"

namespace syclemu::compiler {

namespace fs = std::filesystem;

std::string Environment(const char* name, const std::string& fallback) {
  const char* const value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

std::string ReadFile(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) FailTo("read " + path.string(), errno);
  std::ostringstream content;
  content << file.rdbuf();
  return std::move(content).str();
}

void WriteFile(const fs::path& path, std::string_view content) {
  std::ofstream file(path, std::ios::binary);
  file << content;
  file.close();
  if (!file) FailTo("write " + path.string(), errno);
}

Descriptor::Descriptor(int number) : number_(fcntl(number, F_DUPFD_CLOEXEC, /*lowest=*/10)) {
  close(number);
  if (number_ < 0) FailTo("open another file", errno);
}

Descriptor Descriptor::ForWriting(const fs::path& path) {
  const int number = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (number < 0) FailTo("write " + path.string(), errno);
  return Descriptor(number);
}

std::pair<Descriptor, Descriptor> Descriptor::Pipe() {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) FailTo("make a pipe", errno);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void Descriptor::Close() {
  if (number_ >= 0) close(std::exchange(number_, -1));
}

Scratch::~Scratch() {
  std::error_code ignored;
  if (!directory_.empty()) fs::remove_all(directory_, ignored);
}

fs::path Scratch::NewPath(const fs::path& name) {
  const std::lock_guard lock(mutex_);
  if (directory_.empty()) {
    std::string pattern = fs::absolute(Environment("TMPDIR", "/tmp")) / "syclemu-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) FailTo("create " + pattern, errno);
    directory_ = pattern;
  }
  const fs::path parent = directory_ / std::to_string(count_++);
  fs::create_directory(parent);
  return parent / name;
}

}  // namespace syclemu::compiler
