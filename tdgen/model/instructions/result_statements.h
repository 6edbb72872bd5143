// What ResultIs states of the upper bits of an instruction's result.
#ifndef TDGEN_MODEL_INSTRUCTIONS_RESULT_STATEMENTS_H
#define TDGEN_MODEL_INSTRUCTIONS_RESULT_STATEMENTS_H

#include "tdbackend/tables/extensions.h"
#include "tdgen/model/instructions/instructions.h"

typedef struct ResultStatement {
  const Instruction *instruction;
  const Value *written;
  TdbResultStatement row;
} ResultStatement;

typedef struct ResultStatementModel {
  ARRAY(ResultStatement) statements; // in the order of the instructions
} ResultStatementModel;

void read_result_statements(Model *model);

#endif
