; PASSES: xe

; CHECK-LABEL: define internal ptr @copy(ptr %payload, ptr %0)
; CHECK-NOT: alloca
; CHECK: [[COPY:%.*]] = getelementptr inbounds i8, ptr %0, i64 0
; CHECK: ret ptr [[COPY]]
define linkonce_odr ptr @copy(ptr %payload) {
  %copy = call ptr @built_in(ptr %payload)
  ret ptr %copy
}

; Each call has room of its own, in the outermost frame.
; CHECK-LABEL: define void @outermost(ptr %payload)
; CHECK: [[ROOM:%.*]] = alloca [8 x i64]
; CHECK: [[FIRST:%.*]] = getelementptr inbounds i8, ptr [[ROOM]], i64 {{0|32}}
; CHECK: [[SECOND:%.*]] = getelementptr inbounds i8, ptr [[ROOM]], i64 {{0|32}}
; CHECK-DAG: call ptr @copy(ptr %payload, ptr [[FIRST]])
; CHECK-DAG: call ptr @copy(ptr %payload, ptr [[SECOND]])
define void @outermost(ptr %payload) "syclemu-external" {
  call ptr @copy(ptr %payload)
  call ptr @copy(ptr %payload)
  ret void
}

declare ptr @built_in(ptr) "syclemu-built-in"="__builtin_IB_subgroup_copyBlock2DAddressPayload i64x1 i64x1"
