; Arguments and results that LLVM IR has and C does not.

@format = private constant [9 x i8] c"%llx %g\0A\00"
declare i32 @printf(ptr, ...)

define internal void @show(i64 %integer, double %float) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %integer, double %float)
  ret void
}

%Many = type { i1, [9 x i64], i48, <3 x i16>, [9 x float], half }

define internal fastcc %Many @touch(i7 signext %small, %Many %many, i65 %odd) noinline {
  %wide = sext i7 %small to i64
  %first = insertvalue %Many %many, i64 %wide, 1, 0
  %shifted = lshr i65 %odd, 17
  %high = trunc i65 %shifted to i48
  %second = insertvalue %Many %first, i48 %high, 2
  ret %Many %second
}

define internal fastcc i256 @widest([7 x i64] %crowd, i256 %a, i192 %b) noinline {
  %wide = zext i192 %b to i256
  %sum = add i256 %a, %wide
  ret i256 %sum
}

define internal fastcc <9 x double> @lanes(<9 x double> %a, <9 x double> %b, <5 x i1> %choice,
                                           <3 x i24> %odd) noinline {
  %flag = extractelement <5 x i1> %choice, i32 4
  %lane = extractelement <3 x i24> %odd, i32 2
  %number = sitofp i24 %lane to double
  %chosen = select i1 %flag, <9 x double> %b, <9 x double> %a
  %result = insertelement <9 x double> %chosen, double %number, i32 0
  ret <9 x double> %result
}

define i32 @main() {
  %m0 = insertvalue %Many zeroinitializer, i64 77, 1, 8
  %m1 = insertvalue %Many %m0, float 2.5, 4, 8
  %m2 = insertvalue %Many %m1, <3 x i16> <i16 1, i16 2, i16 3>, 3
  %m3 = insertvalue %Many %m2, half 1.5, 5
  %m = call fastcc %Many @touch(i7 signext -3, %Many %m3, i65 -81985529216486895)
  %first = extractvalue %Many %m, 1, 0
  %last = extractvalue %Many %m, 1, 8
  %single = extractvalue %Many %m, 4, 8
  %double = fpext float %single to double
  call void @show(i64 %first, double %double)
  %half = extractvalue %Many %m, 5
  %from.half = fpext half %half to double
  call void @show(i64 %last, double %from.half)
  %high = extractvalue %Many %m, 2
  %high.wide = zext i48 %high to i64
  %shorts = extractvalue %Many %m, 3
  %short = extractelement <3 x i16> %shorts, i32 2
  %from.short = uitofp i16 %short to double
  call void @show(i64 %high.wide, double %from.short)

  %sum = call fastcc i256 @widest([7 x i64] zeroinitializer, i256 1234, i192 -1000)
  %top = lshr i256 %sum, 190
  %top.word = trunc i256 %top to i64
  %bottom = trunc i256 %sum to i32
  %from.bottom = uitofp i32 %bottom to double
  call void @show(i64 %top.word, double %from.bottom)

  %v = call fastcc <9 x double> @lanes(<9 x double> zeroinitializer, <9 x double> splat (double 6.25),
                                       <5 x i1> <i1 0, i1 0, i1 0, i1 0, i1 1>,
                                       <3 x i24> <i24 1, i24 2, i24 -70000>)
  %v0 = extractelement <9 x double> %v, i32 0
  %v8 = extractelement <9 x double> %v, i32 8
  %bits = bitcast double %v8 to i64
  call void @show(i64 %bits, double %v0)
  ret i32 0
}
