; PASSES: barriers,function(sroa,simplifycfg)

declare i64 @syclemu.vector() memory(none) nounwind willreturn speculatable
declare void @__syclemu_group_barrier(ptr) convergent

; Each side of the barrier is a loop over four vectors. What was loaded is saved for each.
; CHECK-LABEL: define {{.*}} @certain
; CHECK: alloca [4 x <8 x i32>]
; CHECK-NOT: call
; CHECK-COUNT-2: icmp ult i64 {{.*}}, 4
; CHECK-NOT: call
; CHECK: ret void
define void @certain(ptr %data) {
  %vector = call i64 @syclemu.vector()
  %own = getelementptr <8 x i32>, ptr %data, i64 %vector
  %value = load <8 x i32>, ptr %own
  call void @__syclemu_group_barrier(ptr null)
  store <8 x i32> %value, ptr %own
  ret void
}

; Some vectors may miss this barrier, which is reported.
; CHECK-LABEL: define {{.*}} @uncertain
; CHECK: call void @__syclemu_items_are_absent
define void @uncertain(i64 %count) {
  %vector = call i64 @syclemu.vector()
  %inside = icmp ult i64 %vector, %count
  br i1 %inside, label %wait, label %end
wait:
  call void @__syclemu_group_barrier(ptr null)
  br label %end
end:
  ret void
}
