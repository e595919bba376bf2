// What a kernel writes to a sycl::stream: raw values, which the host formats after the kernel.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/intrinsics/atomic.h"
#include "runtime/intrinsics/scheduling.h"

namespace sycl {

class handler;

namespace detail {

struct StreamRecord {
  enum class Kind : uint32_t {
    kEnd,          // Where the log became full.
    kText,         // `value` bytes follow the record.
    kPunctuation,  // The same, but never padded to the field width.
    kSigned,
    kUnsigned,
    kFloat,
    kDouble,
    kPointer,
    kManipulator,
    kWidth,
    kPrecision,
    kStatementEnd,
  };

  // The bytes from the start of a record to the next one.
  static constexpr uint64_t Length(uint64_t text_bytes) {
    return sizeof(StreamRecord) + (text_bytes + 7) / 8 * 8;
  }

  uint64_t strand;
  uint64_t value;
  Kind kind;
  uint32_t value_bytes;
};

// `capacity` bytes of records follow it in memory, and then room for a kEnd.
struct StreamLog {
  void Append(StreamRecord::Kind kind, uint64_t value, uint32_t value_bytes = 0,
              const char* text = nullptr) {
    namespace intrinsics = syclemu::intrinsics;
    const uint64_t text_bytes = text == nullptr ? 0 : value;
    const uint64_t length = StreamRecord::Length(text_bytes);
    const uint64_t offset = intrinsics::AtomicUpdate<intrinsics::AtomicOp::kAdd>(
        &used, length, intrinsics::Order::kRelaxed, intrinsics::Scope::kDevice);
    if (offset > capacity) return;
    StreamRecord* record = At(offset);
    const bool fits = offset + length <= capacity;
    *record = {intrinsics::Strand(), value, fits ? kind : StreamRecord::Kind::kEnd, value_bytes};
    for (uint64_t i = 0; fits && i < text_bytes; ++i)
      reinterpret_cast<char*>(record + 1)[i] = text[i];
  }

  StreamRecord* At(uint64_t offset) {
    return reinterpret_cast<StreamRecord*>(reinterpret_cast<char*>(this + 1) + offset);
  }

  uint64_t capacity;
  uint64_t used;
};

// An empty log that is printed, up to `total_bytes` of text, before the group's event completes.
StreamLog* OpenStreamLog(handler& cgh, size_t total_bytes, size_t item_bytes);

}  // namespace detail
}  // namespace sycl
