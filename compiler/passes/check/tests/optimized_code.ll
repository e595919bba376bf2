; PASSES: check-optimized-code
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

declare void @by_value(ptr byval([64 x i8]))
declare void @borrow(ptr)
declare void @_ZdlPvm(ptr, i64)

; CHECK-LABEL: @unusual_accesses
; CHECK-NEXT: call void @__tsan_read_range(ptr %p, i64 32)
; CHECK-NEXT: load <8 x i32>
; CHECK-NEXT: store i32
; CHECK-NEXT: call void @__tsan_read_range(ptr %p, i64 64)
define void @unusual_accesses(ptr %p) sanitize_thread {
  %wide = load <8 x i32>, ptr %p
  store i32 0, ptr %p
  call void @by_value(ptr byval([64 x i8]) %p)
  ret void
}

; CHECK-LABEL: @host_releases
; CHECK: call void @__syclemu_release(ptr %p, i64 40)
; CHECK: call void @__syclemu_leave_frame
define void @host_releases(ptr %p) sanitize_thread {
  %variable = alloca i32
  call void @borrow(ptr %variable)
  call void @_ZdlPvm(ptr %p, i64 40)
  ret void
}

; CHECK-LABEL: @device_returns
; CHECK-NOT: call void @__syclemu
; CHECK: ret void
define void @device_returns() sanitize_thread "syclemu-device-code" {
  %variable = alloca i32
  call void @borrow(ptr %variable)
  ret void
}
