//! Classifies a scene's things, and paints those that collide.

use std::collections::BTreeMap;

use super::context::Context;
use super::doubts::Doubts;
use super::evidence::Evidence;
use super::matches::Matches;
use super::painter::{Painter, part};
use super::picker::{Fate, Picker};
use super::ranking::rank;
use super::rules::{Choice, Rules};
use super::scene::{At, Defaults, Form, Layer, LayerKind, Role, Scene, Spawn};
use super::subject::Subject;
use super::{landmarks, spawn};
use crate::error::{Result, listed, printable, quoted};
use crate::level::{Level, Part, Surface};
use crate::raster::plan::{Canvas, Palette, Plan};
use crate::source::gather;

pub(crate) fn build(mut scene: Scene, cx: &mut Context) -> Result<Level> {
    cx.files.check_complete()?;

    let picker = Picker::new(cx.options);
    let ignored = drop_ignored(&mut scene.layers, &picker);
    for layer in &mut scene.layers {
        layer.is_taken = picker.takes(layer);
    }
    let evidence = Evidence::new(&scene, cx.evidence_work);
    let choices = matches!(scene.defaults, Defaults::Shared).then(|| rank(&scene, &evidence));

    let mut painter = Painter::new(&picker);
    let (mut fates, mut stamps) = (Vec::new(), Vec::new());
    for (index, layer) in scene.layers.iter().enumerate() {
        let rules = (choices.as_ref()).map(|choices| Rules::new(layer, choices[index]));
        let painted = painter.layer(layer, rules.as_ref(), cx);
        let (own_fates, own_stamps) = painted.map_err(|error| match layer.labels.is_empty() {
            true => error,
            false => error.at(format!("layer {}", quoted(layer.name()))),
        })?;
        fates.push(own_fates);
        stamps.push(own_stamps);
    }
    cx.files.check_complete()?;
    if picker.uses_rules && !painter.report.has_ground() && cx.options.solid.is_empty() {
        cx.evidence_work += evidence.work();
        return Err(Matches::no_collision(&scene.layers));
    }

    let (spawn, doubts) = match &scene.defaults {
        Defaults::Shared => {
            let choices = choices.as_deref().unwrap_or_default();
            let spawn = spawn::find(&scene.layers, |at| ignored.binary_search(&at).is_ok());
            let doubts = Doubts {
                scene: &scene,
                choices,
                fates: &fates,
                evidence: &evidence,
                spawn: spawn.as_ref().and_then(|spawn| spawn.marker),
                shape: cx.options.shape,
            };
            let warnings = || [doubts.guesses(), doubts.unused()].concat();
            (spawn, picker.uses_rules.then(warnings))
        }
        Defaults::Own { spawns, doubts, .. } => {
            let is_ignored = |at| ignored.binary_search(&at).is_ok();
            let spawn = spawns
                .iter()
                .find(|spawn| !spawn.marker.is_some_and(is_ignored));
            let open = doubts.iter().filter(|(at @ [layer, thing], _)| {
                fates[*layer][*thing] != Fate::Settled && !is_ignored(*at)
            });
            let doubts = open.map(|(_, warning)| warning.clone());
            (spawn.cloned(), picker.uses_rules.then(|| doubts.collect()))
        }
    };
    doubts
        .into_iter()
        .flatten()
        .for_each(|doubt| cx.warn(doubt));
    cx.evidence_work += evidence.work();
    let mut lines = painter.notes;
    lines.extend(painter.report.lines(&scene.layers));
    let [classes, layers] = landmarks::unused(&scene.layers, |at @ [layer, thing]| {
        fates[layer][thing] == Fate::Unused && spawn.as_ref().is_none_or(|it| it.marker != Some(at))
    });
    if !classes.is_empty() {
        let classes = listed(classes.iter().map(|class| quoted(&class.text)));
        lines.push(format!("left as objects: classes {classes}"));
    }
    let unused = (classes.iter().map(|name| format!("class:{}", name.typed())))
        .chain(layers.iter().map(|name| format!("layer:{}", name.typed())))
        .collect();
    let goal_tiles = landmarks::goal_tiles(&scene.layers);
    cx.budget.data.spend(512 * goal_tiles.len() as u64)?;
    lines.push(match &spawn {
        Some(Spawn { feet, reason, .. }) => format!("spawn: ({}, {}) ({reason})", feet.x, feet.y),
        None => "spawn: none in the level".to_owned(),
    });
    let tile_size = (scene.tile_size).or_else(|| tile_size(&scene.layers, choices.as_deref()?));

    let hero_size = spawn.as_ref().and_then(|spawn| {
        let [layer, thing] = spawn.marker?;
        let layer = &scene.layers[layer];
        spawn::hero_size(layer, &layer.things[thing], tile_size)
    });

    let (mut plan, mut objects) = (Plan::default(), Vec::new());
    for (layer, stamps) in scene.layers.into_iter().zip(stamps) {
        let mut palette = Palette::new();
        for (thing, stamps) in layer.things.into_iter().zip(stamps) {
            match thing.at {
                At::Object(listed) => {
                    objects.push(listed.object);
                    plan.loose.extend(stamps);
                }
                _ if stamps.is_empty() => {}
                At::Map => plan.loose.extend(stamps),
                At::Cell(cell) => palette.entry(cell).or_default().extend(stamps),
                At::Spots(grid) => plan.grids.push((*grid, gather([(1, stamps)]))),
            }
        }
        plan.grids.extend(
            layer
                .grid
                .filter(|_| !palette.is_empty())
                .map(|grid| (grid, palette)),
        );
    }
    // A shape of a few pixels still takes room, and a world has thousands.
    cx.budget.data.spend(4096 * painter.sheets.len() as u64)?;
    let feet = spawn.as_ref().map(|spawn| spawn.feet);
    let canvas = plan.paint(&mut scene.bounds, feet, scene.clip, &mut cx.budget)?;
    let mut parts = parts(canvas, painter.sheets);
    parts.extend(painter.platforms);

    let mut level = Level::new(scene.bounds, parts);
    if !level.has_ground() {
        cx.warn("what was chosen has no solid or one-way pixel".to_owned());
    }
    level.tile_size = tile_size;
    level.spawn = feet;
    level.hero_size = hero_size.filter(|&(width, _)| spawn::fits_ladders(&level, width));
    level.objects = objects;
    level.goal_tiles = goal_tiles;
    level.unused = unused;
    level.choices = lines.iter().map(|line| printable(line)).collect();
    level.warnings = std::mem::take(&mut cx.warnings);
    level.properties = scene.properties;
    Ok(level)
}

