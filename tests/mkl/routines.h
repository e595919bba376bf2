// Every routine of levels 1 to 3, against plain loops.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <oneapi/mkl/blas.hpp>

#include "tests/mkl/matrices.h"

// Calls a routine in the layout under test.
#define BLAS(name, ...)                                  \
  (row_major ? blas::row_major::name(queue, __VA_ARGS__) \
             : blas::column_major::name(queue, __VA_ARGS__))

namespace syclemu::tests {

namespace blas = oneapi::mkl::blas;
using oneapi::mkl::diag;
using oneapi::mkl::side;
using oneapi::mkl::uplo;
using enum transpose;

inline constexpr int kM = 5, kN = 4, kK = 3;

// Runs the routines with elements of type E, in one layout, one triangle and one increment.
template <class E>
struct Routines {
  static constexpr bool kComplex = mkl::kIsComplex<E>;
  using Real = mkl::RealOf<E>;
  using Array = OnDevice<E>;

  Matrix Any(int rows, int columns = 1) const { return Random(kComplex, rows, columns); }
  Array Vector(const Matrix& x, int scale = 1) { return {queue, x, Strided(x, increment * scale)}; }
  Array General(const Matrix& a, const Filter& stored = nullptr) {
    return {queue, a, Full(row_major, a, stored)};
  }
  Array Band(const Matrix& a, const Filter& stored) {
    return {queue, a, Banded(row_major, upper() ? 0 : 2, upper() ? 2 : 0, stored)};
  }
  Array Pack(const Matrix& a) { return {queue, a, Packed(row_major, upper(), a.rows)}; }
  template <class R = E>
  OnDevice<R> One(Complex value = 77) {
    return {queue, Matrix(value), Strided(Matrix(value), 1)};
  }

  bool upper() const { return half == uplo::upper; }
  // The stored triangle, to `width` diagonals from the main one.
  Filter Stored(int width = 99, diag diagonal = diag::nonunit) const {
    return [=, sign = upper() ? 1 : -1](int i, int j) {
      return sign * (j - i) >= (diagonal == diag::unit ? 1 : 0) && sign * (j - i) <= width;
    };
  }
  Matrix Symmetric(transpose mirror, int n, int width = 99) const {
    const Matrix any = Any(n, n);
    const Matrix band(n, n, [&](int i, int j) { return std::abs(i - j) <= width ? any(i, j) : 0; });
    return band + Apply(mirror, band);
  }
  Matrix Triangular(diag diagonal, int n, int width = 99) const {
    const Matrix any = Any(n, n);
    return {n, n, [&, stored = Stored(width)](int i, int j) -> Complex {
              if (i == j) return diagonal == diag::unit ? 1 : 2 << i % 2;
              return stored(i, j) ? any(i, j) : 0;
            }};
  }

