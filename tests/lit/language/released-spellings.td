// llvm-tblgen refuses these, but a target's description may use them.
// RUN: tdgen %s --explain=4x4 | FileCheck %s
// CHECK: rows = 4

multiclass Matrix {
  deftype Count = int;
  def "" { Count rows = 4; }
}
defm 4x4 : Matrix;

// RUN: tdgen %s --explain=Joined | FileCheck --check-prefix=JOINED %s
// JOINED-DAG: all = [plus, least]
// JOINED-DAG: rest = [plus]
// JOINED-DAG: last = least
// RUN: not tdgen %s -DSTORED --explain=Joined 2>&1 | FileCheck --check-prefix=STORED %s

class Node;
class Spelled;
def plus : Node, Spelled;
def least : Node;
defvar all_nodes = !listconcat([plus], [least]);
defvar other_nodes = !listremove([plus], [least]);
def Joined {
  list<Node> all = all_nodes;
  list<Node> rest = other_nodes;
  Node last = !foldl(plus, [least], before, node, node);
#ifdef STORED
  // STORED: [[@LINE+1]]:{{[0-9]+}}: error:
  list<Spelled> spelled = all_nodes;
#endif
}
#ifdef STORED
// STORED: [[@LINE+1]]:{{[0-9]+}}: error:
def Literal { list<Spelled> spelled = [least]; }
#endif
