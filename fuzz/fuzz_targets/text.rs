//! Text maps.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| pixelstep_fuzz::load("level.txt", input));
