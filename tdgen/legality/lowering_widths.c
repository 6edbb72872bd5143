// The widths of a lowering's nodes. A lowering serves many sizes, so a width is a multiple of
// Result, Input or Wide, or else fixed. Few are stated. The rest spread along operands that must
// have one size, until nothing changes:
//
//   Widen<(sdiv $a, $b), (trunc (sdiv (Wide (sext $a)), (sext $b)))>
//
//   $a, $b, trunc     Result   as in the source
//   (sext $a)         Wide     stated
//   sdiv, (sext $b)   Wide     as sdiv's other operand
//
// Whether two widths agree may depend on the key: in `(add $a, (i32 1))`, Result must be 32. So
// that is checked apart, in bits, at each key that the lowering serves.
#include "tdgen/legality/lowerings.h"
#include "tdgen/model/model.h"

TdbWidth operand_width(TdbOpcode opcode, unsigned operand) {
  const OperationSignature *signature = signature_of(opcode);
  const OperandShape *own = &signature->operands[operand];
  if (is_immediate_shape(own)) return (TdbWidth){0};
  if (own->fixed_bits) return fixed_width(own->fixed_bits);
  bool is_result = !own->same_as && (signature->result_count || key_shape(opcode) == KEY_ACCESS);
  return (TdbWidth){is_result ? TDB_WIDTH_RESULT : TDB_WIDTH_INPUT, WHOLE_BASE};
}

// The width of an operation's operand, results first.
static TdbWidth *width_at(const Lowering *lowering, TdbLoweringNode *node,
                          const OperationSignature *signature, unsigned operand) {
  return operand < signature->result_count
             ? &node->width
             : &emitted_nodes(lowering)
                    .items[node->inputs[operand - signature->result_count]]
                    .width;
}

static bool settle(TdbWidth *width, TdbWidth known) {
  if (width->eighths || !known.eighths) return false;
  *width = known;
  return true;
}

static unsigned declared_bits(const Model *model, const Value *type) {
  const ValueType *found = value_type_of(model, value_def(type));
  return found ? found->bits : 0;
}

static unsigned parameter_bits(const Model *model, const Record *routine, unsigned index) {
  return declared_bits(model, value_list(record_field(routine, "ParameterTypes")).items[index]);
}

static bool settle_call(const Model *model, const Record *routine, const Lowering *lowering,
                        TdbLoweringNode *node) {
  node->width = fixed_width(declared_bits(model, record_field(routine, "ResultType")));
  bool changed = false;
  for (unsigned i = 0; i < node->input_count; i++)
    changed |= settle(&lowering->nodes.items[node->inputs[i]].width,
                      fixed_width(parameter_bits(model, routine, i)));
  return changed;
}

static bool settle_operation(const OperationSignature *signature, const Lowering *lowering,
                             TdbLoweringNode *node) {
  // In the source of a rule, an operation may stand without its inputs.
  if (!node->input_count)
    return settle(&node->width, fixed_width(signature->operands[0].fixed_bits));
  bool changed = false;
  for (unsigned i = 0; i < signature->result_count + signature->input_count; i++) {
    if (i && i < signature->result_count) continue; // a second result is a node of its own
    TdbWidth *own = width_at(lowering, node, signature, i);
    TdbWidth *other = width_at(lowering, node, signature, signature->operands[i].same_as);
    changed |= settle(own, fixed_width(signature->operands[i].fixed_bits));
    changed |= settle(own, *other);
    changed |= settle(other, *own);
  }
  if (node->opcode == TDB_G_MERGE_VALUES) {
    TdbWidth *half = width_at(lowering, node, signature, 1);
    changed |= settle(&node->width, (TdbWidth){half->base, (uint16_t)(half->eighths * 2)});
    changed |= settle(half, (TdbWidth){node->width.base, node->width.eighths / 2});
  }
  return changed;
}

static bool is_number(const Lowering *lowering, const OperationSignature *lowered, uint8_t index) {
  const TdbLoweringNode *node = &lowering->nodes.items[index];
  return node->kind == TDB_NODE_INPUT
             ? is_immediate_shape(input_shape(lowered, node->value))
             : node->kind == TDB_NODE_NUMBER || node->kind == TDB_NODE_BIT_COUNT;
}

// The prelude has no name for G_BITCAST, which a description's own SDNode can put in a lowering.
const char *operation_name(const TdbLoweringNode *node) {
  if (!node->opcode) return "a routine";
  const char *name = operation_table[node->opcode].node;
  return name ? name : common_instrs[node->opcode].name;
}

