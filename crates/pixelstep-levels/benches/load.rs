//! The time and memory that loading takes, for a big Tiled map and one of ten times its area, and
//! for one level and all ten of an LDtk project.
//!
//! `cargo bench -p pixelstep-levels` measures generated maps. Add `-- LEVEL...` for files of your own.

use std::fmt::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;
use pixelstep_levels::{Error, Level, Options, Project};
use serde_json::json;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<(), Error> {
    let options = Options::default();
    for path in std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"))
    {
        measure(&path, || Level::open(&path, &options))?;
        if Level::open(&path, &options)?.level_names().len() > 1 {
            measure("all its levels", || {
                Project::open(&path, &options).map(first)
            })?;
        }
    }
    for (columns, rows) in [(512, 512), (2560, 1024)] {
        let map = caves(columns, rows);
        measure("generated caves", || {
            Level::read("caves.tmx", &options, |_| Ok(map.clone().into_bytes()))
        })?;
    }
    let project = rooms(10);
    let read = |_: &Path| Ok(project.clone().into_bytes());
    measure("one generated room", || {
        Level::read("rooms.ldtk", &options, read)
    })?;
    measure("all ten", || {
        Project::read("rooms.ldtk", &options, read).map(first)
    })
}

fn first(project: Project) -> Level {
    project.into_levels().swap_remove(0)
}

/// Levels of 48 x 32 cells, each with walls and the tiles that the editor's rules draw on them.
fn rooms(count: u32) -> String {
    let is_wall = |cell: &u32| cell / 48 % 8 == 7 || cell.is_multiple_of(48);
    let cells: Vec<_> = (0..48 * 32).map(|cell| u32::from(is_wall(&cell))).collect();
    let tiles = (0..48 * 32).map(|cell| {
        json!({"px": [cell % 48 * 16, cell / 48 * 16], "src": [0, 0], "f": 0, "t": 0, "d": [9, cell], "a": 1})
    });
    let layer = json!({"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "__cWid": 48,
        "__cHei": 32, "intGridCsv": cells, "autoLayerTiles": Vec::from_iter(tiles)});
    let levels = (0..count).map(|n| {
        json!({"identifier": format!("Room_{n}"), "worldX": 768 * n, "pxWid": 768, "pxHei": 512, "layerInstances": [layer]})
    });
    json!({"defs": {}, "levels": Vec::from_iter(levels)}).to_string()
}

fn measure(name: &str, load: impl Fn() -> Result<Level, Error>) -> Result<(), Error> {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let bounds = load()?.bounds();
    let peak = (HEAP.peak_usage() - before) as f64 / 1e6;
    let mut best = Duration::MAX;
    for _ in 0..9 {
        let start = Instant::now();
        load()?;
        best = best.min(start.elapsed());
    }
    println!(
        "{:>5} x {:<5} px  {best:>8.1?}  {peak:>6.1} MB peak  {name}",
        bounds.width, bounds.height
    );
    Ok(())
}

/// 16 px tiles: ragged floors of mixed blocks and slopes, with an object for every 64 cells.
fn caves(columns: u32, rows: u32) -> String {
    let mut map = format!(
        r#"<map orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="unused.png"/>
<tile id="0"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
</tileset><layer name="Ground"><data encoding="csv">"#
    );
    let mut objects = String::new();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let floor = 10 + (column / 5 * 7 + row / 16) % 4;
        let gid = match row % 16 {
            depth if depth > floor => 2 + (column + row) % 3,
            depth => u32::from(depth == floor && column % 5 == 4),
        };
        _ = write!(map, "{gid},");
        if row % 8 == 0 && column % 8 == 0 {
            let (x, y) = (column * 16, row * 16);
            _ = write!(
                objects,
                r#"<object type="coin" x="{x}" y="{y}" width="8" height="8"><properties>
<property name="worth" type="int" value="5"/></properties></object>"#
            );
        }
    }
    map + r#"</data></layer><objectgroup name="Things">"# + &objects + "</objectgroup></map>"
}
