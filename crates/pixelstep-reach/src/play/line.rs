//! A line: the same buttons, held until the body comes to another place. This is where it forks.
//!
//! A line along the ground forks into a jump on every second tick, and each such jump is played to
//! its end. That is what finds any jump with a window of three ticks. Flights fork too, to steer and
//! to let go of the button, but only where no flight from the same region has been in much the same
//! state.

use pixelstep::Input;
use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::choices::{self, Choice, Choices, direction};
use super::place::{Pace, Place};
use super::player::{Player, Pose, Support};
use super::stage::Stage;

/// A line along the ground ends after so many ticks without getting any farther.
const PATIENCE: u32 = 40;

/// How much trouble is taken over a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// It follows the ground, and forks into take-offs.
    Walk,
    /// It is played to its end. If that is a bad one, it may be played again as `Close`.
    TakeOff,
    /// It forks about every second tick, into `Whole` lines.
    Close,
    /// It is played to its end.
    Whole,
    /// It ends where another line has been.
    Rough,
}

/// The states that lines from one region have forked in.
#[derive(Clone, Default)]
pub(crate) struct Flown {
    /// Whether flights fork at all.
    pub has_air_control: bool,
    marks: FxHashSet<Mark>,
    /// The take-offs that are tried at every moment of a platform's period.
    timed: FxHashSet<([i32; 2], Input, bool)>,
}

/// A state, roughly.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mark {
    cell: [i32; 2],
    speed: [i8; 2],
    air_jumps: u8,
    can_dash: bool,
    is_close: bool,
    purpose: Use,
}

/// What was tried in a state.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
enum Use {
    TakeOff,
    Rise,
    Fall,
    AirJump,
    Dash,
}

pub(super) struct Line {
    input: Input,
    care: Care,
    home: Place,
    /// For how many ticks in the air a jump still works.
    coyote_ticks: u32,
    mark: Mark,
    age: u32,
    pub ticks_in_air: u32,
    /// The least and the greatest position that it has had on the ground.
    extent: [[i32; 2]; 2],
    /// The ages at which that last grew, and at which it last forked on the ground.
    grew_at: u32,
    forked_at: u32,
    pub is_over: bool,
}

impl Flown {
    pub(crate) fn new(has_air_control: bool) -> Self {
        Self {
            has_air_control,
            ..Self::default()
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.marks.len() + self.timed.len()
    }

    /// Whether no take-off much like this one is being timed yet.
    pub(super) fn claim_timing(&mut self, stage: &Stage, pose: &Pose, input: Input) -> bool {
        // The late jumps are the ones that go farthest.
        let is_late = pose.support == Support::Air;
        let size = if is_late {
            stage.scale.fine[0]
        } else {
            3 * stage.scale.cell
        };
        let cell = [
            pose.at[0].div_euclid(size),
            pose.at[1].div_euclid(3 * stage.scale.cell),
        ];
        self.timed.insert((cell, input, is_late))
    }
}

impl Mark {
    #[inline]
    fn new(stage: &Stage, pose: &Pose, is_close: bool) -> Self {
        let at = stage.axes.to_own([pose.position.x, pose.position.y]);
        let (size, steps) = if is_close { (1, [2, 4]) } else { (2, [1, 2]) };
        let cell = |axis: usize| at[axis].div_euclid(stage.scale.fine[axis] * size);
        let speed = |axis: usize| {
            let share = pose.speed[axis] as f32 / stage.scale.speed[axis] as f32;
            (share * steps[axis] as f32 + 0.5f32.copysign(share)) as i8
        };
        Self {
            cell: [cell(0), cell(1)],
            speed: [speed(0), speed(1)],
            air_jumps: pose.air_jumps,
            can_dash: pose.can_dash,
            is_close,
            purpose: match pose.support {
                Support::Air if pose.held.jump && pose.speed[1] < 0 => Use::Rise,
                Support::Air => Use::Fall,
                _ => Use::TakeOff,
            },
        }
    }

