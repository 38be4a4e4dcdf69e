//! Every instruction. Matching, the checks on bundles, the supervisor's waits, the run and the manual all come from here.
//!
//! `forms.rs` explains the operands. An instruction takes the first row and form that its operands fit.

use super::effect::Addressing::{Offset, Step};
use super::effect::Effect::*;
use super::effect::Extension::{Copies, Sign, Zeros};
use super::effect::Gathering::{DenseAndSparse, NextDelta, NextTwoDeltas, TwoHalves};
use super::effect::{FIRST_LOAD, STORE, UPPER_LOAD, integer, second_load};
use super::float_unit::FloatUnit;
use super::lanes::{greatest, least};
use super::{Group, Kind, Pipe, Row, RunsOn};

macro_rules! rows {
    ($($mnemonic:ident $forms:literal $pipe:ident $runs_on:ident $kind:ident $slots:literal $effect:expr;)*) => {
        &[$(Row {
            mnemonic: stringify!($mnemonic),
            forms: $forms,
            pipe: Pipe::$pipe,
            runs_on: RunsOn::$runs_on,
            kind: Kind::$kind,
            slots: $slots,
            effect: $effect,
        }),*]
    };
}

// The columns are the mnemonic, its forms, its pipe, who may run it, its kind, its slots at worst, and its effect.
#[rustfmt::skip]
pub static GROUPS: &[Group] = &[
    Group { heading: "Integers and bits", rows: rows! {
        nop        ""                          Main Both   Plain 1 Nothing;
        mov        "M m"                       Main Both   Plain 1 Integer(|x, _| x);
        zero       "M"                         Main Both   Plain 1 Integer(|_, _| 0);
        setzi      "M u20"                     Main Both   Plain 1 Integer(|x, _| x);
        add        "M m m/u16/s16"             Main Both   Plain 1 Integer(u32::wrapping_add);
        sub        "M m/u16/s16 m | M m neg16" Main Both   Plain 1 Integer(u32::wrapping_sub);
        mul        "M m m/s16"                 Main Both   Plain 1 Integer(u32::wrapping_mul);
        abs        "M m"                       Main Both   Plain 1 Integer(integer::magnitude);
        min        "M m m/u16/s16"             Main Both   Plain 1 Integer(integer::lesser);
        max        "M m m/u16/s16"             Main Both   Plain 1 Integer(integer::greater);
        cmpeq      "M m m/u16/s16"             Main Both   Plain 1 Integer(|x, y| (x == y).into());
        cmpne      "M m m"                     Main Both   Plain 1 Integer(|x, y| (x != y).into());
        cmpslt     "M m m/s16"                 Main Both   Plain 1 Integer(integer::is_less);
        cmpult     "M m m/u16"                 Main Both   Plain 1 Integer(|x, y| (x < y).into());
        movz       "m! m m"                    Main Both   Plain 1 MoveUnlessZero;
        movnz      "m! m m"                    Main Both   Plain 1 MoveUnlessZero;
        swap16     "M m"                       Main Both   Plain 1 Bytes([2, 3, 0, 1]);
        shl        "M m m/u12"                 Main Both   Plain 1 Integer(u32::wrapping_shl);
        shr        "M m m/u12"                 Main Both   Plain 1 Integer(u32::wrapping_shr);
        shrs       "M m m/u12"                 Main Both   Plain 1 Integer(integer::shift_in_the_sign);
        and        "M m m/u12"                 Main Both   Plain 1 Integer(|x, y| x & y);
        andc       "M m m/u12"                 Main Both   Plain 1 Integer(|x, y| x & !y);
        or         "M m m/u12/h12"             Main Both   Plain 1 Integer(|x, y| x | y);
        xor        "M m m"                     Main Both   Plain 1 Integer(|x, y| x ^ y);
        xnor       "M m m"                     Main Both   Plain 1 Integer(|x, y| !(x ^ y));
        clz        "M m"                       Main Both   Plain 1 Integer(|x, _| x.leading_zeros());
        cms        "M m"                       Main Both   Plain 1 Integer(integer::copies_of_the_sign);
        popc       "M m"                       Main Both   Plain 1 Integer(|x, _| x.count_ones());
        bitrev8    "M m"                       Main Both   Plain 1 Integer(|x, _| x.reverse_bits().swap_bytes());
        roll16     "M m m"                     Main Both   Plain 1 Bytes([2, 3, 4, 5]);
        sort4x16lo "M m m"                     Main Both   Plain 1 Bytes([0, 1, 4, 5]);
        sort4x16hi "M m m"                     Main Both   Plain 1 Bytes([2, 3, 6, 7]);
        roll8l     "M m m"                     Main Both   Plain 1 Bytes([3, 4, 5, 6]);
        roll8r     "M m m"                     Main Both   Plain 1 Bytes([1, 2, 3, 4]);
        shuf8x8lo  "M m m"                     Main Both   Plain 1 Bytes([0, 4, 1, 5]);
        shuf8x8hi  "M m m"                     Main Both   Plain 1 Bytes([2, 6, 3, 7]);
        sort8x8lo  "M m m"                     Main Both   Plain 1 Bytes([0, 2, 4, 6]);
        sort8x8hi  "M m m"                     Main Both   Plain 1 Bytes([1, 3, 5, 7]);
        sort8      "M m"                       Main Both   Plain 1 Bytes([0, 2, 1, 3]);
        swap8      "M m"                       Main Both   Plain 1 Bytes([1, 0, 3, 2]);
        tapack     "MM m m m"                  Main Worker Plain 1 Pack;
        atom       "M a"                       Main Worker Plain 1 Integer(|x, _| x);
        mov        "M a"                       Main Worker Plain 1 Integer(|x, _| x);
    } },
    Group { heading: "Control", rows: rows! {
        bri     "label"    Main Both       Control 1 Jump;
        br      "m"        Main Both       Control 1 Jump;
        call    "M label"  Main Both       Control 1 Call;
        brz     "m label"  Main Both       Control 1 Branch(|x| x == 0);
        brnz    "m label"  Main Both       Control 1 Branch(|x| x != 0);
        brneg   "m label"  Main Both       Control 1 Branch(|x| x < 0);
        brpos   "m label"  Main Both       Control 1 Branch(|x| x >= 0);
        brnzdec "m! label" Main Both       Control 1 CountDown;
        exitz   "m"        Main Worker     Control 1 Exit;
        exitnz  "m"        Main Worker     Control 1 Exit;
        exitneg "m"        Main Worker     Control 1 Exit;
        exitpos "m"        Main Worker     Control 1 Exit;
        rpt     "m/u12 u8" Main Worker     Control 1 Repeat;
        get     "M u8"     Main Both       System  1 Get;
        put     "u8 m"     Main Both       System  1 Put;
        run     "m m u16"  Main Supervisor System  1 Run;
        runall  "m m u16"  Main Supervisor System  1 RunAll;
        sync    "u8"       Main Supervisor System  1 Sync;
        trap    "u4"       Main Both       System  1 Trap;
    } },
    Group { heading: "Loads and stores", rows: rows! {
        ldz8      "M m m m/u12 | M m m/u12"       Main Both   Plain 1 Load(1, Offset, Zeros);
        ldz8step  "M m m+= m/s8"                  Main Both   Plain 1 Load(1, Step, Zeros);
        lds8      "M m m m/u12 | M m m/u12"       Main Both   Plain 1 Load(1, Offset, Sign);
        lds8step  "M m m+= m/s8"                  Main Both   Plain 1 Load(1, Step, Sign);
        ldz16     "M m m m/u12 | M m m/u12"       Main Both   Plain 1 Load(2, Offset, Zeros);
        ldz16step "M m m+= m/s8"                  Main Both   Plain 1 Load(2, Step, Zeros);
        lds16     "M m m m/u12 | M m m/u12"       Main Both   Plain 1 Load(2, Offset, Sign);
        lds16step "M m m+= m/s8"                  Main Both   Plain 1 Load(2, Step, Sign);
        ld32      "M m m m/u12 | M m m/u12"       Main Both   Plain 1 Load(4, Offset, Zeros);
        ld32step  "M m m+= m/s8"                  Main Both   Plain 1 Load(4, Step, Zeros);
        ld32      "A m m m/u12 | A m m/u12"       Main Worker Plain 1 Load(4, Offset, Zeros);
        ld32step  "A m m+= m/s8"                  Main Worker Plain 1 Load(4, Step, Zeros);
        ldb16     "A m m m/u12 | A m m/u12"       Main Worker Plain 1 Load(2, Offset, Copies);
        ldb16step "A m m+= m/s8"                  Main Worker Plain 1 Load(2, Step, Copies);
        ld64      "AA m m m/u12 | AA m m/u12"     Main Worker Plain 1 Load(8, Offset, Zeros);
        ld64step  "AA m m+= m/s8"                 Main Worker Plain 1 Load(8, Step, Zeros);
        ld128     "AAAA m m m/u12 | AAAA m m/u12" Main Worker Plain 1 Load(16, Offset, Zeros);
        ld128step "AAAA m m+= m/s8"               Main Worker Plain 1 Load(16, Step, Zeros);
        st32      "m m m u12 | m m u12"           Main Both   Plain 1 Store(4, Offset);
        st32      "a m m m/u12 | a m m/u12"       Main Worker Plain 1 Store(4, Offset);
        st32step  "m m m+= s8"                    Main Both   Plain 1 Store(4, Step);
        st32step  "a m m+= m/s8"                  Main Worker Plain 1 Store(4, Step);
        st64      "aa m m m/u12 | aa m m/u12"     Main Worker Plain 1 Store(8, Offset);
        st64step  "aa m m+= m/s8"                 Main Worker Plain 1 Store(8, Step);
        stm32     "m m m"                         Main Both   Plain 1 Store(4, Offset);
        stm32step "m m+= m"                       Main Both   Plain 1 Store(4, Step);
    } },
    Group { heading: "Paced and delta loads", rows: rows! {
        st64pace     "aa mm+= m u4"      Main Worker     Plain  1 Paced(&[STORE]);
        ld2x64pace   "AA AA mm+= m u4"   Main Worker     Plain  1 Paced(&[FIRST_LOAD, second_load(8)]);
        ld64a32pace  "AA A mm+= m u4"    Main Worker     Plain  1 Paced(&[FIRST_LOAD, second_load(4)]);
        ld64b16pace  "AA A mm+= m u4"    Main Worker     Plain  1 Paced(&[FIRST_LOAD, second_load(2)]);
        ldst64pace   "AA aa mm+= m u4"   Main Worker     Plain  1 Paced(&[FIRST_LOAD, STORE]);
        ld2xst64pace "AAAA aa mm+= m u6" Main Worker     Plain  1 Paced(&[FIRST_LOAD, UPPER_LOAD, STORE]);
        ldd16a32     "A m++ m m@"        Main Worker     Plain  1 Gather(NextDelta(4));
        ldd16a64     "AA m++ m m@"       Main Worker     Plain  1 Gather(NextDelta(8));
        ldd16b16     "A m++ m m@"        Main Worker     Plain  1 Gather(NextDelta(2));
        ldd16v2a32   "A m++ m m@"        Main Worker     Plain  1 Gather(NextTwoDeltas);
        ld64a32      "AAAA m++ m m"      Main Worker     Plain  1 Gather(DenseAndSparse);
        ldb16b16     "AA m m++ m>>"      Main Worker     Plain  1 Gather(TwoHalves);
        ld64putcs    "u8"                Main Supervisor Timing 1 LoadWeights(8);
        ld128putcs   "u8"                Main Supervisor Timing 1 LoadWeights(16);
    } },
    Group { heading: "Bits on the aux pipe", rows: rows! {
        fnop       ""              Aux Worker Plain  1 Nothing;
        mov        "A a | AA aa"   Aux Worker Plain  1 Bits(|x, _| x);
        zero       "A | AA"        Aux Worker Plain  1 Bits(|_, _| 0);
        setzi      "A u20"         Aux Worker Plain  1 Bits(|x, _| x);
        and        "A a a/u12/h12" Aux Worker Plain  1 Bits(|x, y| x & y);
        and64      "AA aa aa"      Aux Worker Plain  1 Bits(|x, y| x & y);
        andc       "A a a/u12/h12" Aux Worker Plain  1 Bits(|x, y| x & !y);
        andc64     "AA aa aa"      Aux Worker Plain  1 Bits(|x, y| x & !y);
        or         "A a a/u12/h12" Aux Worker Plain  1 Bits(|x, y| x | y);
        or64       "AA aa aa"      Aux Worker Plain  1 Bits(|x, y| x | y);
        not        "A a"           Aux Worker Plain  1 Bits(|x, _| !x);
        not64      "AA aa"         Aux Worker Plain  1 Bits(|x, _| !x);
        roll16     "A a a"         Aux Worker Plain  1 Bytes([2, 3, 4, 5]);
        sort4x16lo "A a/a:BU a"    Aux Worker Plain  1 Bytes([0, 1, 4, 5]);
        sort4x16hi "A a/a:BL a"    Aux Worker Plain  1 Bytes([2, 3, 6, 7]);
        swap16     "A a"           Aux Worker Plain  1 Bytes([2, 3, 0, 1]);
        roll32     "AA aa aa"      Aux Worker Plain  1 Bits(|x, y| x >> 32 | y << 32);
        sort4x32lo "AA aa aa"      Aux Worker Plain  1 Bits(|x, y| x << 32 >> 32 | y << 32);
        sort4x32hi "AA aa aa"      Aux Worker Plain  1 Bits(|x, y| x >> 32 | y >> 32 << 32);
        uget       "A u9"          Aux Worker System 1 Get;
        uput       "u9 a"          Aux Worker System 1 Put;
        get        "A u9"          Aux Worker System 1 Get;
        put        "u9 a"          Aux Worker System 1 Put;
    } },
    Group { heading: "Floats and halves, lane by lane", rows: rows! {
        f32add        "A a a"              Aux Worker Plain 1 Arithmetic(|x, y| x + y);
        f32sub        "A a a"              Aux Worker Plain 1 Arithmetic(|x, y| x - y);
        f32mul        "A a a"              Aux Worker Plain 1 Arithmetic(|x, y| x * y);
        f32absadd     "A a a"              Aux Worker Plain 1 Arithmetic(|x, y| x.abs() + y.abs());
        f32min        "A a a"              Aux Worker Plain 1 Select(least);
        f32max        "A a a"              Aux Worker Plain 1 Select(greatest);
        f32absmax     "A a a"              Aux Worker Plain 1 Select(|x, y| greatest(x.abs(), y.abs()));
        f32cmpeq      "A a a"              Aux Worker Plain 1 Compare(|x, y| x == y);
        f32cmpne      "A a a"              Aux Worker Plain 1 Compare(|x, y| x != y);
        f32cmplt      "A a a"              Aux Worker Plain 1 Compare(|x, y| x < y);
        f32cmple      "A a a"              Aux Worker Plain 1 Compare(|x, y| x <= y);
        f32cmpgt      "A a a"              Aux Worker Plain 1 Compare(|x, y| x > y);
        f32cmpge      "A a a"              Aux Worker Plain 1 Compare(|x, y| x >= y);
        f32clamp      "A a aa"             Aux Worker Plain 1 Special(FloatUnit::clamp);
        f32class      "A a"                Aux Worker Plain 1 Special(FloatUnit::classify);
        f32sufromui   "A a"                Aux Worker Plain 1 Special(FloatUnit::symmetric_uniform);
        f32v2add      "AA aa/a:BL aa"      Aux Worker Plain 1 Arithmetic(|x, y| x + y);
        f32v2sub      "AA aa/a:BL aa"      Aux Worker Plain 1 Arithmetic(|x, y| x - y);
        f32v2mul      "AA aa/a:BL aa"      Aux Worker Plain 1 Arithmetic(|x, y| x * y);
        f32v2absadd   "AA aa aa"           Aux Worker Plain 1 Arithmetic(|x, y| x.abs() + y.abs());
        f32v2min      "AA aa aa"           Aux Worker Plain 1 Select(least);
        f32v2max      "AA aa aa"           Aux Worker Plain 1 Select(greatest);
        f32v2absmax   "AA aa aa"           Aux Worker Plain 1 Select(|x, y| greatest(x.abs(), y.abs()));
        f32v2cmpeq    "AA aa/a:BL aa"      Aux Worker Plain 1 Compare(|x, y| x == y);
        f32v2cmpne    "AA aa/a:BL aa"      Aux Worker Plain 1 Compare(|x, y| x != y);
        f32v2cmplt    "AA aa/a:BL aa"      Aux Worker Plain 1 Compare(|x, y| x < y);
        f32v2cmple    "AA aa/a:BL aa"      Aux Worker Plain 1 Compare(|x, y| x <= y);
        f32v2cmpgt    "AA aa/a:BL aa"      Aux Worker Plain 1 Compare(|x, y| x > y);
        f32v2cmpge    "AA aa/a:BL aa"      Aux Worker Plain 1 Compare(|x, y| x >= y);
        f32v2clamp    "AA aa aa"           Aux Worker Plain 1 Special(FloatUnit::clamp);
        f32v2class    "A aa"               Aux Worker Plain 1 Special(FloatUnit::classify);
        f32v2sufromui "AA aa"              Aux Worker Plain 1 Special(FloatUnit::symmetric_uniform);
        f16v2add      "A a/a:BL/a:BU a"    Aux Worker Plain 1 Arithmetic(|x, y| x + y);
        f16v2sub      "A a/a:BL/a:BU a"    Aux Worker Plain 1 Arithmetic(|x, y| x - y);
        f16v2mul      "A a/a:BL/a:BU a"    Aux Worker Plain 1 Arithmetic(|x, y| x * y);
        f16v2absadd   "A a a"              Aux Worker Plain 1 Arithmetic(|x, y| x.abs() + y.abs());
        f16v2min      "A a a"              Aux Worker Plain 1 Select(least);
        f16v2max      "A a a"              Aux Worker Plain 1 Select(greatest);
        f16v2absmax   "A a a"              Aux Worker Plain 1 Select(|x, y| greatest(x.abs(), y.abs()));
        f16v2cmpeq    "A a/a:BL/a:BU a"    Aux Worker Plain 1 Compare(|x, y| x == y);
        f16v2cmpne    "A a/a:BL/a:BU a"    Aux Worker Plain 1 Compare(|x, y| x != y);
        f16v2cmplt    "A a/a:BL/a:BU a"    Aux Worker Plain 1 Compare(|x, y| x < y);
        f16v2cmple    "A a/a:BL/a:BU a"    Aux Worker Plain 1 Compare(|x, y| x <= y);
        f16v2cmpgt    "A a/a:BL/a:BU a"    Aux Worker Plain 1 Compare(|x, y| x > y);
        f16v2cmpge    "A a/a:BL/a:BU a"    Aux Worker Plain 1 Compare(|x, y| x >= y);
        f16v2clamp    "A a a"              Aux Worker Plain 1 Special(FloatUnit::clamp);
        f16v2class    "A a"                Aux Worker Plain 1 Special(FloatUnit::classify);
        f16v2sufromui "A a"                Aux Worker Plain 1 Special(FloatUnit::symmetric_uniform);
        f16v4add      "AA aa/a:BL/a:BU aa" Aux Worker Plain 1 Arithmetic(|x, y| x + y);
        f16v4sub      "AA aa/a:BL/a:BU aa" Aux Worker Plain 1 Arithmetic(|x, y| x - y);
        f16v4mul      "AA aa/a:BL/a:BU aa" Aux Worker Plain 1 Arithmetic(|x, y| x * y);
        f16v4absadd   "AA aa aa"           Aux Worker Plain 1 Arithmetic(|x, y| x.abs() + y.abs());
        f16v4min      "AA aa aa"           Aux Worker Plain 1 Select(least);
        f16v4max      "AA aa aa"           Aux Worker Plain 1 Select(greatest);
        f16v4absmax   "AA aa aa"           Aux Worker Plain 1 Select(|x, y| greatest(x.abs(), y.abs()));
        f16v4cmpeq    "AA aa/a:BL/a:BU aa" Aux Worker Plain 1 Compare(|x, y| x == y);
        f16v4cmpne    "AA aa/a:BL/a:BU aa" Aux Worker Plain 1 Compare(|x, y| x != y);
        f16v4cmplt    "AA aa/a:BL/a:BU aa" Aux Worker Plain 1 Compare(|x, y| x < y);
        f16v4cmple    "AA aa/a:BL/a:BU aa" Aux Worker Plain 1 Compare(|x, y| x <= y);
        f16v4cmpgt    "AA aa/a:BL/a:BU aa" Aux Worker Plain 1 Compare(|x, y| x > y);
        f16v4cmpge    "AA aa/a:BL/a:BU aa" Aux Worker Plain 1 Compare(|x, y| x >= y);
        f16v4clamp    "AA aa a"            Aux Worker Plain 1 Special(FloatUnit::clamp);
        f16v4class    "A aa"               Aux Worker Plain 1 Special(FloatUnit::classify);
        f16v4sufromui "AA aa"              Aux Worker Plain 1 Special(FloatUnit::symmetric_uniform);
    } },
    Group { heading: "Functions and conversions", rows: rows! {
        f32exp      "A a"     Aux Worker Approximate 3 Function(libm::exp);
        f32exp2     "A a"     Aux Worker Approximate 3 Function(libm::exp2);
        f32ln       "A a"     Aux Worker Approximate 6 Function(libm::log);
        f32log2     "A a"     Aux Worker Approximate 6 Function(libm::log2);
        f32sigm     "A a"     Aux Worker Approximate 5 Function(|x| 1.0 / (1.0 + libm::exp(-x)));
        f32tanh     "A a"     Aux Worker Approximate 5 Function(libm::tanh);
        f16v2exp    "A a"     Aux Worker Plain       2 Function(libm::exp);
        f16v2exp2   "A a"     Aux Worker Plain       2 Function(libm::exp2);
        f16v2ln     "A a"     Aux Worker Plain       2 Function(libm::log);
        f16v2log2   "A a"     Aux Worker Plain       2 Function(libm::log2);
        f16v2sigm   "A a"     Aux Worker Approximate 2 Function(|x| 1.0 / (1.0 + libm::exp(-x)));
        f16v2tanh   "A a"     Aux Worker Plain       1 Function(libm::tanh);
        f32div      "A a a"   Aux Worker Plain       3 Arithmetic(|x, y| x / y);
        f32sqrt     "A a"     Aux Worker Plain       5 Function(f64::sqrt);
        f32oox      "A a"     Aux Worker Plain       3 Function(f64::recip);
        f32oorx     "A a"     Aux Worker Approximate 4 Function(|x| x.sqrt().recip());
        f32int      "A a u3"  Aux Worker Plain       1 Special(FloatUnit::convert_to_whole);
        f32toi32    "A a"     Aux Worker Plain       1 Special(FloatUnit::convert_to_signed);
        f32toui32   "A a"     Aux Worker Plain       1 Special(FloatUnit::convert_to_unsigned);
        f32fromi32  "A a"     Aux Worker Plain       1 Special(FloatUnit::convert_from_signed);
        f32fromui32 "A a"     Aux Worker Plain       1 Special(FloatUnit::convert_from_unsigned);
        f16tof32    "A a"     Aux Worker Plain       1 Special(FloatUnit::convert_to_floats);
        f16v2tof32  "AA a"    Aux Worker Plain       1 Special(FloatUnit::convert_to_floats);
        f32tof16    "A a"     Aux Worker Plain       1 Special(FloatUnit::convert_to_halves);
        f32v2tof16  "A aa"    Aux Worker Plain       1 Special(FloatUnit::convert_to_halves);
        f32v4tof16  "AA aaaa" Aux Worker Plain       1 Special(FloatUnit::convert_to_halves);
        f16v2sum    "A a"     Aux Worker Plain       1 Special(FloatUnit::sum_pairs);
        f16v4sum    "AA aa"   Aux Worker Plain       1 Special(FloatUnit::sum_pairs);
        f16v2maxc   "A a"     Aux Worker Plain       1 Special(FloatUnit::greatest_of_pairs);
        f16v4maxc   "A aa"    Aux Worker Plain       1 Special(FloatUnit::greatest_of_pairs);
    } },
    Group { heading: "Accumulators", rows: rows! {
        f16v4acc    "aa"          Aux Worker Plain 1 Accumulate(|x, _| x);
        f16v4absacc "aa"          Aux Worker Plain 1 Special(FloatUnit::accumulate_magnitudes);
        f16v8acc    "aaaa"        Aux Worker Plain 1 Accumulate(|x, _| x);
        f16v8absacc "aaaa"        Aux Worker Plain 1 Special(FloatUnit::accumulate_magnitudes);
        f16v8sqacc  "aaaa"        Aux Worker Plain 1 Accumulate(|x, _| x * x);
        f32v4acc    "aaaa"        Aux Worker Plain 1 Accumulate(|x, _| x);
        f32v4absacc "aaaa"        Aux Worker Plain 1 Special(FloatUnit::accumulate_magnitudes);
        f32v4sqacc  "aaaa"        Aux Worker Plain 1 Accumulate(|x, _| x * x);
        f32mac      "a a"         Aux Worker Plain 1 Accumulate(|x, y| x * y);
        f32v2mac    "aa aa"       Aux Worker Plain 1 Accumulate(|x, y| x * y);
        f32v2aop    "aa aa u8"    Aux Worker Plain 1 Special(FloatUnit::accumulate_outer_product);
        f16v2cmac   "a a"         Aux Worker Plain 1 Special(FloatUnit::accumulate_dot_products);
        f16v4cmac   "aa aa"       Aux Worker Plain 1 Special(FloatUnit::accumulate_dot_products);
        f32v2axpy   "AA aa aa"    Aux Worker Plain 1 Special(FloatUnit::scale_and_add);
        f16v4mix    "AA aa aa"    Aux Worker Plain 1 Special(FloatUnit::mix);
        f16v4gacc   "AA"          Aux Worker Plain 1 Special(FloatUnit::read_accumulators);
        f32v2gina   "AA aa u12"   Aux Worker Plain 1 Special(FloatUnit::shift_accumulators);
        f16v2gina   "A a u12"     Aux Worker Plain 1 Special(FloatUnit::shift_accumulators);
        f16v4istacc "AA aa aa u1" Aux Worker Plain 1 Special(FloatUnit::interleave_accumulators);
        f16v4stacc  "AA u1"       Aux Worker Plain 1 Special(FloatUnit::step_accumulators);
    } },
    Group { heading: "Random numbers", rows: rows! {
        urand32    "A"       Aux Worker Plain 1 Special(FloatUnit::random_word);
        urand64    "AA"      Aux Worker Plain 1 Special(FloatUnit::random_word);
        f32v2grand "AA"      Aux Worker Plain 1 Special(FloatUnit::gaussians);
        f16v2grand "A"       Aux Worker Plain 1 Special(FloatUnit::gaussians);
        f32v2rmask "AA aa a" Aux Worker Plain 1 Special(FloatUnit::random_mask);
        f16v4rmask "AA aa a" Aux Worker Plain 1 Special(FloatUnit::random_mask);
    } },
    Group { heading: "The matrix unit, which is only timed", rows: rows! {
        f16v4hihoamp    "A aa a u8"   Aux Worker Timing 1 Bits(|_, _| 0);
        f16v4hihov4amp  "AA aa aa u8" Aux Worker Timing 1 Bits(|_, _| 0);
        f16v4sihoamp    "A aa aa u8"  Aux Worker Timing 1 Bits(|_, _| 0);
        f16v4sisoamp    "AA aa aa u8" Aux Worker Timing 1 Bits(|_, _| 0);
        f32sisoamp      "AA a aa u8"  Aux Worker Timing 1 Bits(|_, _| 0);
        f32sisov2amp    "AA a aa u8"  Aux Worker Timing 1 Bits(|_, _| 0);
        f16v4hihoslic   "A aa a u8"   Aux Worker Timing 1 Bits(|_, _| 0);
        f16v4hihov4slic "AA aa aa u8" Aux Worker Timing 1 Bits(|_, _| 0);
        f16v4sihoslic   "A aa aa u8"  Aux Worker Timing 1 Bits(|_, _| 0);
        f16v4sisoslic   "AA aa aa u8" Aux Worker Timing 1 Bits(|_, _| 0);
        f32sisoslic     "AA a aa u8"  Aux Worker Timing 1 Bits(|_, _| 0);
        f32sisov2slic   "AA a aa u8"  Aux Worker Timing 1 Bits(|_, _| 0);
    } },
];
