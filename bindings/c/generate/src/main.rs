//! Writes the C header, and the C# and Lua that follow from it. With `--check`, it writes nothing
//! and fails if one is out of date.

mod api;
mod csharp;
mod lua;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let only_checks = match Vec::from_iter(env::args().skip(1)).as_slice() {
        [] => false,
        [flag] if flag == "--check" => true,
        _ => return Err("the only option is --check".into()),
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let bindings = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(root.join("c/cbindgen.toml"))?)
        .with_src(root.join("c/src/lib.rs"))
        .generate()?;
    let mut header = Vec::new();
    bindings.write(&mut header);
    let header = String::from_utf8(header)?.replace("const char * ", "const char *");

    let api = api::Api::new(&bindings);
    let lua = lua::fill_in(&fs::read_to_string(root.join("lua/pixelstep.lua"))?, &api);
    let files = [
        ("c/include/pixelstep.h", header),
        ("dotnet/Runtime/Generated.cs", csharp::write(&api)),
        (
            "lua/pixelstep.lua",
            lua.ok_or("pixelstep.lua has lost a mark")?,
        ),
    ];
    for (name, text) in files {
        if fs::read_to_string(root.join(name)).is_ok_and(|old| old == text) {
            continue;
        } else if only_checks {
            let cure = "run cargo run --manifest-path bindings/c/generate/Cargo.toml";
            return Err(format!("bindings/{name} is out of date: {cure}").into());
        }
        fs::write(root.join(name), text)?;
    }
    Ok(())
}
