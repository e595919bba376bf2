; PASSES: legalise,c-library,markers,integer-widths,show-refusals
target triple = "spirv64-unknown-unknown"

@counter = addrspace(1) global i32 0 #0
@tile = addrspace(1) global i64 0
@text = addrspace(1) constant [16 x i8] c"a named barrier\00"

; CHECK: device code calls slm_init with a size that is no compile-time constant
; CHECK-NEXT: in the kernel at k.cpp:3:9
define spir_kernel void @kernel(i32 %n, ptr addrspace(1) %p) "syclemu-kernel-place"="k.cpp:3:9" {
  call void @__syclemu_kernel(i32 0, ptr addrspace(3) null, ptr addrspace(1) %p, ptr addrspace(1) %p, i1 true)
  call void @__syclemu_reserve_local(i32 %n)
  ret void
}

; CHECK: device code calls Unknown(int), which has no definition
; CHECK-NEXT: in Caller()
define void @_Z6Callerv() "syclemu-external" {
  call void @_Z7Unknowni(i32 1)
  ret void
}

; CHECK: device code uses the variable counter, which is neither
define void @mutable_global() "syclemu-external" {
  store i32 1, ptr addrspace(1) @counter
  ret void
}

; CHECK: device code calls through a function pointer
define void @indirect(ptr %f) "syclemu-external" {
  call void %f()
  ret void
}

; CHECK: device code needs an integer width that SPIR-V lacks: %wide = load i128
define void @too_wide(ptr %p) "syclemu-external" {
  %wide = load i128, ptr %p
  ret void
}

; CHECK: device code uses a named barrier{{$}}
define void @refused() "syclemu-external" {
  call void @__syclemu_refuse(ptr addrspace(4) addrspacecast (ptr addrspace(1) @text to ptr addrspace(4)))
  ret void
}

; CHECK: device code picks between static local memories
define void @unknown_site(ptr addrspace(1) %site) "syclemu-external" {
  call ptr addrspace(3) @__syclemu_static_local(ptr addrspace(1) %site, i64 4, i64 4, ptr addrspace(1) null)
  ret void
}

; CHECK: device code uses the work_group_static tile, which a SYCL_EXTERNAL function cannot share
define void @shared_tile() "syclemu-external" {
  %p = call ptr addrspace(3) @__syclemu_static_local(ptr addrspace(1) null, i64 4, i64 4, ptr addrspace(1) @tile)
  store i32 1, ptr addrspace(3) %p
  ret void
}

; CHECK: device code moves memory
define void @moves(ptr %a, ptr %b) "syclemu-external" {
  call void @llvm.memmove.p0.p0.i64(ptr %a, ptr %b, i64 9, i1 false)
  ret void
}

; CHECK: device code calls the variadic function variadic
define void @calls_variadic() "syclemu-external" {
  call void (...) @variadic(i32 1)
  ret void
}
define void @variadic(...) {
  ret void
}

; Nothing can reach this function.
; CHECK-NOT: device code
define void @unused(ptr %f) {
  call void %f()
  ret void
}

declare void @_Z7Unknowni(i32)
declare void @__syclemu_kernel(i32, ptr addrspace(3), ptr addrspace(1), ptr addrspace(1), i1)
declare void @__syclemu_reserve_local(i32)
declare void @__syclemu_refuse(ptr addrspace(4))
declare ptr addrspace(3) @__syclemu_static_local(ptr addrspace(1), i64, i64, ptr addrspace(1))

attributes #0 = { "syclemu-host-only"="mutable" }
