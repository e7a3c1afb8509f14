// The first and last line of each piece of x86-64 assembly, which keep it in AT&T syntax under -masm=intel.
#pragma once

#define SIDH_DETAIL_ATT "{|.att_syntax\n}"
#define SIDH_DETAIL_END_ATT "{|.intel_syntax noprefix\n}"
