//! The parts of `pixelstep.lua` between its marks: the declarations, and the methods that only
//! convert values.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use crate::api::{Api, Call, Gives, Item, Value, can_be_none, translated};

const BEGIN: &str =
    "-- Generated from the C API by bindings/c/generate, down to the next such line.\n";
const END: &str = "-- End of what is generated.\n";

/// These are in the rest of the file.
const BY_HAND: &[&str] = &[
    "pxs_world_save",
    "pxs_world_load",
    "pxs_stage_read",
    "pxs_stage_tick",
    "pxs_stage_get_world",
    "pxs_stage_get_controller",
    "pxs_filter",
    "pxs_value",
];

/// A call gives these as two numbers, and not as a table.
const PAIRS: &[&str] = &["pxs_point", "pxs_exact_point", "pxs_vector"];

pub fn fill_in(file: &str, api: &Api) -> Option<String> {
    let (mut new, mut rest) = (String::new(), file);
    for part in [declarations(api), definitions(api)] {
        let (before, after) = rest.split_once(BEGIN)?;
        new += &format!(
            "{before}{BEGIN}-- stylua: ignore start\n-- luacheck: push no max line length\n{part}-- luacheck: pop\n-- stylua: ignore end\n{END}"
        );
        rest = after.split_once(END)?.1;
    }
    Some(new + rest)
}

fn declarations(api: &Api) -> String {
    let declare = |it: &Value| {
        let ty = match &*it.ty {
            "text" => "const char *".into(),
            ty if api.is_class(ty) => format!("{ty} *"),
            ty if it.is_const => format!("const {ty} "),
            ty => format!("{ty} "),
        };
        let length = (it.length.as_ref()).map_or(String::new(), |length| format!("[{length}]"));
        format!(
            "{ty}{}{}{length}",
            if it.is_pointer { "*" } else { "" },
            it.name
        )
    };
    let all = |values: &[Value], between| Vec::from_iter(values.iter().map(declare)).join(between);
    let lines = (api
        .classes
        .iter()
        .map(|it| format!("typedef struct {0} {0};\n", it.name)))
    .chain(
        api.aliases
            .iter()
            .map(|it| format!("typedef {} {};\n", it.body.ty, it.name)),
    )
    .chain(
        api.enums
            .iter()
            .map(|it| format!("typedef int32_t {};\n", it.name)),
    )
    .chain(api.structs.iter().map(|it| {
        format!(
            "typedef struct {{ {}; }} {};\n",
            all(&it.body, "; "),
            it.name
        )
    }))
    .chain(api.functions.iter().map(|it| {
        format!(
            "{}{}({});\n",
            declare(&it.body[0]),
            it.name,
            all(&it.body[1..], ", ")
        )
    }));
    let enums = api.enums.iter().map(|it| {
        let values = it
            .values()
            .map(|(name, it)| format!("{} = {}", name.to_lowercase(), it.body));
        format!(
            "  {} = {{ {} }},\n",
            it.name,
            Vec::from_iter(values).join(", ")
        )
    });
    format!(
        "local DECLARATIONS = [[\n{}]]\n\nlocal ENUMS = {{\n{}}}\n",
        String::from_iter(lines),
        String::from_iter(enums)
    )
}

fn definitions(api: &Api) -> String {
    let enums = api
        .enums
        .iter()
        .filter(|it| !matches!(&*it.name, "pxs_status" | "pxs_button" | "pxs_type"));
    let structs = api
        .structs
        .iter()
        .filter(|it| !BY_HAND.contains(&&*it.name));
    let classes = api.classes.iter().map(|it| {
        let name = class_name(&it.name);
        format!("{}---@class pixelstep.{name}: pixelstep.Handle\nlocal {name} = class(\"{name}\", C.{}_free)\npixelstep.{name} = {name}\n", comment(&it.doc), it.name)
    });
    let calls = api.classes.iter().flat_map(|class| {
        let calls = api.calls(&class.name, BY_HAND).into_iter();
        calls.map(|it| write_call(api, &class_name(&class.name), &it))
    });
    let parts = (enums
        .map(write_enum)
        .chain(structs.map(|it| write_struct(api, it))))
    .chain(classes)
    .chain(calls);
    String::from_iter(parts.map(|part| format!("\n{part}")))
}

fn class_name(ty: &str) -> String {
    ty["pxs_".len()..].to_upper_camel_case()
}

fn comment(doc: &str) -> String {
    let name = |class: &str, call: &str| format!("`{class}:{}`", call.to_lower_camel_case());
    format!("---{}\n", translated(doc, name))
}

fn annotation(ty: &str, doc: &str) -> String {
    match ty {
        _ if can_be_none(ty, doc) => annotation(ty, "") + "?",
        "bool" => "boolean".into(),
        "float" | "double" => "number".into(),
        "text" | "pxs_checksum" => "string".into(),
        "pxs_index" | "pxs_layers" => "integer".into(),
        _ if ty.starts_with("pxs_") => format!("pixelstep.{}", class_name(ty)),
        _ => "integer".into(),
    }
}

fn list_annotation(ty: &str) -> String {
    match ty {
        "uint8_t" | "char" => "string".into(),
        "pxs_point" => "pixelstep.Points".into(),
        "pxs_value" => "table<string, pixelstep.Value>".into(),
        _ => annotation(ty, "") + "[]",
    }
}

/// The Lua value of a C one. LuaJIT converts the narrow numbers by itself.
fn from(api: &Api, ty: &str, raw: &str) -> String {
    match ty {
        "bool" | "float" | "double" | "uint8_t" | "int32_t" | "uint32_t" | "pxs_layers"
        | "pxs_input" => raw.into(),
        _ if api.is_class(ty) => format!("own({}, {raw})", class_name(ty)),
        _ => format!("from.{ty}({raw})"),
    }
}

