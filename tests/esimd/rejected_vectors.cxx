// Uses of vectors that DPC++ rejects too.
#include <functional>
#include <sycl/ext/intel/esimd.hpp>

using namespace sycl::ext::intel::esimd;
using sycl::half;

void Lengths(simd<int, 8> a, simd<int, 4> b) { a + b; }  // Error: different lengths
void Negation(simd<unsigned, 8> a) { -a; }               // Error: cannot be negated
void Region(simd<int, 8> a) { a.select<5, 2>(); }        // Error: larger than the vector
void Stride(simd<int, 8> a) { a.select<1, 2>(); }        // Error: must have stride 1
void Cast(simd<int, 8> a) { a.bit_cast_view<int, 3, 3>(); }     // Error: must fill the vector
void Replicate(simd<int, 8> a) { a.replicate_vs_w<3, 4, 2>(0); }  // Error: reads past the end
void Saturate(simd<int, 8> a) { saturate<float>(a); }           // Error: cannot convert to a floating
void Reduce(simd<int, 8> a) { reduce<int>(a, std::minus<>()); }  // Error: reduce takes std::plus

void Depth(simd<half, 256> b, simd<half, 16> a) {
  xmx::dpas<4, 1, float>(b, a);  // Error: the systolic depth must be 8
}
void SizeOfA(simd<half, 256> b, simd<half, 16> a) {
  xmx::dpas<8, 2, float>(b, a);  // Error: A must hold RepeatCount x K
}
void Mixed(simd<half, 256> b, simd<char, 16> a) {
  xmx::dpas<8, 1, float>(b, a);  // Error: must both be integers
}
void Accumulator(simd<half, 128> b, simd<half, 16> a) {
  xmx::dpas<8, 1, half>(b, a);  // Error: floats in float or, at an execution size of 16
}
