//! What `check` prints.

use std::collections::BTreeMap;

use pixelstep::{Kind, Point, Rect, Shape};
use pixelstep_levels::{Level, Part};
use pixelstep_sandbox::Sandbox;
use serde::Serialize;
use serde_json::{Value, json};

use super::findings::{self, Finding, Findings};
use crate::terminal::counted;

/// The report for people lists no more findings than this.
const LISTED: usize = 50;

pub(super) struct Report<'a> {
    pub(super) name: &'a str,
    pub(super) level: &'a Level,
    pub(super) sandbox: &'a Sandbox,
    pub(super) findings: &'a Findings,
}

/// The output of `--json`.
#[derive(Serialize)]
pub(super) struct Json<'a> {
    #[serde(flatten)]
    rest: Value,
    /// As `Value`s, long paths would take thirty times the memory.
    platforms: Vec<PlatformJson<'a>>,
}

#[derive(Serialize)]
struct PlatformJson<'a> {
    name: &'a str,
    one_way: bool,
    path: Vec<[i32; 2]>,
    speed: f64,
}

impl Report<'_> {
    pub(super) fn warning_count(&self) -> usize {
        self.findings.count + self.warnings().len()
    }

    /// The loader's warnings, and one if the level was not searched to its end.
    fn warnings(&self) -> Vec<String> {
        let unfinished = self.findings.stopped_at.map(|y| {
            format!("the level is too detailed to search: snags from y = {y} down are not counted")
        });
        let warnings = self.level.warnings().iter().cloned();
        warnings.chain(unfinished).collect()
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let (level, hero, start) = (self.level, self.sandbox.hero(), self.sandbox.start());
        let Rect { width, height, .. } = level.bounds();
        let tiles = level
            .tile_size()
            .map(|size| format!(" in tiles of {size}"))
            .unwrap_or_default();
        let mut lines = vec![
            format!("{}: {width}x{height} px{tiles}", self.name),
            String::new(),
            "Chosen".into(),
        ];
        lines.extend(level.choices().iter().map(|choice| format!("  {choice}")));

        lines.extend([String::new(), "Loaded".into()]);
        let mut row = |name: &str, value: String| lines.push(format!("  {name:9}{value}"));
        let extent = level.solid().bounds().map(
            |Rect {
                 x,
                 y,
                 width,
                 height,
             }| format!(", within {width}x{height} at {x},{y}"),
        );
        row(
            "solid",
            format!(
                "{} px{}",
                level.solid().pixel_count(),
                extent.unwrap_or_default()
            ),
        );
        row("one-way", format!("{} px", self.one_way_pixels()));
        for sensor in self.still(Kind::Sensor) {
            row(
                "sensor",
                format!("{}, {} px", sensor.name(), sensor.shape().pixel_count()),
            );
        }
        for (name, pixels) in self.materials() {
            row("material", format!("{name}, {pixels} px"));
        }
        row("moving", counted(level.platforms().len(), "platform"));
        row("objects", level.objects().len().to_string());
        let why = match hero.spawn {
            None => " (there is no spawn, so this is standable ground)",
            Some(_) if self.sandbox.buried_spawn().is_some() => " (it does not fit at the spawn)",
            Some(_) => "",
        };
        row(
            "hero",
            format!(
                "{}x{} px, jumps {} px, slope_max {}, starts at {},{}{why}",
                hero.width(),
                hero.height(),
                hero.feel.jump_height(),
                hero.rules.slope_max(),
                start.x,
                start.y
            ),
        );

        lines.push(String::new());
        lines.extend(
            self.warnings()
                .iter()
                .map(|warning| format!("warning: {warning}")),
        );
        let numbered = (1..).zip(&self.findings.listed).take(LISTED);
        lines.extend(numbered.map(|(number, finding)| format!("warning {number}: {finding}")));
        if let more @ 1.. = self.findings.count.saturating_sub(LISTED) {
            let listed = self.findings.listed.len();
            lines.push(format!("and {more} more; --json lists {listed}"));
        }
        lines.push(counted(self.warning_count(), "warning"));
        lines
    }

    /// Fields may be added, but never changed or removed.
    pub(super) fn json(&self) -> Json<'_> {
        let (level, hero) = (self.level, self.sandbox.hero());
        let rect = |rect: Rect| json!([rect.x, rect.y, rect.width, rect.height]);
        let point = |point: Point| json!([point.x, point.y]);
        let sensors = self
            .still(Kind::Sensor)
            .map(|sensor| json!({ "name": sensor.name(), "pixels": sensor.shape().pixel_count() }));
        let materials = (self.materials().into_iter())
            .map(|(name, pixels)| json!({ "name": name, "pixels": pixels }));
        let platforms = level.parts().iter().filter_map(|part| {
            let route = part.route()?;
            Some(PlatformJson {
                name: part.name(),
                one_way: part.kind() == Kind::OneWay,
                path: route.points().iter().map(|at| [at.x, at.y]).collect(),
                speed: route.speed().into(),
            })
        });
        let findings = self.findings.listed.iter().map(|finding| {
            let Finding { at, kind, repeats } = *finding;
            let mut fields = json!({ "kind": kind.name(), "x": at.x, "y": at.y, "repeats": repeats, "message": finding.to_string() });
            if let findings::Kind::Snag { height, .. } = kind {
                fields["height"] = height.into();
            }
            fields
        });
        let rest = json!({
            "bounds": rect(level.bounds()),
            "tile_size": level.tile_size(),
            "solid_pixels": level.solid().pixel_count(),
            "solid_bounds": rect(level.solid().bounds().unwrap_or_default()),
            "one_way_pixels": self.one_way_pixels(),
            "sensors": Value::from_iter(sensors),
            "materials": Value::from_iter(materials),
            "spawn": hero.spawn.map(point),
            "hero": {
                "width": hero.width(),
                "height": hero.height(),
                "jump_height": hero.feel.jump_height(),
                "start": point(self.sandbox.start()),
            },
            "choices": level.choices(),
            "warnings": self.warnings(),
            "findings": Value::from_iter(findings),
            "finding_count": self.findings.count,
        });
        Json {
            rest,
            platforms: platforms.collect(),
        }
    }

    /// The parts of this kind that do not move.
    fn still(&self, kind: Kind) -> impl Iterator<Item = &Part> {
        let parts = self.level.parts().iter();
        parts.filter(move |part| part.kind() == kind && part.route().is_none())
    }

    /// How many pixels each material has, in all its parts.
    fn materials(&self) -> BTreeMap<&str, u64> {
        let mut materials = BTreeMap::new();
        for part in self.level.parts() {
            if let Some(name) = part.material() {
                *materials.entry(name).or_default() += part.shape().pixel_count();
            }
        }
        materials
    }

    /// The one-way shapes can overlap, and a pixel counts once.
    fn one_way_pixels(&self) -> u64 {
        let union = self
            .still(Kind::OneWay)
            .map(|part| part.shape().clone())
            .reduce(|mut union, shape| {
                union.fill(&shape, (0, 0));
                union
            });
        union.as_ref().map_or(0, Shape::pixel_count)
    }
}
