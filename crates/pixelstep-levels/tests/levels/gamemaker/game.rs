//! Small GameMaker projects in memory, saved as each generation saves them.
//!
//! Assets are described in the JSON of the current one, with links as plain names.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use pixelstep_levels::{Error, Level, Options};
use serde_json::{Value as Json, json};

use crate::support::image;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Generation {
    Current,
    Studio2,
    Studio1,
}

pub(super) const GENERATIONS: [Generation; 3] = [
    Generation::Current,
    Generation::Studio2,
    Generation::Studio1,
];

#[derive(Clone, Default)]
pub(super) struct Game {
    /// The folder, name and content of each.
    assets: Vec<(&'static str, String, Json)>,
    /// The sprite, frame and picture of each.
    images: Vec<(String, String, Vec<u8>)>,
}

/// By path.
pub(super) struct Saved(pub(super) BTreeMap<String, Vec<u8>>);

fn merged(mut json: Json, more: Json) -> Json {
    for (key, value) in more.as_object().unwrap() {
        json[key] = value.clone();
    }
    json
}

pub(super) fn instance(object: &str, [x, y]: [i32; 2], more: Json) -> Json {
    let name = format!("inst_{x}_{y}");
    merged(
        json!({"name": name, "objectId": object, "x": x, "y": y, "scaleX": 1, "scaleY": 1, "rotation": 0}),
        more,
    )
}

pub(super) fn at(object: &str, position: [i32; 2]) -> Json {
    instance(object, position, json!({}))
}

pub(super) fn layer(name: &str, instances: &[Json]) -> Json {
    json!({"name": name, "instances": instances})
}

impl Game {
    /// With a 4 px block `sBlock`, and the object `oWall` that has it.
    pub(super) fn new() -> Self {
        let game = Self::default().sprite("sBlock", &["#### #### #### ####"], json!({}));
        game.object("oWall", json!({}))
    }

    /// Its mask is a rectangle as big as its frames, unless `more` says otherwise.
    pub(super) fn sprite(mut self, name: &str, frames: &[&str], more: Json) -> Self {
        let rows: Vec<_> = frames[0].split(' ').collect();
        let (width, height, mut names) = (rows[0].len(), rows.len(), Vec::new());
        for (index, frame) in frames.iter().enumerate() {
            names.push(json!({"name": format!("{name}_{index}")}));
            self.images
                .push((name.into(), format!("{name}_{index}"), image(frame)));
        }
        let sprite = json!({
            "width": width, "height": height, "collisionKind": 1, "collisionTolerance": 0,
            "bbox_left": 0, "bbox_top": 0, "bbox_right": width - 1, "bbox_bottom": height - 1,
            "sequence": {"xorigin": 0, "yorigin": 0}, "frames": names,
        });
        self.asset("sprites", name, merged(sprite, more))
    }

    pub(super) fn object(self, name: &str, more: Json) -> Self {
        let object = json!({"spriteId": "sBlock", "spriteMaskId": null, "parentObjectId": null, "solid": false, "visible": true});
        self.asset("objects", name, merged(object, more))
    }

    /// Of 32 x 16 px.
    pub(super) fn room(self, name: &str, layers: &[Json]) -> Self {
        self.room_with(name, json!({"layers": layers}))
    }

    pub(super) fn room_with(self, name: &str, more: Json) -> Self {
        let room = json!({"resourceType": "GMRoom", "roomSettings": {"Width": 32, "Height": 16}});
        self.asset("rooms", name, merged(room, more))
    }

    /// A room of one layer.
    pub(super) fn with(self, instances: &[Json]) -> Self {
        self.room("rOne", &[layer("Instances", instances)])
    }

    pub(super) fn asset(mut self, folder: &'static str, name: &str, content: Json) -> Self {
        self.assets.retain(|(_, other, _)| other != name);
        self.assets.push((folder, name.into(), content));
        self
    }

    #[track_caller]
    pub(super) fn load(&self, options: &Options) -> Level {
        self.save(Generation::Current).load(options).unwrap()
    }

    pub(super) fn save(&self, generation: Generation) -> Saved {
        let mut files = BTreeMap::new();
        let is_xml = generation == Generation::Studio1;
        for (folder, name, content) in &self.assets {
            let tag = folder.trim_end_matches('s');
            let (path, text) = match generation {
                Generation::Current => (yy(folder, name), with_commas(&current(content))),
                Generation::Studio2 => (yy(folder, name), format!("{:#}", studio_2(content))),
                Generation::Studio1 => (
                    format!("{folder}/{name}.{tag}.gmx"),
                    format!("<{tag}>{}</{tag}>", studio_1(tag, content)),
                ),
            };
            files.insert(path, text.into_bytes());
        }
        for (sprite, frame, png) in &self.images {
            let folder = if is_xml { "images" } else { sprite };
            files.insert(format!("sprites/{folder}/{frame}.png"), png.clone());
        }
        for (path, text) in self.project(generation) {
            files.insert(path.into(), text.into_bytes());
        }
        Saved(files)
    }

