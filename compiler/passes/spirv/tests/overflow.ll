; PASSES: legalise
; The operands are constants, so each expansion folds to its answer.

define void @edges(ptr %out) {
  %r0 = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 200, i8 55)
  store { i8, i1 } %r0, ptr %out  ; CHECK: { i8 -1, i1 false },
  %r1 = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 200, i8 56)
  store { i8, i1 } %r1, ptr %out  ; CHECK-NEXT: { i8 0, i1 true },
  %r2 = call { i8, i1 } @llvm.usub.with.overflow.i8(i8 5, i8 5)
  store { i8, i1 } %r2, ptr %out  ; CHECK-NEXT: zeroinitializer,
  %r3 = call { i8, i1 } @llvm.usub.with.overflow.i8(i8 5, i8 6)
  store { i8, i1 } %r3, ptr %out  ; CHECK-NEXT: { i8 -1, i1 true },
  %r4 = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 100, i8 27)
  store { i8, i1 } %r4, ptr %out  ; CHECK-NEXT: { i8 127, i1 false },
  %r5 = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 100, i8 28)
  store { i8, i1 } %r5, ptr %out  ; CHECK-NEXT: { i8 -128, i1 true },
  %r6 = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 -100, i8 -29)
  store { i8, i1 } %r6, ptr %out  ; CHECK-NEXT: { i8 127, i1 true },
  %r7 = call { i8, i1 } @llvm.ssub.with.overflow.i8(i8 -100, i8 28)
  store { i8, i1 } %r7, ptr %out  ; CHECK-NEXT: { i8 -128, i1 false },
  %r8 = call { i8, i1 } @llvm.ssub.with.overflow.i8(i8 -100, i8 29)
  store { i8, i1 } %r8, ptr %out  ; CHECK-NEXT: { i8 127, i1 true },
  %r9 = call { i8, i1 } @llvm.ssub.with.overflow.i8(i8 0, i8 -128)
  store { i8, i1 } %r9, ptr %out  ; CHECK-NEXT: { i8 -128, i1 true },
  %r10 = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 0, i8 255)
  store { i8, i1 } %r10, ptr %out  ; CHECK-NEXT: zeroinitializer,
  %r11 = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 15, i8 17)
  store { i8, i1 } %r11, ptr %out  ; CHECK-NEXT: { i8 -1, i1 false },
  %r12 = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 16, i8 16)
  store { i8, i1 } %r12, ptr %out  ; CHECK-NEXT: { i8 0, i1 true },
  %r13 = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 0, i8 -128)
  store { i8, i1 } %r13, ptr %out  ; CHECK-NEXT: zeroinitializer,
  %r14 = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 -1, i8 -127)
  store { i8, i1 } %r14, ptr %out  ; CHECK-NEXT: { i8 127, i1 false },
  %r15 = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 -1, i8 -128)
  store { i8, i1 } %r15, ptr %out  ; CHECK-NEXT: { i8 -128, i1 true },
  %r16 = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 -128, i8 -1)
  store { i8, i1 } %r16, ptr %out  ; CHECK-NEXT: { i8 -128, i1 true },
  %r17 = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 -16, i8 8)
  store { i8, i1 } %r17, ptr %out  ; CHECK-NEXT: { i8 -128, i1 false },
  %r18 = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 16, i8 8)
  store { i8, i1 } %r18, ptr %out  ; CHECK-NEXT: { i8 -128, i1 true },
  ret void
}