/// Takes away the pixels of what is ignored, so that no rule sees it. Returns where that was.
fn drop_ignored(layers: &mut [Layer], picker: &Picker) -> Vec<[usize; 2]> {
    let mut ignored = Vec::new();
    for (at, layer) in layers.iter_mut().enumerate() {
        for index in 0..layer.things.len() {
            if picker.ignores(&Subject::new(layer, &layer.things[index])) {
                layer.things[index].form = Form::None;
                ignored.push([at, index]);
            }
        }
    }
    ignored
}

/// That of the ground, or else of any values, or else of the first layer.
fn tile_size(layers: &[Layer], choices: &[Choice]) -> Option<u32> {
    let all = layers.iter().zip(choices);
    let (main, _) = all
        .min_by_key(|(layer, choice)| (!choice.used.is_solid(), layer.kind != LayerKind::Values))?;
    main.tile_size
}

fn parts(mut canvas: Canvas, sheets: BTreeMap<(Role, Surface), usize>) -> Vec<Part> {
    let mut parts = vec![part(Role::Solid, canvas.blank, Surface::default())];
    for ((role, surface), index) in sheets {
        for has_ramps in [false, true] {
            let Some(shape) = canvas.sheets.remove(&(index, has_ramps)) else {
                continue;
            };
            if role == Role::Solid && surface == Surface::default() {
                parts[0].shape = shape;
                continue;
            }
            // Where two layers have the pixel, the material is what a body stands on.
            if role == Role::Solid {
                parts[0].shape.carve(&shape, (0, 0));
            }
            parts.push(Part {
                has_ramps,
                ..part(role, shape, surface.clone())
            });
        }
    }
    parts
}
