// BLAS. Each row gives a routine in column_major and row_major, for USM and for buffers. Every
// function takes a sycl::queue& first. A USM form takes events last, and returns one.
#pragma once

#include <cstdint>
#include <oneapi/mkl/detail/blas_forms.hpp>
#include <oneapi/mkl/exceptions.hpp>
#include <oneapi/mkl/types.hpp>
#include <type_traits>

namespace syclemu::mkl {

template <class T>
inline constexpr bool kIsFloating = kIsStandard<T> || kIsNarrow<T>;

// Whether inputs of type T can give a result of type R.
template <class T, class R>
inline constexpr bool kIsDot = ((kIsReal<T> || kIsNarrow<T>) && std::is_same_v<T, R>) ||
                               (std::is_same_v<T, float> && std::is_same_v<R, double>);
template <class T, class R>
inline constexpr bool kIsGemm =
    (kIsFloating<T> && std::is_same_v<T, R>) || (kIsNarrow<T> && std::is_same_v<R, float>) ||
    (std::is_same_v<T, std::int8_t> && kIsOneOf<R, std::int32_t, float>);

// The type of gemm's alpha and beta, by that of C.
template <class R>
using GemmScalar = std::conditional_t<kIsOneOf<R, api::bfloat16, std::int32_t>, float, R>;

}  // namespace syclemu::mkl

// clang-format off

// Level 1.
SYCLEMU_BLAS(asum, (class T), kIsStandard<T>,
    (Int, n)(In<T>, x)(Int, incx)(Out<RealOf<T>>, result))
SYCLEMU_BLAS(axpy, (class T), kIsFloating<T>,
    (Int, n)(Value<T>, alpha)(In<T>, x)(Int, incx)(Out<T>, y)(Int, incy))
SYCLEMU_BLAS(axpby, (class T), kIsStandard<T>,
    (Int, n)(Value<T>, alpha)(In<T>, x)(Int, incx)(Value<T>, beta)(Out<T>, y)(Int, incy))
SYCLEMU_BLAS(copy, (class T), kIsStandard<T>,
    (Int, n)(In<T>, x)(Int, incx)(Out<T>, y)(Int, incy))
SYCLEMU_BLAS(dot, (class T, class R), (kIsDot<T, R>),
    (Int, n)(In<T>, x)(Int, incx)(In<T>, y)(Int, incy)(Out<R>, result))
SYCLEMU_BLAS(dotc, (class T), kIsComplex<T>,
    (Int, n)(In<T>, x)(Int, incx)(In<T>, y)(Int, incy)(Out<T>, result))
SYCLEMU_BLAS(dotu, (class T), kIsComplex<T>,
    (Int, n)(In<T>, x)(Int, incx)(In<T>, y)(Int, incy)(Out<T>, result))
SYCLEMU_BLAS(sdsdot, (class T), (std::is_same_v<T, float>),
    (Int, n)(Exactly<T>, alpha)(In<T>, x)(Int, incx)(In<T>, y)(Int, incy)(Out<T>, result))
SYCLEMU_BLAS_OPTIONAL((Base, base), iamax, (class T), kIsStandard<T>,
    (Int, n)(In<T>, x)(Int, incx)(Out<std::int64_t>, result))
SYCLEMU_BLAS_OPTIONAL((Base, base), iamin, (class T), kIsStandard<T>,
    (Int, n)(In<T>, x)(Int, incx)(Out<std::int64_t>, result))
SYCLEMU_BLAS(nrm2, (class T), kIsFloating<T>,
    (Int, n)(In<T>, x)(Int, incx)(Out<RealOf<T>>, result))
// alpha is the cosine and beta the sine.
SYCLEMU_BLAS(rot, (class T), kIsFloating<T>,
    (Int, n)(Out<T>, x)(Int, incx)(Out<T>, y)(Int, incy)(Value<RealOf<T>>, alpha)
    (ValueOrReal<T>, beta))
// result is the sine.
SYCLEMU_BLAS(rotg, (class T), kIsStandard<T>,
    (Out<T>, a)(Out<T>, b)(Out<RealOf<T>>, c)(Out<T>, result))
SYCLEMU_BLAS(rotm, (class T), kIsReal<T>,
    (Int, n)(Out<T>, x)(Int, incx)(Out<T>, y)(Int, incy)(In<T>, param))
