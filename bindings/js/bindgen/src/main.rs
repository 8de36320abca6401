//! `bindgen INPUT.wasm FOLDER NAME` writes a module with its JavaScript glue and its types.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen INPUT.wasm FOLDER NAME".into());
    };
    Ok(wasm_bindgen_cli_support::Bindgen::new()
        .input_path(input)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?)
}
