//! No output replaces a file that the level names, though loading never opens it.

use crate::Folder;

const OUTPUTS: [&str; 8] = [
    "check --png",
    "check --mask",
    "reach --goal 4,4 --png",
    "reach --goal 4,4 --gif",
    "reach --goal 4,4 --record",
    "run --ticks 1 --gif",
    "run --ticks 1 --trace",
    "play --record",
];

/// Each output in turn must refuse each of `own`, and a file that nothing names is replaced.
#[track_caller]
fn assert_kept(level: &str, files: &[(&str, &str)], own: &[&str]) {
    let art = own.iter().map(|name| (*name, "art"));
    let all: Vec<_> = art.chain(files.iter().copied()).collect();
    let folder = Folder::with(&all);
    for name in own.iter().chain(files.iter().map(|(name, _)| name)) {
        let before = folder.read(name);
        for output in OUTPUTS {
            let error = folder.fails(&format!("{output} {name} {level}"));
            assert!(error.contains("cannot write: it is "), "{name}: {error}");
            assert_eq!(folder.read(name), before, "{output} {name}");
        }
    }
    for _ in 0..2 {
        folder.ok(&format!("check {level} --png Ground.png --mask Ground"));
    }
}

fn map(content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="1" height="2" tilewidth="16" tileheight="16">{content}
<layer name="Ground"><data encoding="csv">0,1</data></layer></map>"#
    )
}

fn tileset(image: &str) -> String {
    format!(
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="{image}"/></tileset>"#
    )
}

#[test]
fn a_tiled_map_keeps_its_images_and_the_files_in_its_properties() {
    let map = map(&(tileset("r&amp;b.png")
        + r#"<tileset firstgid="9" source="..\sets\props.tsj"/>
<properties><property name="music" type="file" value="../tune"/></properties>
<imagelayer name="Sky"><image source="../art/sky.jpg"/></imagelayer>"#));
    let props =
        r#"{"tilewidth":8,"tileheight":8,"tiles":[{"id":0,"image":"..\/art\/caf\u00e9.png"}]}"#;
    let project = r#"{"automappingRulesFile":"rules.txt","propertyTypes":[]}"#;
    assert_kept(
        "maps/a.tmx",
        &[
            ("maps/a.tmx", &map),
            ("sets/props.tsj", props),
            ("game.tiled-project", project),
        ],
        &[
            "maps/r&b.png",
            "tune",
            "art/sky.jpg",
            "art/café.png",
            "rules.txt",
        ],
    );
}

#[test]
fn a_tiled_world_keeps_the_maps_that_were_not_loaded() {
    let world = r#"{"maps":[{"fileName":"a.tmx","width":16,"height":32},{"fileName":"b.tmx","x":16,"width":16,"height":32}],
"patterns":[{"regexp":"c(\\d)_(\\d)\\.tmx"}]}"#;
    assert_kept(
        "all.world",
        &[
            ("all.world", world),
            ("a.tmx", &map(&tileset("a.png"))),
            ("b.tmx", &map(r#"<tileset firstgid="1" source="b.tsx"/>"#)),
            ("b.tsx", &tileset("b.png")),
            ("c1_1.tmx", &map(&tileset("c.png"))),
        ],
        &["a.png", "b.png", "c.png"],
    );
}

#[test]
fn an_ldtk_project_keeps_its_art_and_its_other_levels() {
    let project = r#"{"defs":{"tilesets":[{"uid":1,"relPath":"tiles.png"}]},"levels":[
{"identifier":"A","pxWid":8,"pxHei":16,"bgRelPath":"sky.png","layerInstances":[{"__identifier":"Walls",
"__type":"IntGrid","__gridSize":8,"__cWid":1,"__cHei":2,"intGridCsv":[0,1]}]},
{"identifier":"B","externalRelPath":"game/B.ldtkl"}]}"#;
    let other = r#"{"fieldInstances":[{"__type":"Array<FilePath>","__value":["boss.png"]}]}"#;
    assert_kept(
        "game.ldtk",
        &[("game.ldtk", project), ("game/B.ldtkl", other)],
        &["tiles.png", "sky.png", "boss.png"],
    );
}

const WALL: &str = r#"{"solid":true,"spriteId":{"name":"sWall","path":"sprites/sWall/sWall.yy"},}"#;
const SPRITE: &str = r#"{"width":16,"height":16,"bbox_left":0,"bbox_top":0,"bbox_right":15,"bbox_bottom":15,
"collisionKind":1,"frames":[{"name":"f0"}],"sequence":{"xorigin":0,"yorigin":0}}"#;

