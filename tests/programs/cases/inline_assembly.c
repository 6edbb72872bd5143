// Inline assembly with templates: each kind of place, and what a template may do besides computing.
#include <stdint.h>
#include <stdio.h>

#define APART __attribute__((noinline)) static

// Each machine spells the same few steps. An operand is a `long` unless the name says otherwise.
#if defined __aarch64__
#define ADD(to, from) "add " to ", " to ", " from "\n\t"
#define MOVE(to, from) "mov " to ", " from "\n\t"
#define LOAD(to, from) "ldr " to ", " from "\n\t"
#define STORE(to, from) "str " from ", " to "\n\t"
#define ADD_NUMBER(to, number) ADD(to, number)
#define ADDRESS(to, of) "adrp " to ", " of "\n\tadd " to ", " to ", :lo12:" of "\n\t"
#define JUMP_IF_ZERO(value, label) "cbz " value ", " label "\n\t"
#define JUMP(label) "b " label "\n\t"
#define DOUBLE_IT "fadd %d0, %d0, %d0"
#define RETURN_SEVEN "mov x0, #7\n\tret\n\t"
#define SAVED "x19"
#define SAVED_IN_TEXT "x19"
#define SMALL "I"
#define SYMBOL "S"
#define NAME(operand) "%" operand
#define FLOATING "w"
#elif defined __x86_64__
#define ADD(to, from) "{addq " from ", " to "|add " to ", " from "}\n\t"
#define MOVE(to, from) "movq " from ", " to "\n\t"
#define LOAD(to, from) MOVE(to, from)
#define STORE(to, from) MOVE(to, from)
#define ADD_NUMBER(to, number) ADD(to, number)
#define ADDRESS(to, of) "leaq " of "(%%rip), " to "\n\t"
#define JUMP_IF_ZERO(value, label) "testq " value ", " value "\n\tje " label "\n\t"
#define JUMP(label) "jmp " label "\n\t"
#define DOUBLE_IT "addsd %0, %0"
#define RETURN_SEVEN "movl $7, %eax\n\tret\n\t"
#define SAVED "rbx"
#define SAVED_IN_TEXT "%%rbx"
#define SMALL "K"
#define SYMBOL "Ws"
#define NAME(operand) "%p" operand
#define FLOATING "x"
#else
#define ADD(to, from) "add " to ", " to ", " from "\n\t"
#define MOVE(to, from) "mv " to ", " from "\n\t"
#define LOAD(to, from) "ld " to ", " from "\n\t"
#define STORE(to, from) "sd " from ", " to "\n\t"
#define ADD_NUMBER(to, number) "addi " to ", " to ", " number "\n\t"
#define ADDRESS(to, of) "lla " to ", " of "\n\t"
#define JUMP_IF_ZERO(value, label) "beqz " value ", " label "\n\t"
#define JUMP(label) "j " label "\n\t"
#define DOUBLE_IT "fadd.d %0, %0, %0"
#define RETURN_SEVEN "li a0, 7\n\tret\n\t"
#define SAVED "s1"
#define SAVED_IN_TEXT "s1"
#define SMALL "I"
#define SYMBOL "S"
#define NAME(operand) "%" operand
#define FLOATING "f"
#endif

long seven(void);
__asm__(".macro three_times value\n\t.8byte 3 * \\value\n\t.endm\n\t"
        ".globl seven\n\t.type seven, %function\nseven:\n\t" RETURN_SEVEN ".size seven, . - seven");

static long table[] = {10, 20, 30};
static volatile long zero = 0, one = 1;

APART void registers(long a, long b) {
  long early, second, tied = a;
  double real = (double)b;
  __asm__(MOVE("%0", "%2") ADD("%0", "%3") MOVE("%1", "%3")
          : "=&r"(early), "=r"(second)
          : "r"(a), "r"(b));
  // Two inputs have one value, and only one of them may change.
  __asm__(ADD("%0", "%0") ADD("%0", "%1") ADD_NUMBER("%0", "%2")
          : "+&r"(tied)
          : "r"(a), SMALL(100));
  __asm__(DOUBLE_IT : "+" FLOATING(real));
  printf("%ld %ld %ld %g\n", early, second, tied, real);
}

APART void memory(long *cells) {
  long local[300] = {[299] = 5}, sum, other, either;
  __asm__(LOAD("%0", "%3") LOAD("%1", "%4") ADD("%0", "%1") LOAD("%1", "%5") ADD("%0", "%1")
              STORE("%2", "%0")
          : "=&r"(sum), "=&r"(other), "=m"(cells[2])
          : "m"(local[299]), "m"(table[1]), "m"(cells[-1]));
  __asm__(MOVE("%0", "%1") : "=r,r"(either) : "r,r"(sum));
  printf("%ld %ld %ld\n", sum, cells[2], either);
}

APART void symbols_and_sections(void) {
  const long *address, *datum;
  const char *text;
  __asm__(ADDRESS("%0", NAME("1")) : "=r"(address) : SYMBOL(&table[2]));
  __asm__(ADDRESS("%0", NAME("1")) : "=r"(text) : SYMBOL("private"));
  __asm__(".pushsection .rodata\n\t.p2align 3\n.Ldatum%=:\n\tthree_times %c1\n\t"
          ".4byte 1f - .Ldatum%=, 0\n1:\n\t.popsection\n\t" ADDRESS("%0", ".Ldatum%=")
          : "=r"(datum)
          : "n"(14));
  printf("%ld %s %ld %ld %ld\n", *address, text, datum[0], datum[1], seven());
}

