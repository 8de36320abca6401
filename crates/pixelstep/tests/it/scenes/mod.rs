//! Small cases with the result that a player expects.

mod attachment;
mod belts;
mod bounces;
mod casts;
mod crates;
mod directions;
mod drops;
mod encounters;
mod gates;
mod ground;
mod loads;
mod loops;
mod masks;
mod nudges;
mod one_ways;
mod platforms;
mod props;
mod pushing;
mod queries;
mod ramps;
mod reshaping;
mod top_down;
mod turning;
mod vehicles;
