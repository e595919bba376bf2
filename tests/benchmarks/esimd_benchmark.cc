// ESIMD kernels against the same loops written directly in Highway, and dpas against a plain loop.
// Both sides of a pair run on the emulator's threads, and must give the same result.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <functional>
#include <map>
#include <string>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>
#include <utility>
#include <vector>

// After ESIMD's header, which helps Highway to choose its target.
#include "hwy/highway.h"

namespace {

namespace esimd = sycl::ext::intel::esimd;
namespace hn = hwy::HWY_NAMESPACE;
using esimd::simd;
using sycl::ext::oneapi::bfloat16;

// Square matrices. The input has a row to spare above and below, for the stencil.
struct Matrices {
  explicit Matrices(size_t length)
      : side(length),
        storage(sycl::malloc_shared<float>((2 * side + 2) * side, queue)),
        in(storage + side),
        out(in + (side + 1) * side) {
    Reset();
  }
  Matrices(const Matrices&) = delete;
  Matrices& operator=(const Matrices&) = delete;
  ~Matrices() { sycl::free(storage, queue); }

  void Reset() const {
    for (size_t i = 0; i < (2 * side + 2) * side; ++i) storage[i] = static_cast<float>(i % 1021);
  }

  sycl::queue queue;
  size_t side;
  float* storage;
  float* in;
  float* out;
};

constexpr int kLanes = 32;
constexpr size_t kBand = 16;

// Highway's side has one work-item for each band of rows, so the emulator costs it next to nothing.
template <class Body>
void ForEachBand(Matrices& m, Body body) {
  m.queue
      .parallel_for(sycl::nd_range<1>(m.side / kBand, 1),
                    [=](sycl::nd_item<1> item) { body(item.get_global_id(0) * kBand); })
      .wait();
}

// ESIMD's has one for each vector, as a GPU wants.
template <class Body>
void ForEachVector(Matrices& m, Body body) {
  m.queue
      .parallel_for(m.side * m.side / kLanes,
                    [=](sycl::id<1> item) SYCL_ESIMD_KERNEL { body(item[0] * kLanes); })
      .wait();
}

void SaxpyInEsimd(Matrices& m) {
  ForEachVector(m, [x = m.in, y = m.out](size_t i) {
    (0.5f * simd<float, kLanes>(x + i) + simd<float, kLanes>(y + i)).copy_to(y + i);
  });
}

void SaxpyInHighway(Matrices& m) {
  ForEachBand(m, [x = m.in, y = m.out, side = m.side](size_t row) {
    const hn::ScalableTag<float> d;
    for (size_t i = row * side; i < (row + kBand) * side; i += hn::Lanes(d)) {
      hn::Store(hn::MulAdd(hn::Set(d, 0.5f), hn::Load(d, x + i), hn::Load(d, y + i)), d, y + i);
    }
  });
}

void StencilInEsimd(Matrices& m) {
  ForEachVector(m, [in = m.in, out = m.out, side = m.side](size_t i) {
    using Points = simd<float, kLanes>;
    const float* const at = in + i;
    const Points around = Points(at - side) + Points(at + side) + Points(at - 1) + Points(at + 1);
    (0.5f * Points(at) + 0.125f * around).copy_to(out + i);
  });
}

void StencilInHighway(Matrices& m) {
  ForEachBand(m, [in = m.in, out = m.out, side = m.side](size_t row) {
    const hn::ScalableTag<float> d;
    for (size_t i = row * side; i < (row + kBand) * side; i += hn::Lanes(d)) {
      const float* const at = in + i;
      const auto around = hn::Add(hn::Add(hn::Load(d, at - side), hn::Load(d, at + side)),
                                  hn::Add(hn::LoadU(d, at - 1), hn::LoadU(d, at + 1)));
      hn::Store(hn::MulAdd(hn::Set(d, 0.5f), hn::Load(d, at), hn::Mul(hn::Set(d, 0.125f), around)),
                d, out + i);
    }
  });
}

// Both transposes turn tiles of 16 rows by 8 columns, so that they store whole cache lines.
void TransposeInEsimd(Matrices& m) {
  const auto row_bytes = static_cast<unsigned>(m.side * sizeof(float) - 1);
  const auto rows = static_cast<unsigned>(m.side - 1);
  m.queue
      .parallel_for(sycl::range<2>(m.side / 16, m.side / 8),
                    [=, in = m.in, out = m.out](sycl::id<2> tile) SYCL_ESIMD_KERNEL {
                      const int y = static_cast<int>(tile[0]) * 16;
                      const int x = static_cast<int>(tile[1]) * 8;
                      const auto turned = esimd::load_2d<float, 8, 16, 1, true>(in, row_bytes, rows,
                                                                                row_bytes, x, y);
                      esimd::store_2d<float, 16, 8>(out, row_bytes, rows, row_bytes, y, x, turned);
                    })
      .wait();
}

// Transposes as many rows as a vector has lanes: each round interleaves the two halves of the rows.
template <class D>
HWY_INLINE void TransposeSquare(D d, const float* from, float* to, size_t pitch) {
  constexpr size_t kSide = hn::MaxLanes(D());
  hn::Vec<D> rows[kSide];
  HWY_UNROLL(8)
  for (size_t i = 0; i < kSide; ++i) rows[i] = hn::Load(d, from + i * pitch);
  HWY_UNROLL(3)
  for (size_t round = 1; round < kSide; round *= 2) {
    hn::Vec<D> mixed[kSide];
    HWY_UNROLL(4)
    for (size_t i = 0; i < kSide / 2; ++i) {
      mixed[2 * i] = hn::InterleaveWholeLower(d, rows[i], rows[i + kSide / 2]);
      mixed[2 * i + 1] = hn::InterleaveWholeUpper(d, rows[i], rows[i + kSide / 2]);
    }
    HWY_UNROLL(8)
    for (size_t i = 0; i < kSide; ++i) rows[i] = mixed[i];
  }
  HWY_UNROLL(8)
  for (size_t i = 0; i < kSide; ++i) hn::Store(rows[i], d, to + i * pitch);
}

void TransposeInHighway(Matrices& m) {
  ForEachBand(m, [in = m.in, out = m.out, side = m.side](size_t row) {
    const hn::CappedTag<float, 8> d;
    for (size_t x = 0; x < side; x += hn::Lanes(d)) {
      for (size_t y = row; y < row + kBand; y += hn::Lanes(d)) {
        TransposeSquare(d, in + y * side + x, out + x * side + y, side);
      }
    }
  });
}

using Kernel = void (*)(Matrices&);

void TimeKernel(benchmark::State& state, Kernel kernel, Kernel other, size_t side) {
  Matrices m(side);
  other(m);
  const std::vector<float> expected(m.out, m.out + side * side);
  m.Reset();
  kernel(m);
  if (!std::equal(expected.begin(), expected.end(), m.out)) {
    state.SkipWithError("ESIMD and Highway disagree");
  }
  while (state.KeepRunning()) kernel(m);
}

// One dpas of 8 rows and 16 columns.
template <class T, class Sum>
struct Product {
  static constexpr int kPerDword = 4 / sizeof(T);
  static constexpr int kDepth = 8 * kPerDword;