  void Level1() {
    const Matrix x = Any(kM), y = Any(kM);
    const Array in = Vector(x), u = Vector(y, 2), v = Vector(y, -1), result = One();
    BLAS(axpy, kM, alpha_e, in.data, in.step, u.data, u.step);
    EXPECT_TRUE(u.Holds(alpha * x + y));
    BLAS(axpby, kM, alpha_e, in.data, in.step, beta_e, v.data, v.step);
    EXPECT_TRUE(v.Holds(alpha * x + beta * y));
    BLAS(copy, kM, in.data, in.step, u.data, u.step);
    BLAS(swap, kM, u.data, u.step, v.data, v.step);
    EXPECT_TRUE(u.Holds(alpha * x + beta * y));
    EXPECT_TRUE(v.Holds(x));
    BLAS(scal, kM, alpha_e, v.data, std::abs(v.step));
    BLAS(scal, kM, One<Real>(3).data, v.data, std::abs(v.step)).wait();
    const Matrix z = 3.0 * alpha * x;
    EXPECT_TRUE(v.Holds(z));

    if constexpr (kComplex) {
      BLAS(dotc, kM, in.data, in.step, v.data, v.step, result.data);
      EXPECT_TRUE(result.Holds(Apply(C, x) * z));
      BLAS(dotu, kM, in.data, in.step, v.data, v.step, result.data);
    } else {
      BLAS(dot, kM, in.data, in.step, v.data, v.step, result.data);
    }
    EXPECT_TRUE(result.Holds(Apply(T, x) * z));

    const OnDevice<Real> size = One<Real>();
    BLAS(nrm2, kM, in.data, in.step, size.data);
    EXPECT_TRUE(size.Holds(Matrix(std::sqrt((Apply(C, x) * x)(0)))));
    double sum = 0;
    for (const Complex each : x.values) sum += std::abs(each.real()) + std::abs(each.imag());
    BLAS(asum, kM, in.data, in.step, size.data);
    EXPECT_TRUE(size.Holds(Matrix(increment > 0 ? sum : 0)));

    for (const Complex sine : {Complex(3), beta}) {
      const Array p = Vector(x), q = Vector(y, -1);
      BLAS(rot, kM, p.data, p.step, q.data, q.step, 2, As<E>(sine));
      EXPECT_TRUE(p.Holds(2 * x + sine * y));
      EXPECT_TRUE(q.Holds(2 * y + -std::conj(sine) * x));
    }
    const Array a = One(3), b = One(4);
    BLAS(rotg, a.data, b.data, size.data, result.data);
    EXPECT_TRUE(a.Holds(Matrix(5)) && size.Holds(Matrix(0.6)) && result.Holds(Matrix(0.8)));
  }

  void GeneralMatrices(transpose op) {
    const Filter in_band = [](int i, int j) { return i - j <= 2 && j - i <= 1; };
    const Matrix a = Any(kM, kN);
    const Matrix band(kM, kN, [&](int i, int j) { return in_band(i, j) ? a(i, j) : 0; });
    const Matrix x = Any(op == N ? kN : kM), y = Any(op == N ? kM : kN);
    const Array full = General(a), banded(queue, band, Banded(row_major, 2, 1, in_band));
    const Array in = Vector(x), u = Vector(y, 2), v = Vector(y, -1),
                copy = General(Apply(op, Any(kM, kN)));
    BLAS(gemv, op, kM, kN, alpha_e, full.data, full.step, in.data, in.step, beta_e, u.data, u.step);
    EXPECT_TRUE(u.Holds(alpha * Apply(op, a) * x + beta * y));
    BLAS(gbmv, op, kM, kN, 2, 1, alpha_e, banded.data, banded.step, in.data, in.step, beta_e,
         v.data, v.step);
    EXPECT_TRUE(v.Holds(alpha * Apply(op, band) * x + beta * y));
    BLAS(omatcopy, op, kM, kN, alpha_e, full.data, full.step, copy.data, copy.step);
    EXPECT_TRUE(copy.Holds(alpha * Apply(op, a)));

    const Array scaled = General(a);
    const Matrix diagonal(x.rows, x.rows, [&](int i, int j) { return i == j ? x(i) : 0; });
    BLAS(dgmm, op == N ? side::right : side::left, kM, kN, full.data, full.step, in.data, in.step,
         scaled.data, scaled.step);
    EXPECT_TRUE(scaled.Holds(op == N ? a * diagonal : diagonal * a));

    for (const transpose op_b : {N, T, C}) {
      const Matrix b = Apply(op_b, Any(x.rows, kK)), c = Any(y.rows, kK);
      const Array right = General(b), out = General(c);
      BLAS(gemm, op, op_b, c.rows, kK, x.rows, alpha_e, full.data, full.step, right.data,
           right.step, beta_e, out.data, out.step);
      EXPECT_TRUE(out.Holds(alpha * Apply(op, a) * Apply(op_b, b) + beta * c));
    }
  }

