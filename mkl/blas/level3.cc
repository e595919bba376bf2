// Routines on matrices.
#include "mkl/blas/routine.h"

namespace syclemu::mkl {
namespace {

// Of the matrix that multiplies an m x n one from the left or the right.
int64_t SideLength(const Arguments& v) { return v.left_right == api::side::left ? v.m : v.n; }

Shape Triangle(const Arguments& v, int64_t n) {
  return Shape::Triangle(v.upper_lower, v.unit_diag, n);
}

Uses Gemm(const Arguments& v) {
  return {{kA, kRead, Shape::General(v.transa, v.m, v.k)},
          {kB, kRead, Shape::General(v.transb, v.k, v.n)},
          {kC, kScale, Shape::General(v.m, v.n)}};
}

Uses SymmetricProduct(const Arguments& v) {
  const Shape general = Shape::General(v.m, v.n);
  return {{kA, kRead, Triangle(v, SideLength(v))}, {kB, kRead, general}, {kC, kScale, general}};
}

Uses RankK(const Arguments& v) {
  return {{kA, kRead, Shape::General(v.transa, v.n, v.k)}, {kC, kScale, Triangle(v, v.n)}};
}

Uses Rank2K(const Arguments& v) {
  const Shape factor = Shape::General(v.transa, v.n, v.k);
  return {{kA, kRead, factor}, {kB, kRead, factor}, {kC, kScale, Triangle(v, v.n)}};
}

Uses InPlace(const Arguments& v) {
  return {{kA, kRead, Triangle(v, SideLength(v))}, {kB, kUpdate, Shape::General(v.m, v.n)}};
}

// syrk and syr2k never conjugate.
CBLAS_TRANSPOSE Plain(CBLAS_TRANSPOSE operation) {
  return operation == CblasNoTrans ? CblasNoTrans : CblasTrans;
}

void Dgmm(const Problem& p) {
  p.RunLoop([&]<class T>() {
    const bool by_columns = p.order == CblasColMajor;
    for (int line = 0; line < (by_columns ? p.n : p.m); ++line) {
      for (int at = 0; at < (by_columns ? p.m : p.n); ++at) {
        const int i = by_columns ? at : line;
        const int j = by_columns ? line : at;
        const T factor = p.side == CblasLeft ? p.x.At<T>(i, p.m) : p.x.At<T>(j, p.n);
        p.At<T>(p.c, i, j) = factor * p.At<T>(p.a, i, j);
      }
    }
  });
}

constexpr Routine kRoutines[] = {
    {"gemm", Gemm,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(gemm))(p.order, p.transa, p.transb, p.m, p.n, p.k, p.alpha, p.a,
                                     p.a.step, p.b, p.b.step, p.beta, p.c, p.c.step);
     }},
    {"hemm", SymmetricProduct,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS_COMPLEX(hemm))(p.order, p.side, p.uplo, p.m, p.n, p.alpha, p.a,
                                             p.a.step, p.b, p.b.step, p.beta, p.c, p.c.step);
     }},
    {"symm", SymmetricProduct,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(symm))(p.order, p.side, p.uplo, p.m, p.n, p.alpha, p.a, p.a.step, p.b,
                                     p.b.step, p.beta, p.c, p.c.step);
     }},
    {"herk", RankK,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS_COMPLEX(herk))(p.order, p.uplo, p.transa, p.n, p.k, p.alpha, p.a,
                                             p.a.step, p.beta, p.c, p.c.step);
     },
     /*hermitian=*/true},
    {"her2k", Rank2K,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS_COMPLEX(her2k))(p.order, p.uplo, p.transa, p.n, p.k, p.alpha, p.a,
                                              p.a.step, p.b, p.b.step, p.beta, p.c, p.c.step);
     },
     /*hermitian=*/true},
    {"syrk", RankK,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(syrk))(p.order, p.uplo, Plain(p.transa), p.n, p.k, p.alpha, p.a,
                                     p.a.step, p.beta, p.c, p.c.step);
     }},
    {"syr2k", Rank2K,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(syr2k))(p.order, p.uplo, Plain(p.transa), p.n, p.k, p.alpha, p.a,
                                      p.a.step, p.b, p.b.step, p.beta, p.c, p.c.step);
     }},
    {"trmm", InPlace,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(trmm))(p.order, p.side, p.uplo, p.transa, p.diag, p.m, p.n, p.alpha,
                                     p.a, p.a.step, p.b, p.b.step);
     }},
    {"trsm", InPlace,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(trsm))(p.order, p.side, p.uplo, p.transa, p.diag, p.m, p.n, p.alpha,
                                     p.a, p.a.step, p.b, p.b.step);
     }},
    {"dgmm",
     [](const Arguments& v) -> Uses {
       const Shape general = Shape::General(v.m, v.n);
       return {
           {kA, kRead, general}, {kX, kRead, Shape::Vector(SideLength(v))}, {kC, kWrite, general}};
     },
     Dgmm},
    {"omatcopy",
     [](const Arguments& v) -> Uses {
       return {{kA, kRead, Shape::General(v.m, v.n)},
               {kB, kWrite, Shape::General(v.transa, v.m, v.n)}};
     },
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(omatcopy))(p.order, p.transa, p.m, p.n, p.alpha, p.a, p.a.step, p.b,
                                         p.b.step);
     }},
};

}  // namespace

std::span<const Routine> Level3Routines() { return kRoutines; }

}  // namespace syclemu::mkl
