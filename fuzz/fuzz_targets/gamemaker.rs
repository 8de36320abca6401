//! GameMaker projects of all three generations, with their rooms and assets.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let is_xml = input.starts_with(b"<");
    pixelstep_fuzz::load(if is_xml { "a.project.gmx" } else { "a.yyp" }, input);
});
