; PASSES: check-device-code
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

declare void @takes_vec(ptr align 16)
declare void @helper(ptr)
declare void @meet() "syclemu-intrinsic"="MeetWorkGroup"

; CHECK-LABEL: @sets_bit_field
; CHECK: load volatile i32, ptr %word, align 4, !nosanitize
; CHECK: %plain = load i32
define void @sets_bit_field(ptr %word, i32 %bits) {
  %old = load i32, ptr %word
  %cleared = and i32 %old, -8
  %new = or i32 %cleared, %bits
  store i32 %new, ptr %word
  %plain = load i32, ptr %word
  %sum = or i32 %plain, 4
  store i32 %sum, ptr %word
  ret void
}

; CHECK-LABEL: @binds_reference
; CHECK: and i64 %{{.*}}, 15
; CHECK: call void @__syclemu_misaligned(i64 %{{.*}}, i64 16)
; CHECK: call void @takes_vec(ptr align 16 %unknown)
; CHECK-NEXT: call void @takes_vec(ptr align 16 %known)
define void @binds_reference(ptr %unknown, ptr align 16 %known) {
  call void @takes_vec(ptr align 16 %unknown)
  call void @takes_vec(ptr align 16 %known)
  ret void
}

; CHECK-LABEL: @reads_array
; CHECK: icmp ugt i64 %{{.*}}, 12
; CHECK: call void @__syclemu_private_overrun(i64 %{{.*}}, i64 4, i64 16, i32 0)
; CHECK: call void @__syclemu_unset_used(i32 0)
define i32 @reads_array(i64 %i) {
  %array = alloca [4 x i32]
  %element = getelementptr [4 x i32], ptr %array, i64 0, i64 %i
  %value = load i32, ptr %element
  %sum = add i32 %value, 1
  ret i32 %sum
}

; CHECK-LABEL: @reads_what_it_set
; CHECK-NOT: call
; CHECK: ret i32
define i32 @reads_what_it_set(i32 %given) {
  %variable = alloca i32
  store i32 %given, ptr %variable
  %value = load i32, ptr %variable
  ret i32 %value
}

; CHECK-LABEL: @lends_array
; CHECK: alloca [80 x i8]
; CHECK: call void @__syclemu_set_redzone(ptr %{{.*}}, i64 68, i32 1)
; CHECK: call void @helper
; CHECK: call void @__syclemu_set_redzone(ptr %{{.*}}, i64 68, i32 0)
define void @lends_array() {
  %array = alloca [3 x i32]
  call void @helper(ptr %array)
  ret void
}

; CHECK-LABEL: @waits_twice
; CHECK: add i64 %{{.*}}, [[FIRST:-?[0-9]+]]
; CHECK: store volatile
; CHECK-NEXT: call void @meet()
; CHECK-NOT: [[FIRST]]
; CHECK: store volatile
; CHECK-NEXT: call void @meet()
define void @waits_twice() {
  call void @meet()
  call void @meet()
  ret void
}
