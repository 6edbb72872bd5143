// The numbers of DWARF's call frame information, as .eh_frame has it.
#ifndef OUTPUT_ELF_DWARF_H
#define OUTPUT_ELF_DWARF_H

typedef enum CallFrameOpcode {
  DW_CFA_nop = 0x00,
  DW_CFA_advance_loc1 = 0x02,
  DW_CFA_advance_loc2 = 0x03,
  DW_CFA_advance_loc4 = 0x04,
  DW_CFA_offset_extended = 0x05,
  DW_CFA_restore_extended = 0x06,
  DW_CFA_undefined = 0x07,
  DW_CFA_same_value = 0x08,
  DW_CFA_register = 0x09,
  DW_CFA_remember_state = 0x0a,
  DW_CFA_restore_state = 0x0b,
  DW_CFA_def_cfa = 0x0c,
  DW_CFA_def_cfa_register = 0x0d,
  DW_CFA_def_cfa_offset = 0x0e,
  DW_CFA_offset_extended_sf = 0x11,
  DW_CFA_def_cfa_sf = 0x12,
  DW_CFA_def_cfa_offset_sf = 0x13,
  DW_CFA_GNU_window_save = 0x2d,
  // These three hold a number below EMBEDDED_LIMIT in their low bits.
  DW_CFA_advance_loc = 0x40,
  DW_CFA_offset = 0x80,
  DW_CFA_restore = 0xc0,
} CallFrameOpcode;

enum { EMBEDDED_LIMIT = 0x40 };

// The encoding of a pointer is one of the sizes and any of the flags, or else DW_EH_PE_omit.
enum {
  DW_EH_PE_size_bits = 0x07, // 0 for a pointer's; else 2, 3 or 4 for 2, 4 or 8 bytes
  DW_EH_PE_uleb128 = 0x01,
  DW_EH_PE_udata4 = 0x03,
  DW_EH_PE_udata8 = 0x04,
  DW_EH_PE_signed = 0x08,
  DW_EH_PE_pcrel = 0x10,
  DW_EH_PE_indirect = 0x80,
  DW_EH_PE_omit = 0xff,
};

#endif
