; PASSES: item-form
; The pass appends each copy that has steps to the module, in the order of the kernels.
declare void @__syclemu_item_form(ptr, i1, ptr)
declare ptr @LocalMemory() "syclemu-intrinsic"="LocalMemory"
declare void @Barrier() "syclemu-intrinsic"="Barrier"

; CHECK: call void @synchronised(
define void @loop_synchronised(ptr %closure) "syclemu-intrinsic"="RunGrouped" {
  call void @synchronised(ptr %closure)
  ret void
}
define void @announce_synchronised() "syclemu-kernel" {
  call void @__syclemu_item_form(ptr @loop_synchronised, i1 true, ptr null)
  ret void
}

; CHECK: call void @two_accessors(
define void @loop_two_accessors(ptr %closure) "syclemu-intrinsic"="RunGrouped" {
  call void @two_accessors(ptr %closure)
  ret void
}
define void @announce_two_accessors() "syclemu-kernel" {
  call void @__syclemu_item_form(ptr @loop_two_accessors, i1 true, ptr null)
  ret void
}

; CHECK: call void @through_helper.{{[0-9]+}}(
define void @loop_through_helper(ptr %closure) "syclemu-intrinsic"="RunGrouped" {
  call void @through_helper(ptr %closure)
  ret void
}
define void @announce_through_helper() "syclemu-kernel" {
  call void @__syclemu_item_form(ptr @loop_through_helper, i1 true, ptr null)
  ret void
}

; CHECK: call void @bypassed.{{[0-9]+}}(
define void @loop_bypassed(ptr %closure) "syclemu-intrinsic"="RunGrouped" {
  call void @bypassed(ptr %closure)
  ret void
}
define void @announce_bypassed() "syclemu-kernel" {
  call void @__syclemu_item_form(ptr @loop_bypassed, i1 true, ptr null)
  ret void
}

; CHECK: call void @conditional_in_loop.{{[0-9]+}}(
define void @loop_conditional_in_loop(ptr %closure) "syclemu-intrinsic"="RunGrouped" {
  call void @conditional_in_loop(ptr %closure)
  ret void
}
define void @announce_conditional_in_loop() "syclemu-kernel" {
  call void @__syclemu_item_form(ptr @loop_conditional_in_loop, i1 true, ptr null)
  ret void
}

define ptr @accessor(ptr %field) {
  %offset = load i32, ptr %field
  %wide = zext i32 %offset to i64
  %start = call ptr @LocalMemory()
  %data = getelementptr i8, ptr %start, i64 %wide
  ret ptr %data
}

; CHECK-LABEL: define internal i32 @read(
; CHECK-NEXT: load
define i32 @read(ptr %from) {
  %value = load i32, ptr %from
  ret i32 %value
}

define void @synchronised(ptr %closure) {
  %tile = call ptr @accessor(ptr %closure)
  %next = getelementptr i32, ptr %tile, i64 1
  %old = load i32, ptr %tile
  store i32 %old, ptr %tile
  call void @Barrier()
  load i32, ptr %next
  load i32, ptr %tile
  ret void
}

define void @two_accessors(ptr %closure) {
  %first = call ptr @accessor(ptr %closure)
  %field = getelementptr i8, ptr %closure, i64 16
  %second = call ptr @accessor(ptr %field)
  store i32 1, ptr %first
  store i32 2, ptr %second
  ret void
}

; Only the call that reads local memory gets a helper that waits.
; CHECK-LABEL: define internal void @through_helper.{{[0-9]+}}(
; CHECK: call i32 @read(ptr %closure)
; CHECK-NEXT: call i32 @read.{{[0-9]+}}(ptr %next)
; CHECK-LABEL: define internal i32 @read.{{[0-9]+}}(
; CHECK-NEXT: call void @syclemu_keep_in_step(
define void @through_helper(ptr %closure) {
  %variable = alloca ptr
  %tile = call ptr @accessor(ptr %closure)
  store ptr %tile, ptr %variable
  store i32 1, ptr %tile
  %again = load ptr, ptr %variable
  %next = getelementptr i32, ptr %again, i64 1
  call i32 @read(ptr %closure)
  call i32 @read(ptr %next)
  ret void
}

; Lanes that go around the first step must not read before the others have written.
; CHECK-LABEL: define internal void @bypassed.{{[0-9]+}}(
; CHECK: store volatile
; CHECK-NEXT: call void @syclemu_keep_in_step(i32 [[#FIRST:]], i32 0)
; CHECK: join:
; CHECK-NEXT: call void @syclemu_keep_in_step(i32 [[#FIRST + 4]], i32 0)
define void @bypassed(ptr %closure) {
  %global = load ptr, ptr %closure
  %taken = icmp eq ptr %global, null
  br i1 %taken, label %branch, label %join
branch:
  store volatile i32 1, ptr %global
  load volatile i32, ptr %global
  br label %join
join:
  load volatile i32, ptr %global
  ret void
}

; Lanes that skip the step must not start the next iteration early.
; CHECK-LABEL: define internal void @conditional_in_loop.{{[0-9]+}}(
; CHECK: latch:
; CHECK-NEXT: call void @syclemu_keep_in_step(
define void @conditional_in_loop(ptr %closure) {
  %tile = call ptr @accessor(ptr %closure)
  %next = getelementptr i32, ptr %tile, i64 1
  br label %header
header:
  %taken = load i1, ptr %closure
  br i1 %taken, label %branch, label %latch
branch:
  %value = load i32, ptr %next
  store i32 %value, ptr %tile
  br label %latch
latch:
  br i1 %taken, label %header, label %exit
exit:
  ret void
}
