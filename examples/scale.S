// y = factor * x, three times over. n counts pairs of floats.
// ipucost state: x:float[2*n], y:float[2*n], uint=n, float=1.5

.macro VERTEX name
.section .text.\name
.globl __runCodelet_\name
.align 8
__runCodelet_\name:
  ld32 $m0, $mvertex_base, 0
  ld32 $m1, $mvertex_base, 1
  ld32 $m2, $mvertex_base, 2
  ld32 $a4, $mvertex_base, 3
.endm

// Each turn multiplies the pair that the last turn loaded.
.macro SCALE_PAIRS stride
  ld64step $a0:1, $mzero, $m0+=, \stride
  .align 8
  { rpt $m2, 1; fnop }
pairs\@:
  { ld64step $a0:1, $mzero, $m0+=, \stride; f32v2mul $a2:3, $a4:B, $a0:1 }
  { st64step $a2:3, $mzero, $m1+=, \stride; fnop }
  exitz $mzero
.endm

VERTEX Plain
  shl $m2, $m2, 1
  bri test
each:
  ld32step $a0, $mzero, $m0+=, 1
  f32mul $a0, $a0, $a4
  st32step $a0, $mzero, $m1+=, 1
test:
  brnzdec $m2, each
  exitz $mzero

VERTEX Bundled
  SCALE_PAIRS 1

// Worker w takes pair w and every sixth after it, which is (n + 5 - w) / 6 of them.
VERTEX Shared
  get $m3, $WSR
  and $m3, $m3, 7
  ld64step $azeros, $mzero, $m0+=, $m3
  ld64step $azeros, $mzero, $m1+=, $m3
  sub $m2, $m2, $m3
  add $m2, $m2, 5
  setzi $m3, 43691 // 2^18 / 6, rounded up
  mul $m2, $m2, $m3
  shr $m2, $m2, 18
  SCALE_PAIRS 6
