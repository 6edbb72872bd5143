// Conversions of vectors, between floats and 32-bit integers, and between the two precisions.

defm CVTDQ2PS : Packed<"cvtdq2ps", 0x0F5B,
    Computation<Converted<sint_to_fp, v4f32, v4i32>, Converted<sint_to_fp, v8f32, v8i32>>,
    isCommon = true>;
defm CVTDQ2PD : Packed<"cvtdq2pd", 0xF30FE6, Lengthening<sint_to_fp, v2f64, v4i32>,
                       isCommon = true>;
defm CVTPS2PD : Packed<"cvtps2pd", 0x0F5A,   Lengthening<fpextend,   v2f64, v4f32>,
                       isCommon = true>;

// Each lane by `op`, to 32 bits. Any that are left become zero.
class ConvertedToLongs<string intrinsic, SDPatternOperator op, ValueType to, ValueType from,
                       list<SDPatternOperator> also, int size = !div(from.Size, from.LaneCount)>
    : CalledAs<intrinsic, to, [from],
               !dag(build_pair, !foreach(n, !range(to.LaneCount),
                    !if(!lt(n, from.LaneCount), (i32 (op (bit_field $src, !mul(n, size), size))),
                        (i32 0))), ?),
               also = also>;
class FromSingles<string narrow, string wide, SDPatternOperator op,
                  list<SDPatternOperator> also = []>
    : Computation<ConvertedToLongs<narrow, op, v4i32, v4f32, also>,
                  ConvertedToLongs<wide, op, v8i32, v8f32, also>>;
class FromDoubles<string narrow, string wide, SDPatternOperator op, ValueType to,
                  list<SDPatternOperator> also = []>
    : Computation<ConvertedToLongs<narrow, op, to, v2f64, also>,
                  ConvertedToLongs<wide, op, to, v4f64, also>>;

// As for scalars, a NaN or a number that does not fit gives the least integer.
class ToWhole<SDNode whole, Constant mode, ValueType from, ValueType to = i32,
              dag least = (to !shl(-1, !sub(to.Size, 1)))>
    : PatFrag<(ops node:$value),
              (select (fcmp (whole $value), (fneg (from (sint_to_fp least))), SETOLT),
                      (to (with_rounding mode, (fp_to_sint_sat $value))), least)>;

defm CVTPS2DQ : Packed<"cvtps2dq", 0x660F5B,
    FromSingles<"sse2.cvtps2dq", "avx.cvt.ps2dq.256", ToWhole<froundeven, RoundTiesToEven, f32>>>;
defm CVTTPS2DQ : Packed<"cvttps2dq", 0xF30F5B,
    FromSingles<"sse2.cvttps2dq", "avx.cvtt.ps2dq.256", ToWhole<ftrunc, RoundTowardZero, f32>,
                [fp_to_sint]>, isCommon = true>;
defm CVTPD2DQ : Packed<"cvtpd2dq", 0xF20FE6,
    FromDoubles<"sse2.cvtpd2dq", "avx.cvt.pd2dq.256", ToWhole<froundeven, RoundTiesToEven, f64>,
                v4i32>>;
defm CVTTPD2DQ : Packed<"cvttpd2dq", 0x660FE6,
    FromDoubles<"sse2.cvttpd2dq", "avx.cvtt.pd2dq.256", ToWhole<ftrunc, RoundTowardZero, f64>,
                v4i32, [fp_to_sint]>>;
defm CVTPD2PS : Packed<"cvtpd2ps", 0x660F5A,
    FromDoubles<"sse2.cvtpd2ps", "avx.cvt.pd2.ps.256", fpround, v4f32, [fpround]>>;
