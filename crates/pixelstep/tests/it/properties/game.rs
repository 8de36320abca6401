//! Random rooms, settings and buttons for a controller, and playing them.

use pixelstep::{Collider, Controller, Feel, Filter, Id, Input, Kind, Point, Shape, Side, World};
use proptest::prelude::*;

use super::tally::Tally;

const LADDER: u64 = 7;
/// Half the room's width and height.
const ROOM: i32 = 40;

/// One of the ways to lay a game out: its down, and whether its left and right change places.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub down: Side,
    pub is_mirrored: bool,
}

impl Layout {
    pub(super) const UPRIGHT: Self = Self {
        down: Side::Bottom,
        is_mirrored: false,
    };

    fn sign(self) -> i32 {
        if self.is_mirrored { -1 } else { 1 }
    }

    pub(super) fn point(self, (x, y): (i32, i32)) -> (i32, i32) {
        let x = x * self.sign();
        match self.down {
            Side::Bottom => (x, y),
            Side::Top => (x, -y),
            Side::Left => (-y, x),
            Side::Right => (y, -x),
        }
    }

    fn quarters(self, quarters: (i32, i32)) -> (f32, f32) {
        let (x, y) = self.point(quarters);
        (x as f32 / 4.0, y as f32 / 4.0)
    }

    fn side(self, side: Side) -> Side {
        let unit = Point::from(self.point((side.unit().x, side.unit().y)));
        SIDES.into_iter().find(|it| it.unit() == unit).unwrap()
    }

    /// Turned about its origin.
    fn shape(self, shape: &Shape) -> Shape {
        let frame = shape.frame();
        let (x0, y0) = self.point((frame.x, frame.y));
        let (x1, y1) = self.point((frame.right(), frame.bottom()));
        let turned = Shape::empty(x0.abs_diff(x1), y0.abs_diff(y1)).unwrap();
        let mut turned = turned.with_origin((-x0.min(x1), -y0.min(y1))).unwrap();
        let dot = Shape::rect(1, 1).unwrap();
        let pixels =
            (frame.y..frame.bottom()).flat_map(|y| (frame.x..frame.right()).map(move |x| (x, y)));
        for (x, y) in pixels.filter(|&pixel| shape.contains(pixel)) {
            let (x, y) = self.point((2 * x + 1, 2 * y + 1));
            turned.fill(&dot, (x.div_euclid(2), y.div_euclid(2)));
        }
        turned
    }

    fn input(self, mut input: Input) -> Input {
        if self.is_mirrored {
            (input.left, input.right, input.stick) = (input.right, input.left, -input.stick);
        }
        input
    }
}

pub(super) const SIDES: [Side; 4] = [Side::Bottom, Side::Top, Side::Left, Side::Right];

#[derive(Clone, Debug)]
pub(super) struct Prop {
    pub kind: Kind,
    shape: Shape,
    at: (i32, i32),
    down: Side,
    /// In quarters of a pixel, as is `velocity`.
    pub belt: i32,
    velocity: (i32, i32),
}

#[derive(Clone, Debug)]
pub(super) enum Call {
    Hold(Input, u8),
    Throw((i32, i32)),
    Push((i32, i32)),
    Jump,
    Ignore(u16),
    /// To one of the props, at this pixel.
    Hook(usize, (i32, i32)),
    Unhook,
    Drive((i32, i32)),
}

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub props: Vec<Prop>,
    figures: [Shape; 2],
    feel: Feel,
    /// Whether its sensors are water, and not ladders.
    is_wet: bool,
    pub calls: Vec<Call>,
}

fn shapes(
    widths: std::ops::Range<u32>,
    heights: std::ops::Range<u32>,
) -> impl Strategy<Value = Shape> {
    (widths, heights, 0..6).prop_map(|(width, height, form)| {
        let shape = match form {
            0 => Shape::ellipse(width, height),
            1 => Shape::from_fn(width, height, |x, y| (y + 1) * width > x * height),
            _ => Shape::rect(width, height),
        };
        let feet = (width as i32 / 2, height as i32);
        shape.unwrap().with_origin(feet).unwrap()
    })
}

fn props() -> impl Strategy<Value = Prop> {
    use Kind::{OneWay, PushableBody, Sensor, Solid};
    let kinds = prop::sample::select(&[Solid, Solid, OneWay, OneWay, Sensor, Sensor, PushableBody]);
    let rarely = |range| prop_oneof![3 => Just(0), 1 => range];
    let at = (-ROOM..ROOM, prop_oneof![Just(ROOM), -10..ROOM]);
    let motion = (rarely(-8..8), rarely(-6..6), rarely(-6..6));
    (kinds, shapes(2..30, 2..40), at, 0..12usize, motion).prop_map(
        |(kind, shape, at, down, (belt, vx, vy))| Prop {
            kind,
            shape,
            at,
            down: *(SIDES.get(down).filter(|_| kind == OneWay)).unwrap_or(&Side::Bottom),
            belt,
            velocity: (vx, vy),
        },
    )
}