    fn project(&self, generation: Generation) -> Vec<(&'static str, String)> {
        let rooms = self.assets.iter().filter(|(folder, ..)| *folder == "rooms");
        // The list of assets is in no useful order.
        let assets = self.assets.iter().rev();
        match generation {
            Generation::Current => {
                let resources: Vec<_> = assets
                    .map(|(folder, name, _)| json!({"id": link(folder, name)}))
                    .collect();
                let order: Vec<_> = rooms
                    .map(|(folder, name, _)| json!({"roomId": link(folder, name)}))
                    .collect();
                let project = json!({
                    "resourceType": "GMProject", "resourceVersion": "2.0", "resources": resources,
                    "MetaData": {"IDEVersion": "2024.14.0.1"}, "RoomOrderNodes": [{"children": order}],
                });
                vec![("Game.yyp", with_commas(&project))]
            }
            Generation::Studio2 => {
                let resource = |name: &str, kind: &str, path: &str| json!({"Key": guid(name), "Value": {"resourceType": kind, "resourcePath": path.replace('/', "\\")}});
                let resources = assets.map(|(folder, name, _)| {
                    let kinds = [
                        ("rooms", "GMRoom"),
                        ("objects", "GMObject"),
                        ("sprites", "GMSprite"),
                        ("tilesets", "GMTileSet"),
                    ];
                    resource(name, BTreeMap::from(kinds)[folder], &yy(folder, name))
                });
                let folders = ["root", "rooms"]
                    .map(|name| resource(name, "GMFolder", &format!("views/{name}.yy")));
                let resources: Vec<_> = resources.chain(folders).collect();
                let order: Vec<_> = rooms.map(|(_, name, _)| guid(name)).collect();
                vec![
                    (
                        "Game.yyp",
                        json!({"modelName": "GMProject", "resources": resources}).to_string(),
                    ),
                    (
                        "views/root.yy",
                        json!({"isDefaultView": true, "children": [guid("rooms")]}).to_string(),
                    ),
                    (
                        "views/rooms.yy",
                        json!({"isDefaultView": false, "children": order}).to_string(),
                    ),
                ]
            }
            Generation::Studio1 => {
                let assets = self.assets.iter().map(|(folder, name, _)| {
                    let tag = folder.trim_end_matches('s');
                    format!(r#"<{folder} name="all"><{tag}>{folder}\{name}</{tag}></{folder}>"#)
                });
                vec![(
                    "Game.project.gmx",
                    format!(
                        "<!--A note-->\n<assets>{}</assets>",
                        assets.collect::<String>()
                    ),
                )]
            }
        }
    }
}

impl Saved {
    pub(super) fn project(&self) -> &str {
        self.0
            .keys()
            .find(|path| path.starts_with("Game."))
            .unwrap()
    }

    pub(super) fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        let file = self.0.iter().find(|(name, _)| path == *name);
        Ok(file.ok_or(ErrorKind::NotFound)?.1.clone())
    }

    pub(super) fn load(&self, options: &Options) -> Result<Level, Error> {
        Level::read(self.project(), options, |path| self.read(path))
    }

    #[track_caller]
    pub(super) fn without(mut self, path: &str) -> Self {
        self.0.remove(path).unwrap();
        self
    }

