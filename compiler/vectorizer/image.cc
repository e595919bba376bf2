#include "compiler/vectorizer/image.h"

#include <llvm/Object/ELFObjectFile.h>

#include <cstring>
#include <map>
#include <vector>

namespace syclemu::compiler {
namespace {

namespace elf = llvm::ELF;
namespace object = llvm::object;
using protocol::Fixup;

template <class T>
void Append(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class T>
void Overwrite(std::string& bytes, size_t offset, T value) {
  std::memcpy(&bytes[offset], &value, sizeof value);
}

std::string Seal(const protocol::ImageHeader& header, const std::string& rest) {
  std::string image;
  Append(image, header);
  image += rest;
  Overwrite(image, 0, protocol::Checksum(image));
  return image;
}

class Linker {
 public:
  llvm::Error Place(const object::ELFSectionRef& section) {
    if ((section.getFlags() & elf::SHF_ALLOC) == 0 || section.getSize() == 0)
      return llvm::Error::success();
    const llvm::StringRef name = llvm::cantFail(section.getName());
    if ((section.getFlags() & elf::SHF_WRITE) != 0 && !name.starts_with(".data.rel.ro")) {
      return llvm::createStringError("it changes a static variable");
    }
    code_.resize(llvm::alignTo(code_.size(), section.getAlignment()));
    offsets_[section.getIndex()] = code_.size();
    if (name == ".eh_frame") unwind_table_ = code_.size();
    code_ += llvm::cantFail(section.getContents());
    if (name == ".eh_frame")
      Append(code_, uint32_t{0});  // The unwinder reads up to an empty entry.
    return llvm::Error::success();
  }

  llvm::Error Apply(const object::ELFRelocationRef& relocation, const object::SectionRef& section) {
    if (!offsets_.contains(section.getIndex())) return llvm::Error::success();
    const int64_t place = offsets_[section.getIndex()] + relocation.getOffset();
    const int64_t addend = llvm::cantFail(relocation.getAddend());
    const object::SymbolRef symbol = *relocation.getSymbol();
    switch (relocation.getType()) {
      case elf::R_X86_64_64:
        AddFixup(place, symbol, addend);
        break;
      case elf::R_X86_64_PC32:
      case elf::R_X86_64_PLT32: {
        const int64_t target = IsDefined(symbol) ? OffsetOf(symbol) : JumpTo(symbol);
        Overwrite<int32_t>(code_, place, target + addend - place);
        break;
      }
      case elf::R_X86_64_GOTPCREL:
      case elf::R_X86_64_GOTPCRELX:
      case elf::R_X86_64_REX_GOTPCRELX:
      case elf::R_X86_64_GOTTPOFF:
        Overwrite<int32_t>(code_, place, SlotOf(symbol) + addend - place);
        break;
      default:
        return llvm::createStringError("its code has a relocation of type " +
                                       llvm::Twine(relocation.getType()));
    }
    return llvm::Error::success();
  }

  int64_t OffsetOf(const object::SymbolRef& symbol) const {
    return offsets_.at(llvm::cantFail(symbol.getSection())->getIndex()) +
           llvm::cantFail(symbol.getValue());
  }

  std::string Finish(protocol::ImageHeader header) {
    header.code_bytes = code_.size();
    header.unwind_table = unwind_table_;
    for (const Fixup& fixup : fixups_) Append(code_, fixup);
    return Seal(header, code_);
  }

 private:
  static bool IsDefined(const object::SymbolRef& symbol) {
    return (llvm::cantFail(symbol.getFlags()) & object::SymbolRef::SF_Undefined) == 0;
  }

  void AddFixup(int64_t place, const object::SymbolRef& symbol, int64_t addend) {
    Fixup& fixup = fixups_.emplace_back(Fixup{static_cast<uint32_t>(place), {}});
    if (IsDefined(symbol)) {
      addend += OffsetOf(symbol);
    } else {
      llvm::cantFail(symbol.getName()).str().copy(fixup.symbol, sizeof fixup.symbol - 1);
    }
    Overwrite(code_, place, addend);
  }

  // Eight bytes that will hold the symbol's address.
  int64_t SlotOf(const object::SymbolRef& symbol) {
    const auto [slot, is_new] = slots_.emplace(symbol, llvm::alignTo(code_.size(), 8));
    if (is_new) {
      code_.resize(slot->second + 8);
      AddFixup(slot->second, symbol, 0);
    }
    return slot->second;
  }

  // The program may be further away than a call can reach.
  int64_t JumpTo(const object::SymbolRef& symbol) {
    const int64_t slot = SlotOf(symbol);
    const auto [jump, is_new] = jumps_.emplace(symbol, code_.size());
    if (is_new) {
      code_ += "\xff\x25";  // jmp *distance(%rip)
      Append(code_, static_cast<int32_t>(slot - (code_.size() + sizeof(int32_t))));
    }
    return jump->second;
  }

  std::string code_;
  uint32_t unwind_table_ = 0;
  std::vector<Fixup> fixups_;
  std::map<uint64_t, int64_t> offsets_;  // By the index of a section.
  std::map<object::SymbolRef, int64_t> slots_;
  std::map<object::SymbolRef, int64_t> jumps_;
};

}  // namespace

llvm::Expected<std::string> LinkImage(protocol::ImageHeader header, llvm::StringRef object,
                                      llvm::StringRef entry) {
  const auto file = llvm::cantFail(object::ObjectFile::createELFObjectFile({object, "kernel"}));
  Linker linker;
  for (const object::SectionRef& section : file->sections()) {
    if (llvm::Error error = linker.Place(section)) return error;
  }
  for (const object::SectionRef& section : file->sections()) {
    for (const object::RelocationRef& relocation : section.relocations()) {
      if (llvm::Error error =
              linker.Apply(relocation, *llvm::cantFail(section.getRelocatedSection()))) {
        return error;
      }
    }
  }
  for (const object::SymbolRef& symbol : file->symbols()) {
    if (llvm::cantFail(symbol.getName()) == entry) header.entry = linker.OffsetOf(symbol);
  }
  return linker.Finish(header);
}

std::string ImageWithoutCode(const protocol::ImageHeader& header) { return Seal(header, ""); }

}  // namespace syclemu::compiler