pub(super) fn feels() -> impl Strategy<Value = Feel> {
    // Each setting keeps its default half of the time.
    prop::collection::vec(prop::option::of(0..16u8), 36).prop_map(|numbers| {
        let mut numbers = numbers.into_iter();
        let mut feel = Feel::default()
            .with_dash_ticks(6)
            .with_wall_climb(true)
            .with_air_jumps(1);
        let mut vary = |set: &dyn Fn(Feel, u8) -> Feel| {
            feel = numbers
                .next()
                .unwrap()
                .map_or(feel, |number| set(feel, number));
        };
        for set in [
            Feel::with_run_speed,
            Feel::with_fall_speed,
            Feel::with_wall_slide_speed,
            Feel::with_climb_speed,
            Feel::with_crouch_speed,
            Feel::with_wall_climb_speed,
            Feel::with_dash_speed,
            Feel::with_wall_jump_speed,
            Feel::with_gravity_scale,
            Feel::with_fall_gravity,
            Feel::with_apex_gravity,
            Feel::with_apex_speed,
        ] {
            vary(&|feel, number| set(feel, f32::from(number) * 0.3));
        }
        for set in [
            Feel::with_ticks_to_apex,
            Feel::with_ticks_to_run,
            Feel::with_air_ticks_to_run,
            Feel::with_ticks_to_stop,
            Feel::with_ticks_to_turn,
            Feel::with_air_ticks_to_stop,
            Feel::with_air_ticks_to_turn,
            Feel::with_coyote_ticks,
            Feel::with_buffer_ticks,
            Feel::with_unstick_radius,
            Feel::with_air_jumps,
            Feel::with_dash_ticks,
            Feel::with_dash_nudge,
            Feel::with_wall_jump_reach,
            Feel::with_wall_jump_lock_ticks,
            Feel::with_wall_coyote_ticks,
        ] {
            vary(&set);
        }
        for set in [
            Feel::with_variable_jump,
            Feel::with_drop_through,
            Feel::with_lift_momentum,
            Feel::with_wall_slide,
            Feel::with_wall_jump,
            Feel::with_wall_climb,
        ] {
            vary(&|feel, number| set(feel, number > 7));
        }
        vary(&|feel, number| feel.with_jump_height(u16::from(number) * 4));
        vary(&|feel, number| feel.with_wind(f32::from(number.saturating_sub(8)) * 0.2));
        feel
    })
}

pub(super) fn inputs() -> impl Strategy<Value = Input> {
    let stick = prop_oneof![3 => Just(0), 1 => -100..=100i8];
    (any::<u8>(), any::<bool>(), stick).prop_map(|(buttons, may_dash, stick)| {
        let mut input = Input::from(u16::from(buttons));
        (input.dash, input.stick) = (input.dash && may_dash, stick);
        input
    })
}

pub(super) fn cases() -> impl Strategy<Value = Case> {
    let quarters = || (-20..20, -20..20);
    let calls = prop_oneof![
        16 => (inputs(), 1..20u8).prop_map(|(input, ticks)| Call::Hold(input, ticks)),
        1 => quarters().prop_map(Call::Throw),
        1 => quarters().prop_map(Call::Push),
        1 => Just(Call::Jump),
        1 => (0..10u16).prop_map(Call::Ignore),
    ];
    let figures = [shapes(3..10, 8..14), shapes(3..12, 3..8)];
    let (props, calls) = (
        prop::collection::vec(props(), 2..8),
        prop::collection::vec(calls, 10..30),
    );
    (props, figures, feels(), calls).prop_map(|(props, figures, feel, calls)| Case {
        props,
        figures,
        feel,
        is_wet: false,
        calls,
    })
}

/// The same with ledges, water, momentum, loops, ropes and ticks that the game drives.
pub(super) fn acrobatic_cases() -> impl Strategy<Value = Case> {
    let place = || (-ROOM..ROOM, -ROOM..ROOM);
    let calls = prop_oneof![
        (0..3usize, place()).prop_map(|(prop, at)| Call::Hook(prop, at)),
        Just(Call::Unhook),
        Just(Call::Unhook),
        place().prop_map(Call::Drive),
    ];
    let calls = prop::collection::vec((0..10usize, calls), 0..6);
    (cases(), any::<[bool; 3]>(), calls).prop_map(|(mut case, [is_wet, rolls, loops], calls)| {
        case.is_wet = is_wet;
        // Chance seldom puts a ledge where the hero falls.
        case.props.extend([-16, 8].map(|x| Prop {
            kind: Kind::Solid,
            shape: Shape::rect(8, 20).unwrap(),
            at: (x, 0),
            down: Side::Bottom,
            belt: 0,
            velocity: (0, 0),
        }));
        case.feel = (case
            .feel
            .with_ledge_grab(true)
            .with_loops(loops)
            .with_loop_speed(1.0))
        .with_slope_gravity(if rolls { 0.125 } else { 0.0 });
        for (index, call) in calls {
            case.calls.insert(index, call);
        }
        case
    })
}