  void ByDpas() { c = esimd::xmx::dpas<8, 8, Sum>(c, b, a); }

  void ByLoops() {
    const auto& left = a.data_ref();
    const auto& right = b.data_ref();
    for (int m = 0; m < 8; ++m) {
      for (int n = 0; n < 16; ++n) {
        Sum sum = c.data_ref()[m * 16 + n];
        for (int k = 0; k < kDepth; ++k) {
          sum += static_cast<Sum>(left[m * kDepth + k]) *
                 static_cast<Sum>(right[(k / kPerDword * 16 + n) * kPerDword + k % kPerDword]);
        }
        c.data_ref()[m * 16 + n] = sum;
      }
    }
  }

  simd<T, 8 * kDepth> a = simd<int, 8 * kDepth>(0, 1) % 3 - 1;
  simd<T, 16 * kDepth> b = simd<int, 16 * kDepth>(0, 1) % 5 - 2;
  simd<Sum, 8 * 16> c = 0;
};

template <class P, void (P::*kMultiply)()>
void TimeProduct(benchmark::State& state) {
  P product;
  P check;
  product.ByDpas();
  check.ByLoops();
  if ((product.c != check.c).any() != 0) state.SkipWithError("dpas and the loops disagree");
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(product);
    (product.*kMultiply)();
  }
}

// Prints, for each pair, the first one's best time over the second one's.
class RatioReporter : public benchmark::ConsoleReporter {
 public:
  using Timed = std::function<void(benchmark::State&)>;

  RatioReporter() : ConsoleReporter(OO_None) {}

  void AddPair(const std::string& first, const Timed& time_first, const std::string& second,
               const Timed& time_second) {
    benchmark::RegisterBenchmark(first, time_first)->UseRealTime();
    benchmark::RegisterBenchmark(second, time_second)->UseRealTime();
    pairs_.emplace_back(first, second);
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.skipped != 0) {
        failed_ = true;
        ConsoleReporter::ReportRuns({run});
      } else if (run.run_type == Run::RT_Iteration) {
        const double time = run.GetAdjustedRealTime();
        double& best = best_.try_emplace(run.run_name.function_name, time).first->second;
        best = std::min(best, time);
      }
    }
  }

  void Finalize() override {
    for (const auto& [first, second] : pairs_) {
      if (!best_.contains(first) || !best_.contains(second)) continue;
      std::printf("%-22s %10.0f ns   %-24s %10.0f ns   ratio %6.2f\n", first.c_str(), best_[first],
                  second.c_str(), best_[second], best_[first] / best_[second]);
    }
  }

  bool failed() const { return failed_; }

 private:
  std::vector<std::pair<std::string, std::string>> pairs_;
  std::map<std::string, double> best_;
  bool failed_ = false;
};

void AddKernels(RatioReporter& reporter, const std::string& name, Kernel in_esimd,
                Kernel in_highway) {
  // One size fits the caches and one does not. Powers of two would measure cache conflicts.
  for (const size_t side : {544, 2080}) {
    const std::string prefix = name + "/" + std::to_string(side);
    reporter.AddPair(
        prefix + "/esimd", [=](auto& state) { TimeKernel(state, in_esimd, in_highway, side); },
        prefix + "/highway", [=](auto& state) { TimeKernel(state, in_highway, in_esimd, side); });
  }
}

template <class P>
void AddProducts(RatioReporter& reporter, const std::string& name) {
  reporter.AddPair(name + "/loops", TimeProduct<P, &P::ByLoops>, name + "/dpas",
                   TimeProduct<P, &P::ByDpas>);
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("Highway target", hwy::TargetName(HWY_TARGET));
  RatioReporter reporter;
  AddKernels(reporter, "saxpy", SaxpyInEsimd, SaxpyInHighway);
  AddKernels(reporter, "stencil", StencilInEsimd, StencilInHighway);
  AddKernels(reporter, "transpose", TransposeInEsimd, TransposeInHighway);
  AddProducts<Product<bfloat16, float>>(reporter, "bfloat16");
  AddProducts<Product<sycl::half, float>>(reporter, "half");
  AddProducts<Product<int8_t, int>>(reporter, "int8");
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return reporter.failed() ? 1 : 0;
}