    fn at_speed(self, speed: [i8; 2], purpose: Use) -> Self {
        Self {
            speed,
            purpose,
            ..self
        }
    }
}

impl Line {
    pub(super) fn new(
        stage: &Stage,
        player: &Player,
        home: Place,
        choice: Choice,
        care: Care,
    ) -> Self {
        let pose = &player.pose;
        let may_jump_late = pose.support != Support::Air
            && home.is_held()
            && !choice.is_press
            && care != Care::Whole;
        Self {
            input: choice.input,
            care,
            home,
            coyote_ticks: u32::from(may_jump_late)
                * u32::from(player.controller.feel().coyote_ticks()),
            mark: Mark::new(stage, pose, care == Care::Close),
            age: 0,
            ticks_in_air: 0,
            extent: [pose.at; 2],
            grew_at: 0,
            forked_at: 0,
            is_over: false,
        }
    }

    /// Takes note of a tick, and calls `fork` with whatever else should be tried from here.
    #[inline]
    pub(super) fn advance(
        &mut self,
        stage: &Stage,
        before: &Pose,
        player: &Player,
        flown: &mut Flown,
        mut fork: impl FnMut(Choices, Care),
    ) {
        self.age += 1;
        self.is_over = player.pose.is_same_as(before);
        if player.pose.support == Support::Air {
            self.ticks_in_air += 1;
            if self.ticks_in_air <= self.coyote_ticks {
                fork(
                    smallvec![choices::jump(direction(self.input))],
                    Care::TakeOff,
                );
            }
            if flown.has_air_control && !player.pose.is_dashing {
                self.fly(stage, player, flown, fork);
            }
        } else if self.ticks_in_air == 0 && self.walk(stage, &player.pose, flown) {
            let is_running =
                matches!(player.pose.support, Support::Floor | Support::Loop) && !self.is_over;
            let ahead = is_running.then(|| direction(self.input));
            fork(choices::take_offs(player, ahead), Care::TakeOff);
        }
    }

    #[inline]
    fn fly(
        &mut self,
        stage: &Stage,
        player: &Player,
        flown: &mut Flown,
        mut fork: impl FnMut(Choices, Care),
    ) {
        let (pose, is_close) = (&player.pose, self.care == Care::Close);
        let mark = Mark::new(stage, pose, is_close);
        if std::mem::replace(&mut self.mark, mark) == mark {
            return;
        }
        if !flown.marks.insert(mark) {
            self.is_over |= self.care == Care::Rough;
            return;
        }
        let care = if is_close { Care::Whole } else { Care::Rough };
        fork(choices::swerves(player), care);
        // An air jump forgets the vertical speed, and a dash forgets both.
        let x = direction(self.input);
        if pose.air_jumps > 0
            && flown
                .marks
                .insert(mark.at_speed([mark.speed[0], x as i8], Use::AirJump))
        {
            fork(smallvec![choices::jump(x)], care);
        }
        if pose.can_dash && flown.marks.insert(mark.at_speed([0, 0], Use::Dash)) {
            fork(choices::dashes(pose, is_close.then_some(x)), care);
        }
    }

    /// Whether it takes off here.
    #[inline]
    fn walk(&mut self, stage: &Stage, pose: &Pose, flown: &mut Flown) -> bool {
        let [least, most] = self.extent;
        let extent = [
            [0, 1].map(|it| least[it].min(pose.at[it])),
            [0, 1].map(|it| most[it].max(pose.at[it])),
        ];
        // Half of a loop goes back over where the body has been.
        let is_looping = pose.support == Support::Loop;
        if std::mem::replace(&mut self.extent, extent) != extent || is_looping {
            self.grew_at = self.age;
        }
        self.is_over |= self.age > self.grew_at + PATIENCE;
        let is_due = self.age >= self.forked_at + 2 && self.grew_at > self.forked_at;
        let may_fork =
            self.care == Care::Walk && self.home.is_held() && self.input != Input::default();
        if !(may_fork && (is_due || self.is_over)) {
            return false;
        }
        self.forked_at = self.age;
        // Many lines speed up over the same ground, and one of them is enough.
        let is_own =
            self.is_over || matches!(self.home.pace, Pace::Running(_)) || pose.carrier.is_some();
        is_own && !is_looping || flown.marks.insert(Mark::new(stage, pose, true))
    }
}
