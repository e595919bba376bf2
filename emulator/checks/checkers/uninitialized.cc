#include "emulator/checks/checkers/uninitialized.h"

#include <algorithm>
#include <atomic>
#include <bit>

#include "emulator/executor/support/poison.h"

namespace syclemu::emulator::checks {
namespace {

// A larger element is judged as if it had no type.
constexpr size_t kLargestStruct = 256;

std::atomic<bool> copies_are_split = false;

bool IsPoison(uintptr_t address, size_t bytes) {
  return HoldsPoison(reinterpret_cast<const std::byte*>(address), bytes);
}

bool MayCopyStruct(const AccessRequest& request, uintptr_t array, size_t element_bytes) {
  if (element_bytes > 1 && element_bytes <= kLargestStruct) {
    return !IsPoison(request.address - (request.address - array) % element_bytes, element_bytes);
  }
  // Padding follows a member, and ends where a more aligned one starts.
  const uintptr_t end = request.address + request.bytes;
  const size_t unit = size_t{1} << std::min(std::countr_zero(end), 4);
  return request.bytes < unit && !IsPoison(end - unit, unit);
}

}  // namespace

bool IsIncidental(const AccessRequest& request, uintptr_t array, size_t element_bytes) {
  // ESIMD's operations give their sites.
  if (request.atomic() || request.site.location != nullptr) return false;
  return copies_are_split && MayCopyStruct(request, array, element_bytes);
}

bool PoisonSurrounds(const AccessRequest& request, const Block& block) {
  const auto is_poison = [end = block.address + block.request.bytes](uintptr_t word) {
    return word >= end || IsPoison(word, std::min<size_t>(4, end - word));
  };
  const uintptr_t word = request.address / 4 * 4;
  return is_poison(word) && (is_poison(word + 4) || (word != block.address && is_poison(word - 4)));
}

void ExpectSplitCopies() { copies_are_split = true; }

}  // namespace syclemu::emulator::checks
