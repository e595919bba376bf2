; PASSES: floating-point

declare float @expf(float) "syclemu-provided"
declare double @erf(double) "syclemu-provided"
declare double @tgamma(double) "syclemu-provided"

; CHECK-LABEL: define float @single(float %x)
; CHECK-NEXT: call float @__syclemu_expf(float %x)
; CHECK-NEXT: call float @__syclemu_sinf(
; CHECK-NEXT: call float @__syclemu_fmodf(
; CHECK-NEXT: call float @llvm.fma.f32(
; CHECK-NEXT: = fadd float
define nofpclass(nan) float @single(float nofpclass(nan) %x) {
  %a = call float @expf(float %x)
  %b = call fast float @llvm.sin.f32(float %a)
  %c = frem float %b, %x
  %d = call float @llvm.fmuladd.f32(float %a, float %b, float %c)
  %e = fadd fast float %d, %x
  ret float %e
}

; CHECK-LABEL: define double @twice
; CHECK-NEXT: call double @__syclemu_erf(
; CHECK-NEXT: call double @tgamma(
define double @twice(double %x) {
  %a = call double @erf(double %x)
  %b = call double @tgamma(double %a)
  ret double %b
}
