// vISA's moves, conversions, logic and arithmetic. An instruction reads all its channels before it
// writes any. Integers are computed in 64 bits and floats in double, and then fitted to the
// destination.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

#include "runtime/intrinsics/host/services.h"
#include "simd/lanes/element.h"
#include "simd/xe/conversions.h"
#include "simd/xe/sub_group.h"

namespace syclemu::xe {
namespace {

template <class Wide>
using Channels = std::array<Wide, kMostChannels>;

// Calls `visit` with a value of the C++ type. The compiler allows 8-byte types only in plain
// copies.
template <class Visit>
void WithType(Type type, Visit visit) {
  switch (type) {
    case Type::kUb:
      return visit(uint8_t{});
    case Type::kB:
      return visit(int8_t{});
    case Type::kUw:
      return visit(uint16_t{});
    case Type::kW:
      return visit(int16_t{});
    case Type::kUd:
      return visit(uint32_t{});
    case Type::kD:
      return visit(int32_t{});
    case Type::kHf:
      return visit(lanes::Half{});
    case Type::kBf:
      return visit(lanes::Bfloat16{});
    case Type::kF:
      return visit(float{});
    default:
      return visit(int64_t{});
  }
}

class Execution {
 public:
  Execution(const Instruction& instruction, const SubGroup& group)
      : instruction_(instruction), group_(group), channels_(instruction.channels) {
    const uint32_t all = ~uint32_t{0} >> (32 - channels_);
    enabled_ = instruction.is_masked ? group.present >> instruction.first_channel & all : all;
    if (instruction.predication == Instruction::Predication::kNone) return;
    chosen_ = group.Read<uint32_t>(instruction.predicate) >> instruction.first_channel;
    if (instruction.predication == Instruction::Predication::kIfClear) chosen_ = ~chosen_;
    if (instruction.opcode != Opcode::kSel) enabled_ &= chosen_;
  }

  void Run() const {
    if (instruction_.opcode == Opcode::kFcvt) return Convert();
    if (instruction_.opcode == Opcode::kSetp) return SetPredicate();
    IsFloat(instruction_.sources[0].type) ? Compute<double>() : Compute<int64_t>();
  }

 private:
  // Calls `visit(channel, offset)` for each channel of a region in registers.
  template <class Visit>
  void ForEachChannel(const Region& region, Visit visit) const {
    const uint32_t size = BytesOf(region.type);
    uint32_t row = region.offset;
    if (region.is_indexed) {
      const auto index = group_.Read<int32_t>(region.index);
      if (index < 0 || int64_t{index} * size + region.Span(channels_) > region.Room()) {
        intrinsics::host::ReportError(ReportKind::kOutOfBounds, group_.site,
                                      "a vISA region at element %d leaves its variable", index);
      } else {
        row += index * size;
      }
    }
    for (uint32_t channel = 0, column = 0; channel < channels_; ++channel) {
      visit(channel, row + column * region.horizontal * size);
      if (++column != region.width) continue;
      column = 0;
      row += region.vertical * size;
    }
  }

  template <class Wide>
  Channels<Wide> Read(const Region& region) const {
    Channels<Wide> values;
    WithType(region.type, [&]<class T>(T) {
      if (region.kind == Region::Kind::kRegisters) {
        ForEachChannel(region, [&](uint32_t channel, uint32_t offset) {
          // NOLINTNEXTLINE(bugprone-signed-char-misuse): it is a number.
          values[channel] = static_cast<Wide>(static_cast<lanes::Wide<T>>(group_.Read<T>(offset)));
        });
      } else {
        using Bits = lanes::UnsignedOfSize<sizeof(T)>;
        const auto value = std::bit_cast<T>(static_cast<Bits>(region.immediate));
        values.fill(static_cast<Wide>(static_cast<lanes::Wide<T>>(value)));
      }
    });
    if (!region.absolute && !region.negate && !region.invert) return values;
    for (uint32_t i = 0; i < channels_; ++i) {
      if (region.absolute) values[i] = std::abs(values[i]);
      if (region.negate) values[i] = -values[i];
      if constexpr (std::is_integral_v<Wide>) values[i] = region.invert ? ~values[i] : values[i];
    }
    return values;
  }

  template <class T, class Wide>
  T Fit(Wide value) const {
    if (instruction_.saturates) {
      if constexpr (lanes::kIsFloat<T>) {
        value = value > 0 ? std::min<Wide>(value, 1) : 0;
      } else if constexpr (std::is_integral_v<Wide>) {
        value =
            std::clamp<Wide>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
      }
    }
    return lanes::ConvertLane<T>(value);
  }

  template <class Wide>
  void Write(const Region& region, const Channels<Wide>& values) const {
    if (region.kind == Region::Kind::kNull) return;
    WithType(region.type, [&]<class T>(T) {
      ForEachChannel(region, [&](uint32_t channel, uint32_t offset) {
        if ((enabled_ >> channel & 1) == 0) return;
        const T value = Fit<T>(values[channel]);
        std::memcpy(group_.registers + offset, &value, sizeof value);
      });
    });
  }