#[test]
fn a_gamemaker_project_keeps_all_its_assets() {
    let project = r#"{"resourceType":"GMProject","resources":[{"id":{"name":"r","path":"rooms/r/r.yy"}},
{"id":{"name":"oWall","path":"objects/oWall/oWall.yy"}},{"id":{"name":"sWall","path":"sprites/sWall/sWall.yy"}},
{"id":{"name":"jump","path":"sounds/jump/jump.yy"},},],}"#;
    let room = r#"{"roomSettings":{"Width":16,"Height":32},"layers":[{"name":"Instances","instances":[
{"objectId":{"name":"oWall","path":"objects/oWall/oWall.yy"},"x":0,"y":16}]}]}"#;
    assert_kept(
        "Game.yyp",
        &[
            ("Game.yyp", project),
            ("rooms/r/r.yy", room),
            ("objects/oWall/oWall.yy", WALL),
            ("sprites/sWall/sWall.yy", SPRITE),
        ],
        &[
            "sprites/sWall/f0.png",
            "sprites/sWall/layers/f0/l0.png",
            "objects/oWall/Step_0.gml",
            "Sounds/jump/jump.wav",
            "datafiles/map.png",
        ],
    );
}

#[test]
fn an_old_gamemaker_project_keeps_all_its_assets() {
    let project = r"<assets><rooms><room>rooms\r</room></rooms><objects><object>objects\oWall</object></objects>
<sprites><sprite>sprites\sWall</sprite></sprites><backgrounds><background>background\sky</background></backgrounds></assets>";
    let room = r#"<room><width>16</width><height>32</height><instances><instance objName="oWall" x="0" y="16"/></instances></room>"#;
    let sprite = "<sprite><width>16</width><height>16</height><xorig>0</xorig><yorigin>0</yorigin><colkind>1</colkind>
<bbox_left>0</bbox_left><bbox_top>0</bbox_top><bbox_right>15</bbox_right><bbox_bottom>15</bbox_bottom></sprite>";
    assert_kept(
        "Game.project.gmx",
        &[
            ("Game.project.gmx", project),
            ("rooms/r.room.gmx", room),
            (
                "objects/oWall.object.gmx",
                "<object><solid>-1</solid><spriteName>sWall</spriteName></object>",
            ),
            ("sprites/sWall.sprite.gmx", sprite),
        ],
        &["sprites/images/sWall_0.png", "background/images/sky.png"],
    );
}

#[test]
fn art_that_is_missing_is_not_made_up() {
    let folder = Folder::with(&[("a.tmx", &map(&tileset("art.png")))]);
    assert!(
        folder
            .fails("check a.tmx --png ./art.png")
            .contains("files of the level")
    );
    assert_eq!(folder.names(), ["a.tmx"]);
}

#[test]
#[cfg(unix)]
fn art_is_known_through_links() {
    use std::os::unix::fs::symlink;

    let folder = Folder::with(&[
        ("real/a.tmx", &map(&tileset("art.png"))),
        ("real/art.png", "art"),
    ]);
    symlink("real/a.tmx", folder.path("a.tmx")).unwrap();
    symlink("real/art.png", folder.path("soft.png")).unwrap();
    std::fs::hard_link(folder.path("real/art.png"), folder.path("hard.png")).unwrap();
    for name in ["real/art.png", "soft.png", "hard.png"] {
        folder.fails(&format!("check a.tmx --png {name}"));
        assert_eq!(folder.read(name), "art");
    }
}
