//! The words of two neighbouring columns, worked on as one.
//!
//! Compilers do not reliably make vector code of plain arrays, so on x86-64 this names the
//! instructions. Every such processor has them. Shifting left by 64 gives zero.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod lanes {
    use safe_arch::{m128i, set_i64_m128i_s, shl_all_u64_m128i, shr_all_u64_m128i};

    pub(crate) type Pair = m128i;

    #[inline]
    pub(crate) fn from_words(words: [u64; 2]) -> Pair {
        words.into()
    }

    #[inline]
    pub(crate) fn to_words(pair: Pair) -> [u64; 2] {
        pair.into()
    }

    #[inline]
    pub(crate) fn or(a: Pair, b: Pair) -> Pair {
        a | b
    }

    #[inline]
    pub(crate) fn shr(pair: Pair, bits: u32) -> Pair {
        shr_all_u64_m128i(pair, set_i64_m128i_s(bits.into()))
    }

    #[inline]
    pub(crate) fn shl(pair: Pair, bits: u32) -> Pair {
        shl_all_u64_m128i(pair, set_i64_m128i_s(bits.into()))
    }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
mod lanes {
    pub(crate) type Pair = [u64; 2];

    #[inline]
    pub(crate) fn from_words(words: [u64; 2]) -> Pair {
        words
    }

    #[inline]
    pub(crate) fn to_words(pair: Pair) -> [u64; 2] {
        pair
    }

    #[inline]
    pub(crate) fn or(a: Pair, b: Pair) -> Pair {
        [a[0] | b[0], a[1] | b[1]]
    }

    #[inline]
    pub(crate) fn shr([a, b]: Pair, bits: u32) -> Pair {
        [a >> bits, b >> bits]
    }

    #[inline]
    pub(crate) fn shl([a, b]: Pair, bits: u32) -> Pair {
        [a.unbounded_shl(bits), b.unbounded_shl(bits)]
    }
}

pub(super) use self::lanes::{Pair, from_words, or, shl, shr, to_words};
