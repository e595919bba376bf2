// In the newer format every length counts bytes and not words, strings have no padding, and the
// header has a checksum.
#include "compiler/plugin/gcov_format.h"

#include <llvm/Support/Endian.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdint>

namespace syclemu::compiler {
namespace {

constexpr uint32_t kFunctionTag = 0x01000000;
constexpr uint32_t kLinesTag = 0x01450000;

// Each function moves one item from the old text to the new.
struct Converter {
  uint32_t Take() {
    const uint32_t word = llvm::support::endian::read32le(from.data());
    from = from.substr(sizeof word);
    return word;
  }
  void Put(uint32_t word) { to.append(reinterpret_cast<const char*>(&word), sizeof word); }

  uint32_t Word() {
    const uint32_t word = Take();
    Put(word);
    return word;
  }
  void Words(int count) {
    while (count-- > 0) Word();
  }
  void String() {
    const size_t padded = Take() * sizeof(uint32_t);
    const llvm::StringRef text = from.take_front(padded).rtrim('\0');
    from = from.substr(padded);
    Put(padded == 0 ? 0 : text.size() + 1);
    if (padded != 0) to.append(text).push_back('\0');
  }

  void Record() {
    const uint32_t tag = Word();
    const size_t bytes = Take() * sizeof(uint32_t);
    Converter body = {from.take_front(bytes), ""};
    from = from.substr(bytes);
    if (tag == kFunctionTag) {
      body.Words(3);  // Its number and two checksums.
      body.String();  // Its name.
      body.Word();    // Whether the compiler made it up.
      body.String();  // Its file.
    } else if (tag == kLinesTag) {
      body.Word();  // The block.
      while (!body.from.empty()) {
        if (body.Word() == 0) body.String();  // Line zero comes before the name of a file.
      }
    }
    body.to += body.from;
    Put(body.to.size());
    to += body.to;
  }

  llvm::StringRef from;
  std::string to;
};

}  // namespace

llvm::Error UseNewerGcovFormat(llvm::Module& module, const std::string& notes_file) {
  for (llvm::Function& function : module) {
    if (function.getName().starts_with("llvm_gcda_"))
      function.setName("syclemu_" + function.getName().str());
  }
  const auto notes = llvm::MemoryBuffer::getFile(notes_file);
  if (!notes) return llvm::Error::success();  // Only counts were asked for, or the source is empty.

  Converter file = {(*notes)->getBuffer(), ""};
  file.Words(3);  // The magic number, the version and a stamp.
  file.Put(0);    // The checksum.
  // Clang gives "." as the working directory.
  llvm::SmallString<256> directory;
  if (const std::error_code error = llvm::sys::fs::current_path(directory))
    return llvm::errorCodeToError(error);
  file.from = file.from.substr(file.Take() * sizeof(uint32_t));
  file.Put(directory.size() + 1);
  file.to.append(directory.str()).push_back('\0');
  file.Word();  // Whether unexecuted blocks are marked.
  while (file.from.size() >= 2 * sizeof(uint32_t)) file.Record();
  return llvm::writeToOutput(notes_file, [&](llvm::raw_ostream& out) {
    out << file.to;
    return llvm::Error::success();
  });
}

}  // namespace syclemu::compiler
