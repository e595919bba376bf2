#include "emulator/executor/vector/compiled_code.h"

#include <sys/mman.h>

#include <cerrno>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <system_error>

#include "runtime/backend/immortal.h"
#include "runtime/intrinsics/host/activity.h"
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/host/vector_form.h"

// The compiler's own helpers, most of which LLVM calls where x86-64 has no instruction.
extern "C" {
void __register_frame(void* unwind_table);
void __divti3();
void __extendhfsf2();
void __floattidf();
void __floatuntidf();
void __modti3();
void __powidf2();
void __powisf2();
void __truncdfhf2();
void __truncsfhf2();
void __udivti3();
void __umodti3();
}

namespace syclemu::emulator {
namespace {

using compiler::protocol::Fixup;
using compiler::protocol::ImageHeader;

template <class Function>
uintptr_t AddressOf(Function* function) {
  return reinterpret_cast<uintptr_t>(function);
}

template <class T>
uintptr_t FromThreadPointer(T* variable) {
  return AddressOf(variable) - AddressOf(__builtin_thread_pointer());
}

// What the vectorizer and LLVM may add calls of. dlsym would wait for any dlopen that is running a
// library's constructors, and one of those may be waiting for this kernel.
std::map<std::string_view, uintptr_t> SymbolsOfEmulator() {
  namespace host = intrinsics::host;
#define SYCLEMU_SYMBOL(name) {#name, AddressOf(&name)}
#define SYCLEMU_OF_LIBM(name, ...) \
  {#name, AddressOf<double(__VA_ARGS__)>(&name)}, SYCLEMU_SYMBOL(name##f)
  // clang-format off
  return {
      {"_ZN7syclemu10intrinsics4host12current_itemE", FromThreadPointer(&host::current_item)},
      {"_ZN7syclemu10intrinsics4host7talliesE", FromThreadPointer(&host::tallies)},
      {"_ZN7syclemu10intrinsics4host18polls_until_sampleE", FromThreadPointer(&host::polls_until_sample)},
      SYCLEMU_SYMBOL(__syclemu_combine_lanes), SYCLEMU_SYMBOL(__syclemu_division_failed),
      SYCLEMU_SYMBOL(__syclemu_items_are_absent), SYCLEMU_SYMBOL(__syclemu_lanes_are_absent),
      SYCLEMU_SYMBOL(__syclemu_locate_item), SYCLEMU_SYMBOL(__syclemu_place_static_local),
      SYCLEMU_SYMBOL(memcpy), SYCLEMU_SYMBOL(memmove), SYCLEMU_SYMBOL(memset), SYCLEMU_SYMBOL(memcmp),
      {"bcmp", AddressOf(&memcmp)}, SYCLEMU_SYMBOL(strlen),
      SYCLEMU_SYMBOL(__divti3), SYCLEMU_SYMBOL(__modti3), SYCLEMU_SYMBOL(__udivti3),
      SYCLEMU_SYMBOL(__umodti3), SYCLEMU_SYMBOL(__floattidf), SYCLEMU_SYMBOL(__floatuntidf),
      SYCLEMU_SYMBOL(__extendhfsf2), SYCLEMU_SYMBOL(__truncsfhf2), SYCLEMU_SYMBOL(__truncdfhf2),
      SYCLEMU_SYMBOL(__powisf2), SYCLEMU_SYMBOL(__powidf2),
      SYCLEMU_OF_LIBM(sin, double), SYCLEMU_OF_LIBM(cos, double),
      SYCLEMU_OF_LIBM(fmod, double, double),
      SYCLEMU_OF_LIBM(frexp, double, int*), SYCLEMU_OF_LIBM(modf, double, double*),
      SYCLEMU_SYMBOL(powl), SYCLEMU_SYMBOL(lroundf), SYCLEMU_SYMBOL(llroundf),
      {"lround", AddressOf<long(double)>(&lround)}, {"llround", AddressOf<long long(double)>(&llround)}};
  // clang-format on
#undef SYCLEMU_OF_LIBM
#undef SYCLEMU_SYMBOL
}

std::optional<uintptr_t> Resolve(const char* symbol, const void* code,
                                 const backend::DeviceModule& module) {
  if (symbol[0] == '\0') return AddressOf(code);
  if (symbol[0] == Fixup::kNumbered) {
    return AddressOf(module.symbols[std::strtoul(symbol + 1, nullptr, 10)]);
  }
  const auto& symbols = backend::Immortal([] { return SymbolsOfEmulator(); });
  const auto found = symbols.find(symbol);
  return found == symbols.end() ? std::nullopt : std::optional(found->second);
}

// Takes the first sizeof(T) bytes off `bytes`.
template <class T>
T Take(std::string_view& bytes) {
  T value;
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

// Gives the reason if it fails.
std::string Link(char* code, size_t bytes, std::string_view fixups,
                 const backend::DeviceModule& module) {
  while (!fixups.empty()) {
    const auto fixup = Take<Fixup>(fixups);
    const std::optional<uintptr_t> address = Resolve(fixup.symbol, code, module);
    if (!address) return std::string("its code needs the symbol ") + fixup.symbol;
    uintptr_t value = 0;
    std::memcpy(&value, code + fixup.offset, sizeof value);
    value += *address;
    std::memcpy(code + fixup.offset, &value, sizeof value);
  }
  if (mprotect(code, bytes, PROT_READ | PROT_EXEC) == 0) return "";
  return "this process may not make code executable: " + std::generic_category().message(errno);
}

}  // namespace

std::optional<CompiledCode> CompiledCode::Load(std::string_view image,
                                               const backend::DeviceModule& module) {
  if (image.size() < sizeof(ImageHeader)) return std::nullopt;
  const uint64_t checksum = compiler::protocol::Checksum(image);
  const auto header = Take<ImageHeader>(image);
  if (header.checksum != checksum) return std::nullopt;
  if (header.form == Form::kItem) return Refusal(header.reason);

  void* const memory =
      mmap(nullptr, header.code_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return Refusal("there is no memory for its code");
  auto* const code = static_cast<char*>(memory);
  image.copy(code, header.code_bytes);
  std::string failure = Link(code, header.code_bytes, image.substr(header.code_bytes), module);
  if (!failure.empty()) {
    munmap(code, header.code_bytes);
    return Refusal(std::move(failure));
  }
  if (header.unwind_table != 0) __register_frame(code + header.unwind_table);
  return CompiledCode{header.form, reinterpret_cast<void (*)()>(code + header.entry),
                      header.stack_bytes, header.reason};
}

}  // namespace syclemu::emulator
