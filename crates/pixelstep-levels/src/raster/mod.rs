//! Figures and grids of tiles, and painting them as pixels.

pub(crate) mod affine;
pub(crate) mod figure;
pub(crate) mod grid;
pub(crate) mod plan;
