// Kernels that lean on the compiler driver, on every backend.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <sycl/sycl.hpp>
#include <vector>

#include "tests/driver/device_functions.h"

static void Store(sycl::queue& queue, int* result) {
  queue.single_task([=] { *result = 9; });
}

namespace {

using ::testing::Each;
using ::testing::ElementsAre;

class KernelsTest : public ::testing::Test {
 protected:
  // What `launch` leaves in `count` values of device memory, all of whose bytes start as `fill`.
  template <class T = int, class Launch>
  std::vector<T> Results(size_t count, Launch launch, int fill = 0) {
    T* const device = sycl::malloc_device<T>(count, queue_);
    queue_.memset(device, fill, count * sizeof(T));
    launch(device);
    std::vector<T> results(count);
    queue_.copy(device, results.data(), count).wait_and_throw();
    sycl::free(device, queue_);
    return results;
  }

  template <class Kernel>
  std::error_code ErrorOf(Kernel kernel) {
    try {
      queue_.parallel_for(sycl::nd_range<1>(64, 64), kernel);
      return {};
    } catch (const sycl::exception& error) {
      return error.code();
    }
  }

  sycl::queue queue_{sycl::property::queue::in_order()};
};

int SubGroupSize(sycl::nd_item<1> item) {
  return static_cast<int>(item.get_sub_group().get_max_local_range()[0]);
}

template <int Size>
struct SizedFunctor {
  [[intel::reqd_sub_group_size(Size)]] void operator()(sycl::nd_item<1> item) const {
    *out = SubGroupSize(item);
  }
  int* out;
};

TEST_F(KernelsTest, RequiredSubGroupSizesAreHonoured) {
  const auto launch = [&](int* out) {
    const sycl::nd_range<1> range(1, 1);
    queue_.parallel_for(range, [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(16)]] {
      out[0] = SubGroupSize(item);
    });
    queue_.parallel_for<class Named>(
        range, [=](auto item) [[sycl::reqd_sub_group_size(32)]] { out[1] = SubGroupSize(item); });
    queue_.parallel_for(range, SizedFunctor<16>{out + 2});
    queue_.parallel_for(range, SizedFunctor<32>{out + 3});
  };
  EXPECT_THAT(Results(4, launch), ElementsAre(16, 32, 16, 32));
}

TEST_F(KernelsTest, AttributesThatCannotBeMetThrowAtSubmission) {
  EXPECT_EQ(ErrorOf([](sycl::nd_item<1>) [[sycl::reqd_sub_group_size(3)]] {}),
            sycl::errc::kernel_not_supported);
  EXPECT_EQ(ErrorOf([](sycl::nd_item<1>) [[sycl::device_has(sycl::aspect::accelerator)]] {}),
            sycl::errc::kernel_not_supported);
  EXPECT_EQ(ErrorOf([](sycl::nd_item<1>) [[sycl::reqd_work_group_size(32)]] {}),
            sycl::errc::nd_range);
}

TEST_F(KernelsTest, CallsFunctionsOfAnotherTranslationUnit) {
  const auto launch = [&](int* out) {
    queue_.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<int> tile(4, handler);
      handler.parallel_for(sycl::nd_range<1>(4, 4), [=](sycl::nd_item<1> item) {
        const int id = static_cast<int>(item.get_local_id(0));
        out[id] = Twice(Mirror(item, tile, id));
      });
    });
  };
  EXPECT_THAT(Results(4, launch), ElementsAre(6, 4, 2, 0));
}

TEST_F(KernelsTest, KernelsOfOneMangledNameStayApart) {
  const auto launch = [&](int* out) {
    StoreSeven(queue_, out);
    Store(queue_, out + 1);
  };
  EXPECT_THAT(Results(2, launch), ElementsAre(7, 9));
}

float LibraryFunction(int which, float x) {
  int exponent = 0;
  const std::complex<float> z(x, 2);
  switch (which) {
    case 0:
      return std::erf(x) + std::sin(x) * std::cos(x) + std::pow(10.0F, x);
    case 1:
      return std::frexp(x, &exponent) + std::ldexp(x, exponent);
    case 2:
      return static_cast<float>(std::lround(x) + 10 * std::lrint(x));
    case 3:
      return std::fmod(1e9F, x) + std::nearbyint(x);
    case 4:
      return std::abs(z) + std::arg(z) + (std::exp(z) + std::sqrt(z) + std::pow(z, z)).imag();
    case 5: {
      float sine = 0;
      float cosine = 0;
      sincosf(x, &sine, &cosine);
      return sine - cosine;
    }
    case 6:
      return static_cast<float>(std::string_view("abcabc").find('b', static_cast<size_t>(x)));
    case 7:
      return static_cast<float>(std::div(which * 3, static_cast<int>(x)).rem +
                                std::ldiv(-which, static_cast<int>(x)).quot);
    default:
      return (z * z / (z + 1.0F)).real();
  }
}

