//! Tiled maps with their tilesets and templates, in XML and JSON.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| pixelstep_fuzz::load("level.tmx", input));
