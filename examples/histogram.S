// A histogram by limits: counts[b] is how many values lie from limits[b - 1] up to limits[b], over 16 bins.
// Each worker takes every sixth bin, and passes over all the data for it. A NaN falls in the last bin.
// ipucost state: data:float[n], limits:float[15]=i/2.0-3.5, counts:uint[16], uint=n, uint=16
#include "poplar/TileConstants.hpp"

#define data m0
#define limits m1
#define counts m2
#define elems m3
#define last_bin m4
#define bin m5
#define below m6
#define offset m7
#define flag m8

// Leaves in $below how many values are under the limit in $a2. A true comparison is all ones, which is -1.
.macro COUNT_BELOW
  zero $offset
  zero $below
  .align 8
  { rpt $elems, (2f - 1f) / 8 - 1; fnop }
1:
  { ld32step $a0, $data, $offset+=, 1; fnop }
  { nop; f32cmplt $a1, $a0, $a2 }
  { atom $flag, $a1; fnop }
  { sub $below, $below, $flag; fnop }
2:
.endm

.section .text.histogram
.globl __runCodelet_Histogram
.align 8
__runCodelet_Histogram:
  ld32 $data, $mvertex_base, 0
  ld32 $limits, $mvertex_base, 1
  ld32 $counts, $mvertex_base, 2
  ld32 $elems, $mvertex_base, 3
  ld32 $last_bin, $mvertex_base, 4
  add $last_bin, $last_bin, -1
  get $bin, $WSR
  and $bin, $bin, CSR_W_WSR__CTXTID_M1__MASK
next_bin:
  sub $flag, $last_bin, $bin
  brneg $flag, done
  mov $fp, $elems
  brz $flag, lower_limit
upper_limit:
  ld32 $a2, $limits, $bin
  COUNT_BELOW
  mov $fp, $below
lower_limit:
  brz $bin, store
  add $flag, $bin, -1
  ld32 $a2, $limits, $flag
  COUNT_BELOW
  sub $fp, $fp, $below
store:
  stm32 $fp, $counts, $bin
  add $bin, $bin, CTXT_WORKERS
  bri next_bin
done:
  exitz $mzero