TEST_F(KernelsTest, CallsTheStandardLibrary) {
  const float x = 2.5F;
  const std::vector<float> results = Results<float>(9, [&](float* out) {
    queue_.parallel_for(9, [=](size_t i) { out[i] = LibraryFunction(static_cast<int>(i), x); });
  });
  for (int i = 0; i < 9; ++i) {
    const float expected = LibraryFunction(i, x);
    EXPECT_NEAR(results[i], expected, 1e-5 * std::abs(expected)) << i;
  }
}

// Intel's GPU compiler has these casts only for pointers to scalars.
TEST_F(KernelsTest, CastsPointersToStructuresAndArrays) {
  struct Two {
    int first, second;
  };
  const auto launch = [&](int* out) {
    queue_.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1> item) {
      using sycl::access::address_space;
      constexpr auto kRaw = sycl::access::decorated::no;
      Two* tile = sycl::ext::oneapi::group_local_memory<Two>(item.get_group(), 3, 4);
      const auto local = sycl::address_space_cast<address_space::local_space, kRaw>(tile);
      Two* twos = reinterpret_cast<Two*>(out) + item.get_local_id(0);
      *sycl::address_space_cast<address_space::global_space, kRaw>(twos) = *local;
    });
  };
  EXPECT_THAT(Results(2, launch), ElementsAre(3, 4));
}

TEST_F(KernelsTest, APointerKeepsTheBytesThatItIsMadeOf) {
  const auto launch = [&](int* out) {
    queue_.single_task([=] {
      sycl::marray<float, 2> parts;
      for (int i = 0; i < 2; ++i) parts[i] = static_cast<float>(out[i] + 42);
      const auto bits = reinterpret_cast<uintptr_t>(sycl::bit_cast<int*>(parts));
      out[0] = static_cast<int>(bits);
      out[1] = static_cast<int>(bits >> 32);
    });
  };
  EXPECT_THAT(Results(2, launch), Each(sycl::bit_cast<int>(42.0F)));
}

TEST_F(KernelsTest, ReadsAConstantTableOfPointers) {
  static constexpr const char* kWords[] = {"zero", "one", "two"};
  const auto launch = [&](int* out) {
    queue_.parallel_for(3,
                        [=](size_t i) { out[i] = kWords[i] == kWords[2 - i] ? -1 : kWords[i][1]; });
  };
  EXPECT_THAT(Results(3, launch), ElementsAre('e', -1, 'w'));
}

// Clang makes odd integer widths out of these, and from _BitInt directly.
struct [[gnu::packed]] Fields {
  int low : 5;
  unsigned high : 19;
  unsigned char neighbour;
};

void Scramble(Fields& fields, int seed) {
  fields.low = static_cast<signed char>(seed * 8) / 8;
  fields.high += seed + fields.low;
#if defined(__clang__) && __clang_major__ >= 16
  using Odd = _BitInt(21);
  using OddUnsigned = unsigned _BitInt(37);
  const auto a = static_cast<Odd>(seed * 77777);
  const auto b = static_cast<OddUnsigned>(a) * static_cast<OddUnsigned>(fields.high);
  fields.high ^= static_cast<unsigned>(b >> 20) + static_cast<unsigned>(b % OddUnsigned{1001}) +
                 static_cast<unsigned>(a < Odd{-5} ? a / Odd{-7} : a >> Odd{3});
#endif
}

TEST_F(KernelsTest, OddWidthsKeepTheirValuesAndNeighbours) {
  constexpr int kCount = 200;
  constexpr int kFill = 0xA5;
  const auto launch = [&](Fields* out) {
    queue_.parallel_for(kCount, [=](size_t i) { Scramble(out[i], static_cast<int>(i) - 100); });
  };
  const std::vector<Fields> results = Results<Fields>(kCount, launch, kFill);
  for (int i = 0; i < kCount; ++i) {
    Fields expected;
    std::memset(&expected, kFill, sizeof expected);
    Scramble(expected, i - 100);
    ASSERT_EQ(std::memcmp(&results[i], &expected, sizeof expected), 0) << i;
  }
}

