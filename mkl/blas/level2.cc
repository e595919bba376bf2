// Routines on a matrix and vectors.
#include "mkl/blas/routine.h"

namespace syclemu::mkl {
namespace {

using MatrixShape = Shape (*)(const Arguments&);

Shape General(const Arguments& v) { return Shape::General(v.m, v.n); }
Shape GeneralBand(const Arguments& v) { return Shape::Band(v.m, v.n, v.kl, v.ku); }
Shape Triangle(const Arguments& v) { return Shape::Triangle(v.upper_lower, v.unit_diag, v.n); }
Shape Band(const Arguments& v) { return Shape::TriangleBand(v.upper_lower, v.unit_diag, v.n, v.k); }
Shape Packed(const Arguments& v) { return Shape::Packed(v.n); }

// y = alpha op(A) x + beta y. BLAS leaves y alone if A is empty.
template <MatrixShape Matrix>
Uses GeneralProduct(const Arguments& v) {
  const Shape used =
      v.m == 0 || v.n == 0 ? Shape::General(0, 0) : Shape::General(v.transa, v.m, v.n);
  return {{kA, kRead, Matrix(v)},
          {kX, kRead, Shape::Vector(used.columns)},
          {kY, kScale, Shape::Vector(used.rows)}};
}

template <MatrixShape Matrix>
Uses SymmetricProduct(const Arguments& v) {
  return {
      {kA, kRead, Matrix(v)}, {kX, kRead, Shape::Vector(v.n)}, {kY, kScale, Shape::Vector(v.n)}};
}

template <MatrixShape Matrix>
Uses InPlace(const Arguments& v) {
  return {{kA, kRead, Matrix(v)}, {kX, kUpdate, Shape::Vector(v.n)}};
}

Uses OuterProduct(const Arguments& v) {
  return {
      {kX, kRead, Shape::Vector(v.m)}, {kY, kRead, Shape::Vector(v.n)}, {kA, kUpdate, General(v)}};
}

template <MatrixShape Matrix>
Uses Rank1(const Arguments& v) {
  return {{kX, kRead, Shape::Vector(v.n)}, {kA, kUpdate, Matrix(v)}};
}

template <MatrixShape Matrix>
Uses Rank2(const Arguments& v) {
  return {
      {kX, kRead, Shape::Vector(v.n)}, {kY, kRead, Shape::Vector(v.n)}, {kA, kUpdate, Matrix(v)}};
}

// CBLAS has no symv, syr or syr2 for complex numbers, so those are loops over the stored triangle.
template <class T, class Visit>
void ForTriangle(const Problem& p, const Visit& visit) {
  for (int j = 0; j < p.n; ++j) {
    const int end = p.uplo == CblasUpper ? j + 1 : p.n;
    for (int i = p.uplo == CblasUpper ? 0 : j; i < end; ++i) visit(p.At<T>(p.a, i, j), i, j);
  }
}

void Symv(const Problem& p) {
  if (!IsComplex(p.type)) {
    p.Choose(SYCLEMU_CBLAS_REAL(symv))(p.order, p.uplo, p.n, p.alpha, p.a, p.a.step, p.x, p.x.step,
                                       p.beta, p.y, p.y.step);
    return;
  }
  p.RunLoop([&]<class T>() {
    const T alpha = p.alpha.As<T>();
    const T beta = p.beta.As<T>();
    for (int i = 0; i < p.n; ++i) p.y.At<T>(i, p.n) = beta == T() ? T() : beta * p.y.At<T>(i, p.n);
    ForTriangle<T>(p, [&](T element, int i, int j) {
      p.y.At<T>(i, p.n) += alpha * element * p.x.At<T>(j, p.n);
      if (i != j) p.y.At<T>(j, p.n) += alpha * element * p.x.At<T>(i, p.n);
    });
  });
}

// Adds alpha left right' to the stored triangle.
void AddOuterProduct(const Problem& p, const Data& left, const Data& right) {
  p.RunLoop([&]<class T>() {
    ForTriangle<T>(p, [&](T& element, int i, int j) {
      element += p.alpha.As<T>() * left.At<T>(i, p.n) * right.At<T>(j, p.n);
    });
  });
}

void Syr(const Problem& p) {
  if (IsComplex(p.type)) return AddOuterProduct(p, p.x, p.x);
  p.Choose(SYCLEMU_CBLAS_REAL(syr))(p.order, p.uplo, p.n, p.alpha, p.x, p.x.step, p.a, p.a.step);
}

void Syr2(const Problem& p) {
  if (IsComplex(p.type)) {
    AddOuterProduct(p, p.x, p.y);
    return AddOuterProduct(p, p.y, p.x);
  }
  p.Choose(SYCLEMU_CBLAS_REAL(syr2))(p.order, p.uplo, p.n, p.alpha, p.x, p.x.step, p.y, p.y.step,
                                     p.a, p.a.step);
}

// Each of these serves a real routine and its complex twin.

void Ger(const Problem& p) {
  p.Choose(SYCLEMU_CBLAS_PAIRS(ger, geru))(p.order, p.m, p.n, p.alpha, p.x, p.x.step, p.y, p.y.step,
                                           p.a, p.a.step);
}

void Sbmv(const Problem& p) {
  p.Choose(SYCLEMU_CBLAS_PAIRS(sbmv, hbmv))(p.order, p.uplo, p.n, p.k, p.alpha, p.a, p.a.step, p.x,
                                            p.x.step, p.beta, p.y, p.y.step);
}

void Spmv(const Problem& p) {
  p.Choose(SYCLEMU_CBLAS_PAIRS(spmv, hpmv))(p.order, p.uplo, p.n, p.alpha, p.a, p.x, p.x.step,
                                            p.beta, p.y, p.y.step);
}

void Spr(const Problem& p) {
  p.Choose(SYCLEMU_CBLAS_PAIRS(spr, hpr))(p.order, p.uplo, p.n, p.alpha, p.x, p.x.step, p.a);
}

void Spr2(const Problem& p) {
  p.Choose(SYCLEMU_CBLAS_PAIRS(spr2, hpr2))(p.order, p.uplo, p.n, p.alpha, p.x, p.x.step, p.y,
                                            p.y.step, p.a);
}

constexpr Routine kRoutines[] = {
    {"gbmv", GeneralProduct<GeneralBand>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(gbmv))(p.order, p.transa, p.m, p.n, p.kl, p.ku, p.alpha, p.a,
                                     p.a.step, p.x, p.x.step, p.beta, p.y, p.y.step);
     }},
    {"gemv", GeneralProduct<General>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(gemv))(p.order, p.transa, p.m, p.n, p.alpha, p.a, p.a.step, p.x,
                                     p.x.step, p.beta, p.y, p.y.step);
     }},
    {"ger", OuterProduct, Ger},
    {"geru", OuterProduct, Ger},
    {"gerc", OuterProduct,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS_COMPLEX(gerc))(p.order, p.m, p.n, p.alpha, p.x, p.x.step, p.y,
                                             p.y.step, p.a, p.a.step);
     }},
    {"hbmv", SymmetricProduct<Band>, Sbmv},
    {"sbmv", SymmetricProduct<Band>, Sbmv},
    {"hpmv", SymmetricProduct<Packed>, Spmv},
    {"spmv", SymmetricProduct<Packed>, Spmv},
    {"hpr", Rank1<Packed>, Spr},
    {"spr", Rank1<Packed>, Spr},
    {"hpr2", Rank2<Packed>, Spr2},
    {"spr2", Rank2<Packed>, Spr2},
    {"symv", SymmetricProduct<Triangle>, Symv},
    {"syr", Rank1<Triangle>, Syr},
    {"syr2", Rank2<Triangle>, Syr2},
    {"hemv", SymmetricProduct<Triangle>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS_COMPLEX(hemv))(p.order, p.uplo, p.n, p.alpha, p.a, p.a.step, p.x,
                                             p.x.step, p.beta, p.y, p.y.step);
     }},
    {"her", Rank1<Triangle>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS_COMPLEX(her))(p.order, p.uplo, p.n, p.alpha, p.x, p.x.step, p.a,
                                            p.a.step);
     }},
    {"her2", Rank2<Triangle>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS_COMPLEX(her2))(p.order, p.uplo, p.n, p.alpha, p.x, p.x.step, p.y,
                                             p.y.step, p.a, p.a.step);
     }},
    {"tbmv", InPlace<Band>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(tbmv))(p.order, p.uplo, p.transa, p.diag, p.n, p.k, p.a, p.a.step,
                                     p.x, p.x.step);
     }},
    {"tbsv", InPlace<Band>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(tbsv))(p.order, p.uplo, p.transa, p.diag, p.n, p.k, p.a, p.a.step,
                                     p.x, p.x.step);
     }},
    {"tpmv", InPlace<Packed>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(tpmv))(p.order, p.uplo, p.transa, p.diag, p.n, p.a, p.x, p.x.step);
     }},
    {"tpsv", InPlace<Packed>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(tpsv))(p.order, p.uplo, p.transa, p.diag, p.n, p.a, p.x, p.x.step);
     }},
    {"trmv", InPlace<Triangle>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(trmv))(p.order, p.uplo, p.transa, p.diag, p.n, p.a, p.a.step, p.x,
                                     p.x.step);
     }},
    {"trsv", InPlace<Triangle>,
     [](const Problem& p) {
       p.Choose(SYCLEMU_CBLAS(trsv))(p.order, p.uplo, p.transa, p.diag, p.n, p.a, p.a.step, p.x,
                                     p.x.step);
     }},
};

}  // namespace

std::span<const Routine> Level2Routines() { return kRoutines; }

}  // namespace syclemu::mkl
