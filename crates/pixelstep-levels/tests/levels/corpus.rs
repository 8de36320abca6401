//! Levels from real games, which are not ours to ship. To run these, name their folder:
//! `PIXELSTEP_CORPUS=folder cargo test -p pixelstep-levels -- --ignored`.

use std::collections::BTreeMap;
use std::fs;
use std::io::BufReader;
use std::path::PathBuf;

use pixelstep::Shape;
use pixelstep_levels::{Level, Options, TileShape};

use crate::support::one_ways;

fn path(name: &str) -> PathBuf {
    let folder = std::env::var_os("PIXELSTEP_CORPUS").expect("PIXELSTEP_CORPUS names the folder");
    PathBuf::from(folder).join(name)
}

fn table(name: &str) -> Vec<BTreeMap<String, String>> {
    let text = fs::read_to_string(path(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header = lines.next().unwrap();
    let rows: Vec<_> = lines
        .map(|cells| header.clone().zip(cells).collect())
        .collect();
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}

fn union_count(shapes: &[Shape]) -> u64 {
    let union = shapes.iter().cloned().reduce(|mut union, shape| {
        union.fill(&shape, (0, 0));
        union
    });
    union.map_or(0, |union| union.pixel_count())
}

#[test]
#[ignore = "needs PIXELSTEP_CORPUS"]
fn defaults_give_the_games_own_collision() {
    let mut wrong = Vec::new();
    for row in table("defaults.tsv") {
        let level = Level::open(path(&row["file"]), &Options::default()).unwrap();
        let counts = [level.solid().pixel_count(), union_count(&one_ways(&level))];
        if counts != ["solid_pixels", "one_way_pixels"].map(|key| row[key].parse::<u64>().unwrap())
        {
            wrong.push(format!("{counts:?} for {row:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs PIXELSTEP_CORPUS"]
fn alpha_is_what_tiled_draws() {
    let mut wrong = Vec::new();
    for row in table("alpha.tsv") {
        let layer = format!("layer:{}", row["layer"]).parse().unwrap();
        let options = Options::default()
            .with_solid(layer)
            .with_shape(TileShape::Alpha);
        let level = Level::open(path(&row["map"]), &options).unwrap();

        let file = fs::File::open(path(&row["expected_png"])).unwrap();
        let mut decoder = png::Decoder::new(BufReader::new(file));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().unwrap();
        let channels = reader.output_color_type().0.samples();
        let [left, mut y] = ["origin_x", "origin_y"].map(|key| row[key].parse::<i32>().unwrap());
        let (mut opaque, mut different) = (0, 0);
        while let Some(line) = reader.next_row().unwrap() {
            for (pixel, x) in line.data().chunks(channels).zip(left..) {
                let expected = pixel[channels - 1] >= 128;
                opaque += u64::from(expected);
                different += u64::from(level.solid().contains((x, y)) != expected);
            }
            y += 1;
        }
        assert_eq!(opaque.to_string(), row["alpha_ge_128"]);
        // Tiled smooths the edges of scaled and rotated objects.
        let allowed = if row["cross_check"].contains("tile objects") {
            opaque / 100
        } else {
            0
        };
        if different > allowed {
            wrong.push(format!(
                "{different} of {opaque} pixels differ in {}",
                row["map"]
            ));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs PIXELSTEP_CORPUS"]
fn every_game_loads_and_a_fixture_may_be_refused_by_name() {
    let mut wrong = Vec::new();
    for row in table("index.tsv") {
        let is_fixture = row["collision"].contains("fixture");
        match Level::open(path(&row["file"]), &Options::default()) {
            Ok(level) if is_fixture || level.solid().pixel_count() > 0 => {}
            Ok(_) => wrong.push(format!("{} has no solid", row["file"])),
            Err(error) => {
                let reasons = [
                    "only orthogonal maps",
                    "the default rules find no collision",
                ];
                if !is_fixture
                    || !reasons
                        .iter()
                        .any(|reason| error.to_string().contains(reason))
                {
                    wrong.push(error.to_string());
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
