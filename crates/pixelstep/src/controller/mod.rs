//! Game feel. This folder uses only the crate's public API, so a game can copy it and make it its
//! own. Start at `tick.rs`, which lists the abilities.

extern crate alloc;

mod axes;
mod crouch;
mod dash;
mod drop_through;
mod events;
mod fall;
mod feel;
#[cfg(feature = "serde")]
mod feel_file;
mod hold;
mod input;
mod jump;
mod ladder;
mod ledge;
mod momentum;
mod rates;
mod roll;
pub(crate) mod rope;
mod run;
mod sensors;
mod state;
mod swing;
mod tick;
mod top_down;
mod unstick;
mod update;
mod vector;
mod wall;
mod wall_climb;
mod water;

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

pub use self::events::{Events, Jump};
pub use self::feel::Feel;
pub use self::input::Input;
use self::rates::Rates;
pub use self::rope::MAX_ROPE_LENGTH;
use self::rope::Rope;
pub use self::state::Stance;
pub(crate) use self::state::State;
use crate::{Error, Id, MAX_SPEED, Rules, Shape, Side, Velocity};

/// One pixel. Speeds in this folder are in 1/65536 px a tick.
const PIXEL: i64 = Velocity::ONE_PIXEL as i64;
const TOP_SPEED: i64 = MAX_SPEED as i64 * PIXEL;
/// The farthest that it looks for a wall or a floor that has just moved away, in pixels.
const MOST_FOLLOWED: i32 = 16;

/// Turns buttons into moves: running, jumping with coyote time and a buffer, wall jumps, air jumps,
/// dashes, crouching, climbing, swimming, ropes and loops.
/// All in integers, so it is as deterministic as the world.
///
/// It follows its body's [down](crate::Collider::with_down), and steers a
/// [top-down](Rules::top_down) body in eight directions. It is cheap to clone, and two that are
/// equal behave alike, so a search can keep them in a hash set.
///
/// ```
/// use pixelstep::{Collider, Controller, Input, Shape, World};
///
/// let mut world = World::new();
/// world.add(Collider::solid(Shape::rect(320, 16)?).at((0, 12)))?;
/// let hero = world.add(Collider::body(Shape::rect(8, 12)?).with_rules(Controller::RULES))?;
/// let mut controller = Controller::new(hero);
/// for _tick in 0..15 {
///     controller.update(&mut world, Input::default().with_jump(true))?;
/// }
/// assert_eq!(world.position(hero)?.y, -28);
/// # Ok::<(), pixelstep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Controller {
    body: Id,
    feel: Feel,
    rates: Rates,
    pub(crate) crouch_shape: Option<Shape>,
    pub(crate) ladder_tag: Option<u64>,
    pub(crate) water_tag: Option<u64>,
    pub(crate) rope: Option<Rope>,
    /// The shape to go back to, while crouching.
    pub(crate) standing_shape: Option<Shape>,
    pub(crate) state: State,
    events: Events,
    /// False only if it has no momentum, ledge grab, water or rope. It affects only speed.
    is_acrobatic: bool,
}

impl Controller {
    /// The rules that go with the default feel: [`Rules::default`] with a 4 px corner nudge.
    pub const RULES: Rules = Rules::default().with_corner_nudge(4);

    /// Controls `body` with the default [`Feel`]. Crouching, ladders and water are off until set.
    pub fn new(body: Id) -> Self {
        Self {
            body,
            feel: Feel::default(),
            rates: Rates::of(&Feel::default()),
            crouch_shape: None,
            ladder_tag: None,
            water_tag: None,
            rope: None,
            standing_shape: None,
            state: State::START,
            events: Events::default(),
            is_acrobatic: true,
        }
    }

    /// Sets the feel.
    #[must_use]
    pub fn with_feel(mut self, feel: Feel) -> Self {
        self.set_feel(feel);
        self
    }

    /// Lets it crouch, in this shape, with its feet where they were. Standing up restores the
    /// shape that it had when it crouched.
    #[must_use]
    pub fn with_crouch(mut self, shape: Shape) -> Self {
        self.set_crouch(Some(shape));
        self
    }

    /// Lets it climb the sensors that have this tag, still or moving. A one-way across a ladder's
    /// top gives it somewhere to stand, and down climbs through that.
    #[must_use]
    pub fn with_ladders(mut self, tag: u64) -> Self {
        self.set_ladders(Some(tag));
        self
    }

    /// Lets it swim in the sensors that have this tag, once it is more than half under. A sensor's
    /// surface speed is a current.
    #[must_use]
    pub fn with_water(mut self, tag: u64) -> Self {
        self.set_water(Some(tag));
        self
    }

    /// Changes the tag of its [water](Self::with_water). With `None` it cannot swim.
    pub fn set_water(&mut self, tag: Option<u64>) {
        self.water_tag = tag;
        self.is_acrobatic |= tag.is_some();
    }

    /// The tag of its [water](Self::with_water), if it can swim.
    pub fn water(&self) -> Option<u64> {
        self.water_tag
    }

    /// The body that it moves.
    pub fn body(&self) -> Id {
        self.body
    }

    /// Its settings.
    pub fn feel(&self) -> Feel {
        self.feel
    }

    /// Changes its settings, as on ice or under water.
    pub fn set_feel(&mut self, feel: Feel) {
        if feel.fall_speed != self.feel.fall_speed {
            // A fall that kept to the old limit keeps to the new one.
            self.state.dropping &= self.state.velocity[1] > self.feel.fall_speed;
        }
        if feel != self.feel {
            (self.feel, self.rates) = (feel, Rates::of(&feel));
            self.is_acrobatic = true;
        }
    }

