define i64 @least(i64 %a, i64 %b) {
  %least = call i64 @llvm.umin.i64(i64 %a, i64 %b)
  %sum = add i64 %least, %b
  ret i64 %sum
}

define i64 @rotated(i64 %a) {
  %rotated = call i64 @llvm.fshr.i64(i64 %a, i64 %a, i64 5)
  %mixed = xor i64 %rotated, %a
  ret i64 %mixed
}

define i64 @equal(i64 %a, i64 %b) {
  %c = icmp eq i64 %a, %b
  br i1 %c, label %yes, label %no
yes:
  ret i64 %a
no:
  ret i64 %b
}

define i64 @less(i64 %a, i64 %b) {
  %c = icmp ult i64 %a, %b
  br i1 %c, label %yes, label %no
yes:
  ret i64 %a
no:
  ret i64 %b
}

declare i64 @llvm.umin.i64(i64, i64)
declare i64 @llvm.fshr.i64(i64, i64, i64)
