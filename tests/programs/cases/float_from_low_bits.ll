; A float made of a double's low bits. Where registers box their floats, it cannot be read in place.

@format = private constant [4 x i8] c"%g\0A\00"
@bits = global i64 1078530011

declare i32 @printf(ptr, ...)

define i32 @main() {
  %whole = load volatile i64, ptr @bits
  %low = trunc i64 %whole to i32
  %single = bitcast i32 %low to float
  %double = fpext float %single to double
  call i32 (ptr, ...) @printf(ptr @format, double %double)
  ret i32 0
}
