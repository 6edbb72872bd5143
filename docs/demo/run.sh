#!/bin/sh
# Shows the pseudo MOVaddr at each stage of greet.c's way to running. The argument is the build folder.
set -eu
out=$1/demo
tdllc="$1/tdllc -mtriple=aarch64-linux-gnu -relocation-model=pic"
mkdir -p "$out"

clang-22 --target=aarch64-linux-gnu -O2 -S -emit-llvm docs/demo/greet.c -o "$out/greet.ll"
$tdllc -stop-after=instruction-select "$out/greet.ll" -o "$out/greet.mir"
$tdllc "$out/greet.ll" -o "$out/greet.s"
aarch64-linux-gnu-gcc "$out/greet.s" -o "$out/greet"

printf '\nMOVaddr as described, in td/aarch64/Addresses.td:\n'
grep -E 'def MOVaddr |Expansion<MOVaddr, .*\]>;' td/aarch64/Addresses.td
printf '\nAs selected, in %s:\n' "$out/greet.mir"
grep 'MOVaddr' "$out/greet.mir"
printf '\nAs expanded, in %s:\n' "$out/greet.s"
grep -A1 'adrp' "$out/greet.s"
printf '\nThe program, under qemu-user:\n'
qemu-aarch64 -L /usr/aarch64-linux-gnu "$out/greet"
