// RUN: not tdgen --check %s 2>&1 | FileCheck %s

class Target;
class Register { list<Target> SubRegs = []; }
// CHECK: [[@LINE+1]]:5: error: there is no class Register with the field list<Register> SubRegs; include "tdgen/Target.td"
def Mine : Target;
def R0 : Register { let SubRegs = [Mine]; }
