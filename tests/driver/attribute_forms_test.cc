// Each way of writing a kernel attribute reaches the kernel's type. The compiler does the checking.
#include <gtest/gtest.h>

#include <sycl/sycl.hpp>
#include <type_traits>

namespace {

using Item = sycl::nd_item<1>;

template <class Argument = Item, class Kernel>
constexpr syclemu::backend::KernelAttributes Of(const Kernel& /*kernel*/) {
  return sycl::detail::AttributesOf<Kernel, Argument>::Get();
}

template <class Argument = Item, class Kernel>
constexpr int SizeOf(const Kernel& kernel) {
  return static_cast<int>(Of<Argument>(kernel).sub_group_size);
}

template <int A, int B>
constexpr int kSum = A + B;

#define SUB_GROUP(size) [[intel::reqd_sub_group_size(size)]]
#define WHOLE_KERNEL(size) [](Item) SUB_GROUP(size) {}

TEST(AttributeFormsTest, Lambdas) {
  const int table[] = {1, 2};
  EXPECT_EQ(SizeOf([](Item) {}), 0);
  EXPECT_EQ(SizeOf([](Item) [[sycl::reqd_sub_group_size(8)]] {}), 8);
  // NOLINTNEXTLINE(clang-diagnostic-c++23-lambda-attributes): the driver removes it.
  EXPECT_EQ(SizeOf([] [[sycl::reqd_sub_group_size(8)]] (Item) {}), 8);
  EXPECT_EQ(SizeOf([](Item) noexcept [[using sycl: reqd_sub_group_size(8)]] -> void {}), 8);
  EXPECT_EQ(SizeOf([x = table[1]](auto) SUB_GROUP(64 >> 2) { return x; }), 16);
  EXPECT_EQ(SizeOf([]<int D>(sycl::nd_item<D>) [[sycl::reqd_sub_group_size(kSum<1, 3>)]]
                     requires(D < 2)
                   {}),
                   4);
  EXPECT_EQ(SizeOf(WHOLE_KERNEL(32)), 32);
  EXPECT_TRUE(Of([](Item) SYCL_ESIMD_KERNEL {}).explicit_simd);
}

TEST(AttributeFormsTest, NestedLambdasKeepTheirOwn) {
  const auto outer = [](int) SUB_GROUP(8) { return [](Item) SUB_GROUP(16) {}; };
  EXPECT_EQ(SizeOf<int>(outer), 8);
  EXPECT_EQ(SizeOf(outer(0)), 16);
}

template <size_t... Sizes>
auto KernelOfSize() {
  return [](Item) [[sycl::reqd_work_group_size(Sizes...), sycl::work_group_size_hint(1)]]  //
         [[sycl::device_has(sycl::aspect::fp16, sycl::aspect::fp64)]] {};
}

TEST(AttributeFormsTest, SeveralWithDependentArguments) {
  const auto attributes = Of(KernelOfSize<2, 8>());
  EXPECT_EQ(attributes.work_group_dimensions, 2);
  EXPECT_EQ(attributes.work_group_size[0], 8);
  EXPECT_EQ(attributes.work_group_size[1], 2);
  EXPECT_EQ(attributes.aspects, (1ULL << static_cast<int>(sycl::aspect::fp16)) |
                                    (1ULL << static_cast<int>(sycl::aspect::fp64)));
}

// g++ 12.2 crashes on this unless the driver steps in.
template <int N>
size_t SizeOfALocalType() {
  constexpr int kLength = N;
  return [=]() SYCL_ESIMD_KERNEL { return sizeof(sycl::vec<char, kLength * 2>); }();
}

TEST(AttributeFormsTest, KernelsComputeTypesFromLocalConstants) {
  EXPECT_EQ(SizeOfALocalType<2>(), 4);
}

template <int N>
class Overloads {
 public:
  SUB_GROUP(N) void operator()(Item /*item*/) const {}
  void operator() SUB_GROUP(2 * N)(char /*c*/) const {}
  constexpr auto operator()(short unused) const SUB_GROUP(4 * N) -> short { return unused; }
  void operator()(long /*no_attribute*/) const {}

  template <int D, std::enable_if_t<D <= 2, int> = 0>
  SUB_GROUP(D)
  void operator()(sycl::range<D> /*range*/) const {}
  template <int D>
  SUB_GROUP(30)
  std::enable_if_t<D == 3> operator()(sycl::range<D> /*range*/) const {}

  template <class T>
    requires std::is_pointer_v<T> && (sizeof(T) > 1)
  SUB_GROUP(5)
  void operator()(T /*pointer*/) const {}
  template <class T>
  SUB_GROUP(6)
  void operator()(T /*number*/) const
    requires requires { requires std::is_floating_point_v<T>; }
  {}
};

TEST(AttributeFormsTest, EachCallOperatorHasItsOwn) {
  const Overloads<8> kernel;
  EXPECT_EQ(SizeOf(kernel), 8);
  EXPECT_EQ(SizeOf<char>(kernel), 16);
  EXPECT_EQ(SizeOf<short>(kernel), 32);
  EXPECT_EQ(SizeOf<long>(kernel), 0);
  EXPECT_EQ(SizeOf<sycl::range<2>>(kernel), 2);
  EXPECT_EQ(SizeOf<sycl::range<3>>(kernel), 30);
  EXPECT_EQ(SizeOf<int*>(kernel), 5);
  EXPECT_EQ(SizeOf<float>(kernel), 6);
}

struct DefinedOutside {
  SUB_GROUP(16) int operator()(int x) const;
};
SUB_GROUP(16) int DefinedOutside::operator()(int x) const { return x; }

struct Inherits : DefinedOutside {};
struct Hides : DefinedOutside {
  int operator()(int x) const { return -x; }
};

TEST(AttributeFormsTest, OtherClasses) {
  struct Local {
    SUB_GROUP(8) void operator()(Item /*item*/) const {}
  };
  EXPECT_EQ(SizeOf(Local()), 8);
  EXPECT_EQ(DefinedOutside()(3), 3);
  EXPECT_EQ(SizeOf<int>(Inherits()), 16);
  EXPECT_EQ(SizeOf<int>(Hides()), 0);
}

struct HidesWithOverloads : DefinedOutside {
  void operator()(int /*x*/) const {}
  template <class T>
  void operator()(T* /*pointer*/) const {}
};

template <class Outer>
struct Extends : Outer::Base {
  using Outer::Base::operator();
  SUB_GROUP(8) void operator()(Item /*item*/) const {}
};
struct NamesBase {
  using Base = DefinedOutside;
};

class ExtendsWithoutAttributes : DefinedOutside {
  void operator()(void* /*hidden*/) const {}