    #[track_caller]
    pub(super) fn replacing(mut self, path: &str, old: &str, new: &str) -> Self {
        let file = self.0.get_mut(path).unwrap();
        let text = str::from_utf8(file).unwrap();
        assert!(text.contains(old), "{text}");
        *file = text.replace(old, new).into_bytes();
        self
    }
}

const LINKS: [(&str, &str); 5] = [
    ("objectId", "objects"),
    ("parentObjectId", "objects"),
    ("spriteId", "sprites"),
    ("spriteMaskId", "sprites"),
    ("tilesetId", "tilesets"),
];

fn yy(folder: &str, name: &str) -> String {
    format!("{folder}/{name}/{name}.yy")
}

fn link(folder: &str, name: &str) -> Json {
    json!({"name": name, "path": yy(folder, name)})
}

fn guid(name: &str) -> String {
    name.bytes().map(|byte| format!("{byte:x}")).collect()
}

/// With a comma after the last item of every list and object.
fn with_commas(json: &Json) -> String {
    let text = format!("{json:#}");
    let lines = text.lines().map(
        |line| match line.ends_with(['{', '[', ',']) || line == "}" {
            true => format!("{line}\n"),
            false => format!("{line},\n"),
        },
    );
    lines.collect()
}

/// Turns every field, however deep, into any number of others.
fn rewritten(json: &Json, field: &impl Fn(&str, Json) -> Vec<(&str, Json)>) -> Json {
    match json {
        Json::Array(items) => items.iter().map(|item| rewritten(item, field)).collect(),
        Json::Object(fields) => fields
            .iter()
            .flat_map(|(key, value)| field(key, rewritten(value, field)))
            .collect(),
        _ => json.clone(),
    }
}

fn current(json: &Json) -> Json {
    rewritten(
        json,
        &|key, value| match (BTreeMap::from(LINKS).get(key), value.as_str()) {
            (Some(folder), Some(name)) => vec![(key, link(folder, name))],
            (_, Some(name)) if key == "propertyId" => vec![(key, link("objects", name))],
            _ => vec![(key, value)],
        },
    )
}

fn studio_2(json: &Json) -> Json {
    rewritten(json, &|key, value| {
        let id = || {
            json!(
                value
                    .as_str()
                    .map_or("00000000-0000-0000-0000-000000000000".into(), guid)
            )
        };
        let each =
            |change: &dyn Fn(&Json) -> Json| value.as_array().unwrap().iter().map(change).collect();
        match key {
            "objectId" => vec![("objId", id())],
            "spriteMaskId" => vec![("maskSpriteId", id())],
            "parentObjectId" | "spriteId" | "tilesetId" | "propertyId" => vec![(key, id())],
            "collisionKind" if value == 4 => vec![("colkind", json!(0)), ("sepmasks", json!(true))],
            "collisionKind" => vec![("colkind", value)],
            "collisionTolerance" => vec![("coltolerance", value)],
            "tileWidth" => vec![("tilewidth", value)],
            "tileHeight" => vec![("tileheight", value)],
            "sequence" => vec![
                ("xorig", value["xorigin"].clone()),
                ("yorig", value["yorigin"].clone()),
            ],
            "frames" => vec![(key, each(&|frame| json!({"id": frame["name"]})))],
            "properties" => vec![(
                key,
                each(&|old| match old["name"].as_str() {
                    Some(name) => merged(
                        old.clone(),
                        json!({"name": null, "varName": name, "id": guid(name)}),
                    ),
                    None => old.clone(),
                }),
            )],
            _ => vec![(key, value)],
        }
    })
}

fn studio_1(tag: &str, json: &Json) -> String {
    let text = |value: &Json| match value {
        Json::Null => "&lt;undefined&gt;".to_owned(),
        Json::Bool(flag) => (-i32::from(*flag)).to_string(),
        Json::String(text) => text.clone(),
        _ => value.to_string(),
    };
    let elements = |pairs: &[(&str, &str)]| -> String {
        let element = |(tag, at): &(&str, &str)| {
            format!("<{tag}>{}</{tag}>\n", text(json.pointer(at).unwrap()))
        };
        pairs.iter().map(element).collect()
    };
    let items = |list: &Json| list.as_array().cloned().unwrap_or_default().into_iter();
    match tag {
        "object" => {
            elements(&[
                ("spriteName", "/spriteId"),
                ("maskName", "/spriteMaskId"),
                ("parentName", "/parentObjectId"),
                ("solid", "/solid"),
                ("visible", "/visible"),
            ]) + "<events><string>x = 1</string></events>"
        }
        "sprite" => {
            let frames = items(&json["frames"])
                .map(|frame| format!(r"<frame>images\{}.png</frame>", text(&frame["name"])));
            elements(&[
                ("xorig", "/sequence/xorigin"),
                ("yorigin", "/sequence/yorigin"),
                ("colkind", "/collisionKind"),
                ("coltolerance", "/collisionTolerance"),
                ("width", "/width"),
                ("height", "/height"),
                ("bbox_left", "/bbox_left"),
                ("bbox_top", "/bbox_top"),
                ("bbox_right", "/bbox_right"),
                ("bbox_bottom", "/bbox_bottom"),
            ]) + &format!("<frames>{}</frames>", frames.collect::<String>())
        }
        _ => {
            let instances = items(&json["layers"])
                .flat_map(|layer| items(&layer["instances"]))
                .map(|of| {
                    let keys = ["name", "x", "y", "scaleX", "scaleY", "rotation"];
                    let attributes = keys.map(|key| format!(r#"{key}="{}""#, text(&of[key])));
                    format!(
                        r#"<instance objName="{}" {}/>"#,
                        text(&of["objectId"]),
                        attributes.join(" ")
                    )
                });
            let views = items(&json["views"])
                .map(|view| format!(r#"<view objName="{}"/>"#, text(&view["objectId"])));
            elements(&[
                ("width", "/roomSettings/Width"),
                ("height", "/roomSettings/Height"),
            ]) + &format!(
                "<views>{}</views><instances>{}</instances>",
                views.collect::<String>(),
                instances.collect::<String>()
            )
        }
    }
}
