//! Worlds that are turned or mirrored, behind calls that are not. A scene that is written once,
//! upright, can so be played with every down.

use pixelstep::{
    Bounce, Bounced, Collider, Encounter, Error, Hit, Id, Moved, MovedAlong, PlatformMoved, Point,
    Rect, Shape, Side, Velocity, World,
};

pub(crate) type Xy = (i32, i32);

pub(crate) const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];

/// Multiplies `x` and `y` by `signs`, and then perhaps exchanges them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Symmetry {
    pub signs: Xy,
    pub swaps: bool,
}

impl Symmetry {
    pub(crate) const NONE: Self = Self {
        signs: (1, 1),
        swaps: false,
    };

    pub(crate) fn all() -> Vec<Self> {
        let signs = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
        [false, true]
            .map(|swaps| signs.map(|signs| Self { signs, swaps }))
            .concat()
    }

    /// One that takes `Bottom` to `down`.
    pub(crate) fn to(down: Side) -> Self {
        let Point { x, y } = down.unit();
        Self {
            signs: (1, x + y),
            swaps: x != 0,
        }
    }

    pub(crate) fn inverse(self) -> Self {
        Self {
            signs: self.order(self.signs),
            ..self
        }
    }

    /// This one, and then `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        let signs = self.order(next.signs);
        Self {
            signs: (self.signs.0 * signs.0, self.signs.1 * signs.1),
            swaps: self.swaps != next.swaps,
        }
    }

    /// Exchanges a pair if it exchanges the axes.
    pub(crate) fn order<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.swaps { (y, x) } else { (x, y) }
    }

    /// A distance, or a corner between pixels, as a position is.
    pub(crate) fn xy(self, (x, y): Xy) -> Xy {
        self.order((x * self.signs.0, y * self.signs.1))
    }

    pub(crate) fn pixel(self, (x, y): Xy) -> Xy {
        let Rect { x, y, .. } = self.rect(Rect::new(x, y, 1, 1));
        (x, y)
    }

    pub(crate) fn rect(self, rect: Rect) -> Rect {
        let [a, b] = [(rect.x, rect.y), (rect.right(), rect.bottom())].map(|at| self.xy(at));
        Rect::new(
            a.0.min(b.0),
            a.1.min(b.1),
            a.0.abs_diff(b.0),
            a.1.abs_diff(b.1),
        )
    }

    pub(crate) fn side(self, side: Side) -> Side {
        let unit = self.xy(xy(side.unit()));
        SIDES
            .into_iter()
            .find(|side| xy(side.unit()) == unit)
            .unwrap()
    }

    pub(crate) fn velocity(self, velocity: impl Into<Velocity>) -> Velocity {
        let (x, y) = self.xy(velocity.into().to_bits().into());
        Velocity::from_bits(x, y)
    }

    pub(crate) fn shape(self, shape: &Shape) -> Shape {
        let mut shape = shape.clone().with_origin(shape.origin()).unwrap();
        if self.signs.0 < 0 {
            shape = shape.flipped_x();
        }
        if self.signs.1 < 0 {
            shape = shape.flipped_y();
        }
        if !self.swaps {
            return shape;
        }
        let origin = shape.origin();
        let has = |x, y| shape.contains((y as i32 - origin.x, x as i32 - origin.y));
        let swapped = if shape.pixel_count() == u64::from(shape.width() * shape.height()) {
            Shape::rect(shape.height(), shape.width())
        } else {
            Shape::from_fn(shape.height(), shape.width(), has)
        };
        swapped.unwrap().with_origin((origin.y, origin.x)).unwrap()
    }
}

pub(crate) fn xy(Point { x, y }: Point) -> Xy {
    (x, y)
}

/// Plays a scene in an empty world, under each of the eight symmetries.
pub(crate) fn every_way(scene: impl Fn(&mut Turned)) {
    for symmetry in Symmetry::all() {
        println!("{symmetry:?}");
        scene(&mut Turned::new(symmetry, (0, 0)));
    }
}

/// As [`every_way`], insisting that all give the same result.
pub(crate) fn alike_every_way<T: PartialEq + std::fmt::Debug>(
    scene: impl Fn(&mut Turned) -> T,
) -> T {
    let upright = scene(&mut Turned::new(Symmetry::NONE, (0, 0)));
    for symmetry in Symmetry::all().into_iter().skip(1) {
        assert_eq!(
            scene(&mut Turned::new(symmetry, (-70, 33))),
            upright,
            "{symmetry:?}"
        );
    }
    upright
}

/// A world under a symmetry, and then shifted. What goes in and comes out is neither.
#[derive(Clone)]
pub(crate) struct Turned {
    pub world: World,
    pub symmetry: Symmetry,
    shift: Xy,
}

impl Turned {
    pub(crate) fn new(symmetry: Symmetry, shift: Xy) -> Self {
        Self {
            world: World::new(),
            symmetry,
            shift,
        }
    }

    /// A position in the real world.
    pub(crate) fn real(&self, at: Xy) -> Xy {
        let (x, y) = self.symmetry.xy(at);
        (x + self.shift.0, y + self.shift.1)
    }

    pub(crate) fn unreal(&self, Point { x, y }: Point) -> Xy {
        self.symmetry
            .inverse()
            .xy((x - self.shift.0, y - self.shift.1))
    }

