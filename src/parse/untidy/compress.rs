//! Moving the chosen bytes of a vector together.
//!
//! AVX-512 has an instruction for it. Elsewhere a table gives the shuffle for each eight bytes, and
//! overlapping stores join the pieces, which is much cheaper than joining them in registers.

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64, u64x2};

use crate::vector::WIDTH;

/// For each choice of eight bytes, their indexes from the first to the last.
static SHUFFLES: [u64; 256] = {
    let mut shuffles = [0; 256];
    let mut choice = 1usize;
    while choice < 256 {
        shuffles[choice] = shuffles[choice & (choice - 1)] << 8 | choice.trailing_zeros() as u64;
        choice += 1;
    }
    shuffles
};

/// Writes the `chosen` of `bytes` to the start of `out`, and junk after them.
#[inline(always)]
pub fn compress<S: Simd>(simd: S, bytes: u8x64<S>, chosen: u64, out: &mut [u8; WIDTH]) {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let has_instruction = simd.level().as_avx512().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let has_instruction = false;
    if has_instruction {
        return (bytes.compress(mask8x64::from_bitmask(simd, chosen))).store_slice(out);
    }
    let (bytes, mut at) = (<[u8; WIDTH]>::from(bytes), 0);
    for index in 0..WIDTH / 16 {
        let (low, high) = (
            (chosen >> (16 * index)) as u8,
            (chosen >> (16 * index + 8)) as u8,
        );
        let shuffles = [SHUFFLES[usize::from(low)], SHUFFLES[usize::from(high)]];
        let second_half = u64x2::load_array(simd, [0, 0x0808_0808_0808_0808]);
        let shuffles: u8x16<S> = (u64x2::load_array(simd, shuffles) | second_half).bitcast();
        let pieces = u8x16::from_slice(simd, &bytes[16 * index..][..16]);
        let pieces = <[u8; 16]>::from(pieces.swizzle_dyn_within_blocks(shuffles));
        out[at..at + 8].copy_from_slice(&pieces[..8]);
        at += low.count_ones() as usize;
        out[at..at + 8].copy_from_slice(&pieces[8..]);
        at += high.count_ones() as usize;
    }
}
