// sycl_ext_oneapi_complex, against std::complex<double>.
#include <gtest/gtest.h>

#include <complex>
#include <iterator>
#include <limits>
#include <sstream>
#include <sycl/ext/oneapi/experimental/complex/complex.hpp>
#include <sycl/sycl.hpp>
#include <vector>

#include "tests/sycl/shared_array.h"

namespace syclemu::tests {
namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using experimental::complex;

// Calls `use(name, result)` for each function, which is found in the namespace of Z.
template <class Z, class Use>
void ForEachFunction(Z z, Use use) {
  using Part = typename Z::value_type;
  const Z w(Part(0.75F), Part(-0.5F));
  Z product = z;
#define USE(expression) use(#expression, Z(expression))
  USE(z + w), USE(Part(2) - z), USE(z * w), USE(z / w), USE(w / z), USE(product *= w), USE(abs(z));
  USE(arg(z)), USE(norm(z)), USE(conj(z)), USE(proj(z)), USE(exp(z)), USE(log(z)), USE(log10(z));
  USE(sqrt(z)), USE(pow(z, w)), USE(pow(z, Part(2))), USE(pow(Part(2), z)), USE(sin(z));
  USE(cos(z)), USE(tan(z)), USE(sinh(z)), USE(cosh(z)), USE(tanh(z)), USE(asin(z)), USE(acos(z));
  USE(atan(z)), USE(asinh(z)), USE(acosh(z)), USE(atanh(z));
#undef USE
}

template <class T>
void ExpectTheStandardsResults() {
  constexpr size_t kMostFunctions = 32;
  // Both sides of each branch cut are among them.
  std::vector<complex<T>> inputs;
  for (const float x : {-2.5F, -0.5F, -0.0F, 0.0F, 0.125F, 3.0F}) {
    for (const float y : {-2.0F, -0.0F, 0.0F, 0.25F, 1.5F}) {
      if (x != 0 || y != 0) inputs.emplace_back(x, y);
    }
  }
  sycl::queue queue;
  SharedArray<complex<T>> in(queue, inputs);
  SharedArray<complex<T>> out(queue, inputs.size() * kMostFunctions);
  queue.parallel_for(inputs.size(), [from = in.data(), to = out.data()](size_t i) {
    complex<T>* next = to + i * kMostFunctions;
    ForEachFunction(from[i], [&](const char*, complex<T> result) { *next++ = result; });
  });
  const std::vector<complex<T>> results = out.Read();
  const double tolerance = 16 * static_cast<double>(std::numeric_limits<T>::epsilon());
  for (size_t i = 0; i < inputs.size(); ++i) {
    size_t next = i * kMostFunctions;
    const std::complex<double> z(inputs[i].real(), inputs[i].imag());
    ForEachFunction(z, [&](const char* name, std::complex<double> want) {
      const std::complex<double> got(results[next].real(), results[next].imag());
      EXPECT_LE(std::abs(got - want), tolerance * std::abs(want)) << name << " of " << z;
      ++next;
    });
  }
}

TEST(Complex, Float) { ExpectTheStandardsResults<float>(); }
TEST(Complex, Half) { ExpectTheStandardsResults<sycl::half>(); }

TEST(Complex, LargePartsDoNotOverflow) {
  const complex<double> large(1e300, 1e300);
  EXPECT_EQ(large / large, 1.0);
  EXPECT_EQ(tanh(complex<double>(1000, 1)), 1.0);
  EXPECT_DOUBLE_EQ(sqrt(large).real(), std::sqrt(std::complex(1e300, 1e300)).real());
}

TEST(Complex, ConvertsAndPrintsAsTheStandardsDoes) {
  complex<float> z = std::complex(1.5, -2.0);
  const std::complex<float> standard = z;
  EXPECT_EQ(standard, std::complex(1.5F, -2.0F));
  std::stringstream text;
  text << z;
  EXPECT_EQ(text.str(), "(1.5,-2)");
  z = 0;
  text >> z;
  EXPECT_EQ(z, complex<float>(1.5F, -2));
}

}  // namespace
}  // namespace syclemu::tests