APART void overwrite_saved(long value) {
  __asm__ volatile(MOVE(SAVED_IN_TEXT, "%0") ADD(SAVED_IN_TEXT, "%0") : : "r"(value) : SAVED);
}

APART void keep_across_calls(long a, long b, long c) {
  overwrite_saved(a);
  overwrite_saved(b);
  printf("%ld %ld %ld\n", a, b, c);
}

APART int which_is_zero(long a, long b) {
  __asm__ goto(JUMP_IF_ZERO("%0", "%l2") JUMP_IF_ZERO("%1", "%l3")
               :
               : "r"(a), "r"(b)
               : "cc"
               : first, second);
  return 0;
first:
  return 1;
second:
  return 2;
}

APART long count_down(long rest) {
  long sum = 0, copy;
  for (;;) {
    __asm__ goto(ADD("%0", "%2") MOVE("%1", "%2") JUMP_IF_ZERO("%2", "%l[done]")
                 : "+&r"(sum), "=&r"(copy)
                 : "r"(rest)
                 : "cc"
                 : done);
    rest = copy - 1;
  }
done:
  return sum + copy;
}

// On each machine, some conditional branch does not reach across this.
APART long far_apart(long flags) {
  if (flags & 1) __asm__ volatile(JUMP("1f") ".space 33000\n1:\n\t" ADD("%0", "%0") : "+r"(flags));
  return flags;
}

#if defined __aarch64__
APART void own_letters(uint32_t word, float single) {
  typedef int32_t Words __attribute__((vector_size(16)));
  Words lanes = {1, 2, 3, (int32_t)word};
  uint64_t ticks, cell = 9, loaded;
  int is_below;
  register long named __asm__("x9") = word;
  __asm__("and %w0, %w0, %1\n\tadd %w0, %w0, %w2" : "+r"(word) : "K"(0xfffffff0), "rZ"(0));
  __asm__("fadd %s0, %s0, %s0" : "+w"(single));
  __asm__("mov %0.16b, %1.16b" : "=x"(lanes) : "w"(lanes + (int32_t)word));
  __asm__("cmp %1, %2" : "=@cclo"(is_below) : "r"(cell), "I"(4096));
  __asm__("ldar %0, %1" : "=r"(loaded) : "Q"(cell));
  __asm__("add x9, x9, #1" : "+r"(named));
  __asm__ volatile("yield\n\tdmb ish\n\tisb\n\tmrs %0, cntvct_el0" : "=r"(ticks) : : "memory");
  printf("%u %g %d %d %d %lu %ld\n", word, single, lanes[0], lanes[3], is_below, loaded, named);
}
#elif defined __x86_64__
APART void own_letters(uint32_t word, float single) {
  typedef int32_t Words __attribute__((vector_size(16)));
  Words lanes = {1, 2, 3, (int32_t)word};
  uint8_t byte = (uint8_t)word;
  uint16_t halves = 0x1234;
  uint32_t a = 0, b, c = 0, d;
  uint64_t low, high, flags;
  _Bool has_carried;
  __asm__("addb %2, %0" : "+q"(byte), "=@ccc"(has_carried) : "N"(250));
  __asm__("xchgb %b0, %h0" : "+Q"(halves));
  __asm__("addss %0, %0" : "+x"(single));
  __asm__("pxor %1, %0" : "+x"(lanes) : "xm"((Words){7, 7, 7, 7}));
  __asm__("mulq %3" : "=a"(low), "=d"(high) : "%0"(UINT64_MAX), "rm"((uint64_t)word) : "cc");
  __asm__("shll %%cl, %0\n\tleal %n2(%q0), %0" : "+r"(word) : "c"((char)2), "i"(3));
  __asm__ volatile("cpuid" : "+a"(a), "=b"(b), "+c"(c), "=d"(d));
  __asm__ volatile("pause; lfence; rdtsc; mfence" : "=a"(c), "=d"(d));
  __asm__ volatile("lock; incq %0" : "+m"(table[0]));
  __asm__ volatile("pushfq; popq %0" : "=r"(flags));
  printf("%u %d %x %g %d %d %lx %lx %u %d %ld %lu\n", byte, has_carried, halves, single, lanes[0],
         lanes[3], low, high, word, a > 0, table[0], flags & 2);
}
#else
APART void own_letters(uint32_t word, float single) {
  long cell = 9, old, sum, ticks, is_negative;
  register long named __asm__("t1") = word;
  __asm__("amoadd.d %0, %2, %1" : "=r"(old), "+A"(cell) : "r"(3L));
  __asm__("add%i2 %0, %z1, %2" : "=r"(sum) : "rJ"(0), "rI"(-5));
  __asm__("c.add %0, %1" : "+cr"(sum) : "cr"(old));
  __asm__("fadd.s %0, %0, %0" : "+f"(single));
  __asm__("addi t1, t1, 1" : "+r"(named));
  __asm__("sltz %0, %1" : "=r"(is_negative) : "r"((int32_t)word));
  __asm__ volatile("fence rw, rw\n\trdtime %0" : "=r"(ticks) : : "memory");
  printf("%ld %ld %ld %g %ld %ld\n", old, cell, sum, single, named, is_negative);
}
#endif

int main(void) {
  long cells[] = {1000, 0, 0, 0};
  registers(3 * one, 4 * one);
  memory(cells + one);
  symbols_and_sections();
  keep_across_calls(one, 2 * one, 3 * one);
  printf("%d %d %d\n", which_is_zero(one, one), which_is_zero(zero, one), which_is_zero(one, zero));
  printf("%ld %ld %ld\n", count_down(10 * one), far_apart(3 * one), far_apart(4 * one));
  own_letters(77 * (uint32_t)one, 1.5F * (float)one);
  return 0;
}