// a, b, x and alpha are the specification's d1, d2, x1 and y1.
SYCLEMU_BLAS(rotmg, (class T), kIsReal<T>,
    (Out<T>, a)(Out<T>, b)(Out<T>, x)(Value<T>, alpha)(Out<T>, param))
SYCLEMU_BLAS(scal, (class T), kIsFloating<T>,
    (Int, n)(ValueOrReal<T>, alpha)(Out<T>, x)(Int, incx))
SYCLEMU_BLAS(swap, (class T), kIsStandard<T>,
    (Int, n)(Out<T>, x)(Int, incx)(Out<T>, y)(Int, incy))

// Level 2.
SYCLEMU_BLAS(gbmv, (class T), kIsStandard<T>,
    (Trans, transa)(Int, m)(Int, n)(Int, kl)(Int, ku)(Value<T>, alpha)(In<T>, a)(Int, lda)
    (In<T>, x)(Int, incx)(Value<T>, beta)(Out<T>, y)(Int, incy))
SYCLEMU_BLAS(gemv, (class T), kIsStandard<T>,
    (Trans, transa)(Int, m)(Int, n)(Value<T>, alpha)(In<T>, a)(Int, lda)(In<T>, x)(Int, incx)
    (Value<T>, beta)(Out<T>, y)(Int, incy))
SYCLEMU_BLAS(ger, (class T), kIsReal<T>,
    (Int, m)(Int, n)(Value<T>, alpha)(In<T>, x)(Int, incx)(In<T>, y)(Int, incy)(Out<T>, a)
    (Int, lda))
SYCLEMU_BLAS(gerc, (class T), kIsComplex<T>,
    (Int, m)(Int, n)(Value<T>, alpha)(In<T>, x)(Int, incx)(In<T>, y)(Int, incy)(Out<T>, a)
    (Int, lda))
SYCLEMU_BLAS(geru, (class T), kIsComplex<T>,
    (Int, m)(Int, n)(Value<T>, alpha)(In<T>, x)(Int, incx)(In<T>, y)(Int, incy)(Out<T>, a)
    (Int, lda))
SYCLEMU_BLAS(hbmv, (class T), kIsComplex<T>,
    (Uplo, upper_lower)(Int, n)(Int, k)(Value<T>, alpha)(In<T>, a)(Int, lda)(In<T>, x)(Int, incx)
    (Value<T>, beta)(Out<T>, y)(Int, incy))
SYCLEMU_BLAS(hemv, (class T), kIsComplex<T>,
    (Uplo, upper_lower)(Int, n)(Value<T>, alpha)(In<T>, a)(Int, lda)(In<T>, x)(Int, incx)
    (Value<T>, beta)(Out<T>, y)(Int, incy))
SYCLEMU_BLAS(her, (class T), kIsComplex<T>,
    (Uplo, upper_lower)(Int, n)(Value<RealOf<T>>, alpha)(In<T>, x)(Int, incx)(Out<T>, a)(Int, lda))
SYCLEMU_BLAS(her2, (class T), kIsComplex<T>,
    (Uplo, upper_lower)(Int, n)(Value<T>, alpha)(In<T>, x)(Int, incx)(In<T>, y)(Int, incy)
    (Out<T>, a)(Int, lda))
SYCLEMU_BLAS(hpmv, (class T), kIsComplex<T>,
    (Uplo, upper_lower)(Int, n)(Value<T>, alpha)(In<T>, a)(In<T>, x)(Int, incx)(Value<T>, beta)
    (Out<T>, y)(Int, incy))
SYCLEMU_BLAS(hpr, (class T), kIsComplex<T>,
    (Uplo, upper_lower)(Int, n)(Value<RealOf<T>>, alpha)(In<T>, x)(Int, incx)(Out<T>, a))
SYCLEMU_BLAS(hpr2, (class T), kIsComplex<T>,
    (Uplo, upper_lower)(Int, n)(Value<T>, alpha)(In<T>, x)(Int, incx)(In<T>, y)(Int, incy)
    (Out<T>, a))
SYCLEMU_BLAS(sbmv, (class T), kIsReal<T>,
    (Uplo, upper_lower)(Int, n)(Int, k)(Value<T>, alpha)(In<T>, a)(Int, lda)(In<T>, x)(Int, incx)
    (Value<T>, beta)(Out<T>, y)(Int, incy))
SYCLEMU_BLAS(spmv, (class T), kIsReal<T>,
    (Uplo, upper_lower)(Int, n)(Value<T>, alpha)(In<T>, a)(In<T>, x)(Int, incx)(Value<T>, beta)
    (Out<T>, y)(Int, incy))