  // Sets the destination's bit for each enabled channel to `test(channel)`.
  template <class Test>
  void WritePredicate(Test test) const {
    auto bits = group_.Read<uint32_t>(instruction_.data.offset);
    for (uint32_t i = 0; i < channels_; ++i) {
      const uint32_t bit = uint32_t{1} << (i + instruction_.first_channel);
      if ((enabled_ >> i & 1) != 0) bits = test(i) ? bits | bit : bits & ~bit;
    }
    std::memcpy(group_.registers + instruction_.data.offset, &bits, sizeof bits);
  }

  void SetPredicate() const {
    const Region& source = instruction_.sources[0];
    const Channels<int64_t> values = Read<int64_t>(source);
    const bool is_scalar = source.ElementOf(channels_ - 1) == 0;
    WritePredicate([&](uint32_t i) { return (values[i] >> (is_scalar ? i : 0) & 1) != 0; });
  }

  // Bytes stand for E5M2 if they are unsigned and for E4M3 if not, and dwords for tfloat32.
  void Convert() const {
    Region from = instruction_.sources[0];
    Region to = instruction_.data;
    const auto convert = [source = from.type, target = to.type](int64_t bits) -> int64_t {
      const auto half = static_cast<uint16_t>(bits);
      if (target == Type::kUb) return HalfBitsToE5m2(half);
      if (target == Type::kB) return FloatToE4m3(std::bit_cast<lanes::Half>(half));
      if (target == Type::kUd) return FloatBitsToTf32(static_cast<uint32_t>(bits));
      if (source == Type::kUb) return bits << 8;
      if (source != Type::kB) return bits;
      return std::bit_cast<uint16_t>(lanes::Half(E4m3ToFloat(static_cast<uint8_t>(bits))));
    };
    from.type = BitsType(from.type);
    to.type = BitsType(to.type);
    Channels<int64_t> values = Read<int64_t>(from);
    for (uint32_t i = 0; i < channels_; ++i) values[i] = convert(values[i]);
    Write(to, values);
  }

  template <class Wide>
  bool Holds(Wide a, Wide b) const {
    const bool results[] = {a == b, a != b, a > b, a >= b, a < b, a <= b};
    return results[static_cast<int>(instruction_.relation)];
  }

  template <class Wide>
  void Compute() const {
    Channels<Wide> a = Read<Wide>(instruction_.sources[0]);
    if (instruction_.sources[1].kind != Region::Kind::kNull ||
        instruction_.opcode == Opcode::kNot) {
      const Channels<Wide> b = Read<Wide>(instruction_.sources[1]);
      if (instruction_.opcode == Opcode::kCmp) {
        return WritePredicate([&](uint32_t i) { return Holds(a[i], b[i]); });
      }
      const Channels<Wide> c = Read<Wide>(instruction_.sources[2]);
      for (uint32_t i = 0; i < channels_; ++i) {
        if (instruction_.opcode != Opcode::kSel) {
          a[i] = Apply(a[i], b[i], c[i]);
        } else if ((chosen_ >> i & 1) == 0) {
          a[i] = b[i];
        }
      }
    }
    Write(instruction_.data, a);
  }

  double Apply(double a, double b, double c) const {
    switch (instruction_.opcode) {
      case Opcode::kAdd:
        return a + b;
      case Opcode::kMul:
        return a * b;
      case Opcode::kMad:
        if (instruction_.data.type == Type::kHf) return a * b + c;  // The product is exact.
        return std::fma(static_cast<float>(a), static_cast<float>(b), static_cast<float>(c));
      case Opcode::kMin:
        return std::isnan(a) || b < a || (a == b && std::signbit(b)) ? b : a;
      default:
        return std::isnan(a) || b > a || (a == b && std::signbit(a)) ? b : a;
    }
  }

  int64_t Apply(int64_t a, int64_t b, int64_t c) const {
    switch (instruction_.opcode) {
      case Opcode::kAdd:
        return a + b;
      case Opcode::kMul:
      case Opcode::kMad:
        return static_cast<int64_t>(static_cast<uint64_t>(a) * b + c);
      case Opcode::kMin:
        return std::min(a, b);
      case Opcode::kMax:
        return std::max(a, b);
      case Opcode::kAnd:
        return a & b;
      case Opcode::kOr:
        return a | b;
      case Opcode::kXor:
        return a ^ b;
      case Opcode::kNot:
        return ~a;
      case Opcode::kShl:
        return a << (b & 31);
      case Opcode::kShr:
      case Opcode::kAsr:
        return a >> (b & 31);
      default:
        return LookUpBits(a, b, c);
    }
  }

  int64_t LookUpBits(int64_t a, int64_t b, int64_t c) const {
    int64_t result = 0;
    for (int row = 0; row < 8; ++row) {
      if ((instruction_.truth_table >> row & 1) == 0) continue;
      result |= ((row & 1) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 4) != 0 ? c : ~c);
    }
    return result;
  }

  const Instruction& instruction_;
  const SubGroup& group_;
  const uint32_t channels_;
  uint32_t enabled_ = 0;
  uint32_t chosen_ = ~uint32_t{0};  // By the predicate.
};

}  // namespace

void RunArithmetic(const Instruction& instruction, const SubGroup& group) {
  Execution(instruction, group).Run();
}

}  // namespace syclemu::xe
