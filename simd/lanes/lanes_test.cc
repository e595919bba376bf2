// The Highway form of the layer against the plain loops, on every target that this machine runs.
#include <cstdint>
#include <cstring>
#include <random>
#include <typeinfo>
#include <vector>

#include "gtest/gtest.h"
#include "simd/random_lanes.h"

#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/lanes/lanes_test.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes/highway-inl.h"

#ifndef SYCLEMU_LANES_TEST_ONCE
#define SYCLEMU_LANES_TEST_ONCE
namespace syclemu::lanes {
namespace {

// Full vectors of every width, and then a single lane.
constexpr int kN = 65;

template <class Out, class In>
using Function = void (*)(Out*, const In*, const In*, const In*);

// The last lane of each array is a guard.
template <class Out, class In>
void Compare(const char* name, Function<Out, In> actual, Function<Out, In> expected) {
  std::mt19937_64 random(6);
  for (int round = 0; round < 40; ++round) {
    In in[3][kN];
    Out out[2][kN + 1];
    for (auto& lanes : in) FillRandom(random, lanes, kN);
    FillRandom(random, out[0], kN + 1);
    std::memcpy(out[1], out[0], sizeof out[0]);
    actual(out[0], in[0], in[1], in[2]);
    expected(out[1], in[0], in[1], in[2]);
    ASSERT_TRUE(SameLanes(out[0], out[1], kN + 1))
        << name << " from " << typeid(In).name() << " to " << typeid(Out).name();
  }
}

// Each of these calls `Form`, the layer under test or the loops, in one way.
template <class Form, class Operation, int kOperands, class Out, class T>
void CallMap(Out* out, const T* a, const T* b, const T* c) {
  if constexpr (kOperands == 1) Form::Map(Operation{}, out, a);
  if constexpr (kOperands == 2) Form::Map(Operation{}, out, a, b);
  if constexpr (kOperands == 3) Form::Map(Operation{}, out, a, b, Splat<T>{*c});
}

template <class Form, int N, class To, class From>
void CallConvert(To* out, const From* in, const From* /*b*/, const From* /*c*/) {
  Form::template Convert<N>(out, in);
}

template <class Form, class T>
void CallBlend(T* out, const T* on, const T* off, const T* flags) {
  uint16_t mask[kN];
  for (int i = 0; i < kN; ++i) mask[i] = flags[i] > 1 ? 1 << i % 16 : 0;
  Form::Blend(out, mask, on, off);
}

#define SYCLEMU_DEFINE_FORM(Name, space)          \
  struct Name {                                   \
    template <class... Arguments>                 \
    static void Map(Arguments... arguments) {     \
      space::Map<kN>(arguments...);               \
    }                                             \
    template <int N, class... Arguments>          \
    static void Convert(Arguments... arguments) { \
      space::Convert<N>(arguments...);            \
    }                                             \
    template <class... Arguments>                 \
    static void Blend(Arguments... arguments) {   \
      space::Blend<kN>(arguments...);             \
    }                                             \
  }
SYCLEMU_DEFINE_FORM(Loops, portable);

template <class Form>
struct Suite {
  template <int kOperands, class T, class... Operations>
  static void Map() {
    (MapOne<kOperands, T, Operations>(), ...);
  }

  template <int kOperands, class T, class Operation>
  static void MapOne() {
    using Out = std::conditional_t<std::is_base_of_v<Predicate, Operation>, uint16_t, T>;
    Compare<Out, T>(typeid(Operation).name(), CallMap<Form, Operation, kOperands>,
                    CallMap<Loops, Operation, kOperands>);
  }

  template <class From, class... To>
  static void Convert() {
    (Compare<To, From>("Convert", CallConvert<Form, kN>, CallConvert<Loops, kN>), ...);
  }

  template <class... T>
  static void Blend() {
    (Compare<T, T>("Blend", CallBlend<Form>, CallBlend<Loops>), ...);
  }

  // Promotion keeps arithmetic away from 8- and 16-bit integers, but for what math.hpp does.
  template <class T>
  static void Numbers() {
    Map<2, T, Add, Subtract, Multiply, Minimum, Maximum>();
    Map<2, T, Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual>();
    if constexpr (kIsFloat<T>) {
      Map<1, T, Negate, FloatAbsolute, SquareRoot, RoundDown, RoundUp, RoundToEven, RoundToZero>();
      Map<2, T, Divide>();
      Map<3, T, FusedMultiplyAdd>();
    } else {
      Map<1, T, Negate, BitNot>();
      Map<2, T, BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight>();
    }
  }

  static void Run() {
    Numbers<int32_t>();
    Numbers<uint32_t>();
    Numbers<int64_t>();
    Numbers<uint64_t>();
    Numbers<float>();
    Numbers<double>();
    Map<2, int8_t, Minimum, Maximum, Equal>();
    Map<2, uint16_t, Minimum, ShiftLeft, ShiftRight, BothSet, EitherSet>();
    Map<2, Half, Add, Less>();
    Map<2, Bfloat16, Multiply>();
    Map<2, Tfloat32, Divide>();

    Convert<float, int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, double>();
    Convert<float, Half, Bfloat16, Tfloat32>();
    Convert<double, float>();
    Convert<Half, float, Bfloat16, int32_t>();
    Convert<int8_t, uint16_t, int32_t, uint64_t, float>();
    Convert<uint16_t, int8_t, int32_t, int64_t, Half>();
    Convert<int32_t, uint8_t, int16_t, uint64_t, float>();
    Convert<uint32_t, int64_t, float>();
    Convert<int64_t, uint8_t, int16_t, uint32_t>();
    Blend<uint8_t, Half, float, int64_t>();
    // Partial vectors of every size.
    Compare<Half, uint8_t>("Convert", CallConvert<Form, 63>, CallConvert<Loops, 63>);
    Compare<int8_t, int8_t>("Convert", CallConvert<Form, 63>, CallConvert<Loops, 63>);
  }
};

}  // namespace
}  // namespace syclemu::lanes
#endif

namespace syclemu::lanes::HWY_NAMESPACE {

SYCLEMU_DEFINE_FORM(Vectors, lanes::HWY_NAMESPACE);

void RunSuite() { Suite<Vectors>::Run(); }

}  // namespace syclemu::lanes::HWY_NAMESPACE

#if HWY_ONCE
namespace syclemu::lanes {
namespace {

HWY_EXPORT(RunSuite);

TEST(Lanes, EveryTargetAgreesWithTheLoops) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    HWY_DYNAMIC_DISPATCH(RunSuite)();
  }
}

}  // namespace
}  // namespace syclemu::lanes
#endif
