// The source of the stored MIR: loops, calls, a jump table and data. It needs only putchar.
#include <stdint.h>
int putchar(int);

static void show(uint32_t value) {
  for (int digit = 0; digit < 8; digit++) {
    uint8_t top = 0;
    for (int bit = 0; bit < 4; bit++, value += value) top += top + ((int32_t)value < 0);
    putchar("0123456789abcdef"[top]);
  }
  putchar('\n');
}

static volatile uint8_t count = 200;
static struct item {
  uint16_t key;
  int8_t weight;
  uint32_t sum;
} items[200];

__attribute__((noinline)) static uint16_t fibonacci(uint8_t n) {
  return n < 2 ? n : (uint16_t)(fibonacci(n - 1) + fibonacci(n - 2));
}

__attribute__((noinline)) static uint32_t many(uint8_t a, int16_t b, uint32_t c, int8_t d,
                                               uint32_t e, uint16_t f, uint32_t g) {
  return ((uint32_t)a + (uint32_t)b - c + (uint32_t)d) ^ (e + f - g);
}

__attribute__((noinline)) static uint32_t step(uint8_t kind, uint32_t x) {
  switch (kind & 7) {
  case 0: return x + 0x12345;
  case 1: return x ^ 0x80008001;
  case 2: return ~x;
  case 3: return x + x;
  case 4: return x - 77;
  case 5: return x >> 1;
  default: return x | kind;
  }
}
static uint32_t (*volatile indirect)(uint8_t, uint32_t) = step;

int main(void) {
  uint16_t noise = 0xace1;
  for (struct item *p = items, *end = p + 200; p < end; p++) {
    noise = noise >> 1 ^ (noise & 1 ? 0xb400 : 0);
    struct item *q = p;
    for (; q > items && q[-1].key > noise; q--) q->key = q[-1].key;
    q->key = noise;
    p->weight = (int8_t)noise;
  }
  uint32_t sum = count;
  for (struct item *p = items; p < items + 200; p++)
    p->sum = sum = indirect((uint8_t)p->key, sum) +
                   many(count, (int16_t)p->key, sum, p->weight, 70000, 9, p->key);
  show(sum);
  show(fibonacci(count - 182));
  return 0;
}
