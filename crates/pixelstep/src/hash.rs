//! The hash behind checksums. Its values are promised to be the same everywhere, so it is
//! spelled out here and does not go through `core::hash`.

/// Scrambles a word, one to one, with zero staying zero (the finaliser of SplitMix64).
#[inline]
pub(crate) const fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// Hashes a sequence of words. Changing any one of them always changes the result.
pub(crate) fn digest(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |state, word| {
        mix((state ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15))
    })
}

/// Two 32-bit values as one word.
#[inline]
pub(crate) fn pair(high: impl Into<i64>, low: impl Into<i64>) -> u64 {
    (high.into() as u64) << 32 | u64::from(low.into() as u32)
}
