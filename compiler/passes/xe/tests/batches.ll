; PASSES: batches

declare void @_ZN7syclemu10intrinsics4host12RunXeProgramEPKPvj(ptr, i32)
declare ptr @meet(ptr, ptr)

; CHECK-LABEL: @independent
; CHECK: [[BATCH:%.*]] = alloca [80 x i8]
; CHECK: store i32 2,
; CHECK: store i32 32,
; CHECK: [[FIRST:%.*]] = getelementptr inbounds i8, ptr [[BATCH]], i64 32
; CHECK-NEXT: store i32 %a, ptr [[FIRST]]
; CHECK: [[SECOND:%.*]] = getelementptr inbounds i8, ptr [[BATCH]], i64 64
; CHECK-NEXT: store i32 %b, ptr [[SECOND]]
; CHECK: @meet({{.*}}, ptr [[BATCH]])
; CHECK-NOT: @meet
; CHECK: [[RESULT:%.*]] = getelementptr inbounds i8, ptr [[BATCH]], i64 64
; CHECK-NEXT: %result2 = load i32, ptr [[RESULT]]
define i32 @independent(i32 %a) {
  %own = alloca [32 x i8], align 16
  %slot = getelementptr i8, ptr %own, i64 16
  call void @llvm.lifetime.start.p0(ptr %own)
  store i32 %a, ptr %slot
  %handoff1 = call ptr @meet(ptr @_ZN7syclemu10intrinsics4host12RunXeProgramEPKPvj, ptr %own)
  store i64 0, ptr %handoff1
  %result1 = load i32, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %own)
  %b = add i32 %a, 1
  call void @llvm.lifetime.start.p0(ptr %own)
  store i32 %b, ptr %slot
  %handoff2 = call ptr @meet(ptr @_ZN7syclemu10intrinsics4host12RunXeProgramEPKPvj, ptr %own)
  store i64 0, ptr %handoff2
  %result2 = load i32, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %own)
  %sum = add i32 %result1, %result2
  ret i32 %sum
}

; CHECK-LABEL: @needs_a_result
; CHECK-COUNT-2: @meet({{.*}}, ptr %own)
define i32 @needs_a_result(i32 %a) {
  %own = alloca [32 x i8], align 16
  %slot = getelementptr i8, ptr %own, i64 16
  call void @llvm.lifetime.start.p0(ptr %own)
  store i32 %a, ptr %slot
  %handoff1 = call ptr @meet(ptr @_ZN7syclemu10intrinsics4host12RunXeProgramEPKPvj, ptr %own)
  store i64 0, ptr %handoff1
  %result1 = load i32, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %own)
  %b = add i32 %result1, 1
  call void @llvm.lifetime.start.p0(ptr %own)
  store i32 %b, ptr %slot
  %handoff2 = call ptr @meet(ptr @_ZN7syclemu10intrinsics4host12RunXeProgramEPKPvj, ptr %own)
  store i64 0, ptr %handoff2
  %result2 = load i32, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %own)
  ret i32 %result2
}

; CHECK-LABEL: @reads_memory_between
; CHECK-COUNT-2: @meet({{.*}}, ptr %own)
define i32 @reads_memory_between(i32 %a, ptr %memory) {
  %own = alloca [32 x i8], align 16
  %slot = getelementptr i8, ptr %own, i64 16
  call void @llvm.lifetime.start.p0(ptr %own)
  store i32 %a, ptr %slot
  %handoff1 = call ptr @meet(ptr @_ZN7syclemu10intrinsics4host12RunXeProgramEPKPvj, ptr %own)
  store i64 0, ptr %handoff1
  %result1 = load i32, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %own)
  %b = load i32, ptr %memory
  call void @llvm.lifetime.start.p0(ptr %own)
  store i32 %b, ptr %slot
  %handoff2 = call ptr @meet(ptr @_ZN7syclemu10intrinsics4host12RunXeProgramEPKPvj, ptr %own)
  store i64 0, ptr %handoff2
  %result2 = load i32, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %own)
  ret i32 %result2
}
