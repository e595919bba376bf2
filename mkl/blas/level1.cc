// Routines on vectors.
#include <cmath>
#include <complex>
#include <functional>

#include "mkl/blas/routine.h"

namespace syclemu::mkl {
namespace {

constexpr int kRotationParameters = 5;

template <Access X, Access Y>
Uses TwoVectors(const Arguments& v) {
  return {{kX, X, Shape::Vector(v.n)}, {kY, Y, Shape::Vector(v.n)}};
}

Uses Dot(const Arguments& v) {
  Uses uses = TwoVectors<kRead, kRead>(v);
  uses.push_back({kResult, kWrite, Shape::Dense(1)});
  return uses;
}

Uses Norm(const Arguments& v) {
  return {{kX, kRead, Shape::Vector(v.n)}, {kResult, kWrite, Shape::Dense(1)}};
}

// Several routines take a vector whose increment is not positive as empty.
Shape ForwardVector(const Arguments& v) { return Shape::Vector(v.incx > 0 ? v.n : 0); }

Uses ForwardReduction(const Arguments& v) {
  return {{kX, kRead, ForwardVector(v)}, {kResult, kWrite, Shape::Dense(1)}};
}

// The first NaN wins, which OpenBLAS does not promise.
template <class Better>
void FindIndex(const Problem& p) {
  if (p.n == 0 || p.x.step <= 0) return p.result.Set(0);
  p.RunLoop([&]<class T>() {
    int best = 0;
    RealOf<T> best_size = 0;
    for (int i = 0; i < p.n && !std::isnan(best_size); ++i) {
      const T element = p.x.At<T>(i, p.n);
      const RealOf<T> size = std::abs(std::real(element)) + std::abs(std::imag(element));
      if (i == 0 || std::isnan(size) || Better()(size, best_size)) {
        best = i;
        best_size = size;
      }
    }
    p.result.Set(best + p.base);
  });
}

void Rotate(const Problem& p) {
  if (p.beta.value().imag() == 0) {
    p.Choose(cblas_srot, cblas_drot, cblas_csrot, cblas_zdrot)(p.n, p.x, p.x.step, p.y, p.y.step,
                                                               p.alpha, p.beta);
    return;
  }
  p.RunLoop([&]<class T>() {
    if constexpr (kIsComplex<T>) {
      const auto cosine = p.alpha.As<RealOf<T>>();
      const T sine = p.beta.As<T>();
      for (int i = 0; i < p.n; ++i) {
        T& x = p.x.At<T>(i, p.n);
        T& y = p.y.At<T>(i, p.n);
        const T rotated = cosine * x + sine * y;
        y = cosine * y - std::conj(sine) * x;
        x = rotated;
      }
    }
  });
}

void Scale(const Problem& p) {
  if (p.alpha.value().imag() == 0) {
    p.Choose(cblas_sscal, cblas_dscal, cblas_csscal, cblas_zdscal)(p.n, p.alpha, p.x, p.x.step);
  } else {
    p.Choose(SYCLEMU_CBLAS_COMPLEX(scal))(p.n, p.alpha, p.x, p.x.step);
  }
}

// OpenBLAS sums parts of this in float.
void DotInDouble(const Problem& p) {
  auto sum = p.alpha.As<double>();
  for (int i = 0; i < p.n; ++i) sum += double{p.x.At<float>(i, p.n)} * p.y.At<float>(i, p.n);
  p.result.Set(sum);
}

constexpr Routine kRoutines[] = {
    {"asum", ForwardReduction,
     [](const Problem& p) {
       p.result.Set(p.Choose(cblas_sasum, cblas_dasum, cblas_scasum, cblas_dzasum)(
           p.x.step > 0 ? p.n : 0, p.x, p.x.step));
     }},
    {"axpy", TwoVectors<kRead, kUpdate>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(axpy))(p.n, p.alpha, p.x, p.x.step, p.y, p.y.step);
     }},
    {"axpby", TwoVectors<kRead, kScale>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(axpby))(p.n, p.alpha, p.x, p.x.step, p.beta, p.y, p.y.step);
     }},
    {"copy", TwoVectors<kRead, kWrite>,
     [](const Problem& p) { p.Choose(SYCLEMU_CBLAS(copy))(p.n, p.x, p.x.step, p.y, p.y.step); }},
    {"dot", Dot,
     [](const Problem& p) {
       p.result.Set(p.Choose(SYCLEMU_CBLAS_REAL(dot))(p.n, p.x, p.x.step, p.y, p.y.step));
     }},
    {"dotc", Dot,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS_COMPLEX(dotc_sub))(p.n, p.x, p.x.step, p.y, p.y.step, p.result);
     }},
    {"dotu", Dot,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS_COMPLEX(dotu_sub))(p.n, p.x, p.x.step, p.y, p.y.step, p.result);
     }},
    {"sdsdot", Dot, DotInDouble},
    {"iamax", ForwardReduction, FindIndex<std::greater<>>},
    {"iamin", ForwardReduction, FindIndex<std::less<>>},
    {"nrm2", Norm,
     [](const Problem& p) {
       p.result.Set(
           p.Choose(cblas_snrm2, cblas_dnrm2, cblas_scnrm2, cblas_dznrm2)(p.n, p.x, p.x.step));
     }},
    {"rot", TwoVectors<kUpdate, kUpdate>, Rotate},
    {"rotg",
     [](const Arguments&) -> Uses {
       const Shape one = Shape::Dense(1);
       return {{kA, kUpdate, one}, {kB, kUpdate, one}, {kC, kWrite, one}, {kResult, kWrite, one}};
     },
     [](const Problem& p) { p.Choose(SYCLEMU_CBLAS(rotg))(p.a, p.b, p.c, p.result); }},
    {"rotm",
     [](const Arguments& v) {
       Uses uses = TwoVectors<kUpdate, kUpdate>(v);
       uses.push_back({kParam, kRead, Shape::Dense(kRotationParameters)});
       return uses;
     },
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS_REAL(rotm))(p.n, p.x, p.x.step, p.y, p.y.step, p.param);
     }},
    {"rotmg",
     [](const Arguments&) -> Uses {
       const Shape one = Shape::Dense(1);
       return {{kA, kUpdate, one},
               {kB, kUpdate, one},
               {kX, kUpdate, one},
               {kParam, kWrite, Shape::Dense(kRotationParameters)}};
     },
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS_REAL(rotmg))(p.a, p.b, p.x, p.alpha, p.param);
     }},
    {"scal", [](const Arguments& v) -> Uses { return {{kX, kUpdate, ForwardVector(v)}}; }, Scale},
    {"swap", TwoVectors<kUpdate, kUpdate>,
     [](const Problem& p) { p.Choose(SYCLEMU_CBLAS(swap))(p.n, p.x, p.x.step, p.y, p.y.step); }},
};

}  // namespace

std::span<const Routine> Level1Routines() { return kRoutines; }

}  // namespace syclemu::mkl
