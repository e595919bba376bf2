// vISA's moves and arithmetic, and the built-in conversions, against plain C++ in each lane.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "tests/xe/lanes.h"

namespace syclemu::tests {
namespace {

float NearestBfloat16(float value) {
  const int last_place = std::ilogb(value) - 7;
  return std::ldexp(std::nearbyint(std::ldexp(value, -last_place)), last_place);
}

class XeRegistersTest : public ::testing::Test {
 protected:
  // `kernel(a, b, c)` must give the bits of `expected(a, b, c)` in each lane.
  template <class T, class Kernel, class Expected>
  void ExpectEachLane(Kernel kernel, Expected expected) {
    using Result = decltype(kernel(T{}, T{}, T{}));
    std::vector<T> values;
    for (const int bits : SeededBits<int>(48, ++seed_)) {
      values.push_back(std::is_integral_v<T> ? static_cast<T>(bits)
                                             : static_cast<T>(bits * 0x1p-29F));
    }
    const SharedArray<T> shared(queue_, values);
    const PerLane<Result> results =
        InEachLane<Result>(queue_, [kernel, in = shared.data()](int lane) {
          return kernel(in[lane], in[lane + 16], in[lane + 32]);
        });
    for (int lane = 0; lane < 16; ++lane) {
      const auto wanted =
          static_cast<Result>(expected(values[lane], values[lane + 16], values[lane + 32]));
      EXPECT_EQ(static_cast<double>(results[lane]), static_cast<double>(wanted))
          << "case " << seed_ << ", lane " << lane;
    }
  }

