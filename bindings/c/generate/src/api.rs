//! The header, read by its conventions:
//!
//! - `pxs_CLASS_NAME` is a method if its first argument is that class's handle.
//! - A constant pointer and a `size_t` are an array. `ITEMS, capacity, count` are a list that comes
//!   back, any other pointer that is not constant is a result, and `found` makes that optional.
//! - An id or an index whose comment says "if any" can be none.

use cbindgen::Bindings;
use cbindgen::ir::{Documentation, ItemContainer, Literal, Type};

#[derive(Default)]
pub struct Api {
    pub classes: Vec<Item<()>>,
    pub aliases: Vec<Item<Value>>,
    pub enums: Vec<Item<Vec<Item<i32>>>>,
    pub structs: Vec<Item<Vec<Value>>>,
    /// Each has its result, and then its arguments.
    pub functions: Vec<Item<Vec<Value>>>,
}

pub struct Item<T> {
    pub name: String,
    /// Its comment's first paragraph.
    pub doc: String,
    pub body: T,
}

/// A field or an argument.
#[derive(Clone, Default)]
pub struct Value {
    pub name: String,
    pub doc: String,
    /// Its type in C, less any pointer. A handle's is its class, and a string's is `text`.
    pub ty: String,
    pub is_pointer: bool,
    pub is_const: bool,
    pub length: Option<String>,
}

/// A function as the skins offer it.
pub struct Call<'a> {
    pub symbol: &'a str,
    pub doc: &'a str,
    pub name: &'a str,
    pub is_method: bool,
    /// One that is a pointer is an array, or the filter.
    pub inputs: Vec<&'a Value>,
    pub gives: Gives<'a>,
}

#[derive(Clone, Copy)]
pub enum Gives<'a> {
    Nothing,
    One(&'a Value),
    Maybe(&'a Value),
    List(&'a Value),
}

impl Api {
    pub fn new(bindings: &Bindings) -> Self {
        let mut api = Self::default();
        for item in &bindings.items {
            if let ItemContainer::OpaqueItem(it) = item {
                api.classes
                    .push(Item::new(&it.export_name, &it.documentation, ()));
            }
        }
        for item in &bindings.items {
            match item {
                ItemContainer::Typedef(it) => {
                    let aliased = api.value("", &it.aliased, bindings);
                    api.aliases
                        .push(Item::new(&it.export_name, &it.documentation, aliased));
                }
                ItemContainer::Enum(it) => {
                    let values = it.variants.iter().map(|it| match &it.discriminant {
                        Some(Literal::Expr(number)) => {
                            Item::new(&it.export_name, &it.documentation, number.parse().unwrap())
                        }
                        _ => panic!("{} needs a number", it.name),
                    });
                    api.enums.push(Item::new(
                        &it.export_name,
                        &it.documentation,
                        values.collect(),
                    ));
                }
                ItemContainer::Struct(it) => {
                    let fields = it.fields.iter().map(|it| Value {
                        doc: first_paragraph(&it.documentation),
                        ..api.value(&it.name, &it.ty, bindings)
                    });
                    let item = Item::new(&it.export_name, &it.documentation, fields.collect());
                    api.structs.push(item);
                }
                _ => {}
            }
        }
        for it in &bindings.functions {
            let arguments =
                (it.args.iter()).map(|it| api.value(it.name.as_ref().unwrap(), &it.ty, bindings));
            let result = api.value("", &it.ret, bindings);
            let signature = [result].into_iter().chain(arguments).collect();
            api.functions
                .push(Item::new(it.path.name(), &it.documentation, signature));
        }
        api
    }

    fn value(&self, name: &str, ty: &Type, bindings: &Bindings) -> Value {
        let plain = |ty: &str| Value {
            name: name.into(),
            ty: ty.into(),
            ..Value::default()
        };
        match ty {
            Type::Primitive(it) => plain(it.to_repr_c(&bindings.config)),
            Type::Path(it) if it.name() == "Text" => plain("text"),
            Type::Path(it) => plain(it.name()),
            Type::Array(item, length) => Value {
                length: Some(length.as_str().into()),
                ..self.value(name, item, bindings)
            },
            Type::Ptr {
                ty: to, is_const, ..
            } => match (self.value(name, to, bindings), &**to) {
                (it, _) if it.ty == "char" && *is_const => plain("text"),
                (it, Type::Path(_)) if self.is_class(&it.ty) => it,
                (it, _) => Value {
                    is_pointer: true,
                    is_const: *is_const,
                    ..it
                },
            },
            Type::FuncPtr { .. } => panic!("{name}: the API has no callbacks"),
        }
    }

    pub fn is_class(&self, ty: &str) -> bool {
        self.classes.iter().any(|it| it.name == ty)
    }

    pub fn fields(&self, ty: &str) -> &[Value] {
        (self.structs.iter().find(|it| it.name == ty)).map_or(&[], |it| &it.body)
    }

    pub fn is_sized(&self, ty: &str) -> bool {
        self.fields(ty).first().is_some_and(|it| it.name == "size")
    }

    /// The calls of a class, but for its `free` and those that a skin writes by hand.
    pub fn calls<'a>(&'a self, class: &str, by_hand: &[&str]) -> Vec<Call<'a>> {
        let calls = self.functions.iter().filter_map(|it| {
            let name = it.name.strip_prefix(class)?.strip_prefix('_')?;
            (name != "free" && !by_hand.contains(&&*it.name)).then(|| Call::new(it, class, name))
        });
        calls.collect()
    }
}

