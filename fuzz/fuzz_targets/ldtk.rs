//! LDtk projects with their level files.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| pixelstep_fuzz::load("level.ldtk", input));
