; PASSES: markers
target triple = "spirv64-unknown-unknown"

@site = internal addrspace(1) constant i8 0
@other_site = internal addrspace(1) constant i8 0
@tile = addrspace(1) global i64 7

; CHECK: @tile = addrspace(1) constant i64 0
; CHECK: [[RESERVED:@.*]] = internal addrspace(3) global [512 x i8] undef, align 64
; CHECK: [[FIRST:@.*]] = internal addrspace(3) global [64 x i8] undef, align 8
; CHECK: [[SECOND:@.*]] = internal addrspace(3) global [64 x i8] undef, align 8
; CHECK: [[TILE:@.*]] = internal addrspace(3) global [64 x i8] undef, align 4

; CHECK: define spir_kernel void @grouped({{.*}} align 64 %local, {{.*}}) [[GROUPED:#[0-9]+]]
; CHECK-NEXT: @helper(i32 1, ptr addrspace(3) %local, ptr addrspace(1) %failure, ptr addrspace(1) %places)
define spir_kernel void @grouped(ptr byval(i8) %closure, ptr addrspace(3) %local, ptr addrspace(1) %failure, ptr addrspace(1) %places) {
  call void @__syclemu_kernel(i32 16, ptr addrspace(3) %local, ptr addrspace(1) %failure, ptr addrspace(1) %places, i1 false)
  call spir_func void @helper(i32 1)
  ret void
}

; A sub-group size of 1 is dropped, and the largest reservation becomes the local memory.
; CHECK: define spir_kernel void @esimd({{.*}}) [[ESIMD:#[0-9]+]]
; CHECK-NEXT: @reserves(ptr addrspace(3) [[RESERVED]], ptr addrspace(1) %failure,
define spir_kernel void @esimd(ptr byval(i8) %closure, ptr addrspace(1) %failure, ptr addrspace(1) %places) {
  call void @__syclemu_kernel(i32 1, ptr addrspace(3) null, ptr addrspace(1) %failure, ptr addrspace(1) %places, i1 true)
  call void @__syclemu_reserve_local(i32 128)
  call spir_func void @reserves()
  ret void
}
define spir_func void @reserves() {
  call void @__syclemu_reserve_local(i32 512)
  ret void
}

; CHECK: define spir_func void @helper(i32 %n, ptr addrspace(3) %0, ptr addrspace(1) %1, ptr addrspace(1) %2) [[HELPER:#[0-9]+]]
; CHECK-NEXT: store i32 %n, ptr addrspace(3) %0
; CHECK-NEXT: store i32 %n, ptr addrspace(1) %1
; CHECK-NEXT: store i32 %n, ptr addrspace(1) %2
; CHECK-NEXT: @imported(ptr addrspace(3) %0, ptr addrspace(1) %1, ptr addrspace(1) %2)
; CHECK-NEXT: ret void
define spir_func void @helper(i32 %n) {
  %local = call ptr addrspace(3) @__syclemu_local_memory()
  %failure = call ptr addrspace(1) @__syclemu_failure()
  %places = call ptr addrspace(1) @__syclemu_places()
  store i32 %n, ptr addrspace(3) %local
  store i32 %n, ptr addrspace(1) %failure
  store i32 %n, ptr addrspace(1) %places
  call void @__syclemu_require_aspects(i64 1)
  call void @__syclemu_require_aspects(i64 4)
  call spir_func void @imported()
  ret void
}

; CHECK-LABEL: define spir_func void @static_locals(
; CHECK-NEXT: store i8 1, ptr addrspace(3) [[FIRST]],
; CHECK-NEXT: store i8 2, ptr addrspace(3) [[SECOND]],
; CHECK-NEXT: store i8 3, ptr addrspace(3) [[FIRST]],
; CHECK-NEXT: store i8 4, ptr addrspace(3) [[TILE]],
define spir_func void @static_locals() {
  %site = addrspacecast ptr addrspace(1) @site to ptr addrspace(4)
  %other_site = addrspacecast ptr addrspace(1) @other_site to ptr addrspace(4)
  %tile = addrspacecast ptr addrspace(1) @tile to ptr addrspace(4)
  %a = call ptr addrspace(3) @__syclemu_static_local(ptr addrspace(4) %site, i64 40, i64 8, ptr addrspace(4) null)
  %b = call ptr addrspace(3) @__syclemu_static_local(ptr addrspace(4) %other_site, i64 40, i64 8, ptr addrspace(4) null)
  %c = call ptr addrspace(3) @__syclemu_static_local(ptr addrspace(4) %site, i64 40, i64 8, ptr addrspace(4) null)
  %d = call ptr addrspace(3) @__syclemu_static_local(ptr addrspace(4) %site, i64 16, i64 4, ptr addrspace(4) %tile)
  store i8 1, ptr addrspace(3) %a
  store i8 2, ptr addrspace(3) %b
  store i8 3, ptr addrspace(3) %c
  store i8 4, ptr addrspace(3) %d
  ret void
}

; CHECK: declare spir_func void @imported(ptr addrspace(3), ptr addrspace(1), ptr addrspace(1))
declare spir_func void @imported() "syclemu-external"
declare void @__syclemu_kernel(i32, ptr addrspace(3), ptr addrspace(1), ptr addrspace(1), i1)
declare ptr addrspace(3) @__syclemu_local_memory()
declare ptr addrspace(1) @__syclemu_failure()
declare ptr addrspace(1) @__syclemu_places()
declare ptr addrspace(3) @__syclemu_static_local(ptr addrspace(4), i64, i64, ptr addrspace(4))
declare void @__syclemu_require_aspects(i64)
declare void @__syclemu_reserve_local(i32)

; CHECK: attributes [[GROUPED]] = { "syclemu-sub-group-size"="16" }
; CHECK: attributes [[ESIMD]] = { "syclemu-explicit-simd" }
; CHECK: attributes [[HELPER]] = { "syclemu-aspects"="5" }
