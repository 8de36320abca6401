//! Small cases with the result that a player expects.

mod crates;
mod ground;
mod one_ways;
mod platforms;
mod queries;