  void SymmetricProducts() {
    const Matrix x = Any(kM), y = Any(kM);
    const Matrix s = Symmetric(T, kM), h = Symmetric(C, kM), band = Symmetric(C, kM, 2);
    const Array full = General(s, Stored()), packed = Pack(h), banded = Band(band, Stored(2));
    const Array in = Vector(x), u = Vector(y, 2), v = Vector(y, -1), w = Vector(y);
    BLAS(symv, half, kM, alpha_e, full.data, full.step, in.data, in.step, beta_e, u.data, u.step);
    EXPECT_TRUE(u.Holds(alpha * s * x + beta * y));
    if constexpr (kComplex) {
      const Array hermitian = General(h, Stored()), out = Vector(y);
      BLAS(hemv, half, kM, alpha_e, hermitian.data, hermitian.step, in.data, in.step, beta_e,
           out.data, out.step);
      EXPECT_TRUE(out.Holds(alpha * h * x + beta * y));
      BLAS(hpmv, half, kM, alpha_e, packed.data, in.data, in.step, beta_e, v.data, v.step);
      BLAS(hbmv, half, kM, 2, alpha_e, banded.data, banded.step, in.data, in.step, beta_e, w.data,
           w.step);
    } else {
      BLAS(spmv, half, kM, alpha_e, packed.data, in.data, in.step, beta_e, v.data, v.step);
      BLAS(sbmv, half, kM, 2, alpha_e, banded.data, banded.step, in.data, in.step, beta_e, w.data,
           w.step);
    }
    EXPECT_TRUE(v.Holds(alpha * h * x + beta * y));
    EXPECT_TRUE(w.Holds(alpha * band * x + beta * y));

    for (const side where : {side::left, side::right}) {
      const Matrix b = Apply(where == side::left ? N : T, Any(kM, kN)), c = Any(b.rows, b.columns);
      const auto expected = [&](const Matrix& a) {
        return alpha * (where == side::left ? a * b : b * a) + beta * c;
      };
      const Array factor = General(b), out = General(c);
      BLAS(symm, where, half, b.rows, b.columns, alpha_e, full.data, full.step, factor.data,
           factor.step, beta_e, out.data, out.step);
      EXPECT_TRUE(out.Holds(expected(s)));
      if constexpr (kComplex) {
        const Array a = General(h, Stored()), other = General(c);
        BLAS(hemm, where, half, b.rows, b.columns, alpha_e, a.data, a.step, factor.data,
             factor.step, beta_e, other.data, other.step);
        EXPECT_TRUE(other.Holds(expected(h)));
      }
    }
  }

  void RankUpdates() {
    const Matrix x = Any(kM), y = Any(kM), a = Any(kM, kM), s = Symmetric(T, kM),
                 h = Symmetric(C, kM);
    const Array u = Vector(x), v = Vector(y, -1), general = General(a), full = General(s, Stored()),
                packed = Pack(h);
    BLAS(syr, half, kM, alpha_e, u.data, u.step, full.data, full.step);
    BLAS(syr2, half, kM, beta_e, u.data, u.step, v.data, v.step, full.data, full.step);
    EXPECT_TRUE(
        full.Holds(s + alpha * x * Apply(T, x) + beta * (x * Apply(T, y) + y * Apply(T, x))));
    const Matrix updated =
        h + 2 * x * Apply(C, x) + beta * x * Apply(C, y) + std::conj(beta) * y * Apply(C, x);
    if constexpr (kComplex) {
      const Array hermitian = General(h, Stored());
      BLAS(her, half, kM, 2, u.data, u.step, hermitian.data, hermitian.step);
      BLAS(her2, half, kM, beta_e, u.data, u.step, v.data, v.step, hermitian.data, hermitian.step);
      EXPECT_TRUE(hermitian.Holds(updated));
      BLAS(hpr, half, kM, 2, u.data, u.step, packed.data);
      BLAS(hpr2, half, kM, beta_e, u.data, u.step, v.data, v.step, packed.data);
      BLAS(geru, kM, kM, alpha_e, u.data, u.step, v.data, v.step, general.data, general.step);
      BLAS(gerc, kM, kM, beta_e, u.data, u.step, v.data, v.step, general.data, general.step);
    } else {
      BLAS(spr, half, kM, 2, u.data, u.step, packed.data);
      BLAS(spr2, half, kM, beta_e, u.data, u.step, v.data, v.step, packed.data);
      BLAS(ger, kM, kM, alpha_e + beta_e, u.data, u.step, v.data, v.step, general.data,
           general.step);
    }
    EXPECT_TRUE(packed.Holds(updated));
    EXPECT_TRUE(general.Holds(a + alpha * x * Apply(T, y) + beta * x * Apply(C, y)));
  }

