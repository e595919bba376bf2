; PASSES: show-images
; An image whose code has no value of type double must not name the type either.
target triple = "spirv64-unknown-unknown"

%options = type { double, float }
@table = addrspace(1) constant [2 x %options] [%options { double 1.0, float 2.0 }, %options zeroinitializer]

; CHECK-LABEL: image:
; CHECK: target triple
; CHECK-NOT: double
; CHECK: @table = {{.*}} { i64 4607182418800017408, float 2.000000e+00 }, { i64, float } zeroinitializer]
; CHECK-NOT: double
; CHECK: @syclemu_kernel_a(ptr byval({ i64, float }) align 8 %closure,
; CHECK-NEXT: alloca <2 x i64>
; CHECK-NEXT: getelementptr { i64, float }, ptr addrspace(1) @table, i64 %i, i32 1
; CHECK-NOT: double
define spir_kernel void @a(ptr byval(%options) align 8 %closure, i64 %i) "syclemu-kernel"="a" {
  %pair = alloca <2 x double>
  %scale = getelementptr %options, ptr addrspace(1) @table, i64 %i, i32 1
  %value = load float, ptr addrspace(1) %scale
  call void @helper(ptr byval(%options) %closure)
  ret void
}
define void @helper(ptr byval(%options) %copy) {
  ret void
}

; CHECK-LABEL: image:
; CHECK: @syclemu_kernel_b(
; CHECK: declare void @imported(ptr byval(%options))
define spir_kernel void @b(ptr byval(%options) %closure) "syclemu-kernel"="b" {
  call void @imported(ptr byval(%options) %closure)
  ret void
}
declare void @imported(ptr byval(%options)) "syclemu-external"
