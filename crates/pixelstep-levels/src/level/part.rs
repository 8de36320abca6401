use pixelstep::{Collider, Kind, Point, Shape, Side};

use super::Route;

/// One collider of a level, with what the level says about it.
///
/// Use [`Level::parts`](crate::Level::parts) to give colliders your own tags or layers, or to make
/// entities of them.
///
/// ```
/// use pixelstep::World;
/// use pixelstep_levels::Level;
///
/// const LADDER: u64 = 1;
/// let mut world = World::new();
/// for part in Level::from_text("@H\n##")?.parts() {
///     let tag = if part.name() == "ladder" { LADDER } else { 0 };
///     world.add(part.collider().with_tag(tag))?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Part {
    pub(crate) kind: Kind,
    pub(crate) name: String,
    pub(crate) shape: Shape,
    pub(crate) route: Option<Route>,
    pub(crate) surface: Surface,
    /// Whether it is the shape that one-way ramps are kept apart in.
    pub(crate) has_ramps: bool,
}

/// What sets one piece of ground apart from the rest. The default is plain ground.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Surface {
    pub(crate) material: Option<String>,
    /// In 1/65536 px a tick.
    pub(crate) speed: i32,
    /// For a gate, the direction in which bodies pass it. A plain one-way has none.
    pub(crate) gate: Option<(i8, i8)>,
}

impl Surface {
    pub(crate) fn pixels_a_tick(&self) -> f32 {
        self.speed as f32 / 65536.0
    }
}

impl Part {
    /// Solid, one-way or sensor.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The name of a sensor or a moving platform. Other parts have an empty one.
    ///
    /// By the default rules, a sensor is `ladder`, `water`, `lava`, `spike`, `hazard`, `kill` or
    /// `acid`. [`Options::with_sensor`](crate::Options::with_sensor) gives other names.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its pixels. A moving platform's shape has its origin at its top-left corner. Any other is in
    /// map pixels.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Where a moving platform goes.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// The name given to [`Options::with_material`](crate::Options::with_material).
    pub fn material(&self) -> Option<&str> {
        self.surface.material.as_deref()
    }

    /// A belt's speed to the right, in pixels a tick. It is 0 for any other part.
    pub fn surface_speed(&self) -> f32 {
        self.surface.pixels_a_tick()
    }

    /// The direction in which a one-way stops bodies. It is `Bottom` for all but gates.
    pub fn down(&self) -> Side {
        match self.surface.gate {
            Some((1, _)) => Side::Left,
            Some((-1, _)) => Side::Right,
            Some((_, 1)) => Side::Top,
            _ => Side::Bottom,
        }
    }

    /// A collider for this part, at its starting position. No pixel is copied.
    pub fn collider(&self) -> Collider {
        let start = (self.route.as_ref()).map_or(Point::default(), |route| route.position(0));
        Collider::new(self.kind, self.shape.clone())
            .with_down(self.down())
            .with_surface_speed(self.surface_speed())
            .at(start)
    }
}
