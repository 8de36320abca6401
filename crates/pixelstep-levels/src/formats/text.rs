//! A text map: one character a tile.
//!
//! Maps must open forever, so the legend and the settings may gain entries but never change one.

use std::rc::Rc;

use crate::classify::Context;
use crate::classify::labels::Labels;
use crate::classify::scene::{At, Defaults, Form, Layer, Placed, Role, Scene, Thing};
use crate::error::{Error, Result, quoted};
use crate::raster::affine::{Affine, Xy, to_point};
use crate::raster::figure::Outline;
use crate::raster::grid::{Chunk, Grid};

const DEFAULT_TILE_SIZE: u32 = 8;
const SPAWN: char = '@';

/// An outline in quarters of a tile.
type Quarters = &'static [Xy];

const BLOCK: Quarters = &[[0., 0.], [4., 0.], [4., 4.], [0., 4.]];
const PLANK: Quarters = &[[0., 0.], [4., 0.], [4., 1.], [0., 1.]];
const SLOPE: Quarters = &[[0., 4.], [4., 0.], [4., 4.]];
const GENTLE_LOW: Quarters = &[[0., 4.], [4., 2.], [4., 4.]];
const GENTLE_HIGH: Quarters = &[[0., 4.], [0., 2.], [4., 0.], [4., 4.]];
const STEEP_LOW: Quarters = &[[0., 4.], [2., 0.], [4., 0.], [4., 4.]];
const STEEP_HIGH: Quarters = &[[2., 4.], [4., 0.], [4., 4.]];
const CEILING: Quarters = &[[0., 0.], [4., 0.], [4., 4.]];

/// A character, the one for its mirror image, its class, its role and its outline.
const LEGEND: [(char, Option<char>, &str, Role, Quarters); 12] = [
    ('#', None, "block", Role::Solid, BLOCK),
    ('/', Some('\\'), "slope", Role::Solid, SLOPE),
    ('u', Some('d'), "slope", Role::Solid, GENTLE_LOW),
    ('U', Some('D'), "slope", Role::Solid, GENTLE_HIGH),
    ('J', Some('L'), "slope", Role::Solid, STEEP_LOW),
    ('j', Some('l'), "slope", Role::Solid, STEEP_HIGH),
    ('7', Some('F'), "ceiling", Role::Solid, CEILING),
    ('-', None, "plank", Role::OneWay, PLANK),
    ('<', Some('>'), "ramp", Role::OneWay, SLOPE),
    ('H', None, "ladder", Role::Sensor("ladder"), BLOCK),
    ('T', None, "ladder", Role::Sensor("ladder"), BLOCK),
    ('T', None, "plank", Role::OneWay, PLANK),
];

fn parts_of(symbol: char) -> impl Iterator<Item = (bool, &'static str, Role<'static>, Quarters)> {
    LEGEND
        .iter()
        .filter(move |(plain, mirrored, ..)| *plain == symbol || *mirrored == Some(symbol))
        .map(move |&(plain, _, class, role, outline)| (plain != symbol, class, role, outline))
}

struct TextMap {
    tile_size: u32,
    /// The rows that are not blank.
    rows: Vec<Chunk>,
    /// Column and row.
    spawn: Option<Xy>,
}

