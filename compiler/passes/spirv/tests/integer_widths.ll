; PASSES: integer-widths,cgscc(inline),function(sroa,instcombine,simplifycfg)
; The callers fold to constants after widening, which shows that the widened code means the same.

; CHECK-LABEL: define void @copies_three_bytes(
; CHECK-NOT: i24
; CHECK-COUNT-3: load i8
; CHECK-COUNT-3: store i8
; CHECK-NEXT: ret void
define void @copies_three_bytes(ptr %to, ptr %from) {
  %value = load i24, ptr %from
  store i24 %value, ptr %to
  ret void
}

define internal i32 @signed_half(i32 %x) {
  %narrow = trunc i32 %x to i24
  %half = sdiv i24 %narrow, 2
  %bounded = call i24 @llvm.smin.i24(i24 %half, i24 5)
  %wide = sext i24 %bounded to i32
  ret i32 %wide
}
; CHECK-LABEL: define i32 @signs(
; CHECK-NEXT: ret i32 -3
define i32 @signs() {
  %r = call i32 @signed_half(i32 u0x12FFFFFA)
  ret i32 %r
}

define internal i32 @wraps_and_switches(i32 %x) {
entry:
  %narrow = trunc i32 %x to i3
  %next = add i3 %narrow, 7
  switch i3 %next, label %end [ i3 -2, label %six ]
six:
  br label %end
end:
  %picked = phi i3 [ %narrow, %entry ], [ -3, %six ]
  %wide = zext i3 %picked to i32
  ret i32 %wide
}
; CHECK-LABEL: define i32 @upper_bits(
; CHECK-NEXT: ret i32 5
define i32 @upper_bits() {
  %r = call i32 @wraps_and_switches(i32 15)
  ret i32 %r
}
