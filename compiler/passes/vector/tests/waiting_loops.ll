; PASSES: waiting-loops

; CHECK: lock: [a loop in it may wait
define void @lock(ptr %word) {
  br label %loop
loop:
  %result = cmpxchg ptr %word, i32 0, i32 1 acquire monotonic
  %taken = extractvalue { i32, i1 } %result, 1
  br i1 %taken, label %end, label %loop
end:
  ret void
}

; CHECK: counts_its_turns: [a loop in it may wait
define void @counts_its_turns(ptr %flag) {
entry:
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %again ]
  %seen = load volatile i32, ptr %flag
  %set = icmp ne i32 %seen, 0
  br i1 %set, label %end, label %again
again:
  %next = add i32 %turn, 1
  %tired = icmp eq i32 %next, 1000
  br i1 %tired, label %end, label %loop
end:
  ret void
}

; CHECK: through_memory: [a loop in it may wait
define void @through_memory(ptr %flag, ptr %copy) {
  br label %loop
loop:
  %seen = load atomic i32, ptr %flag acquire, align 4
  store i32 %seen, ptr %copy
  %shared = load i32, ptr %copy
  %set = icmp ne i32 %shared, 0
  br i1 %set, label %end, label %loop
end:
  ret void
}

; CHECK: retries: []
define void @retries(ptr %word) {
entry:
  %first = load atomic i32, ptr %word monotonic, align 4
  br label %loop
loop:
  %old = phi i32 [ %first, %entry ], [ %found, %loop ]
  %new = mul i32 %old, 3
  %result = cmpxchg ptr %word, i32 %old, i32 %new monotonic monotonic
  %found = extractvalue { i32, i1 } %result, 0
  %done = extractvalue { i32, i1 } %result, 1
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK: retries_a_float: []
define void @retries_a_float(ptr %word) {
entry:
  %first = load float, ptr %word
  br label %loop
loop:
  %old = phi float [ %first, %entry ], [ %found, %loop ]
  %expected = bitcast float %old to i32
  %result = cmpxchg ptr %word, i32 %expected, i32 7 monotonic monotonic
  %bits = extractvalue { i32, i1 } %result, 0
  %found = bitcast i32 %bits to float
  %differs = fcmp une float %old, %found
  %smaller = fcmp olt float %found, 1.0
  %again = select i1 %differs, i1 %smaller, i1 false
  br i1 %again, label %loop, label %end
end:
  ret void
}

; CHECK: sets_a_bit_until_it_was_clear: [a loop in it may wait
define void @sets_a_bit_until_it_was_clear(ptr %word) {
  br label %loop
loop:
  %old = load atomic i32, ptr %word monotonic, align 4
  %new = or i32 %old, 1
  %result = cmpxchg ptr %word, i32 %old, i32 %new acquire monotonic
  %done = extractvalue { i32, i1 } %result, 1
  %was_clear = icmp ne i32 %old, %new
  %taken = and i1 %done, %was_clear
  br i1 %taken, label %end, label %loop
end:
  ret void
}

; CHECK: appends: []
define void @appends(ptr %count, ptr %list) {
entry:
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %place = atomicrmw add ptr %count, i64 1 monotonic
  %slot = getelementptr i32, ptr %list, i64 %place
  store i32 %turn, ptr %slot
  %next = add i32 %turn, 1
  %done = icmp eq i32 %next, 1000
  br i1 %done, label %end, label %loop
end:
  ret void
}
