#include "support/conditions.h"

// A float condition without O or U leaves unordered operands open, and so does its inverse.
const ConditionInfo condition_table[TDB_CONDITION_COUNT] = {
    [TDB_SETEQ] = {"SETEQ", "eq", "eq", TDB_SETEQ, TDB_SETNE, TDB_SETNE},
    [TDB_SETNE] = {"SETNE", "ne", "ne", TDB_SETNE, TDB_SETEQ, TDB_SETEQ},
    [TDB_SETGT] = {"SETGT", "sgt", "gt", TDB_SETLT, TDB_SETLE, TDB_SETLE},
    [TDB_SETGE] = {"SETGE", "sge", "ge", TDB_SETLE, TDB_SETLT, TDB_SETLT},
    [TDB_SETLT] = {"SETLT", "slt", "lt", TDB_SETGT, TDB_SETGE, TDB_SETGE},
    [TDB_SETLE] = {"SETLE", "sle", "le", TDB_SETGE, TDB_SETGT, TDB_SETGT},
    [TDB_SETUGT] = {"SETUGT", "ugt", "ugt", TDB_SETULT, TDB_SETULE, TDB_SETOLE},
    [TDB_SETUGE] = {"SETUGE", "uge", "uge", TDB_SETULE, TDB_SETULT, TDB_SETOLT},
    [TDB_SETULT] = {"SETULT", "ult", "ult", TDB_SETUGT, TDB_SETUGE, TDB_SETOGE},
    [TDB_SETULE] = {"SETULE", "ule", "ule", TDB_SETUGE, TDB_SETUGT, TDB_SETOGT},
    [TDB_SETUEQ] = {"SETUEQ", NULL, "ueq", TDB_SETUEQ, TDB_SETONE, TDB_SETONE},
    [TDB_SETUNE] = {"SETUNE", NULL, "une", TDB_SETUNE, TDB_SETOEQ, TDB_SETOEQ},
    [TDB_SETOEQ] = {"SETOEQ", NULL, "oeq", TDB_SETOEQ, TDB_SETUNE, TDB_SETUNE},
    [TDB_SETONE] = {"SETONE", NULL, "one", TDB_SETONE, TDB_SETUEQ, TDB_SETUEQ},
    [TDB_SETOGT] = {"SETOGT", NULL, "ogt", TDB_SETOLT, TDB_SETULE, TDB_SETULE},
    [TDB_SETOGE] = {"SETOGE", NULL, "oge", TDB_SETOLE, TDB_SETULT, TDB_SETULT},
    [TDB_SETOLT] = {"SETOLT", NULL, "olt", TDB_SETOGT, TDB_SETUGE, TDB_SETUGE},
    [TDB_SETOLE] = {"SETOLE", NULL, "ole", TDB_SETOGE, TDB_SETUGT, TDB_SETUGT},
    [TDB_SETO] = {"SETO", NULL, "ord", TDB_SETO, TDB_SETUO, TDB_SETUO},
    [TDB_SETUO] = {"SETUO", NULL, "uno", TDB_SETUO, TDB_SETO, TDB_SETO},
};
