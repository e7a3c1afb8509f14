// Of the element of Fp2 that a register points to: twice the imaginary part, real + imaginary, and
// real - imaginary + Kp. Each is below 2Kp, and goes to a slot.
R"(
  .macro sidh_twice_imaginary operand, target
    sidh_load .Lsidh_SIZE(\operand)
    sidh_plus .Lsidh_SIZE(\operand)
    sidh_store \target(%%rsp)
  .endm
  .macro sidh_sum operand, target
    sidh_load 0(\operand)
    sidh_plus .Lsidh_SIZE(\operand)
    sidh_store \target(%%rsp)
  .endm
  .macro sidh_difference operand, target
    sidh_load 0(\operand)
    sidh_with_entry sidh_plus, .Lsidh_KP
    sidh_minus .Lsidh_SIZE(\operand)
    sidh_store \target(%%rsp)
  .endm
)"