    /// A surface speed that does the same for bodies that were upright.
    pub(crate) fn real_belt(&self, speed: f32) -> f32 {
        speed * self.symmetry.signs.0 as f32
    }

    pub(crate) fn put(&mut self, collider: Collider) -> Id {
        let mut real = Collider::new(collider.kind(), self.symmetry.shape(collider.shape()))
            .at(self.real(xy(collider.position())))
            .with_down(self.symmetry.side(collider.down()))
            .with_surface_speed(self.real_belt(collider.surface_speed()))
            .with_rules(collider.rules())
            .with_layers(collider.layers());
        if collider.mask() != collider.layers() {
            real = real.with_mask(collider.mask());
        }
        self.world.add(real).unwrap()
    }

    pub(crate) fn at(&self, id: Id) -> Xy {
        self.unreal(self.world.position(id).unwrap())
    }

    pub(crate) fn frame(&self, id: Id) -> Rect {
        let frame = self.world.collider(id).unwrap().frame();
        let (x, y) = (frame.x - self.shift.0, frame.y - self.shift.1);
        self.symmetry.inverse().rect(Rect { x, y, ..frame })
    }

    pub(crate) fn down(&self, id: Id) -> Side {
        self.symmetry
            .inverse()
            .side(self.world.collider(id).unwrap().down())
    }

    pub(crate) fn set_down(&mut self, id: Id, down: Side) {
        self.world.set_down(id, self.symmetry.side(down)).unwrap();
    }

    pub(crate) fn teleport(&mut self, id: Id, at: Xy) {
        self.world.teleport(id, self.real(at)).unwrap();
    }

    pub(crate) fn set_shape(&mut self, id: Id, shape: &Shape) -> Result<(), Error> {
        self.world.set_shape(id, self.symmetry.shape(shape))
    }

    pub(crate) fn fit_shape(&mut self, id: Id, shape: &Shape) -> Result<(), Error> {
        self.world.fit_shape(id, self.symmetry.shape(shape))
    }

    pub(crate) fn go(&mut self, id: Id, velocity: impl Into<Velocity>) -> Moved {
        let moved = self.world.move_body(id, self.symmetry.velocity(velocity));
        self.unreal_move(moved.unwrap())
    }

    pub(crate) fn shoot(&mut self, id: Id, velocity: impl Into<Velocity>) -> Moved {
        let moved = self
            .world
            .move_straight(id, self.symmetry.velocity(velocity));
        self.unreal_move(moved.unwrap())
    }

    pub(crate) fn drive(&mut self, id: Id, velocity: impl Into<Velocity>) -> PlatformMoved {
        let velocity = self.symmetry.velocity(velocity);
        let moved = self.world.move_platform(id, velocity);
        self.unreal_drive(moved.unwrap())
    }

    /// -1 if clockwise is anticlockwise in the real world.
    pub(crate) fn handedness(&self) -> f32 {
        let Symmetry { signs, swaps } = self.symmetry;
        (signs.0 * signs.1 * if swaps { -1 } else { 1 }) as f32
    }

    pub(crate) fn turn(&mut self, id: Id, degrees: f32) -> PlatformMoved {
        let moved = self.world.turn_platform_to(id, degrees * self.handedness());
        self.unreal_drive(moved.unwrap())
    }

    pub(crate) fn bounce(&mut self, id: Id, velocity: Velocity, bounce: Bounce) -> Bounced {
        let velocity = self.symmetry.velocity(velocity);
        let mut bounced = self.world.move_bouncing(id, velocity, bounce).unwrap();
        bounced.position = self.unreal(bounced.position).into();
        bounced.velocity = self.symmetry.inverse().velocity(bounced.velocity);
        self.unturn_hits(&mut bounced.encounters, [&mut bounced.hit]);
        bounced
    }

    pub(crate) fn run(&mut self, id: Id, speed: f32) -> MovedAlong {
        let mut along = self
            .world
            .move_along(id, speed * self.handedness())
            .unwrap();
        along.moved = self.unreal_move(along.moved);
        self.unturn_hits(&mut [], [&mut along.blocked]);
        along.tangent = self
            .symmetry
            .inverse()
            .velocity(along.tangent * self.handedness());
        along
    }

    pub(crate) fn reshape(&mut self, id: Id, shape: &Shape) -> PlatformMoved {
        let moved = self.world.reshape_platform(id, self.symmetry.shape(shape));
        self.unreal_drive(moved.unwrap())
    }

    fn unreal_drive(&self, mut moved: PlatformMoved) -> PlatformMoved {
        moved.position = self.unreal(moved.position).into();
        self.unturn_hits(&mut moved.encounters, []);
        moved
    }

    fn unreal_move(&self, mut moved: Moved) -> Moved {
        moved.position = self.unreal(moved.position).into();
        (moved.blocked_x, moved.blocked_y) =
            self.symmetry.order((moved.blocked_x, moved.blocked_y));
        self.unturn_hits(
            &mut moved.encounters,
            [&mut moved.blocked_x, &mut moved.blocked_y],
        );
        moved
    }

    fn unturn_hits<'a, const N: usize>(
        &self,
        others: &'a mut [Encounter],
        own: [&'a mut Option<Hit>; N],
    ) {
        for hit in others
            .iter_mut()
            .map(|other| &mut other.blocked)
            .chain(own)
            .flatten()
        {
            hit.side = self.symmetry.inverse().side(hit.side);
        }
    }
}
