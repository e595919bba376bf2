; PASSES: spin-waits

; CHECK: @polls_in_an_inner_loop({{.*}}) [[REFUSED:#[0-9]+]]
define spir_kernel void @polls_in_an_inner_loop(ptr %p) "syclemu-explicit-simd" {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br label %wait
wait:
  %seen = call i32 @__spirv_AtomicLoad(ptr %p)
  %ready = icmp eq i32 %seen, %i
  br i1 %ready, label %latch, label %wait
latch:
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 9
  br i1 %done, label %end, label %outer
end:
  ret void
}

; CHECK: @locks_in_a_callee({{.*}}) [[REFUSED]]
define spir_kernel void @locks_in_a_callee(ptr %p) "syclemu-explicit-simd" {
  call void @lock(ptr %p)
  ret void
}
define void @lock(ptr %p) {
  br label %wait
wait:
  %seen = call i32 @__spirv_AtomicCompareExchange(ptr %p, i32 1, i32 0)
  %taken = icmp eq i32 %seen, 0
  br i1 %taken, label %end, label %wait
end:
  ret void
}

; CHECK: @is_not_esimd(ptr %p) {
define spir_kernel void @is_not_esimd(ptr %p) {
  call void @lock(ptr %p)
  ret void
}

; CHECK: @retries_with_what_it_read({{.*}}) [[ACCEPTED:#[0-9]+]]
define spir_kernel void @retries_with_what_it_read(ptr %p) "syclemu-explicit-simd" {
  br label %retry
retry:
  %old = call i32 @__spirv_AtomicLoad(ptr %p)
  %seen = call i32 @__spirv_AtomicCompareExchange(ptr %p, i32 1, i32 %old)
  %won = icmp eq i32 %seen, %old
  br i1 %won, label %end, label %retry
end:
  ret void
}

declare i32 @__spirv_AtomicLoad(ptr)
declare i32 @__spirv_AtomicCompareExchange(ptr, i32, i32)

; CHECK: attributes [[REFUSED]] = { "syclemu-explicit-simd" "syclemu-refusal"="has a spin-wait
; CHECK: attributes [[ACCEPTED]] = { "syclemu-explicit-simd" }
