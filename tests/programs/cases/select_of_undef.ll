; A select that keeps an undefined value where it does not choose the other.

@format = private constant [4 x i8] c"%d\0A\00"
@input = global i32 7

declare i32 @printf(ptr, ...)

define i32 @main() {
  %n = load volatile i32, ptr @input
  %positive = icmp sgt i32 %n, 0
  %square = mul i32 %n, %n
  %chosen = select i1 %positive, i32 %square, i32 undef
  %large = icmp sgt i32 %n, 9
  %result = select i1 %large, i32 %n, i32 %chosen
  call i32 (ptr, ...) @printf(ptr @format, i32 %result)
  ret i32 0
}