// Null if all is well.
static const char *fault_of(const Lowering *lowering, TdbLoweringNode *node) {
  const OperationSignature *signature = signature_of(node->opcode);
  for (unsigned i = 0; i < signature->result_count + signature->input_count; i++) {
    if (!is_immediate_shape(&signature->operands[i])) {
      if (!width_at(lowering, node, signature, i)->eighths)
        return "has a size that nothing decides; state it, as in (Result ...) or (i32 ...)";
    } else if (!is_number(lowering, signature_of(lowering->opcode),
                          node->inputs[i - signature->result_count])) {
      return "needs a number or a condition as its last operand";
    }
  }
  const TdbLoweringNode *last = &lowering->nodes.items[node->inputs[node->input_count - 1]];
  if (key_shape(node->opcode) == KEY_COMPARISON &&
      (last->kind == TDB_NODE_INPUT
           ? key_shape(lowering->opcode) != KEY_COMPARISON
           : last->kind != TDB_NODE_NUMBER || (uint64_t)last->value >= TDB_CONDITION_COUNT))
    return "needs a condition as its last operand";
  return NULL;
}

void spread_widths(const Model *model, const LoweringSet *set, Lowering *lowering) {
  for (bool changed = true; changed;) {
    changed = false;
    FOR_EACH (TdbLoweringNode, node, lowering->nodes) {
      if (node->kind == TDB_NODE_CALL)
        changed |= settle_call(model, set->routines.items[node->value], lowering, node);
      if (node->kind == TDB_NODE_OPERATION)
        changed |= settle_operation(signature_of(node->opcode), lowering, node);
    }
  }
}

bool infer_widths(const Model *model, const LoweringSet *set, Lowering *lowering) {
  const OperationSignature *lowered = signature_of(lowering->opcode);
  for (unsigned i = 0; i < lowered->result_count && lowering->nodes.count; i++)
    settle(&lowering->nodes.items[lowering->results[i]].width, operand_width(lowering->opcode, i));
  spread_widths(model, set, lowering);
  FOR_EACH (TdbLoweringNode, node, lowering->nodes) {
    const char *fault = node->kind == TDB_NODE_OPERATION ? fault_of(lowering, node) : NULL;
    if (!fault) continue;
    error_at(model, lowering->record, "in this lowering, %s %s", operation_name(node), fault);
    return false;
  }
  return true;
}

static bool sizes_agree(const Model *model, const Lowering *lowering, const char *subject,
                        unsigned found, unsigned wanted) {
  if (found != wanted)
    error_at(model, lowering->record, "in this %s, %s has %u bits where it must have %u",
             noun_of(lowering), subject, found, wanted);
  return found == wanted;
}

static bool check_node(const Model *model, const LoweringSet *set, const Lowering *lowering,
                       TdbLoweringNode *node, LoweringSizes sizes) {
  const OperationSignature *signature = signature_of(node->opcode);
  if (node->kind == TDB_NODE_SECOND) return true;
  if (signature->result_count && signature->operands[0].fixed_bits &&
      !sizes_agree(model, lowering, operation_name(node), width_in_bits(node->width, sizes),
                   signature->operands[0].fixed_bits))
    return false;
  for (unsigned i = 0; i < node->input_count; i++) {
    unsigned found = width_in_bits(emitted_nodes(lowering).items[node->inputs[i]].width, sizes),
             wanted;
    const OperandShape *operand = input_shape(signature, i);
    if (node->kind == TDB_NODE_CALL)
      wanted = parameter_bits(model, set->routines.items[node->value], i);
    else if (node->opcode == TDB_G_MERGE_VALUES)
      wanted = width_in_bits(node->width, sizes) / 2;
    else if (operand->fixed_bits)
      wanted = operand->fixed_bits;
    else
      wanted = width_in_bits(*width_at(lowering, node, signature, operand->same_as), sizes);
    if (found == wanted) continue;
    const char *name = operation_name(node);
    return sizes_agree(model, lowering,
                       format_string(model->arena, "operand %u of %s", i + 1, name), found, wanted);
  }
  return true;
}

bool check_node_widths(const Model *model, const LoweringSet *set, const Lowering *lowering,
                       LoweringSizes sizes) {
  LoweringNodes nodes = emitted_nodes(lowering);
  FOR_EACH (TdbLoweringNode, node, nodes)
    if (!check_node(model, set, lowering, node, sizes)) return false;
  return true;
}

bool check_widths(const Model *model, const LoweringSet *set, const Lowering *lowering,
                  LoweringSizes sizes) {
  if (!check_node_widths(model, set, lowering, sizes)) return false;
  const OperationSignature *lowered = signature_of(lowering->opcode);
  for (unsigned i = 0; i < lowered->result_count && lowering->remedy == TDB_REMEDY_LOWER; i++)
    if (!sizes_agree(model, lowering, "the result",
                     width_in_bits(lowering->nodes.items[lowering->results[i]].width, sizes),
                     width_in_bits(operand_width(lowering->opcode, i), sizes)))
      return false;
  return true;
}
