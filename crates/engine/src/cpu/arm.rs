//! The integer product's instructions on 64-bit Arm.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};
use std::ops::Range;

use super::product::{Product, Simd, multiply};

pub struct NeonDot;

impl Simd for NeonDot {
    type Vector = int32x4_t;
    const LANES: usize = 4;
    const INPUT_SHIFT: f32 = 128.0;

    fn is_available() -> bool {
        is_aarch64_feature_detected!("dotprod")
    }

    #[target_feature(enable = "dotprod")]
    unsafe fn multiply(product: &Product, blocks: Range<usize>) {
        unsafe { multiply::<Self, 4, 4>(product, blocks) }
    }

    #[inline(always)]
    unsafe fn zero() -> int32x4_t {
        unsafe { vdupq_n_s32(0) }
    }

    #[inline(always)]
    unsafe fn load(weights: *const u8) -> int32x4_t {
        unsafe { vreinterpretq_s32_u8(vld1q_u8(weights)) }
    }

    #[inline(always)]
    unsafe fn splat(input: i32) -> int32x4_t {
        unsafe { veorq_s32(vdupq_n_s32(input), vreinterpretq_s32_u8(vdupq_n_u8(128))) }
    }

    // The intrinsic for `sdot` is not stable yet.
    #[inline]
    #[target_feature(enable = "dotprod")]
    unsafe fn dot(mut sums: int32x4_t, input: [int32x4_t; 2], weights: [int32x4_t; 2]) -> int32x4_t {
        for half in 0..2 {
            unsafe {
                asm!(
                    "sdot {:v}.4s, {:v}.16b, {:v}.16b",
                    inout(vreg) sums, in(vreg) input[half], in(vreg) weights[half],
                    options(pure, nomem, nostack, preserves_flags)
                );
            }
        }
        sums
    }
}