TEST_F(KernelsTest, MovesOverlappingRanges) {
  const auto launch = [&](int* out) {
    queue_.single_task([=] {
      int own[6] = {1, 2, 3, 4, 5, 6};
      std::copy_backward(own, own + 5 + out[0], own + 6);
      std::memmove(own + 1, own, 5 * sizeof(int));
      std::copy(own + out[0], own + 6, out + 1);
      std::memmove(out + 2, out + 1, 6 * sizeof(int));
      std::memmove(out, out + 2, 6 * sizeof(int));
    });
  };
  EXPECT_THAT(Results(8, launch), ElementsAre(1, 1, 1, 2, 3, 4, 3, 4));
}

// The wrapped results and the flags of an addition, a subtraction and a multiplication.
template <class T>
std::array<int64_t, 6> Checked(int64_t a, int64_t b) {
  std::array<T, 3> results = {};
  const bool added = __builtin_add_overflow(T(a), T(b), &results[0]);
  const bool subtracted = __builtin_sub_overflow(T(a), T(b), &results[1]);
  const bool multiplied = __builtin_mul_overflow(T(a), T(b), &results[2]);
  return {int64_t(results[0]), int64_t(results[1]), int64_t(results[2]), added,
          subtracted,          multiplied};
}

TEST_F(KernelsTest, DetectsOverflow) {
  static constexpr int64_t kValues[] = {0,   1,    -1,        2,         -2,       12,
                                        127, -128, 1LL << 32, INT64_MAX, INT64_MIN};
  constexpr size_t kCount = std::size(kValues);
  const auto all = [](size_t i) {
    const int64_t a = kValues[i / kCount];
    const int64_t b = kValues[i % kCount];
    return std::array{Checked<int8_t>(a, b), Checked<uint32_t>(a, b), Checked<int64_t>(a, b),
                      Checked<uint64_t>(a, b)};
  };
  using Row = decltype(all(0));
  const std::vector<Row> results = Results<Row>(kCount * kCount, [&](Row* out) {
    queue_.parallel_for(kCount * kCount, [=](size_t i) { out[i] = all(i); });
  });
  for (size_t i = 0; i < results.size(); ++i) ASSERT_EQ(results[i], all(i)) << i;
}

// x -> scale * x + shift. Composition is associative but not commutative.
struct Affine {
  unsigned scale, shift;
  bool operator==(const Affine&) const = default;
};

Affine Then(Affine f, Affine g) { return {f.scale * g.scale, f.shift * g.scale + g.shift}; }
Affine Nth(size_t n) { return {static_cast<unsigned>(2 * n + 3), static_cast<unsigned>(n)}; }

// More sub-groups than the device's collectives have slots for, and the last one partial.
TEST_F(KernelsTest, CollectivesCombineInOrder) {
  namespace intrinsics = syclemu::intrinsics;
  constexpr size_t kSize = 16 * 33 + 5;
  const std::vector<Affine> results = Results<Affine>(4 * kSize, [&](Affine* out) {
    queue_.parallel_for(sycl::nd_range<1>(kSize, kSize),
                        [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(16)]] {
                          const auto all = intrinsics::Members::WorkGroup();
                          const auto then = [](Affine f, Affine g) { return Then(f, g); };
                          const size_t i = item.get_local_id(0);
                          out[4 * i] = intrinsics::ExclusiveScan(all, Nth(i), Nth(9), then);
                          out[4 * i + 1] = intrinsics::InclusiveScan(all, Nth(i), then);
                          out[4 * i + 2] = intrinsics::Reduce(all, Nth(i), then);
                          out[4 * i + 3] = intrinsics::Shuffle(all, Nth(i), 77);
                        });
  });
  Affine before = {1, 0};
  for (size_t i = 0; i < kSize; ++i) {
    ASSERT_EQ(results[4 * i], Then(Nth(9), before)) << i;
    before = Then(before, Nth(i));
    ASSERT_EQ(results[4 * i + 1], before) << i;
    ASSERT_EQ(results[4 * i + 2], results[4 * kSize - 3]) << i;
    ASSERT_EQ(results[4 * i + 3], Nth(77)) << i;
  }
}

TEST_F(KernelsTest, NarrowAtomicsShareAWord) {
  namespace intrinsics = syclemu::intrinsics;
  const auto launch = [&](short* out) {
    queue_.parallel_for(3000, [=](size_t i) {
      intrinsics::AtomicUpdate<intrinsics::AtomicOp::kSubtract>(
          out + i % 3, short{1}, intrinsics::Order::kRelaxed, intrinsics::Scope::kDevice);
    });
  };
  std::vector<short> results = Results<short>(4, launch);
  EXPECT_EQ(results.back(), 0);
  results.pop_back();
  EXPECT_THAT(results, Each(-1000));
}

}  // namespace
