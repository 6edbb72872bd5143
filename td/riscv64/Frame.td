// The stack frame.

def : Frame {
  let StackPointer = X2;
  let FramePointer = X8;
  let BasePointer = X9;
  let ReturnAddress = X1;
  let Scratch = X31;
  let Alignment = 16;
  let FramePointerOffset = 16;

  defvar fits = (simm12 $offset);
  let AddOffset = [(when fits, (ADDI $dst, $src, $offset)),
                   (when (none_of fits), (PseudoLI X31, $offset)),
                   (when (none_of fits), (ADD $dst, $src, X31))];
  let Realign = [(PseudoLI X31, (ineg $alignment)), (AND X2, X2, X31)];
}