  void RankKUpdates(transpose op) {
    const Matrix a = Any(kM, kK), b = Any(kM, kK), s = Symmetric(T, kM);
    const transpose plain = op == N ? N : T;
    const Array p = General(Apply(plain, a)), q = General(Apply(plain, b)),
                out = General(s, Stored());
    BLAS(syrk, half, op, kM, kK, alpha_e, p.data, p.step, beta_e, out.data, out.step);
    BLAS(syr2k, half, op, kM, kK, beta_e, p.data, p.step, q.data, q.step, 1, out.data, out.step);
    EXPECT_TRUE(
        out.Holds(alpha * a * Apply(T, a) + beta * (s + a * Apply(T, b) + b * Apply(T, a))));
    if constexpr (kComplex) {
      if (op == T) return;
      const Matrix h = Symmetric(C, kM);
      const Array u = General(Apply(op, a)), v = General(Apply(op, b)), c = General(h, Stored());
      BLAS(herk, half, op, kM, kK, 2, u.data, u.step, 3, c.data, c.step);
      BLAS(her2k, half, op, kM, kK, alpha_e, u.data, u.step, v.data, v.step, 1, c.data, c.step);
      EXPECT_TRUE(c.Holds(2 * a * Apply(C, a) + 3 * h + alpha * a * Apply(C, b) +
                          std::conj(alpha) * b * Apply(C, a)));
    }
  }

  // Each solve undoes the product before it.
  void Triangles(transpose op, diag unit) {
    const Matrix x = Any(kM), a = Triangular(unit, kM), band = Triangular(unit, kM, 2);
    const Array full = General(a, Stored(99, unit)), banded = Band(band, Stored(2, unit)),
                packed = Pack(a), v = Vector(x);
    BLAS(trmv, half, op, unit, kM, full.data, full.step, v.data, v.step);
    EXPECT_TRUE(v.Holds(Apply(op, a) * x));
    BLAS(trsv, half, op, unit, kM, full.data, full.step, v.data, v.step);
    BLAS(tpmv, half, op, unit, kM, packed.data, v.data, v.step);
    EXPECT_TRUE(v.Holds(Apply(op, a) * x));
    BLAS(tpsv, half, op, unit, kM, packed.data, v.data, v.step);
    BLAS(tbmv, half, op, unit, kM, 2, banded.data, banded.step, v.data, v.step);
    EXPECT_TRUE(v.Holds(Apply(op, band) * x));
    BLAS(tbsv, half, op, unit, kM, 2, banded.data, banded.step, v.data, v.step);
    EXPECT_TRUE(v.Holds(x));

    for (const side where : {side::left, side::right}) {
      const Matrix b = Apply(where == side::left ? N : T, Any(kM, kN));
      const Array out = General(b);
      BLAS(trmm, where, half, op, unit, b.rows, b.columns, alpha_e, full.data, full.step, out.data,
           out.step);
      EXPECT_TRUE(out.Holds(alpha * (where == side::left ? Apply(op, a) * b : b * Apply(op, a))));
      BLAS(trsm, where, half, op, unit, b.rows, b.columns, beta_e, full.data, full.step, out.data,
           out.step);
      EXPECT_TRUE(out.Holds(alpha * beta * b));
    }
  }

  void All() {
    Level1();
    SymmetricProducts();
    RankUpdates();
    for (const transpose op : {N, T, C}) {
      SCOPED_TRACE(testing::Message() << "transpose " << static_cast<int>(op));
      GeneralMatrices(op);
      RankKUpdates(op);
      Triangles(op, diag::nonunit);
      Triangles(op, diag::unit);
    }
  }

  sycl::queue& queue;
  bool row_major;
  uplo half;
  int increment;
  Complex alpha = {2, kComplex ? -1 : 0}, beta = {-3, kComplex ? 2 : 0};
  E alpha_e = As<E>(alpha), beta_e = As<E>(beta);
};

}  // namespace syclemu::tests
