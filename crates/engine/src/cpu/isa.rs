//! Chooses the instruction set at run time, so that one binary starts on every CPU.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use super::product::{Plain, Product, Simd};

/// Names a slower instruction set than the CPU's best, to measure or test it.
const OVERRIDE: &str = "HALMA_CPU";

/// An instruction set that this CPU has. There is no way to make one that it lacks.
#[derive(Clone, Copy)]
pub struct Isa {
    pub name: &'static str,
    /// How many rows of input a product takes in about the time that the weights need to arrive from memory.
    pub free_rows: usize,
    product: unsafe fn(&Product, std::ops::Range<usize>),
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    has_avx2: bool,
}

impl Isa {
    pub fn best() -> Self {
        static BEST: LazyLock<Isa> = LazyLock::new(|| {
            let (available, wanted) = (Isa::available(), std::env::var(OVERRIDE).unwrap_or_default());
            *available.iter().find(|isa| isa.name.eq_ignore_ascii_case(&wanted)).unwrap_or(&available[0])
        });
        *BEST
    }

    /// Fastest first.
    pub fn available() -> Vec<Self> {
        fn of<S: Simd>(name: &'static str, free_rows: usize) -> Option<Isa> {
            let has_avx2 = name.starts_with("avx");
            S::is_available().then_some(Isa { name, free_rows, product: S::multiply, has_avx2 })
        }
        let known = [
            #[cfg(target_arch = "x86_64")]
            of::<super::x86::Avx512Vnni>("avx512-vnni", 8),
            #[cfg(target_arch = "x86_64")]
            of::<super::x86::AvxVnni>("avx-vnni", 4),
            #[cfg(target_arch = "x86_64")]
            of::<super::x86::Avx2>("avx2", 4),
            #[cfg(target_arch = "x86_64")]
            of::<super::x86::Ssse3>("ssse3", 1),
            #[cfg(target_arch = "aarch64")]
            of::<super::arm::NeonDot>("neon-dot", 4),
            of::<Plain>("plain", 1),
        ];
        known.into_iter().flatten().collect()
    }

    /// # Safety
    /// As for [`Simd::multiply`], but for the instruction set, which is known to be there.
    pub(super) unsafe fn multiply(self, product: &Product, blocks: std::ops::Range<usize>) {
        unsafe { (self.product)(product, blocks) }
    }

    /// Runs plain loops as compiled for wide vectors. `work` and what it calls must be `#[inline(always)]`.
    #[inline(always)]
    pub(super) fn vectorised<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[target_feature(enable = "avx2")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: each of the AVX sets is available only together with AVX2.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}
