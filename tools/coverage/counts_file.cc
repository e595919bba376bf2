// Writes a program's .gcda files in the format of GCC 12 and later. Code that clang compiled with
// --coverage calls these functions as it exits; see compiler/plugin/gcov_format.h.
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <span>
#include <vector>

namespace syclemu::coverage {
namespace {

constexpr uint32_t kMagic = 0x67636461;  // "gcda"
constexpr uint32_t kSummaryTag = 0xa1000000;
constexpr uint32_t kFunctionTag = 0x01000000;
constexpr uint32_t kCountsTag = 0x01a10000;

// As for GCC: GCOV_PREFIX takes the place of the first GCOV_PREFIX_STRIP folders.
std::filesystem::path Relocated(const std::filesystem::path& path) {
  const char* const prefix = std::getenv("GCOV_PREFIX");
  const char* const strip = std::getenv("GCOV_PREFIX_STRIP");
  long folders = strip == nullptr ? 0 : std::strtol(strip, nullptr, 10);
  if (prefix == nullptr && folders <= 0) return path;
  std::filesystem::path result = prefix == nullptr ? "." : prefix;
  for (const std::filesystem::path& part : path.relative_path().parent_path()) {
    if (folders-- <= 0) result /= part;
  }
  return result / path.filename();
}

// It adds to the counts of earlier runs of the same build, and holds the file's lock meanwhile.
class CountsFile {
 public:
  CountsFile(const char* name, uint32_t version, uint32_t stamp)
      : path_(Relocated(name)), words_({kMagic, version, stamp, /*checksum=*/0}) {
    std::error_code ignored;
    std::filesystem::create_directories(path_.parent_path(), ignored);
    file_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file_ >= 0 && flock(file_, LOCK_EX) == 0) {
      earlier_.resize(lseek(file_, 0, SEEK_END) / sizeof(uint32_t));
      const auto bytes = static_cast<ssize_t>(std::span(earlier_).size_bytes());
      if (pread(file_, earlier_.data(), bytes, 0) != bytes) earlier_.clear();
    }
    Append({kSummaryTag, 2 * sizeof(uint32_t)});
    words_.push_back(1 + (Continues(1) ? earlier_[words_.size()] : 0));  // The number of runs.
    words_.push_back(0);
  }
  CountsFile(const CountsFile&) = delete;
  CountsFile& operator=(const CountsFile&) = delete;

  ~CountsFile() {
    const auto bytes = static_cast<ssize_t>(std::span(words_).size_bytes());
    if (pwrite(file_, words_.data(), bytes, 0) != bytes || ftruncate(file_, bytes) != 0) {
      std::fprintf(stderr, "syclemu: cannot write the coverage file %s\n", path_.c_str());
    }
    close(file_);
  }

  void Append(std::initializer_list<uint32_t> words) { words_.insert(words_.end(), words); }

  void AppendCount(uint64_t count) {
    uint64_t earlier = 0;
    if (Continues(2)) std::memcpy(&earlier, &earlier_[words_.size()], sizeof earlier);
    count += earlier;
    Append({static_cast<uint32_t>(count), static_cast<uint32_t>(count >> 32)});
  }

 private:
  // Whether the file is of this build, and has that many more words.
  bool Continues(size_t words) const {
    constexpr size_t kHeaderBytes = 4 * sizeof(uint32_t);
    return earlier_.size() >= words_.size() + words &&
           std::memcmp(earlier_.data(), words_.data(), kHeaderBytes) == 0;
  }

  const std::filesystem::path path_;
  std::vector<uint32_t> words_;
  std::vector<uint32_t> earlier_;
  int file_ = -1;
};

CountsFile* current = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

void syclemu_llvm_gcda_start_file(const char* name, uint32_t version, uint32_t stamp) {
  current = new CountsFile(name, version, stamp);
}

void syclemu_llvm_gcda_emit_function(uint32_t number, uint32_t line_checksum,
                                     uint32_t graph_checksum) {
  current->Append({kFunctionTag, 3 * sizeof(uint32_t), number, line_checksum, graph_checksum});
}

void syclemu_llvm_gcda_emit_arcs(uint32_t size, const uint64_t* counts) {
  current->Append({kCountsTag, static_cast<uint32_t>(size * sizeof *counts)});
  for (const uint64_t count : std::span(counts, size)) current->AppendCount(count);
}

void syclemu_llvm_gcda_summary_info() {}  // The summary comes first in this format.

void syclemu_llvm_gcda_end_file() { delete current; }

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

}  // namespace syclemu::coverage