fn write_enum(it: &Item<Vec<Item<i32>>>) -> String {
    let values = it.values().filter(|(name, _)| *name != "NONE");
    let values = values.map(|(name, it)| {
        format!(
            "---| \"{}\" # {}",
            name.to_lowercase(),
            &comment(&it.doc)[3..]
        )
    });
    format!(
        "{}---@alias {}\n{}",
        comment(&it.doc),
        annotation(&it.name, ""),
        String::from_iter(values)
    )
}

fn write_struct(api: &Api, it: &Item<Vec<Value>>) -> String {
    let (mut notes, mut fields) = (String::new(), String::new());
    for field in it.body.iter().filter(|it| it.name != "size") {
        let (name, mut ty) = (
            field.name.to_lower_camel_case(),
            annotation(&field.ty, &field.doc),
        );
        let values = api
            .enums
            .iter()
            .filter(|it| it.name == field.ty)
            .flat_map(|it| it.values());
        ty.extend(values.filter(|(name, _)| *name == "NONE").map(|_| '?'));
        notes += &format!("---@field {name} {ty} {}", &comment(&field.doc)[3..]);
        fields += &format!(
            "    {name} = {},\n",
            from(api, &field.ty, &format!("it.{}", field.name))
        );
    }
    format!(
        "{}---@class {}\n{notes}\nfunction from.{}(it)\n  return {{\n{fields}  }}\nend\n",
        comment(&it.doc),
        annotation(&it.name, ""),
        it.name
    )
}

/// An input's annotation, and the expression that checks and converts it.
fn input(api: &Api, call: &Call, it: &Value, name: &str) -> (String, String) {
    let (ty, note) = (&*it.ty, annotation(&it.ty, ""));
    let to = |check: &str| format!("to.{check}({name}, \"{name}\")");
    let or = |default: &str, given: String| format!("{name} == nil and {default} or {given}");
    match (ty, name) {
        ("pxs_filter", _) => (note + "?", to(ty)),
        (_, "settings") => (note + "?", or("NULL", to(ty))),
        (_, "crouch") => (
            note + "?",
            or("NULL", format!("handle(Shape, {name}, \"{name}\")")),
        ),
        (_, "how") => (note + "?", or("0", to(ty))),
        (_, "role") if call.name == "add_lift" => (note + "?", or("0", to(ty))),
        (_, "object") if call.has_optional_object() => (note + "?", or("-1", to(ty))),
        ("text", "value") => ("pixelstep.Value".into(), to("setting")),
        ("double", "value") => ("number|boolean".into(), to("switchOrNumber")),
        ("int32_t", _) => ("number".into(), to(ty)),
        _ if api.is_class(ty) => (
            note,
            format!("handle({}, {name}, \"{name}\")", class_name(ty)),
        ),
        _ if it.is_pointer => (
            list_annotation(ty),
            format!("array(\"{ty}\", {name}, \"{name}\")"),
        ),
        _ => (note, to(ty)),
    }
}

fn write_call(api: &Api, class: &str, call: &Call) -> String {
    let (mut notes, mut body, mut names) = (comment(call.doc), String::new(), Vec::new());
    let mut passed = Vec::from_iter(
        call.is_method
            .then(|| format!("handle({class}, self, \"self\")")),
    );
    for it in &call.inputs {
        let name = it.name.to_lower_camel_case();
        let (note, mut value) = input(api, call, it, &name);
        if it.is_pointer && it.ty != "pxs_filter" {
            body += &format!("  local items, count = {value}\n");
            value = "items, count".into();
        }
        notes += &format!("---@param {name} {note}\n");
        passed.push(value);
        names.push(name);
    }
    let run = |results: &str| {
        format!("C.{}({}{results})", call.symbol, passed.join(", ")).replace("(, ", "(")
    };
    let (gives, steps) = match call.gives {
        Gives::Nothing if call.chains() => (
            format!("pixelstep.{class} self"),
            format!("check({})\n  return self", run("")),
        ),
        Gives::Nothing => (String::new(), format!("check({})", run(""))),
        Gives::List(item) => (
            list_annotation(&item.ty),
            format!(
                "local list = lists.{}\n  repeat\n    local status = {}\n  until list:holds(status)\n  return list:read()",
                item.ty,
                run(", list.items, list.capacity, list.count")
            ),
        ),
        Gives::One(result) | Gives::Maybe(result) => {
            let (ty, is_optional) = (&*result.ty, matches!(call.gives, Gives::Maybe(_)));
            let (mark, found) = if is_optional {
                ("?", ", FOUND")
            } else {
                ("", "")
            };
            let (gives, value) = if PAIRS.contains(&ty) {
                let number = annotation(&api.fields(ty)[0].ty, "");
                (
                    format!("{number}{mark} x, {number}{mark} y"),
                    "result[0].x, result[0].y".into(),
                )
            } else {
                (annotation(ty, call.doc) + mark, from(api, ty, "result[0]"))
            };
            let place = if api.is_class(ty) {
                format!("[\"{ty} *\"]")
            } else {
                format!(".{ty}")
            };
            let unless = if is_optional {
                "  if not FOUND[0] then return nil end\n"
            } else {
                ""
            };
            (
                gives,
                format!(
                    "local result = results{place}\n  check({})\n{unless}  return {value}",
                    run(&format!(", result{found}"))
                ),
            )
        }
    };
    if !gives.is_empty() {
        notes += &format!("---@return {gives}\n");
    }
    let (joint, name) = (
        if call.is_method { ':' } else { '.' },
        call.name.to_lower_camel_case(),
    );
    format!(
        "{notes}function {class}{joint}{name}({})\n{body}  {steps}\nend\n",
        names.join(", ")
    )
}