 public:
  using DefinedOutside::operator();
  void operator()(Item /*item*/) const& {}
  void operator()(Item /*item*/) const&& {}
};

template <class... Bases>
struct Merged : Bases... {
  using Bases::operator()...;
};

TEST(AttributeFormsTest, FollowInheritedOverloads) {
  EXPECT_EQ(SizeOf<int>(HidesWithOverloads()), 0);
  EXPECT_EQ(SizeOf(Extends<NamesBase>()), 8);
  EXPECT_EQ(SizeOf<int>(Extends<NamesBase>()), 16);
  EXPECT_EQ(SizeOf(ExtendsWithoutAttributes()), 0);
  EXPECT_EQ(SizeOf<int>(ExtendsWithoutAttributes()), 16);

  const auto first = [](Item) SUB_GROUP(32) {};
  const auto second = [](char*) {};
  using Both = Merged<std::decay_t<decltype(first)>, std::decay_t<decltype(second)>, Inherits>;
  const Both both = {first, second, {}};
  EXPECT_EQ(SizeOf(both), 32);
  EXPECT_EQ(SizeOf<char*>(both), 0);
  EXPECT_EQ(SizeOf<int>(both), 16);
}

struct TrailingConditions {
  template <class T>
  SUB_GROUP(8)
  auto operator()(T value) const -> decltype(*value, void()) {}
  template <class T>
  SUB_GROUP(16)
  auto operator()(T /*value*/) const -> std::enable_if_t<std::is_integral_v<T>> {}
};

TEST(AttributeFormsTest, TrailingReturnTypesChooseTheOverload) {
  EXPECT_EQ(SizeOf<int*>(TrailingConditions()), 8);
  EXPECT_EQ(SizeOf<int>(TrailingConditions()), 16);
}

// NOLINTBEGIN(modernize-type-traits,modernize-use-constraints): these forms are what is tested.
template <int N>
struct BracesAndComparisons {
  template <class T>
  SUB_GROUP(1)
  std::enable_if_t<std::is_class<T>{} && true> operator()(T /*object*/) const {}
  template <class T, std::enable_if_t<std::is_pointer<T>{}, int> = int{}>
  void operator()(T /*pointer*/) const SUB_GROUP(2) {}
  template <class T>
  SUB_GROUP(3)
  auto operator()(T /*number*/) const -> std::enable_if_t<std::is_floating_point<T>{} && N == 1> {}
  // clang-format off
  template <int M = N, std::enable_if_t<M < 4, int> = 0>
  SUB_GROUP(4) void operator()(char /*c*/) const {}
  template <int M = N, bool Small = M < 4>
  SUB_GROUP(5) inline std::enable_if_t<M < 9 && Small> operator()(short /*s*/) const {}
  template <int M = N>
  SUB_GROUP(6) std::enable_if_t<M < 4, std::add_pointer_t<int[2][2]>> operator()(int) const { return {}; }
  // clang-format on
  template <class T = int>
  [[__sycl__::__reqd_sub_group_size__(7)]] void operator()(long /*l*/) const {}
};

template <class Base>
struct HidesBehindAComparison : Base {
  // clang-format off
  template <int M = 1, std::enable_if_t<M < 4, int> = 0> void operator()(int /*x*/) const {}
  // clang-format on
};

TEST(AttributeFormsTest, BracesAndComparisonsInTypes) {
  const BracesAndComparisons<1> kernel;
  EXPECT_EQ(SizeOf(kernel), 1);
  EXPECT_EQ(SizeOf<int*>(kernel), 2);
  EXPECT_EQ(SizeOf<float>(kernel), 3);
  EXPECT_EQ(SizeOf<char>(kernel), 4);
  EXPECT_EQ(SizeOf<short>(kernel), 5);
  EXPECT_EQ(SizeOf<int>(kernel), 6);
  EXPECT_EQ(SizeOf<long>(kernel), 7);
  EXPECT_EQ(SizeOf<int>(HidesBehindAComparison<DefinedOutside>()), 0);
  EXPECT_EQ(SizeOf([](auto x) SUB_GROUP(8) -> std::enable_if_t<std::is_class<decltype(x)> {}>{}),
            8);
}
// NOLINTEND(modernize-type-traits,modernize-use-constraints)

TEST(AttributeFormsTest, LinesAreKept) {
  constexpr int kLine = __LINE__;
  struct Functor {
    SUB_GROUP(8) int operator()() const { return __builtin_LINE(); }
  };
  EXPECT_EQ(Functor()(), kLine + 2);
  EXPECT_EQ(__builtin_LINE(), kLine + 5);
}

}  // namespace
