; PASSES: c-library
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: define {{.*}} @math(
; CHECK: call spir_func float @_Z15__spirv_ocl_sinf(float %x)
; CHECK: call spir_func double @_Z15__spirv_ocl_erfd(double %y)
; CHECK: call spir_func float @_Z17__spirv_ocl_ldexpfi(float %x, i32 2)
; CHECK: call spir_func double @_Z16__spirv_ocl_modfdPd(double %y, ptr addrspace(4) %p)
; CHECK: call spir_func float @_Z17__spirv_ocl_frexpfPi(float %x, ptr addrspace(4) %p)
; CHECK: call spir_func float @cosf(float %x)
define spir_func void @math(float %x, double %y, ptr addrspace(4) %p) {
  call spir_func float @sinf(float %x)
  call spir_func double @erf(double %y)
  call spir_func float @scalbnf(float %x, i32 2)
  call spir_func double @modf(double %y, ptr addrspace(4) %p)
  call spir_func float @frexpf(float %x, ptr addrspace(4) %p)
  call spir_func float @cosf(float %x)
  ret void
}

; CHECK-LABEL: define {{.*}} @strings(
; CHECK: call spir_func i64 @__syclemu_c_strlen(ptr addrspace(4) %generic)
; CHECK: [[FROM:%.*]] = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
; CHECK: @__syclemu_c_memmove(ptr addrspace(4) %generic, ptr addrspace(4) [[FROM]], i64 9)
; CHECK-NEXT: ret void
define spir_func void @strings(ptr addrspace(4) %generic, ptr addrspace(1) %global) {
  call spir_func i64 @strlen(ptr addrspace(4) %generic)
  call void @llvm.memmove.p4.p1.i64(ptr addrspace(4) %generic, ptr addrspace(1) %global, i64 9, i1 0)
  ret void
}

; CHECK-LABEL: define {{.*}} @prints(
; CHECK: call spir_func i32 (ptr addrspace(1), ...) @_Z18__spirv_ocl_printfPU3AS1Kcz(ptr addrspace(1) %format, float %x)
define spir_func void @prints(ptr addrspace(1) %format, float %x) {
  call spir_func i32 @_Z18__spirv_ocl_printfIJfEEiPU3AS1KcDpT_(ptr addrspace(1) %format, float %x)
  ret void
}
declare spir_func i32 @_Z18__spirv_ocl_printfIJfEEiPU3AS1KcDpT_(ptr addrspace(1), float)

define weak spir_func i64 @__syclemu_c_strlen(ptr addrspace(4)) {
  ret i64 0
}
define weak spir_func ptr addrspace(4) @__syclemu_c_memmove(ptr addrspace(4), ptr addrspace(4), i64) {
  ret ptr addrspace(4) %0
}
declare spir_func i64 @strlen(ptr addrspace(4))
declare spir_func float @sinf(float)
declare spir_func double @erf(double)
declare spir_func float @scalbnf(float, i32)
declare spir_func double @modf(double, ptr addrspace(4))
declare spir_func float @frexpf(float, ptr addrspace(4))
declare spir_func float @cosf(float) "syclemu-external"
