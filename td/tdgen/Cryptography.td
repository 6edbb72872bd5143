// What the cryptographic instructions of several machines compute, for use in their meanings.
// Target.td does not include this file.

// AES, as FIPS 197 defines it. The state is 16 bytes, and each four of them are a column.

def aes_byte : PatFrag<(ops node:$state, node:$n), (i64 (zext (extractelt (v16i8 $state), $n)))>;

// Replaces each byte by its entry in a table. A number holds eight entries, the first at its left.
class Substitution<list<int> table> : PatFrag<(ops node:$state), (v16i8 (each_lane $i,
    (i8 (trunc (srl !foldl((lookup (srl (aes_byte $state, $i), 3)), !range(table), cases, n,
                           !con(cases, (lookup n, table[n]))),
                    (shl (and (not (aes_byte $state, $i)), 7), 3))))))>;

def aes_sub_bytes : Substitution<[
  0x637c777bf26b6fc5, 0x3001672bfed7ab76, 0xca82c97dfa5947f0, 0xadd4a2af9ca472c0,
  0xb7fd9326363ff7cc, 0x34a5e5f171d83115, 0x04c723c31896059a, 0x071280e2eb27b275,
  0x09832c1a1b6e5aa0, 0x523bd6b329e32f84, 0x53d100ed20fcb15b, 0x6acbbe394a4c58cf,
  0xd0efaafb434d3385, 0x45f9027f503c9fa8, 0x51a3408f929d38f5, 0xbcb6da2110fff3d2,
  0xcd0c13ec5f974417, 0xc4a77e3d645d1973, 0x60814fdc222a9088, 0x46eeb814de5e0bdb,
  0xe0323a0a4906245c, 0xc2d3ac629195e479, 0xe7c8376d8dd54ea9, 0x6c56f4ea657aae08,
  0xba78252e1ca6b4c6, 0xe8dd741f4bbd8b8a, 0x703eb5664803f60e, 0x613557b986c11d9e,
  0xe1f8981169d98e94, 0x9b1e87e9ce5528df, 0x8ca1890dbfe64268, 0x41992d0fb054bb16]>;
def aes_inverse_sub_bytes : Substitution<[
  0x52096ad53036a538, 0xbf40a39e81f3d7fb, 0x7ce339829b2fff87, 0x348e4344c4dee9cb,
  0x547b9432a6c2233d, 0xee4c950b42fac34e, 0x082ea16628d924b2, 0x765ba2496d8bd125,
  0x72f8f66486689816, 0xd4a45ccc5d65b692, 0x6c704850fdedb9da, 0x5e154657a78d9d84,
  0x90d8ab008cbcd30a, 0xf7e45805b8b34506, 0xd02c1e8fca3f0f02, 0xc1afbd0301138a6b,
  0x3a9111414f67dcea, 0x97f2cfcef0b4e673, 0x96ac7422e7ad3585, 0xe2f937e81c75df6e,
  0x47f11a711d29c589, 0x6fb7620eaa18be1b, 0xfc563e4bc6d27920, 0x9adbc0fe78cd5af4,
  0x1fdda8338807c731, 0xb11210592780ec5f, 0x60517fa919b54a0d, 0x2de57a9f93c99cef,
  0xa0e03b4dae2af5b0, 0xc8ebbb3c83539961, 0x172b047eba77d626, 0xe169146355210c7d]>;

// Row r turns by r columns.
def aes_shift_rows         : LaneOrder<1, (and (mul $i, 5), 15)>;
def aes_inverse_shift_rows : LaneOrder<1, (and (mul $i, 13), 15)>;

// Each byte times x in the field of AES, where x^8 is x^4 + x^3 + x + 1.
def aes_double : PatFrag<(ops node:$bytes),
    (v4i32 (xor (shl (v16i8 $bytes), 1), (and (sra (v16i8 $bytes), 7), 0x1b)))>;
// Each byte becomes the one `$rows` further down its column.
def aes_below : PatFrag<(ops node:$state, node:$rows), (rotr (v4i32 $state), (mul $rows, 8))>;

// A column a, b, c, d starts with 2a + 3b + c + d, which is 2(a + b) + b + c + d.
def aes_mix_columns : PatFrag<(ops node:$state),
    (xor (aes_double (xor (v4i32 $state), (aes_below $state, 1))),
         (aes_below $state, 1), (aes_below $state, 2), (aes_below $state, 3))>;
// The inverse is the same mixing, once a has become a + 4(a + c), and so on.
def aes_inverse_mix_columns : PatFrag<(ops node:$state),
    (aes_mix_columns (xor (v4i32 $state),
                          (aes_double (aes_double (xor (v4i32 $state), (aes_below $state, 2))))))>;

// The 128-bit product of two i64s, with xor for the sums: 0b11 times 0b11 is 0b101.
def carryless_product : PatFrag<(ops node:$a, node:$b),
    !dag(xor, !foreach(n, !range(64),
                       (select (bit_field $b, n, 1), (shl (i128 (zext $a)), n), 0)), ?)>;