SYCLEMU_BLAS(spr, (class T), kIsReal<T>,
    (Uplo, upper_lower)(Int, n)(Value<T>, alpha)(In<T>, x)(Int, incx)(Out<T>, a))
SYCLEMU_BLAS(spr2, (class T), kIsReal<T>,
    (Uplo, upper_lower)(Int, n)(Value<T>, alpha)(In<T>, x)(Int, incx)(In<T>, y)(Int, incy)
    (Out<T>, a))
SYCLEMU_BLAS(symv, (class T), kIsStandard<T>,
    (Uplo, upper_lower)(Int, n)(Value<T>, alpha)(In<T>, a)(Int, lda)(In<T>, x)(Int, incx)
    (Value<T>, beta)(Out<T>, y)(Int, incy))
SYCLEMU_BLAS(syr, (class T), kIsStandard<T>,
    (Uplo, upper_lower)(Int, n)(Value<T>, alpha)(In<T>, x)(Int, incx)(Out<T>, a)(Int, lda))
SYCLEMU_BLAS(syr2, (class T), kIsStandard<T>,
    (Uplo, upper_lower)(Int, n)(Value<T>, alpha)(In<T>, x)(Int, incx)(In<T>, y)(Int, incy)
    (Out<T>, a)(Int, lda))
SYCLEMU_BLAS(tbmv, (class T), kIsStandard<T>,
    (Uplo, upper_lower)(Trans, transa)(Diag, unit_diag)(Int, n)(Int, k)(In<T>, a)(Int, lda)
    (Out<T>, x)(Int, incx))
SYCLEMU_BLAS(tbsv, (class T), kIsStandard<T>,
    (Uplo, upper_lower)(Trans, transa)(Diag, unit_diag)(Int, n)(Int, k)(In<T>, a)(Int, lda)
    (Out<T>, x)(Int, incx))
SYCLEMU_BLAS(tpmv, (class T), kIsStandard<T>,
    (Uplo, upper_lower)(Trans, transa)(Diag, unit_diag)(Int, n)(In<T>, a)(Out<T>, x)(Int, incx))
SYCLEMU_BLAS(tpsv, (class T), kIsStandard<T>,
    (Uplo, upper_lower)(Trans, transa)(Diag, unit_diag)(Int, n)(In<T>, a)(Out<T>, x)(Int, incx))
SYCLEMU_BLAS(trmv, (class T), kIsStandard<T>,
    (Uplo, upper_lower)(Trans, transa)(Diag, unit_diag)(Int, n)(In<T>, a)(Int, lda)(Out<T>, x)
    (Int, incx))
SYCLEMU_BLAS(trsv, (class T), kIsStandard<T>,
    (Uplo, upper_lower)(Trans, transa)(Diag, unit_diag)(Int, n)(In<T>, a)(Int, lda)(Out<T>, x)
    (Int, incx))

// Level 3.
SYCLEMU_BLAS_OPTIONAL((Mode, mode), gemm, (class T, class R), (kIsGemm<T, R>),
    (Trans, transa)(Trans, transb)(Int, m)(Int, n)(Int, k)(Value<GemmScalar<R>>, alpha)(In<T>, a)
    (Int, lda)(In<T>, b)(Int, ldb)(Value<GemmScalar<R>>, beta)(Out<R>, c)(Int, ldc))
SYCLEMU_BLAS_OPTIONAL((Mode, mode), hemm, (class T), kIsComplex<T>,
    (Side, left_right)(Uplo, upper_lower)(Int, m)(Int, n)(Value<T>, alpha)(In<T>, a)(Int, lda)
    (In<T>, b)(Int, ldb)(Value<T>, beta)(Out<T>, c)(Int, ldc))
SYCLEMU_BLAS_OPTIONAL((Mode, mode), herk, (class T), kIsComplex<T>,
    (Uplo, upper_lower)(Trans, transa)(Int, n)(Int, k)(Value<RealOf<T>>, alpha)(In<T>, a)
    (Int, lda)(Value<RealOf<T>>, beta)(Out<T>, c)(Int, ldc))
SYCLEMU_BLAS_OPTIONAL((Mode, mode), her2k, (class T), kIsComplex<T>,
    (Uplo, upper_lower)(Trans, transa)(Int, n)(Int, k)(Value<T>, alpha)(In<T>, a)(Int, lda)
    (In<T>, b)(Int, ldb)(Value<RealOf<T>>, beta)(Out<T>, c)(Int, ldc))
