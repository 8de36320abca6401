//! Pairs of speeds or distances, in 1/65536 px.

use super::PIXEL;

pub(super) type Vector = [i64; 2];

pub(super) fn add([a, b]: Vector, [c, d]: Vector) -> Vector {
    [a + c, b + d]
}

pub(super) fn minus([a, b]: Vector, [c, d]: Vector) -> Vector {
    [a - c, b - d]
}

pub(super) fn length([x, y]: Vector) -> i64 {
    (i128::from(x).pow(2) + i128::from(y).pow(2)).isqrt() as i64
}

/// A vector times `by / over`.
pub(super) fn scaled(vector: Vector, by: i64, over: i64) -> Vector {
    vector.map(|it| (i128::from(it) * i128::from(by) / i128::from(over.max(1))) as i64)
}

pub(super) fn dot([a, b]: Vector, [c, d]: Vector) -> i64 {
    let sum = i128::from(a) * i128::from(c) + i128::from(b) * i128::from(d);
    (sum / i128::from(PIXEL)) as i64
}

/// Positive if the second is clockwise from the first.
pub(super) fn cross([a, b]: Vector, second: Vector) -> i64 {
    dot([-b, a], second)
}
