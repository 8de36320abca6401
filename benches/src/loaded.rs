//! The races in a loaded level: heroes with a controller, and bare moves.

use std::rc::Rc;
use std::time::Instant;

use pixelstep::{Feel, Rect, Velocity};
use pixelstep_benches::{Extra, HEROES, Loaded, Players, TICKS, Wish};

use crate::figures::Figures;
use crate::movers::packed::{Layout, Packed, Strips};
use crate::movers::rapier::{Rapier, Scenery};
use crate::races::{Entrant, entrant};
use crate::workload::{Contact, Mover, Run};

/// The top-left corner of a hero.
type Corner = (i32, i32);

/// What one tick did to a hero.
struct Outcome {
    corner: Corner,
    wall: bool,
    on_ground: bool,
}

trait Contender {
    fn step(&mut self, hero: usize, wish: Wish) -> Outcome;

    /// At rest.
    fn put(&mut self, hero: usize, corner: Corner);

    /// Moves all that is not a hero.
    fn play_extras(&mut self, tick: usize);
}

struct Course {
    starts: Vec<Corner>,
    /// A hero that leaves this starts again, or much of the race would be a fall through nothing.
    bounds: Rect,
}

impl Course {
    #[inline(never)]
    fn play(&self, mut contender: impl Contender) -> Run {
        let (mut players, mut corners) = (Players::default(), self.starts.clone());
        let (mut tick_times, mut distance, mut on_ground) = (Vec::new(), 0, 0);
        for tick in 0..TICKS {
            for (hero, corner) in corners.iter_mut().enumerate() {
                if tick == 0 || !self.bounds.contains(*corner) {
                    *corner = self.starts[hero];
                    contender.put(hero, *corner);
                }
            }
            let start = Instant::now();
            contender.play_extras(tick);
            players.play_tick(|hero, wish| {
                let outcome = contender.step(hero, wish);
                distance += outcome.corner.0.abs_diff(corners[hero].0);
                on_ground += u32::from(outcome.on_ground);
                corners[hero] = outcome.corner;
                outcome.wall
            });
            tick_times.push(start.elapsed());
        }
        Run {
            tick_times,
            end: corners,
            distance: f64::from(distance) / HEROES as f64,
            on_ground: f64::from(on_ground) / (HEROES * TICKS) as f64,
        }
    }
}

#[derive(Clone)]
struct Ours {
    loaded: Loaded,
    with_controller: bool,
    /// From a hero's corner to its feet.
    origin: (i32, i32),
}

impl Contender for Ours {
    fn step(&mut self, hero: usize, wish: Wish) -> Outcome {
        let moved = if self.with_controller {
            self.loaded.update(hero, wish)
        } else {
            self.loaded.move_body(hero, wish)
        };
        Outcome {
            corner: (
                moved.position.x - self.origin.0,
                moved.position.y - self.origin.1,
            ),
            wall: moved.blocked_x.is_some(),
            on_ground: moved.floor.is_some(),
        }
    }

    fn put(&mut self, hero: usize, (x, y): Corner) {
        let (controller, feet) = (
            &mut self.loaded.controllers[hero],
            (x + self.origin.0, y + self.origin.1),
        );
        controller.set_velocity(Velocity::ZERO).unwrap();
        self.loaded.world.teleport(controller.body(), feet).unwrap();
    }

    fn play_extras(&mut self, tick: usize) {
        self.loaded.extras.play_tick(&mut self.loaded.world, tick);
    }
}

/// What moves a box by a velocity, and knows nothing of buttons.
trait Peer {
    fn move_by(&mut self, hero: usize, velocity: (f32, f32)) -> (Corner, Contact);

    fn put(&mut self, hero: usize, corner: Corner);

    fn play_extras(&mut self, _tick: usize) {}
}

/// The least that stands in for a `Controller`: the same running speed, gravity and hop.
#[derive(Clone, Copy)]
struct Legs {
    run: f32,
    hop: f32,
    gravity: f32,
    top_fall: f32,
}

impl Legs {
    fn like(feel: Feel) -> Self {
        let ticks = f32::from(feel.ticks_to_apex());
        let take_off = 2.0 * f32::from(feel.jump_height()) / ticks;
        Self {
            run: feel.run_speed(),
            // The button is let go at once, which halves a jump.
            hop: take_off / 2.0,
            gravity: take_off / ticks,
            top_fall: feel.fall_speed(),
        }
    }
}

struct Theirs<P> {
    peer: P,
    /// `None` for bare moves.
    legs: Option<Legs>,
    /// Each hero's speed downwards, and whether it is on the ground.
    heroes: [(f32, bool); HEROES],
}

impl<P> Theirs<P> {
    fn new(peer: P, legs: Option<Legs>) -> Self {
        Self {
            peer,
            legs,
            heroes: [(0.0, true); HEROES],
        }
    }
}

impl<P: Peer> Contender for Theirs<P> {
    fn step(&mut self, hero: usize, wish: Wish) -> Outcome {
        let (vy, on_ground) = self.heroes[hero];
        let (vx, vy) = self.legs.map_or(wish.velocity(), |legs| {
            let fall = legs.top_fall.min(vy + legs.gravity);
            (
                if wish.right { legs.run } else { -legs.run },
                if wish.jump && on_ground {
                    -legs.hop
                } else {
                    fall
                },
            )
        });
        let (
            corner,
            Contact {
                wall, blocked_y, ..
            },
        ) = self.peer.move_by(hero, (vx, vy));
        let on_ground = blocked_y && vy > 0.0;
        self.heroes[hero] = (if blocked_y { 0.0 } else { vy }, on_ground);
        Outcome {
            corner,
            wall,
            on_ground,
        }
    }

