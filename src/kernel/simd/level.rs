//! The choice of instruction set, at run time.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use fearless_simd::Level;
#[cfg(target_arch = "x86_64")]
use fearless_simd::x86::{Avx2, Avx512};

/// An instruction set that this CPU has.
#[derive(Debug, Clone, Copy)]
pub enum SimdLevel {
    /// The oracles.
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// Skylake and Cascade Lake, which `fearless_simd` knows as AVX2. Its vectors are compiled with AVX-512's
    /// rotations, masks and 32 registers, at half the width; those CPUs have a third port for that width.
    #[cfg(target_arch = "x86_64")]
    EarlyAvx512(Avx512Core, Avx2),
    /// From Ice Lake and Zen 4 on.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512Core, Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::aarch64::Neon),
}

impl SimdLevel {
    /// Every level of this CPU, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let (avx2, core) = (Level::new().as_avx2(), Avx512Core::detect());
        let vector_levels: [Option<Self>; _] = [
            #[cfg(target_arch = "x86_64")]
            core.zip(Level::new().as_avx512()).map(|(core, avx512)| Self::Avx512(core, avx512)),
            #[cfg(target_arch = "x86_64")]
            core.zip(avx2).map(|(core, avx2)| Self::EarlyAvx512(core, avx2)),
            #[cfg(target_arch = "x86_64")]
            avx2.map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            Level::new().as_neon().map(Self::Neon),
        ];
        vector_levels.into_iter().flatten().chain([Self::Scalar])
    }

    pub fn best() -> Self {
        static BEST: std::sync::OnceLock<SimdLevel> = std::sync::OnceLock::new();
        *BEST.get_or_init(|| Self::available().next().unwrap_or(Self::Scalar))
    }

    /// For loops that are bound by scalar work, which early AVX-512 only slows down.
    pub fn for_scalar_loops(self) -> Self {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::EarlyAvx512(_, avx2) => Self::Avx2(avx2),
            level => level,
        }
    }

    /// As `--simd` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::EarlyAvx512(..) | Self::Avx512(..) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }
}

/// Proves that the CPU has x86-64-v4: the part of AVX-512 that all its CPUs share.
#[cfg(target_arch = "x86_64")]
#[derive(Debug, Clone, Copy)]
pub struct Avx512Core(());

/// One list both tests for the features and enables them, so the two cannot drift apart.
#[cfg(target_arch = "x86_64")]
macro_rules! with_features {
    ($($feature:tt)*) => {
        impl Avx512Core {
            fn detect() -> Option<Self> {
                ($(std::arch::is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }

            #[inline]
            pub fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
                #[inline]
                $(#[target_feature(enable = $feature)])*
                fn compiled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: only `detect` makes a `Self`, and only once it has found each feature that is enabled here.
                unsafe { compiled(work) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
with_features!(
    "avx2" "bmi1" "bmi2" "cmpxchg16b" "f16c" "fma" "fxsr" "lzcnt" "movbe" "popcnt" "xsave"
    "avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl"
);

/// Evaluates `$body` compiled for the token's instruction set.
macro_rules! vectorized {
    ($token:expr, $body:expr) => {{
        #[allow(unused_imports, reason = "one token has a `vectorize` of its own")]
        use fearless_simd::Simd as _;
        $token.vectorize(
            #[inline(always)]
            || $body,
        )
    }};
}

/// Evaluates `$vector` compiled for the level, with `$simd` bound to its token, or `$scalar` on the scalar level.
/// Everything that `$vector` calls must be `#[inline(always)]`, or it is compiled for the baseline CPU.
/// Without `$scalar`, the body is a plain loop that needs no token, and the scalar level runs it too.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $plain:expr) => {
        $crate::kernel::simd::dispatch!($level, $simd => $plain, scalar => $plain)
    };
    ($level:expr, $simd:ident => $vector:expr, scalar => $scalar:expr) => {
        match $level {
            $crate::kernel::SimdLevel::Scalar => $scalar,
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::SimdLevel::Avx2($simd) => $crate::kernel::simd::vectorized!($simd, $vector),
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::SimdLevel::EarlyAvx512(core, $simd) => $crate::kernel::simd::vectorized!(core, $vector),
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::SimdLevel::Avx512(_, $simd) => $crate::kernel::simd::vectorized!($simd, $vector),
            #[cfg(target_arch = "aarch64")]
            $crate::kernel::SimdLevel::Neon($simd) => $crate::kernel::simd::vectorized!($simd, $vector),
        }
    };
}
pub(crate) use dispatch;
pub(crate) use vectorized;
