; PASSES: private-memory,widen,function(sroa,instcombine<no-verify-fixpoint>,simplifycfg,adce)

declare i64 @syclemu.lane() memory(none) nounwind willreturn

; Consecutive addresses are one load, and a uniform value stays scalar.
; CHECK-LABEL: define {{.*}} @contiguous
; CHECK: load float, ptr %1
; CHECK: load <8 x float>, ptr %0
; CHECK: store <8 x float>
define void @contiguous(ptr %data, ptr %factor) {
  %lane = call i64 @syclemu.lane()
  %scale = load float, ptr %factor
  %own = getelementptr float, ptr %data, i64 %lane
  %value = load float, ptr %own
  %product = fmul float %value, %scale
  store float %product, ptr %own
  ret void
}

; A branch that no lane takes is skipped, and only the lanes that take it store.
; CHECK-LABEL: define {{.*}} @divergent
; CHECK: %[[MASK:.*]] = icmp sgt <8 x i64>
; CHECK: br i1
; CHECK: @llvm.masked.store{{.*}} %[[MASK]])
define void @divergent(ptr %data, i64 %count) {
  %lane = call i64 @syclemu.lane()
  %inside = icmp sgt i64 %count, %lane
  br i1 %inside, label %write, label %end
write:
  %own = getelementptr i32, ptr %data, i64 %lane
  store i32 1, ptr %own
  br label %end
end:
  ret void
}

; An unsigned index is contiguous unless it wraps, so there is a way for each case.
; CHECK-LABEL: define {{.*}} @may_wrap
; CHECK-DAG: @llvm.masked.scatter
; CHECK-DAG: store <8 x i32>
; CHECK: ret void
define void @may_wrap(ptr %data, i32 %first) {
  %lane = call i64 @syclemu.lane()
  %short = trunc i64 %lane to i32
  %sum = add i32 %short, %first
  %index = zext i32 %sum to i64
  %own = getelementptr i32, ptr %data, i64 %index
  store i32 1, ptr %own
  ret void
}

; The lanes of a private array are interleaved, so an element at a uniform index is one vector.
; CHECK-LABEL: define {{.*}} @private_array
; CHECK: alloca [320 x i8]
; CHECK-NOT: scatter
; CHECK-NOT: gather
; CHECK: ret void
define void @private_array(ptr %data, i64 %i, i64 %j) {
  %array = alloca [10 x i32]
  %lane = call i64 @syclemu.lane()
  %own = getelementptr i32, ptr %data, i64 %lane
  %before = load i32, ptr %own
  %at_i = getelementptr i32, ptr %array, i64 %i
  store i32 %before, ptr %at_i
  %at_j = getelementptr i32, ptr %array, i64 %j
  %after = load i32, ptr %at_j
  store i32 %after, ptr %own
  ret void
}
