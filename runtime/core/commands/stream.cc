// Formats and prints what a kernel wrote to a sycl::stream.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <map>
#include <new>
#include <sstream>
#include <string>
#include <string_view>
#include <sycl/detail/command_group.hpp>
#include <sycl/exception.hpp>
#include <sycl/stream.hpp>

namespace sycl::detail {
namespace {

using Kind = StreamRecord::Kind;

// The text of one strand of work-items since its last flush.
class PendingText {
 public:
  // Gives true for a record that flushes.
  bool Add(const StreamRecord& record) {
    const std::string_view text(reinterpret_cast<const char*>(&record + 1), TextBytes(record));
    switch (record.kind) {
      case Kind::kText:
        Field() << text;
        break;
      case Kind::kPunctuation:
        out_ << text;
        break;
      case Kind::kSigned:
        AddSigned(record);
        break;
      case Kind::kUnsigned:
        Field() << record.value;
        break;
      case Kind::kFloat:
        Field() << std::bit_cast<float>(static_cast<uint32_t>(record.value));
        break;
      case Kind::kDouble:
        Field() << std::bit_cast<double>(record.value);
        break;
      case Kind::kPointer:
        Field() << std::bit_cast<const void*>(record.value);
        break;
      case Kind::kWidth:
        width_ = static_cast<int>(record.value);
        break;
      case Kind::kPrecision:
        out_.precision(static_cast<int>(record.value));
        break;
      case Kind::kManipulator:
        return Apply(static_cast<stream_manipulator>(record.value));
      case Kind::kStatementEnd:
      case Kind::kEnd:
        out_.copyfmt(std::ostringstream());
        width_ = 0;
        break;
    }
    return false;
  }

  std::string Take() { return std::move(out_).str(); }

  static size_t TextBytes(const StreamRecord& record) {
    return record.kind == Kind::kText || record.kind == Kind::kPunctuation ? record.value : 0;
  }

 private:
  std::ostream& Field() { return out_ << std::setw(width_); }

  // In other bases a negative number shows as many bits as its type has.
  void AddSigned(const StreamRecord& record) {
    if ((out_.flags() & std::ios::dec) != 0) {
      Field() << static_cast<int64_t>(record.value);
    } else {
      Field() << (record.value & ~uint64_t{0} >> (64 - 8 * record.value_bytes));
    }
  }

  bool Apply(stream_manipulator manipulator) {
    static constexpr std::pair<stream_manipulator, std::ios_base& (*)(std::ios_base&)> kStandard[] =
        {{dec, std::dec},
         {hex, std::hex},
         {oct, std::oct},
         {noshowbase, std::noshowbase},
         {showbase, std::showbase},
         {noshowpos, std::noshowpos},
         {showpos, std::showpos},
         {fixed, std::fixed},
         {scientific, std::scientific},
         {hexfloat, std::hexfloat},
         {defaultfloat, std::defaultfloat}};
    if (manipulator == endl) out_ << '\n';
    if (manipulator == endl || manipulator == flush) return true;
    for (const auto& [ours, standard] : kStandard) {
      if (ours == manipulator) out_ << standard;
    }
    return false;
  }

  std::ostringstream out_;
  int width_ = 0;
};

void Print(StreamLog& log, size_t total_bytes) {
  std::string text;
  std::map<uint64_t, PendingText> strands;
  for (uint64_t offset = 0; offset < log.used && log.At(offset)->kind != Kind::kEnd;) {
    const StreamRecord& record = *log.At(offset);
    PendingText& pending = strands[record.strand];
    if (pending.Add(record)) text += pending.Take();
    offset += StreamRecord::Length(PendingText::TextBytes(record));
  }
  for (auto& [strand, pending] : strands) text += pending.Take();

  std::cout << std::string_view(text).substr(0, total_bytes) << std::flush;
  if (text.size() > total_bytes || log.used > log.capacity) {
    std::cerr << "syclemu: warning: a sycl::stream dropped output that did not fit its buffer of "
              << total_bytes << " bytes\n";
  }
}

}  // namespace

StreamLog* OpenStreamLog(handler& cgh, size_t total_bytes, size_t item_bytes) {
  // DPC++ has this limit, so a program that passes it would fail there.
  constexpr size_t kMaxItemBytes = 65535;
  if (item_bytes > kMaxItemBytes) {
    throw exception(errc::invalid,
                    "Maximum statement size exceeds limit of " + std::to_string(kMaxItemBytes) +
                        " bytes: the stream asked for " + std::to_string(item_bytes));
  }
  // Room for each character to be a record, with two more for its manipulators.
  constexpr size_t kBytesForCharacter = 3 * StreamRecord::Length(1);
  constexpr size_t kMaxCapacity = size_t{512} << 20;
  const size_t capacity =
      std::clamp<size_t>(total_bytes, 256, kMaxCapacity / kBytesForCharacter) * kBytesForCharacter;
  void* memory =
      AllocateScratch(cgh, sizeof(StreamLog) + capacity + sizeof(StreamRecord), usm::alloc::shared);
  auto* log = new (memory) StreamLog{capacity, 0};
  AddEpilogue(cgh, [log, total_bytes] {
    Print(*log, total_bytes);
    log->used = 0;  // A graph may run the kernel again.
  });
  return log;
}

}  // namespace sycl::detail
