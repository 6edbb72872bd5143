// Debug information changes no instruction.
// RUN: clang --target=aarch64-linux-gnu -O2 -S -emit-llvm %s -o - | tdllc -o %t.s
// RUN: clang --target=aarch64-linux-gnu -O2 -g -S -emit-llvm %s -o %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: tdllc %t.ll -o - | diff - %t.s

// CHECK: #dbg_value(

struct Node {
  struct Node *next;
  int value;
};

int limit = 9;
void visit(int *);

int sum(const struct Node *node) {
  int total = 0;
  for (; node; node = node->next) {
    if (node->value > limit) goto done;
    total += node->value;
  }
done:
  visit(&total);
  return total;
}
