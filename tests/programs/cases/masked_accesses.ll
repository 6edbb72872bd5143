; A lane that is left out is not touched, though its address be null.

@format = private constant [16 x i8] c"%d %d %d %d %d\0A\00"
@words = global [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@bits = global i8 5

declare i32 @printf(ptr, ...)

define i32 @main() {
  %byte = load volatile i8, ptr @bits
  %nibble = trunc i8 %byte to i4
  %mask = bitcast i4 %nibble to <4 x i1>
  %loaded = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 @words, <4 x i1> %mask, <4 x i32> splat (i32 70))
  %tens = mul <4 x i32> %loaded, splat (i32 10)
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %tens, ptr align 4 @words, <4 x i1> %mask)
  %all = getelementptr i32, ptr @words, <4 x i64> <i64 3, i64 2, i64 0, i64 1>
  %some = select <4 x i1> %mask, <4 x ptr> %all, <4 x ptr> zeroinitializer
  %gathered = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %some, <4 x i1> %mask, <4 x i32> %tens)
  %next = add <4 x i32> %gathered, splat (i32 1)
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %next, <4 x ptr> align 4 %some, <4 x i1> %mask)

  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %next)
  %now = load <4 x i32>, ptr @words, align 4
  %a = extractelement <4 x i32> %now, i32 0
  %b = extractelement <4 x i32> %now, i32 1
  %c = extractelement <4 x i32> %now, i32 2
  %d = extractelement <4 x i32> %now, i32 3
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum, i32 %a, i32 %b, i32 %c, i32 %d)
  ret i32 0
}