pub(crate) fn read(text: &str, cx: &mut Context) -> Result<Scene> {
    let map = parse(text, cx)?;
    let width = map.rows.iter().map(|row| row.width).max();
    let (Some(width), Some(last)) = (width, map.rows.last()) else {
        return Err(Error::new("the text map has no rows"));
    };
    let tile = f64::from(map.tile_size);
    let bounds = cx.bounds([f64::from(width) * tile, f64::from(last.row + 1) * tile])?;
    let cell_size @ [_, side] = cx.cell_size([tile; 2])?;
    let feet =
        (map.spawn).map(|[column, row]| to_point([(column + 0.5) * side, (row + 1.0) * side]));
    let spawn = feet
        .transpose()?
        .map(|feet| (feet, "rule: the @ of the legend".to_owned()));

    let grid = Grid {
        origin: [0.0; 2],
        cell_size,
        chunks: map.rows,
    };
    let mut things = Vec::new();
    for (cell, count) in grid.census(&mut cx.budget)? {
        for (mirrored, class, role, quarters) in parts_of(char::from(cell as u8)) {
            let place = Affine::IDENTITY
                .flip([mirrored, false], [4.0; 2])
                .scale([side / 4.0; 2]);
            let mut placed = Placed::rectangle(quarters[2], place);
            if ![BLOCK, PLANK].contains(&quarters) {
                placed.outline = Outline::Polygon(quarters.into());
            }
            things.push(Thing {
                own: vec![Rc::new(Labels::of_class(class))],
                count,
                form: Form::Outline("tile", placed),
                at: At::Cell(cell),
                verdict: Some((role, "the legend")),
                ..Thing::default()
            });
        }
    }
    Ok(Scene {
        bounds,
        tile_size: Some(side as u32),
        layers: vec![Layer {
            grid: Some(grid),
            things,
            ..Layer::default()
        }],
        defaults: Defaults::legend(spawn),
        ..Scene::default()
    })
}

fn parse(text: &str, cx: &mut Context) -> Result<TextMap> {
    let mut map = TextMap {
        tile_size: DEFAULT_TILE_SIZE,
        rows: Vec::new(),
        spawn: None,
    };
    let lines = text
        .trim_start_matches('\u{feff}')
        .lines()
        .flat_map(|line| line.trim_end().split('\r'));
    let mut row = 0;
    for (line, number) in lines.map(str::trim_end).zip(1..) {
        let at = |column: usize, error: Error| error.at_line(number, Some(column + 1));
        cx.budget.cells.spend(line.len().max(1) as u64)?;
        if line.starts_with(';') {
            continue;
        }
        if let Some(setting) = line.strip_prefix('!') {
            map.tile_size = parse_tile_size(setting).map_err(|error| at(0, error))?;
            continue;
        }
        if !line.is_empty() {
            cx.budget.keep(0)?;
            let mut cells = Vec::with_capacity(line.len());
            for (column, symbol) in line.chars().enumerate() {
                if symbol == SPAWN && map.spawn.replace([column as f64, f64::from(row)]).is_some() {
                    return Err(at(column, Error::new("there is a second spawn '@'")));
                }
                cells.push(parse_cell(symbol).map_err(|error| at(column, error))?);
            }
            map.rows.push(Chunk {
                column: 0,
                row,
                width: cells.len() as u32,
                cells,
            });
        }
        row += 1;
    }
    Ok(map)
}

fn parse_cell(symbol: char) -> Result<u32> {
    match symbol {
        '.' | ' ' | SPAWN => Ok(0),
        _ if parts_of(symbol).next().is_some() => Ok(symbol.into()),
        _ => {
            let mut legend = vec!['.', SPAWN];
            legend.extend(
                LEGEND
                    .iter()
                    .flat_map(|&(plain, mirrored, ..)| [Some(plain), mirrored])
                    .flatten(),
            );
            legend.dedup();
            let legend: Vec<_> = legend.into_iter().map(String::from).collect();
            Err(Error::new(format!(
                "unknown character {symbol:?}; the legend has {}",
                legend.join(" ")
            )))
        }
    }
}

fn parse_tile_size(setting: &str) -> Result<u32> {
    let size = setting
        .trim()
        .strip_prefix("tile")
        .and_then(|size| size.trim().parse().ok());
    size.filter(|size| (4..=1024).contains(size))
        .ok_or_else(|| {
            Error::new(format!(
                "unknown setting {}; expected \"!tile N\" with N from 4 to 1024",
                quoted(&format!("!{setting}"))
            ))
        })
}
