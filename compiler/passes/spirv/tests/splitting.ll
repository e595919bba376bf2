; PASSES: show-images
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: image: aspects 0
; CHECK-NEXT: exports Exported()
; CHECK: define {{(dso_local )?}}void @_Z8Exportedv()
; CHECK-NOT: define
define void @_Z8Exportedv() "syclemu-external" {
  ret void
}

; Kernels that need nothing special share an image.
; CHECK-LABEL: image: aspects 0
; CHECK: define {{.*}} @syclemu_kernel_a(
; CHECK: define {{.*}} @syclemu_kernel_b(
; CHECK: define internal void @inline_helper() {{.*}}{
; CHECK-NOT: {{define|declare}}
define spir_kernel void @a(ptr byval(i8) %closure) "syclemu-kernel"="a" {
  call void @inline_helper()
  ret void
}
define spir_kernel void @b(ptr byval([1024 x i8]) %closure) "syclemu-kernel"="b" {
  ret void
}
$inline_helper = comdat any
define linkonce_odr void @inline_helper() "syclemu-external" comdat {
  ret void
}

; CHECK-LABEL: image: aspects 0
; CHECK: @syclemu_kernel_large(
define spir_kernel void @large(ptr byval([1025 x i8]) %closure) "syclemu-kernel"="large" {
  ret void
}

; CHECK-LABEL: image: aspects 0
; CHECK: @syclemu_kernel_sized({{.*}} !intel_reqd_sub_group_size !0
; CHECK: !0 = !{i32 16}
define spir_kernel void @sized(ptr byval(i8) %closure) "syclemu-kernel"="sized" "syclemu-sub-group-size"="16" {
  ret void
}

; CHECK-LABEL: image: aspects 0
; CHECK-NEXT: imports Imported()
; CHECK: @syclemu_kernel_linked(
define spir_kernel void @linked(ptr byval(i8) %closure) "syclemu-kernel"="linked" {
  call void @_Z8Importedv()
  ret void
}
declare void @_Z8Importedv() "syclemu-external"

; CHECK-LABEL: image: aspects 6
; CHECK: @syclemu_kernel_demanding(
define spir_kernel void @demanding(ptr byval(i8) %closure) "syclemu-kernel"="demanding" "syclemu-aspects"="2" {
  call void @demanding_helper()
  ret void
}
define void @demanding_helper() "syclemu-aspects"="4" {
  ret void
}

; CHECK-LABEL: image: aspects 0
; CHECK: @syclemu_kernel_doubles(
; CHECK-NOT: image:
; CHECK: end of images
define spir_kernel void @doubles(ptr byval(i64) %closure) "syclemu-kernel"="doubles" {
  store double 1.0, ptr %closure
  ret void
}