  sycl::queue queue_ = QueueOn("bmg");
  uint32_t seed_ = 0;
};

#define D " %0(0,0)<1>"
#define A " %1(0,0)<1;1,0>"
#define B " %2(0,0)<1;1,0>"
#define C " %3(0,0)<1;1,0>"
#define EXPECT_VISA(T, Result, text, ...)                                    \
  ExpectEachLane<T>(                                                         \
      [](T a, T b, T c) {                                                    \
        Result d;                                                            \
        VISA(text : "=rw"(d) : "rw"(a), "rw"(b), "rw"(c));                   \
        return d;                                                            \
      },                                                                     \
      []([[maybe_unused]] T a, [[maybe_unused]] T b, [[maybe_unused]] T c) { \
        return __VA_ARGS__;                                                  \
      })

TEST_F(XeRegistersTest, Integers) {
  EXPECT_VISA(int16_t, int, "add (M1, 16)" D A " (-)%2(0,0)<1;1,0>", a - b);
  EXPECT_VISA(int16_t, int8_t, "add.sat (16)" D A " -300:w", std::clamp(a - 300, -128, 127));
  EXPECT_VISA(int16_t, int, "mad (M1, 16)" D A B C, a* b + c);
  EXPECT_VISA(int, int16_t, "mul (M1, 16)" D A B, int64_t{a} * b);
  EXPECT_VISA(int8_t, int, "min (M1, 16)" D " (abs)%1(0,0)<1;1,0>" B,
              std::min<int>(std::abs(a), b));
  EXPECT_VISA(int, int, "max (M1, 16)" D A B, std::max(a, b));
}

TEST_F(XeRegistersTest, Bits) {
  EXPECT_VISA(int, int, "and (M1, 16)" D A " (~)%2(0,0)<1;1,0>", a & ~b);
  EXPECT_VISA(int, int, "or (M1, 16)" D A " 0xF0:uw\nxor (M1, 16)" D " %0(0,0)<1;1,0>" B,
              (a | 0xf0) ^ b);
  EXPECT_VISA(int, int, "not (M1, 16)" D A, ~a);
  EXPECT_VISA(int, int, "bfn.xD8 (M1, 16)" D A B C, (a & b) | (~a & c));
  EXPECT_VISA(int, int, "shl (M1, 16)" D A B, a << (b & 31));
  EXPECT_VISA(int, int, "asr (M1, 16)" D A B, a >> (b & 31));
  EXPECT_VISA(uint16_t, int,
              ".decl U v_type=G type=UW num_elts=16 alias=<%1,0>\nshr (M1, 16)" D
              " U(0,0)<1;1,0> 3:uw",
              a >> 3);
}

TEST_F(XeRegistersTest, Floats) {
  EXPECT_VISA(float, float, "mad (M1, 16)" D A B C, std::fma(a, b, c));
  EXPECT_VISA(float, float, "add.sat (M1, 16)" D A " 0.25:f", std::clamp(a + 0.25F, 0.0F, 1.0F));
  EXPECT_VISA(float, float, "max (M1, 16)" D " 0x7fc00000:f" A, a);
  EXPECT_VISA(float, float, "min (M1, 16)" D A B, std::min(a, b));
  EXPECT_VISA(_Float16, _Float16, "mul (M1, 16)" D A " 0x4200:hf", static_cast<float>(a) * 3);
  EXPECT_VISA(float, _Float16, "mov (M1, 16)" D A, a);
  EXPECT_VISA(float, int, "mov (M1, 16)" D A, a);
  EXPECT_VISA(int, float, "mov (M1, 16)" D A, a);
  EXPECT_VISA(float, float,
              ".decl T v_type=G type=BF num_elts=16\nmul (M1, 16) T(0,0)<1>" A B "\nmov (M1, 16)" D
              " T(0,0)<1;1,0>",
              NearestBfloat16(a * b));
}

TEST_F(XeRegistersTest, Predicates) {
  EXPECT_VISA(float, float,
              ".decl P v_type=P num_elts=16\ncmp.lt (M1, 16) P" A B "\n(!P) sel (M1, 16)" D A C,
              a < b ? c : a);
  const auto chosen =
      InEachLane<int>(queue_,
                      [](int lane) {
                        VISA("{ // Lanes 8 to 15 take the upper byte.\n.decl P v_type=P num_elts=16\n"
        "setp (M1_NM, 16) P 0x35ff:uw\n(P) mov (M3, 8) %0(0,8)<1> -1:d\n}"
        : "+rw"(lane));
                        return lane;
                      });
  EXPECT_EQ(chosen, (PerLane<int>{0, 1, 2, 3, 4, 5, 6, 7, -1, 9, -1, 11, -1, -1, 14, 15}));
}

TEST_F(XeRegistersTest, RegionsCrossLanes) {
  const PerLane<uint8_t> bytes = SeededBits<uint8_t>(64, 1);
  const SharedArray<uint8_t> shared(queue_, bytes);
  const auto words = InEachLane<int16_t>(queue_, [in = shared.data()](int lane) {
    Vec<int16_t, 4> out;
    VISA("mov (M1_NM, 32) %0(0,1)<2> %1(0,2)<4;2,1>\nmov (M1_NM, 16) %0(1,0)<2> %1(0,7)<0;4,2>"
        : "=rw"(out)
        : "rw"(Load<Vec<int8_t, 4>>(in, lane)));
    return out;
  });
  const auto in_registers = [&](int at) {
    return static_cast<int8_t>(bytes[at % 16 * 4 + at / 16]);
  };
  EXPECT_EQ(words, Tabulate<int16_t>(4, [&](int lane, int i) {
              const int channel = (i * 16 + lane) / 2;
              if (lane % 2 == 1) return in_registers(2 + channel / 2 * 4 + channel % 2);
              return i < 2 ? int8_t{0} : in_registers(7 + channel % 4 * 2);
            }));
}

TEST_F(XeRegistersTest, AnElementMayBeChosenInALoop) {
  const auto set_up_to = [](int end) {
    return [end](int lane) {
      double value = lane;
      for (int i = 12; i < end; ++i) {
        VISA("mov (M1_NM, 1) %0(0,%2)<1> %1(0,0)<0;1,0>" : "+rw"(value) : "rw.u"(0.5 * i), "P"(i));
      }
      return value;
    };
  };
  EXPECT_EQ(InEachLane<double>(queue_, set_up_to(15)), Tabulate<double>(1, [](int lane, int) {
              return lane >= 12 && lane < 15 ? 0.5 * lane : lane;
            }));
  SYCLEMU_EXPECT_REPORT("out-of-bounds", InEachLane<double>(queue_, set_up_to(17)));
}

TEST_F(XeRegistersTest, SuchKernelsHaveLargeStacks) {
  const auto copies = InEachLane<int>(queue_, [](int lane) {
    constexpr int kCount = 1 << 18;
    volatile int frame[kCount];
    frame[0] = lane;
    frame[kCount - 1] = lane;
    VISA("mov (M1_NM, 16) %0(0,0)<1> %0(0,3)<0;1,0>" : "+rw"(lane));
    return lane + frame[0] + frame[kCount - 1];
  });
  EXPECT_EQ(copies, Tabulate<int>(1, [](int lane, int) { return 3 + 2 * lane; }));
}

// The value of a byte with so many bits of fraction, as if the format had no special values.
double ByteFloat(int bits, int fraction_bits) {
  const int exponent = bits >> fraction_bits;
  const int bias = (1 << (6 - fraction_bits)) - 1;
  const int fraction = bits % (1 << fraction_bits) + (exponent != 0 ? 1 << fraction_bits : 0);
  return std::ldexp(fraction, std::max(exponent, 1) - bias - fraction_bits);
}

// Searches for the nearest byte up to `overflow`, and the even one of two.
int NearestByte(double value, int fraction_bits, int overflow) {
  int best = 0;
  for (int bits = 1; bits <= overflow; ++bits) {
    const double gain = std::abs(ByteFloat(best, fraction_bits) - std::abs(value)) -
                        std::abs(ByteFloat(bits, fraction_bits) - std::abs(value));
    if (gain > 0 || (gain == 0 && bits % 2 == 0)) best = bits;
  }
  return best | (std::signbit(value) ? 0x80 : 0);
}

TEST_F(XeRegistersTest, EightBitFloats) {
  constexpr int kEach = 64;
  std::vector<uint16_t> halves = SeededBits<uint16_t>(size_t{16} * kEach, 1);
  for (uint16_t& half : halves)
    half = (half & 0x8000) | (half % 0x7c00 & (half % 3 == 0 ? 0x7fc0 : 0x7fff));
  const SharedArray<uint16_t> shared(queue_, halves);
  const auto results = InEachLane<uint16_t>(queue_, [in = shared.data()](int lane) {
    std::array<Vec<uint16_t, 4>, kEach> all;
    for (int i = 0; i < kEach; ++i) {
      uint8_t e5m2 = 0;
      uint8_t e4m3 = 0;
      _Float16 from_e5m2 = 0;
      _Float16 from_e4m3 = 0;
      VISA(".decl U v_type=G type=UB num_elts=16 alias=<%0,0>\n"
          "fcvt (M1_NM, 16) U(0,0)<1> %4(0,0)<1;1,0>\nfcvt (M1_NM, 16) %1(0,0)<1> %4(0,0)<1;1,0>\n"
          "fcvt (M1_NM, 16) %2(0,0)<1> U(0,0)<1;1,0>\nfcvt (M1_NM, 16) %3(0,0)<1> %1(0,0)<1;1,0>"
          : "=rw"(e5m2), "=rw"(e4m3), "=rw"(from_e5m2), "=rw"(from_e4m3)
          : "rw"(std::bit_cast<_Float16>(in[lane * kEach + i])));
      all[i] = Vec<uint16_t, 4>{e5m2, e4m3, std::bit_cast<uint16_t>(from_e5m2),
                                std::bit_cast<uint16_t>(from_e4m3)};
    }
    return all;
  });
  const auto value_of = [](uint16_t bits) {
    return static_cast<double>(std::bit_cast<_Float16>(bits));
  };
  for (size_t i = 0; i < halves.size(); ++i) {
    const double value = value_of(halves[i]);
    const int e5m2 = NearestByte(value, 2, 0x7c);
    const int e4m3 = NearestByte(value, 3, 0x7f);
    ASSERT_EQ(results[4 * i], e5m2) << value;
    ASSERT_EQ(results[4 * i + 1], e4m3) << value;
    ASSERT_EQ(value_of(results[4 * i + 2]),
              std::copysign(e5m2 % 128 == 0x7c ? INFINITY : ByteFloat(e5m2 % 128, 2), value));
    const double back = value_of(results[4 * i + 3]);
    ASSERT_TRUE(e4m3 % 128 == 0x7f ? std::isnan(back)
                                   : back == std::copysign(ByteFloat(e4m3 % 128, 3), value))
        << value;
  }
}

TEST_F(XeRegistersTest, ConversionsOfFloat) {
  ExpectEachLane<float>(
      [](float a, float b, float) {
        const auto bits = __spirv_ConvertFToBF16INTEL(Vec<float, 2>{a, b});
        return __spirv_ConvertBF16ToFINTEL(bits.x) - __spirv_ConvertBF16ToFINTEL(bits.y);
      },
      [](float a, float b, float) { return NearestBfloat16(a) - NearestBfloat16(b); });
  // In a half's normal range, tfloat32 has the same precision.
  ExpectEachLane<float>([](float a, float, float) { return __spirv_RoundFToTF32INTEL(a); },
                        [](float a, float, float) { return static_cast<_Float16>(a); });
  EXPECT_VISA(float, float,
              ".decl T v_type=G type=UD num_elts=16 alias=<%0,0>\nfcvt (M1, 16) T(0,0)<1>" A,
              static_cast<_Float16>(a));
}

}  // namespace
}  // namespace syclemu::tests