impl<T> Item<T> {
    fn new(name: &str, doc: &Documentation, body: T) -> Self {
        Self {
            name: name.into(),
            doc: first_paragraph(doc),
            body,
        }
    }
}

impl Item<Vec<Item<i32>>> {
    /// An enum's values, each with what is left of its name after the words that they all share.
    pub fn values(&self) -> impl Iterator<Item = (&str, &Item<i32>)> {
        let first = &self.body[0].name;
        let ends = first.match_indices('_').map(|(at, _)| at + 1);
        let is_shared = |&end: &usize| {
            self.body
                .iter()
                .all(|it| it.name.starts_with(&first[..end]))
        };
        let shared = ends.take_while(is_shared).last().unwrap_or(0);
        self.body.iter().map(move |it| (&it.name[shared..], it))
    }
}

impl<'a> Call<'a> {
    fn new(function: &'a Item<Vec<Value>>, class: &str, name: &'a str) -> Self {
        let arguments = &function.body[1..];
        let is_result = |it: &Value| it.is_pointer && !it.is_const;
        let (inputs, results) = arguments.split_at(
            arguments
                .iter()
                .position(is_result)
                .unwrap_or(arguments.len()),
        );
        let is_method = inputs.first().is_some_and(|it| it.ty == class);
        Self {
            symbol: &function.name,
            doc: &function.doc,
            name,
            is_method,
            inputs: (inputs.iter().skip(is_method.into()))
                .filter(|it| it.ty != "size_t")
                .collect(),
            gives: match results {
                [] => Gives::Nothing,
                [one] => Gives::One(one),
                [one, found] if found.name == "found" => Gives::Maybe(one),
                [items, capacity, _] if capacity.name == "capacity" => Gives::List(items),
                _ => panic!("{} must be written by hand", function.name),
            },
        }
    }

    /// With no object, these are about the room.
    pub fn has_optional_object(&self) -> bool {
        matches!(self.name, "get_properties" | "get_property")
    }

    /// A shape's changes give the shape back, so that they chain.
    pub fn chains(&self) -> bool {
        matches!(self.gives, Gives::Nothing) && self.symbol.starts_with("pxs_shape_")
    }
}

pub fn can_be_none(ty: &str, doc: &str) -> bool {
    matches!(ty, "pxs_id" | "pxs_index") && doc.contains("if any")
}

fn first_paragraph(doc: &Documentation) -> String {
    let lines = doc.doc_comment.iter().map(|line| line.trim());
    Vec::from_iter(lines.take_while(|line| !line.is_empty())).join(" ")
}

/// A comment in which each function that is in backticks has a skin's name for its class and itself.
pub fn translated(doc: &str, name: impl Fn(&str, &str) -> String) -> String {
    let pieces = doc.split('`').map(|piece| {
        let parts = piece.strip_prefix("pxs_").and_then(|it| it.split_once('_'));
        parts.map_or(piece.into(), |(class, call)| name(class, call))
    });
    pieces.collect()
}
