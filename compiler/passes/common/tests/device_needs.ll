; PASSES: device-needs
%options = type { double, float }

declare void @__syclemu_require_aspects(i64)
declare void @elsewhere() "syclemu-external"

define float @widens(float %x) {
  %wide = fpext float %x to double
  %narrow = fptrunc double %wide to float
  ret float %narrow
}

define void @exact_sine(double %x) "syclemu-intrinsic"="Sin" {
  %square = fmul double %x, %x
  ret void
}

define void @hands_on(double %x) {
  %copy = alloca double
  store double %x, ptr %copy
  call void @exact_sine(double %x)
  ret void
}

; CHECK: computes: aspects 0, fp64 1, imports 0
define void @computes() "syclemu-kernel" {
  call float @widens(float 1.0)
  ret void
}

; CHECK: stores: aspects 0, fp64 1, imports 0
define void @stores(ptr %out) "syclemu-kernel" {
  store double 1.0, ptr %out
  ret void
}

; CHECK: only_floats: aspects 0, fp64 0, imports 0
define void @only_floats(ptr %closure) "syclemu-kernel" {
  %scale = getelementptr %options, ptr %closure, i32 0, i32 1
  load float, ptr %scale
  call void @hands_on(double 0.5)
  ret void
}

; CHECK: exported: aspects 5, fp64 0, imports 1
define void @exported() "syclemu-external" {
  call void @__syclemu_require_aspects(i64 1)
  call void @__syclemu_require_aspects(i64 4)
  call void @elsewhere()
  ret void
}
