//! The integer product's instructions on x86-64.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::Range;

use super::product::{Product, Simd, multiply};

macro_rules! instruction_set {
    (
        $name:ident needs $($feature:tt),+;
        $rows:literal rows by $vectors:literal of $vector:ty, filled by $splat:ident;
        |$sums:ident, $input:ident, $weights:ident| $dot:expr
    ) => {
        pub struct $name;

        impl Simd for $name {
            type Vector = $vector;
            const LANES: usize = size_of::<$vector>() / 4;

            fn is_available() -> bool {
                $(is_x86_feature_detected!($feature))&&+
            }

            $(#[target_feature(enable = $feature)])+
            unsafe fn multiply(product: &Product, blocks: Range<usize>) {
                unsafe { multiply::<Self, $rows, $vectors>(product, blocks) }
            }

            #[inline(always)]
            unsafe fn zero() -> $vector {
                unsafe { $splat(0) }
            }

            #[inline(always)]
            unsafe fn load(weights: *const u8) -> $vector {
                unsafe { weights.cast::<$vector>().read_unaligned() }
            }

            #[inline(always)]
            unsafe fn splat(input: i32) -> $vector {
                unsafe { $splat(input) }
            }

            #[inline(always)]
            unsafe fn dot($sums: $vector, $input: [$vector; 2], $weights: [$vector; 2]) -> $vector {
                unsafe { $dot }
            }

            #[inline(always)]
            unsafe fn prefetch(address: *const u8) {
                unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
            }
        }
    };
}

instruction_set! {
    Avx512Vnni needs "avx2", "avx512f", "avx512bw", "avx512vnni";
    8 rows by 2 of __m512i, filled by _mm512_set1_epi32;
    |sums, input, weights| _mm512_dpbusd_epi32(_mm512_dpbusd_epi32(sums, input[0], weights[0]), input[1], weights[1])
}

instruction_set! {
    AvxVnni needs "avx2", "avxvnni";
    5 rows by 2 of __m256i, filled by _mm256_set1_epi32;
    |sums, input, weights| {
        _mm256_dpbusd_avx_epi32(_mm256_dpbusd_avx_epi32(sums, input[0], weights[0]), input[1], weights[1])
    }
}

// The weights were rounded so that these two sums in 16 bits cannot overflow.
instruction_set! {
    Avx2 needs "avx2";
    4 rows by 2 of __m256i, filled by _mm256_set1_epi32;
    |sums, input, weights| {
        let fours = _mm256_add_epi16(_mm256_maddubs_epi16(input[0], weights[0]), _mm256_maddubs_epi16(input[1], weights[1]));
        _mm256_add_epi32(sums, _mm256_madd_epi16(fours, _mm256_set1_epi16(1)))
    }
}

// Cheap laptops with a Celeron or a Pentium have no AVX.
instruction_set! {
    Ssse3 needs "ssse3";
    2 rows by 4 of __m128i, filled by _mm_set1_epi32;
    |sums, input, weights| {
        let fours = _mm_add_epi16(_mm_maddubs_epi16(input[0], weights[0]), _mm_maddubs_epi16(input[1], weights[1]));
        _mm_add_epi32(sums, _mm_madd_epi16(fours, _mm_set1_epi16(1)))
    }
}
