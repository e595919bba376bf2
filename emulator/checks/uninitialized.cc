#include "emulator/checks/uninitialized.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <map>
#include <mutex>
#include <sstream>
#include <string>

#include "emulator/executor/poison.h"
#include "emulator/report/backtrace.h"
#include "runtime/backend/immortal.h"

namespace syclemu::emulator::checks {
namespace {

// A larger element is judged as if it had no type.
constexpr size_t kLargestStruct = 256;

std::atomic<bool> bit_fields_are_loaded = false;
std::atomic<bool> copies_are_split = false;

bool IsPoison(uintptr_t address, size_t bytes) {
  return HoldsPoison(reinterpret_cast<const std::byte*>(address), bytes);
}

bool MayCopyStruct(const Request& request, uintptr_t array, size_t element_bytes) {
  if (element_bytes > 1 && element_bytes <= kLargestStruct) {
    return !IsPoison(request.address - (request.address - array) % element_bytes, element_bytes);
  }
  // Padding follows a member, and ends where a more aligned one starts.
  const uintptr_t end = request.address + request.bytes;
  const size_t unit = size_t{1} << std::min(std::countr_zero(end), 4);
  return request.bytes < unit && !IsPoison(end - unit, unit);
}

// Hooks and values are the same for `p->bits = 1` as for `*p += 1`. Only the instructions differ.
bool MasksAndStores(const void* code) {
  std::istringstream instructions(Disassemble(code, 128));
  bool masks = false;
  for (std::string line; std::getline(instructions, line);) {
    const auto has = [&line](const char* text) { return line.find(text) != std::string::npos; };
    if (has("\tcall") || has("\tbl\t")) return masks && has("write");
    masks = masks || has("\tand") || has("\tor") || has("\tbt") || has("\tbf");
  }
  return false;
}

bool SetsBitField(const void* code) {
  struct Verdicts {
    std::mutex mutex;
    std::map<const void*, bool> by_code;
  };
  auto& verdicts = backend::Immortal<Verdicts>();
  const std::lock_guard lock(verdicts.mutex);
  const auto [verdict, is_new] = verdicts.by_code.try_emplace(code);
  if (is_new) verdict->second = MasksAndStores(code);
  return verdict->second;
}

}  // namespace

bool IsIncidental(const Request& request, uintptr_t array, size_t element_bytes) {
  // ESIMD's operations give their sites.
  if (request.atomic() || request.site.location != nullptr) return false;
  return (copies_are_split && MayCopyStruct(request, array, element_bytes)) ||
         (bit_fields_are_loaded && SetsBitField(request.code));
}

void ExpectCodeOfClang(bool optimized) {
  bit_fields_are_loaded = true;
  if (optimized) copies_are_split = true;
}

}  // namespace syclemu::emulator::checks