#[derive(Clone)]
pub(super) struct Game {
    pub world: World,
    pub hero: Controller,
    layout: Layout,
    pub movers: Vec<(Id, (i32, i32))>,
    pub ticks: u32,
}

impl Game {
    /// A closed room with the hero near its ceiling.
    pub(super) fn new(case: &Case, layout: Layout) -> Self {
        let mut world = World::new();
        let mut add = |kind, shape: &Shape, at, down, belt: i32| {
            // A belt's speed counts towards the world's greater x or y.
            let (x, y) = layout.point((belt, 0));
            let collider = Collider::new(kind, layout.shape(shape))
                .at(layout.point(at))
                .with_down(layout.side(down))
                .with_surface_speed((x + y) as f32 / 4.0)
                .with_rules(Controller::RULES);
            world.add(collider.with_tag(LADDER)).unwrap()
        };
        let (side, outside) = (2 * ROOM as u32 + 4, -ROOM - 2);
        let walls = Shape::from_fn(side, side, |x, y| x.min(y) < 2 || x.max(y) >= side - 2);
        add(
            Kind::Solid,
            &walls.unwrap(),
            (outside, outside),
            Side::Bottom,
            0,
        );
        let mut movers = Vec::new();
        for prop in &case.props {
            let id = add(prop.kind, &prop.shape, prop.at, prop.down, prop.belt);
            if prop.velocity != (0, 0) && !prop.kind.is_body() {
                movers.push((id, prop.velocity));
            }
        }
        let body = add(
            Kind::Body,
            &case.figures[0],
            (0, 16 - ROOM),
            Side::Bottom,
            0,
        );
        let mut hero = Controller::new(body)
            .with_feel(case.feel.with_wind(case.feel.wind() * layout.sign() as f32))
            .with_crouch(layout.shape(&case.figures[1]))
            .with_ladders(LADDER);
        if case.is_wet {
            hero.set_ladders(None);
            hero.set_water(Some(LADDER));
        }
        hero.set_facing([Side::Right, Side::Left][usize::from(layout.is_mirrored)]);
        let mut game = Self {
            world,
            hero,
            layout,
            movers,
            ticks: 0,
        };
        game.tick(Input::default());
        game
    }

    pub(super) fn tick(&mut self, input: Input) {
        self.move_platforms();
        self.hero
            .update(&mut self.world, self.layout.input(input))
            .unwrap();
    }

    pub(super) fn move_platforms(&mut self) {
        let sign = if self.ticks % 40 < 20 { 1 } else { -1 };
        for &(id, (x, y)) in &self.movers {
            let velocity = self.layout.quarters((x * sign, y * sign));
            self.world.move_platform(id, velocity).unwrap();
        }
        self.ticks += 1;
    }

    /// Makes a call that takes no time, or else returns the inputs to play.
    pub(super) fn call(&mut self, call: &Call) -> Vec<Input> {
        match *call {
            Call::Hold(input, ticks) => return vec![input; ticks.into()],
            Call::Throw(speed) => self.hero.set_velocity(self.layout.quarters(speed)).unwrap(),
            Call::Push(speed) => self.hero.add_velocity(self.layout.quarters(speed)).unwrap(),
            Call::Jump => self.hero.jump(),
            Call::Ignore(ticks) => self.hero.ignore_buttons(ticks),
            Call::Hook(prop, (x, y)) => {
                let (anchor, _) = self.world.colliders().nth(prop).unwrap();
                let (x, y) = self.layout.point((2 * x + 1, 2 * y + 1));
                (self
                    .hero
                    .hook(&self.world, anchor, (x.div_euclid(2), y.div_euclid(2))))
                .unwrap();
            }
            Call::Unhook => self.hero.unhook(),
            Call::Drive(speed) => {
                _ = self
                    .hero
                    .drive(&mut self.world, self.layout.quarters(speed))
                    .unwrap()
            }
        }
        Vec::new()
    }

    pub(super) fn is_in_a_solid(&self) -> bool {
        !self
            .world
            .overlaps(self.hero.body(), Filter::SOLIDS)
            .unwrap()
            .is_empty()
    }

    pub(super) fn count(&self, tally: &mut Tally) {
        let events = self.hero.events();
        tally.count_if(true, &format!("{:?}", self.hero.stance()));
        tally.count_if(events.jumped.is_some(), &format!("{:?}", events.jumped));
        tally.count_if(events.dropped, "drop");
        let anchor = self.world.attached_to(self.hero.body()).unwrap();
        tally.count_if(
            self.movers.iter().any(|it| Some(it.0) == anchor),
            "holds a mover",
        );
    }
}
