//! The buttons that are worth trying, wherever the body is.

use pixelstep::{Input, Stance};
use smallvec::SmallVec;

use super::player::{Player, Pose, Support};

/// Buttons to hold from now on.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub input: Input,
    /// Its jump or dash has to be a new press.
    pub is_press: bool,
}

pub(super) type Choices = SmallVec<[Choice; 8]>;

const EITHER_WAY: [i32; 3] = [0, 1, -1];
const EIGHT_WAYS: [[i32; 2]; 8] = [
    [1, 0],
    [-1, 0],
    [0, -1],
    [0, 1],
    [1, -1],
    [-1, -1],
    [1, 1],
    [-1, 1],
];

/// The direction buttons for -1, 0 or 1 on each axis.
pub(super) fn steer([x, y]: [i32; 2]) -> Input {
    (Input::default().with_left(x < 0).with_right(x > 0))
        .with_up(y < 0)
        .with_down(y > 0)
}

pub(super) fn direction(input: Input) -> i32 {
    i32::from(input.right) - i32::from(input.left)
}

pub(super) fn hold(input: Input) -> Choice {
    Choice {
        input,
        is_press: false,
    }
}

fn press(input: Input) -> Choice {
    Choice {
        input,
        is_press: true,
    }
}

pub(super) fn jump(x: i32) -> Choice {
    press(steer([x, 0]).with_jump(true))
}

/// What to hold for one tick first, if a button of `input` is down already.
pub(crate) fn release_for(input: Input, Pose { held, .. }: &Pose) -> Option<Input> {
    (held.jump && input.jump || held.dash && input.dash)
        .then(|| held.with_jump(false).with_dash(false))
}

/// The buttons that keep the body where it is.
pub(crate) fn idle(pose: &Pose) -> Input {
    Input::default().with_grab(pose.support == Support::Grip)
}

/// The ways along whatever holds the body.
pub(crate) fn walks(player: &Player) -> SmallVec<[Input; 9]> {
    let pose = &player.pose;
    match pose.support {
        Support::TopDown | Support::Water => {
            EIGHT_WAYS.into_iter().chain([[0, 0]]).map(steer).collect()
        }
        Support::Floor if player.controller.stance() == Stance::Swimming => {
            [[0, 0], [1, 0], [-1, 0], [0, -1]].map(steer)[..].into()
        }
        Support::Ledge => [-1, 1].map(|y| steer([0, y]))[..].into(),
        Support::Ladder => EIGHT_WAYS[..4].iter().copied().map(steer).collect(),
        Support::Grip => [-1, 1].map(|y| steer([0, y]).with_grab(true))[..].into(),
        Support::Air => EITHER_WAY.map(|x| steer([x, 0]).with_jump(pose.held.jump))[..].into(),
        Support::Floor | Support::Wall(_) | Support::Loop => {
            EITHER_WAY.map(|x| steer([x, 0]))[..].into()
        }
    }
}

/// The ways off whatever holds the body. While it runs, it only goes on `ahead`.
pub(super) fn take_offs(player: &Player, ahead: Option<i32>) -> Choices {
    let (pose, mut choices) = (&player.pose, Choices::new());
    if pose.support == Support::Air {
        return choices;
    }
    for x in EITHER_WAY {
        if pose.support != Support::TopDown && ahead.is_none_or(|ahead| ahead == x) {
            choices.push(jump(x));
            if player.is_on_one_way() && player.controller.feel().drop_through() {
                choices.push(press(steer([x, 1]).with_jump(true)));
            }
            if matches!(pose.support, Support::Grip) || pose.support == Support::Ladder && x != 0 {
                choices.push(hold(steer([x, 0])));
            }
        }
    }
    if player.is_on_one_way() && player.controller.ladders().is_some() {
        choices.push(hold(steer([0, 1])));
    }
    add_grabs(player, &mut choices);
    choices.extend(dashes(pose, ahead));
    choices
}

/// The ways to change a flight without using anything up.
pub(super) fn swerves(player: &Player) -> Choices {
    let (pose, mut choices) = (&player.pose, Choices::new());
    let x = direction(pose.held);
    let is_rising = pose.held.jump && pose.speed[1] < 0;
    for other in EITHER_WAY.into_iter().filter(|&other| other != x) {
        choices.push(hold(steer([other, 0]).with_jump(pose.held.jump)));
    }
    if is_rising && player.controller.feel().variable_jump() {
        choices.push(hold(steer([x, 0])));
    }
    add_grabs(player, &mut choices);
    choices
}

/// All eight, or only those that go on `ahead` or up.
pub(super) fn dashes(pose: &Pose, ahead: Option<i32>) -> Choices {
    let is_wanted =
        |&[x, y]: &[i32; 2]| pose.can_dash && ahead.is_none_or(|ahead| x * ahead >= 0 && y <= 0);
    (EIGHT_WAYS
        .into_iter()
        .filter(is_wanted)
        .map(|way| press(steer(way).with_dash(true))))
    .collect()
}

fn add_grabs(player: &Player, choices: &mut Choices) {
    let pose = &player.pose;
    if pose.speed[1] >= 0 {
        if pose.is_at_ladder && pose.support != Support::Ladder {
            choices.push(hold(steer([0, -1])));
        }
        if pose.blocked != 0
            && pose.support != Support::Grip
            && player.controller.feel().wall_climb()
        {
            choices.push(hold(steer([pose.blocked.into(), -1]).with_grab(true)));
        }
    }
}
