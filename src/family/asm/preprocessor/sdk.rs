//! The constants that the SDK's headers define, for a source that includes one which is not there.

use crate::ipu::Target;
use crate::ipu::target::MK1;

const FOLDERS: [&str; 3] = ["poplar/", "arch/", "colossus/"];
const HEADERS: [&str; 2] = ["TileConstants.hpp", "StackSizeDefs.hpp"];

/// Each name, and its value on every target.
const SHARED: &[(&str, &str)] = &[
    ("CTXT_WORKERS", "6"),
    ("CSR_W_WSR__CTXTID_M1__MASK", "7"),
    ("CSR_W_WSR__CTXTID_M1__SHIFT", "0"),
    ("TMEM_ELEMSIZE", "0x4000"),
    ("TMEM_BYTE_MAX_ADDRESS_WIDTH", "21"),
    ("TMEM_FULL_ADDRESS_MASK", "0x1fffff"),
    ("TEXCH_SYNCZONE_LOCAL", "2"),
    ("CSR_W_FP_CLR__ZAACC__MASK", "1"),
    ("CSR_W_FP_CLR__ZAACC__SHIFT", "3"),
    ("CSR_W_FP_CTL__INDEX", "258"),
    ("CSR_S_FP_ICTL__INDEX", "32"),
    ("CSR_W_FP_CTL__INV__MASK", "1"),
    ("CSR_W_FP_CTL__INV__SHIFT", "0"),
    ("CSR_W_FP_CTL__DIV0__MASK", "1"),
    ("CSR_W_FP_CTL__DIV0__SHIFT", "1"),
    ("CSR_W_FP_CTL__OFLO__MASK", "1"),
    ("CSR_W_FP_CTL__OFLO__SHIFT", "2"),
    ("CSR_W_FP_CTL__ESR__MASK", "1"),
    ("CSR_W_FP_CTL__ESR__SHIFT", "19"),
    ("CSR_W_FP_CTL__NANOO__MASK", "1"),
    ("CSR_W_FP_CTL__NANOO__SHIFT", "20"),
    ("CSR_S_FP_ICTL__INV__MASK", "1"),
    ("CSR_S_FP_ICTL__INV__SHIFT", "0"),
    ("CSR_S_FP_ICTL__DIV0__MASK", "1"),
    ("CSR_S_FP_ICTL__DIV0__SHIFT", "1"),
    ("CSR_S_FP_ICTL__OFLO__MASK", "1"),
    ("CSR_S_FP_ICTL__OFLO__SHIFT", "2"),
    ("CSR_S_FP_ICTL__ESR__MASK", "1"),
    ("CSR_S_FP_ICTL__ESR__SHIFT", "19"),
    ("CSR_S_FP_ICTL__NANOO__MASK", "1"),
    ("CSR_S_FP_ICTL__NANOO__SHIFT", "20"),
    ("TFPU_ROUND_EVEN", "0"),
    ("TFPU_ROUND_POSINF", "1"),
    ("TFPU_ROUND_NEGINF", "2"),
    ("TFPU_ROUND_ZERO", "3"),
    ("TFPU_ROUND_AWAY", "4"),
    ("TSTACC_P0", "0"),
    ("TISTACC_P0", "0"),
    ("TSTACC_P1", "1"),
    ("TISTACC_P1", "1"),
    ("VECTOR_AVAIL_SCALED_PTR128", "1"),
    ("VECTOR_AVAIL_SHORT_SPAN", "1"),
    ("FUNCTION_IS_WORKER", r#""ax""#),
];

/// Each name, its value on a Mk1, and its value on the others. Which layouts of vectors a target has is inferred.
const BY_TARGET: &[(&str, Option<&str>, Option<&str>)] = &[
    ("CSR_W_REPEAT_COUNT__VALUE__MASK", Some("0xfff"), Some("0xffff")),
    ("TMEM_BASE_ADDR", Some("0x40000"), Some("0x4c000")),
    ("TMEM_REGION0_BASE_ADDR", Some("0x40000"), Some("0x4c000")),
    ("TMEM_REGION1_BASE_ADDR", Some("0x60000"), Some("0x80000")),
    ("VECTOR_AVAIL_SCALED_PTR32", Some("1"), None),
    ("VECTOR_AVAIL_SCALED_PTR64", Some("1"), None),
    ("VECTORLIST_AVAIL_DELTAN", Some("1"), None),
    ("VECTORLIST_AVAIL_DELTANELEMENTS", None, Some("1")),
];

pub fn has_header(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    FOLDERS.iter().any(|folder| path.starts_with(folder)) || HEADERS.contains(&name)
}

pub fn constants(target: &Target) -> impl Iterator<Item = (&'static str, &'static str)> {
    let is_mk1 = target.name == MK1.name;
    let own = BY_TARGET.iter().filter_map(move |&(name, mk1, others)| Some((name, if is_mk1 { mk1 } else { others }?)));
    SHARED.iter().copied().chain(own)
}

/// What the compiler defines by itself.
pub fn predefined(target: &Target) -> [(&'static str, &'static str); 3] {
    let version = match target.name {
        "mk1" => "1",
        "c600" => "21",
        _ => "2",
    };
    [("__IPU__", "1"), ("__ASSEMBLER__", "1"), ("__IPU_ARCH_VERSION__", version)]
}
