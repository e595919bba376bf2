; PASSES: show-images
target triple = "spirv64-unknown-unknown"

; CHECK: @syclemu_kernel_fast(
; CHECK: !opencl.enable.FP_CONTRACT = !{}
define spir_kernel void @fast(float %x) "syclemu-kernel"="fast" {
  %square = fmul contract float %x, %x
  %sum = fadd contract float %square, %x
  ret void
}

; CHECK: @syclemu_kernel_mixed(
; CHECK-NOT: FP_CONTRACT
define spir_kernel void @mixed(float %x) "syclemu-kernel"="mixed" "syclemu-aspects"="1" {
  %square = fmul contract float %x, %x
  %sum = fadd float %square, %x
  ret void
}
