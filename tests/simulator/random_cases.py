"""Random functions in which uniform and divergent values of many types meet, around a loop."""
from simulator.cases import FLOATS, Case, Parameter, bits_of

TYPES = ["i1", "i8", "i16", "i32", "i32", "i64", "i64", "float", "double"]
INTEGER_TYPES = [name for name in TYPES if name not in FLOATS]


class Writer:
    def __init__(self, random):
        self.random, self.lines = random, []
        self.values = {name: [] for name in TYPES}

    def add(self, type_, text):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        self.values[type_].append(name)
        return name

    def pick(self, type_):
        if self.values[type_] and self.random.random() < 0.85:
            return self.random.choice(self.values[type_][-6:])
        if type_ in FLOATS:
            return f"{self.random.randint(-20, 20) / 2}"
        return self.random.choice([0, 1, -1, self.random.getrandbits(bits_of(type_) - 1)])

    def resize(self, source, value, target):
        if source == target:
            return value
        op = "trunc" if bits_of(source) > bits_of(target) else self.random.choice(["zext", "sext"])
        return self.add(target, f"{op} {source} {value} to {target}")

    def operation(self):
        choose, t = self.random.choice, self.random.choice(TYPES)
        a, b = self.pick(t), self.pick(t)
        kind = choose(["binary", "binary", "compare", "select", "convert", "shift"])
        if kind == "select":
            self.add(t, f"select i1 {self.pick('i1')}, {t} {a}, {t} {b}")
        elif kind == "compare":
            test = (f"fcmp {choose(['olt', 'une', 'uge'])}" if t in FLOATS else
                    f"icmp {choose(['eq', 'ne', 'slt', 'sge', 'ult', 'ugt'])}")
            self.add("i1", f"{test} {t} {a}, {b}")
        elif t in FLOATS and kind == "convert":
            source = choose(INTEGER_TYPES)
            self.add(t, f"{choose('su')}itofp {source} {self.pick(source)} to {t}")
        elif t in FLOATS:
            self.add(t, f"{choose(['fadd', 'fsub'])} {t} {a}, {b}")
        elif kind == "convert":
            self.resize(t, a, choose(INTEGER_TYPES))
        elif kind == "shift":
            amount = self.add(t, f"and {t} {b}, {bits_of(t) - 1}")
            self.add(t, f"{choose(['shl', 'lshr', 'ashr'])} {t} {a}, {amount}")
        else:
            self.add(t, f"{choose(['add', 'sub', 'mul', 'and', 'or', 'xor'])} {t} {a}, {b}")

    def digest(self):
        """Defines %r from the last value of each type."""
        total = 0
        for t in dict.fromkeys(TYPES):
            value = self.pick(t)
            if t in FLOATS:
                t, value = "i1", self.add("i1", f"fcmp ogt {t} {value}, 1.0")
            wide = self.resize(t, value, "i64")
            total = self.add("i64", f"add i64 {self.add('i64', f'mul i64 {total}, 31')}, {wide}")
        self.lines.append(f"%r = add i64 {total}, 0")


def random_case(random, name):
    writer = Writer(random)
    parameters = [Parameter("i32", True, [1, 2, 3])] + [
        Parameter(random.choice(TYPES), random.random() < 0.6) for _ in range(5)]
    for parameter, letter in zip(parameters[1:], "bcdef"):
        writer.values[parameter.type].append(f"%{letter}")
    for _ in range(8):
        writer.operation()

    writer.lines += ["br label %loop", "loop:", "%i = phi i32 [ 0, %entry ], [ %next, %loop ]"]
    starts = [(t, writer.pick(t)) for t in random.sample(TYPES, 4)]
    phis = [(len(writer.lines), t, writer.add(t, f"phi {t} [ {start}, %entry ], ")) for t, start in starts]
    writer.values["i32"].append("%i")
    for _ in range(16):
        writer.operation()
    for line, t, _ in phis:
        writer.lines[line] += f"[ {writer.pick(t)}, %loop ]"
    writer.lines += ["%next = add i32 %i, 1", "%more = icmp ult i32 %next, %a",
                     "br i1 %more, label %loop, label %done", "done:"]
    writer.digest()
    return Case(name, "i64", parameters, "\n".join(writer.lines))