    fn put(&mut self, hero: usize, corner: Corner) {
        self.heroes[hero] = (0.0, true);
        self.peer.put(hero, corner);
    }

    fn play_extras(&mut self, tick: usize) {
        self.peer.play_extras(tick);
    }
}

impl Peer for Rapier {
    fn move_by(&mut self, hero: usize, velocity: (f32, f32)) -> (Corner, Contact) {
        let contact = Self::move_by(self, hero, velocity);
        (self.position(hero), contact)
    }

    fn put(&mut self, hero: usize, corner: Corner) {
        Self::put(self, hero, corner);
    }

    fn play_extras(&mut self, tick: usize) {
        Self::play_extras(self, tick);
    }
}

/// The packed loop, on the level's solid alone: it has no one-ways and no sensors.
#[derive(Clone)]
struct PlainLoop {
    packed: Packed<Strips>,
    /// The part of the level that its bitmap has.
    area: Rect,
    fractions: [f32; HEROES],
}

impl PlainLoop {
    fn new(loaded: &Loaded, size: (i32, i32), course: &Course) -> Self {
        // No move from inside the course's bounds reaches the edge of this.
        let area = grown(
            course.bounds,
            loaded.hero.height() + 4 * loaded.hero.feel.fall_speed() as u32 + 16,
        );
        let is_solid = |x, y| loaded.level.solid().contains((x + area.x, y + area.y));
        let strips = Strips::new((area.width as i32, area.height as i32), is_solid);
        Self {
            packed: Packed::new(strips, size, &course.starts),
            area,
            fractions: [0.0; HEROES],
        }
    }
}

impl Peer for PlainLoop {
    fn move_by(&mut self, hero: usize, (vx, vy): (f32, f32)) -> (Corner, Contact) {
        let total = self.fractions[hero] + vx;
        // A fall is at least a pixel, which is how it finds the ground.
        let (dx, dy) = (total as i32, if vy > 0.0 { vy.max(1.0) } else { vy } as i32);
        self.fractions[hero] = total - dx as f32;
        let contact = self.packed.move_body(hero, dx, dy);
        let (x, y) = self.packed.position(hero);
        ((x + self.area.x, y + self.area.y), contact)
    }

    fn put(&mut self, hero: usize, (x, y): Corner) {
        self.packed.put(hero, (x - self.area.x, y - self.area.y));
    }
}

fn grown(rect: Rect, by: u32) -> Rect {
    Rect::new(
        rect.x - by as i32,
        rect.y - by as i32,
        rect.width + 2 * by,
        rect.height + 2 * by,
    )
}

pub fn entrants(name: &str, loaded: &Loaded) -> Vec<Entrant> {
    let size = (loaded.hero.width() as i32, loaded.hero.height() as i32);
    let origin = loaded.hero.shape.origin();
    let starts = loaded.controllers.iter().map(|controller| {
        let frame = loaded.world.collider(controller.body()).unwrap().frame();
        (frame.x, frame.y)
    });
    let course = Rc::new(Course {
        starts: starts.collect(),
        bounds: grown(loaded.level.solid().frame(), 2 * loaded.hero.height()),
    });
    let figures = Rc::new(Figures::of(&loaded.level));
    let fits = loaded.hero.width() <= Strips::WIDEST_BODY;
    let plain_loop = fits.then(|| PlainLoop::new(loaded, size, &course));

    let mut entrants = Vec::new();
    let legs = Some(Legs::like(loaded.hero.feel));
    for (scene, legs, extras) in [
        ("busy", legs, Extra::ALL),
        ("quiet", legs, &[]),
        ("bare moves", None, &[]),
    ] {
        let loaded = Rc::new(loaded.clone().with(extras).unwrap());
        let mut enter = |contender: &str, play: Box<dyn Fn(&Course) -> Run>| {
            let (ours, course) = (format!("{name}, {scene}/pixelstep"), course.clone());
            entrants.push(entrant(
                format!("{name}, {scene}/{contender}"),
                Some(&ours),
                move || play(&course),
            ));
        };
        let ours = Ours {
            loaded: Loaded::clone(&loaded),
            with_controller: legs.is_some(),
            origin: (origin.x, origin.y),
        };
        enter(
            "pixelstep",
            Box::new(move |course| course.play(ours.clone())),
        );
        if let Some(plain) = plain_loop.clone().filter(|_| extras.is_empty()) {
            enter(
                "packed loop, in strips",
                Box::new(move |course| course.play(Theirs::new(plain.clone(), legs))),
            );
        }
        for (contender, scenery) in [
            ("Rapier, segments", Scenery::Segments),
            ("Rapier, boxes", Scenery::ConvexPieces),
        ] {
            let (figures, loaded) = (figures.clone(), loaded.clone());
            enter(
                contender,
                Box::new(move |course| {
                    let rapier = Rapier::in_level(&figures, scenery, size, &course.starts);
                    course.play(Theirs::new(rapier.with_extras(&loaded), legs))
                }),
            );
        }
    }
    entrants
}
