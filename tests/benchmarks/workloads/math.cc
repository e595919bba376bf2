// One math function for each kernel, of random arguments.
#include "suite.h"

#include <cmath>
#include <random>
#include <string>

namespace {

constexpr size_t kCount = 1 << 20;

template <class T>
void Functions(Suite& suite, const std::string& type) {
  T* const x = suite.Array<T>(kCount);
  T* const y = suite.Array<T>(kCount);
  T* const out = suite.Array<T>(kCount);
  std::mt19937 random(1);
  for (size_t i = 0; i < kCount; ++i) {
    x[i] = std::uniform_real_distribution<T>(-8, 8)(random);
    y[i] = std::uniform_real_distribution<T>(0.01, 1)(random);
  }
  const auto time = [&](const char* name, auto function) {
    suite.Time(("math_" + type + "_" + name).c_str(),
               [&] {
                 suite.queue.parallel_for(sycl::range<1>(kCount),
                                          [=](sycl::id<1> i) { out[i] = function(x[i], y[i]); });
               },
               [&] { return std::abs(out[9] / function(x[9], y[9]) - 1) < 1e-4; });
  };
  time("exp", [](T a, T) { return sycl::exp(a); });
  time("log", [](T, T b) { return sycl::log(b); });
  time("sin", [](T a, T) { return sycl::sin(a); });
  time("tan", [](T a, T) { return sycl::tan(a); });
  time("tanh", [](T a, T) { return sycl::tanh(a); });
  time("atan2", [](T a, T b) { return sycl::atan2(a, b); });
  time("erf", [](T a, T) { return sycl::erf(a); });
  time("pow", [](T a, T b) { return sycl::pow(b, a); });
  time("pown", [](T a, T b) { return sycl::pown(b, static_cast<int>(a)); });
  time("sqrt", [](T, T b) { return sycl::sqrt(b); });
  time("cbrt", [](T a, T) { return sycl::cbrt(a); });
  time("fmod", [](T a, T b) { return sycl::fmod(a, b); });
}

}  // namespace

int main(int argc, char** argv) {
  Suite suite(argc, argv);
  Functions<float>(suite, "float");
  Functions<double>(suite, "double");
  return suite.ExitStatus();
}
