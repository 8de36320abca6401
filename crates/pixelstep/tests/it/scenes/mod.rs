//! Small cases with the result that a player expects.

mod attachment;
mod belts;
mod casts;
mod crates;
mod directions;
mod encounters;
mod ground;
mod masks;
mod nudges;
mod one_ways;
mod platforms;
mod props;
mod queries;
mod ramps;
mod top_down;
