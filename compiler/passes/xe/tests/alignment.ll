; PASSES: xe

; CHECK-LABEL: define void @f(ptr %p, ptr byval(<8 x i32>) align 32 %copy)
; CHECK: load <4 x i32>, ptr %p, align 1
; CHECK: store <4 x i32> %old, ptr %p, align 1
; CHECK: store i32 0, ptr %p, align 4
; CHECK: call void @g(ptr %p)
define void @f(ptr align 16 %p, ptr byval(<8 x i32>) align 32 %copy) "syclemu-external" {
  %old = load <4 x i32>, ptr %p, align 16
  %new = call <4 x i32> asm "", "=rw,0"(<4 x i32> %old)
  store <4 x i32> %new, ptr %p, align 16
  store i32 0, ptr %p, align 4
  call void @g(ptr align 16 %p)
  ret void
}

declare void @g(ptr)