    /// Changes its [crouching shape](Self::with_crouch). With `None` it cannot crouch, and stands
    /// up as soon as there is room.
    pub fn set_crouch(&mut self, shape: Option<Shape>) {
        self.crouch_shape = shape;
    }

    /// Changes the tag of its [ladders](Self::with_ladders). With `None` it cannot climb them, and
    /// falls off any that it is on.
    pub fn set_ladders(&mut self, tag: Option<u64>) {
        self.ladder_tag = tag;
    }

    /// Its [crouching shape](Self::with_crouch), if it can crouch.
    pub fn crouch(&self) -> Option<&Shape> {
        self.crouch_shape.as_ref()
    }

    /// The tag of its [ladders](Self::with_ladders), if it can climb them.
    pub fn ladders(&self) -> Option<u64> {
        self.ladder_tag
    }

    /// What it is doing.
    pub fn stance(&self) -> Stance {
        self.state.stance
    }

    /// Its body's [down](crate::Collider::with_down) in the last update, leaving out the turns of a
    /// loop.
    pub fn down(&self) -> Side {
        self.state.axes().down
    }

    /// Whether it is in its crouching shape. That can be so in any stance, as in a low dash.
    pub fn is_crouching(&self) -> bool {
        self.standing_shape.is_some()
    }

    /// What happened in the last update. Events affect nothing later, so they are not saved,
    /// hashed or compared.
    pub fn events(&self) -> Events {
        self.events
    }

    /// Its velocity in the world's axes: over its floor or along what it climbs, or in the air with
    /// any momentum from a lift.
    pub fn velocity(&self) -> Velocity {
        let [x, y] = self.state.velocity.map(i64::from);
        (self.state.axes()).velocity([x + i64::from(self.state.drift), y])
    }

    /// Throws it, as a spring or a hit does. It ends any jump or dash, and is thrown clear of any
    /// ladder or wall. A downward speed past the top falling speed lasts until it lands.
    pub fn set_velocity(&mut self, velocity: impl Into<Velocity>) -> Result<(), Error> {
        self.state.throw(self.own(velocity.into())?);
        Ok(())
    }

    /// Adds to its velocity, as an updraft or a recoil does, and changes nothing else: a short hop
    /// stays short, and coyote time goes on. A fall is still held to the top falling speed, and
    /// a body that is climbing holds on.
    pub fn add_velocity(&mut self, velocity: impl Into<Velocity>) -> Result<(), Error> {
        let ([dx, dy], [x, y]) = (self.own(velocity.into())?, self.state.velocity);
        self.state.velocity = [x + dx, y + dy].map(|speed| limited(speed.into()));
        self.state.rolling &= dy >= 0;
        Ok(())
    }

    /// Makes it jump in the next update, wherever it is, as after a stomp on an enemy. Holding the
    /// button takes it higher, as in any jump.
    pub fn jump(&mut self) {
        self.state.must_jump = true;
    }

    /// Makes it act as if no button were held for this many updates, as during a knock-back. It
    /// replaces any earlier count. A button that is held throughout is no new press afterwards.
    pub fn ignore_buttons(&mut self, ticks: u16) {
        self.state.ignored = ticks;
    }

    /// Gives back its air jumps and its dash, as a floor does.
    pub fn refill(&mut self) {
        self.state.refill();
    }

    /// How many [air jumps](Feel::with_air_jumps) it has left.
    pub fn air_jumps_left(&self) -> u8 {
        self.feel
            .air_jumps
            .saturating_sub(self.state.air_jumps_used)
    }

    /// Whether it has a [dash](Feel::with_dash_ticks) to use.
    pub fn can_dash(&self) -> bool {
        self.feel.dash_ticks > 0 && self.state.dash == 0 && !self.state.dash_used
    }

    /// Sets which way a dash goes with no direction held, as if that button had been the last.
    /// It is `Side::Right` at first, and follows the buttons while the dash is on.
    pub fn set_facing(&mut self, side: Side) {
        self.state.facing = [side.unit().x as i8, side.unit().y as i8];
    }

    /// A velocity from the game, in the body's axes.
    fn own(&self, velocity: Velocity) -> Result<[i32; 2], Error> {
        if !velocity.is_valid() {
            return Err(Error::InvalidVelocity);
        }
        Ok(self.state.axes().to_own(velocity.to_bits()))
    }
}

impl PartialEq for Controller {
    fn eq(&self, other: &Self) -> bool {
        (self.state, self.body, self.ladder_tag) == (other.state, other.body, other.ladder_tag)
            && (self.water_tag, &self.rope) == (other.water_tag, &other.rope)
            && self.feel == other.feel
            && self.crouch_shape == other.crouch_shape
            && self.standing_shape == other.standing_shape
    }
}

impl Eq for Controller {}

/// Hashes only what changes from tick to tick, and so is quicker than the checksum.
impl Hash for Controller {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

/// Two speeds, held to what a move accepts. Nearly all are within that, and take one test.
#[inline]
fn both_limited([x, y]: [i64; 2]) -> [i32; 2] {
    if ((x + TOP_SPEED) | (y + TOP_SPEED)).cast_unsigned() < 2 * TOP_SPEED as u64 {
        [x as i32, y as i32]
    } else {
        [limited(x), limited(y)]
    }
}

/// A speed, held to what a move accepts.
fn limited(speed: i64) -> i32 {
    speed.clamp(-TOP_SPEED, TOP_SPEED) as i32
}
