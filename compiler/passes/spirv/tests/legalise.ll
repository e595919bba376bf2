; PASSES: legalise
target triple = "spirv64-unknown-unknown"

@complete_constructor = alias void (), ptr @base_constructor

; CHECK-LABEL: define i1 @merged_checks(
; CHECK-NOT: {{with.overflow|insertvalue|extractvalue}}
; CHECK: [[VALUE:%.*]] = phi i32
; CHECK-NEXT: [[OVERFLOW:%.*]] = phi i1
; CHECK-NEXT: store i32 [[VALUE]]
; CHECK-NEXT: ret i1 [[OVERFLOW]]
define i1 @merged_checks(i1 %adds, i32 %a, i32 %b, ptr %out) {
  br i1 %adds, label %add, label %multiply
add:
  %sum = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 %b)
  br label %merge
multiply:
  %product = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %a, i32 %b)
  br label %merge
merge:
  %pair = phi { i32, i1 } [ %sum, %add ], [ %product, %multiply ]
  %value = extractvalue { i32, i1 } %pair, 0
  %overflow = extractvalue { i32, i1 } %pair, 1
  store i32 %value, ptr %out
  ret i1 %overflow
}

; CHECK-LABEL: define i32 @shared_target(
; CHECK: i32 0, label %merge
; CHECK-NEXT: i32 127, label %[[EDGE:.*]]
; CHECK: phi i32 [ 0, %[[EDGE]] ], [ 0, %entry ], [ %code, %other ]
define i32 @shared_target(i32 %code) {
entry:
  switch i32 %code, label %other [ i32 0, label %merge
                                   i32 127, label %merge ]
other:
  br label %merge
merge:
  %value = phi i32 [ 0, %entry ], [ 0, %entry ], [ %code, %other ]
  ret i32 %value
}

; CHECK-LABEL: define void @base_constructor(
; CHECK-NEXT: ret void
; CHECK-LABEL: define void @complete_constructor(
; CHECK-NEXT: ret void
define void @base_constructor() {
  unreachable
}