SYCLEMU_BLAS_OPTIONAL((Mode, mode), symm, (class T), kIsStandard<T>,
    (Side, left_right)(Uplo, upper_lower)(Int, m)(Int, n)(Value<T>, alpha)(In<T>, a)(Int, lda)
    (In<T>, b)(Int, ldb)(Value<T>, beta)(Out<T>, c)(Int, ldc))
SYCLEMU_BLAS_OPTIONAL((Mode, mode), syrk, (class T), kIsStandard<T>,
    (Uplo, upper_lower)(Trans, transa)(Int, n)(Int, k)(Value<T>, alpha)(In<T>, a)(Int, lda)
    (Value<T>, beta)(Out<T>, c)(Int, ldc))
SYCLEMU_BLAS_OPTIONAL((Mode, mode), syr2k, (class T), kIsStandard<T>,
    (Uplo, upper_lower)(Trans, transa)(Int, n)(Int, k)(Value<T>, alpha)(In<T>, a)(Int, lda)
    (In<T>, b)(Int, ldb)(Value<T>, beta)(Out<T>, c)(Int, ldc))
SYCLEMU_BLAS_OPTIONAL((Mode, mode), trmm, (class T), kIsStandard<T>,
    (Side, left_right)(Uplo, upper_lower)(Trans, transa)(Diag, unit_diag)(Int, m)(Int, n)
    (Value<T>, alpha)(In<T>, a)(Int, lda)(Out<T>, b)(Int, ldb))
SYCLEMU_BLAS_OPTIONAL((Mode, mode), trsm, (class T), kIsStandard<T>,
    (Side, left_right)(Uplo, upper_lower)(Trans, transa)(Diag, unit_diag)(Int, m)(Int, n)
    (Value<T>, alpha)(In<T>, a)(Int, lda)(Out<T>, b)(Int, ldb))

// Batches.
SYCLEMU_BLAS_OPTIONAL((Mode, mode), gemm_batch, (class T, class R), (kIsGemm<T, R>),
    (Trans, transa)(Trans, transb)(Int, m)(Int, n)(Int, k)(Value<GemmScalar<R>>, alpha)(In<T>, a)
    (Int, lda)(Int, stridea)(In<T>, b)(Int, ldb)(Int, strideb)(Value<GemmScalar<R>>, beta)
    (Out<R>, c)(Int, ldc)(Int, stridec)(Int, batch_size))
SYCLEMU_BLAS_GROUPS(gemm_batch, (class T, class R), (kIsGemm<T, R>),
    (Trans, transa)(Trans, transb)(Int, m)(Int, n)(Int, k)(Value<GemmScalar<R>>, alpha)(In<T>, a)
    (Int, lda)(In<T>, b)(Int, ldb)(Value<GemmScalar<R>>, beta)(Out<R>, c)(Int, ldc))
SYCLEMU_BLAS_OPTIONAL((Mode, mode), trsm_batch, (class T), kIsStandard<T>,
    (Side, left_right)(Uplo, upper_lower)(Trans, transa)(Diag, unit_diag)(Int, m)(Int, n)
    (Value<T>, alpha)(In<T>, a)(Int, lda)(Int, stridea)(Out<T>, b)(Int, ldb)(Int, strideb)
    (Int, batch_size))
SYCLEMU_BLAS_GROUPS(trsm_batch, (class T), kIsStandard<T>,
    (Side, left_right)(Uplo, upper_lower)(Trans, transa)(Diag, unit_diag)(Int, m)(Int, n)
    (Value<T>, alpha)(In<T>, a)(Int, lda)(Out<T>, b)(Int, ldb))

// Extensions.
SYCLEMU_BLAS(dgmm, (class T), kIsStandard<T>,
    (Side, left_right)(Int, m)(Int, n)(In<T>, a)(Int, lda)(In<T>, x)(Int, incx)(Out<T>, c)
    (Int, ldc))
SYCLEMU_BLAS(omatcopy, (class T), kIsStandard<T>,
    (Trans, transa)(Int, m)(Int, n)(Value<T>, alpha)(In<T>, a)(Int, lda)(Out<T>, b)(Int, ldb))

// clang-format on

namespace oneapi::mkl::blas {
using namespace column_major;
}  // namespace oneapi::mkl::blas
