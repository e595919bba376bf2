; PASSES: restrict

declare void @barrier()
declare float @sine(float) memory(none)

define void @helper() {
  call void @barrier()
  ret void
}

; CHECK: @waits(ptr noalias sret(i32) %result, ptr %tile)
define void @waits(ptr noalias sret(i32) %result, ptr noalias %tile) {
  call void @helper()
  ret void
}

; CHECK: @computes(ptr noalias %out)
define void @computes(ptr noalias %out) {
  %value = call float @sine(float 1.0)
  store float %value, ptr %out
  ret void
}
