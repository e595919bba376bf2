; PASSES: slow-masks

; Each register's worth of a store is plain if its lanes are all on, and skipped if none is.
; CHECK-LABEL: define {{.*}} @two_registers
; CHECK: icmp eq i8 %[[LOW:.*]], -1
; CHECK: store <8 x float> {{.*}} align 64
; CHECK: icmp ne i8 %[[LOW]], 0
; CHECK: @llvm.masked.store.v8f32
; CHECK: %[[ADDRESS:.*]] = getelementptr i8, ptr %data, i64 32
; CHECK: lshr i16 %{{.*}}, 8
; CHECK: store <8 x float> {{.*}} %[[ADDRESS]], align 32
; CHECK: @llvm.masked.store.v8f32{{.*}} %[[ADDRESS]],
; CHECK-NOT: @llvm.masked.store
; CHECK: ret void
define void @two_registers(ptr %data, <16 x float> %values, <16 x i1> %mask) {
  call void @llvm.masked.store(<16 x float> %values, ptr align 64 %data, <16 x i1> %mask)
  ret void
}

; CHECK-LABEL: define {{.*}} @loads_bytes
; CHECK: icmp eq i32 %{{.*}}, -1
; CHECK: load <32 x i8>, ptr %data
; CHECK: @llvm.masked.load
; CHECK: %[[RESULT:.*]] = phi <32 x i8>
; CHECK: ret <32 x i8> %[[RESULT]]
define <32 x i8> @loads_bytes(ptr %data, <32 x i1> %mask) {
  %bytes = call <32 x i8> @llvm.masked.load(ptr align 1 %data, <32 x i1> %mask, <32 x i8> poison)
  ret <32 x i8> %bytes
}

; A masked load of words is quick as it is.
; CHECK-LABEL: define {{.*}} @loads_words
; CHECK-NOT: br
; CHECK: ret
define <8 x i32> @loads_words(ptr %data, <8 x i1> %mask) {
  %words = call <8 x i32> @llvm.masked.load(ptr align 4 %data, <8 x i1> %mask, <8 x i32> poison)
  ret <8 x i32> %words
}

; CHECK-LABEL: define {{.*}} @blends_in_place
; CHECK: store volatile
define void @blends_in_place(ptr %data, <8 x i32> %values, <8 x i1> %mask) {
  %old = load <8 x i32>, ptr %data
  %new = select <8 x i1> %mask, <8 x i32> %values, <8 x i32> %old
  store <8 x i32> %new, ptr %data
  ret void
}
