//! The game's level. A collider's tag says what the game does with it.

use pixelstep::{Collider, Controller, Error, Point, Rules, Shape, World};

pub(crate) const GROUND: u64 = 1;
pub(crate) const LADDER: u64 = 2;
pub(crate) const COIN: u64 = 3;
pub(crate) const DOOR: u64 = 4;
pub(crate) const LIFT: u64 = 5;
pub(crate) const FERRY: u64 = 6;
pub(crate) const CRUSHER: u64 = 7;
pub(crate) const CRATE: u64 = 8;
pub(crate) const WALKER_LEFT: u64 = 9;
pub(crate) const WALKER_RIGHT: u64 = 10;
pub(crate) const BULLET_LEFT: u64 = 11;
pub(crate) const BULLET_RIGHT: u64 = 12;

/// The layer of what stops the players and no one else.
const PLAYERS_ONLY: u32 = 1;

/// Where the players are put, in turn. One is in the floor, which a controller gets out of.
pub(crate) const STARTS: [Point; 8] = [
    Point::new(-130, -60),
    Point::new(40, -48),
    Point::new(-290, 0),
    Point::new(110, -20),
    Point::new(-60, 0),
    Point::new(225, 0),
    Point::new(40, 2),
    Point::new(290, -70),
];

/// From the left: ramps, stairs, a steep peak, and the tip of a sloped ceiling. The floor is y = 0.
fn ground() -> Result<Shape, Error> {
    let floor = Shape::from_fn(640, 256, |_, y| y >= 160)?;
    let mut ground = floor.with_origin((320, 160))?;
    let ramps = Shape::polygon(&[(0, 0), (32, -16), (44, -16), (52, 0)])?;
    ground.fill(&ramps, (-280, 0));
    for step in 0..3 {
        ground.fill(
            &Shape::rect(42 - 14 * step as u32, 4)?,
            (-205 + 7 * step, -4 - 4 * step),
        );
    }
    ground.fill(&Shape::polygon(&[(0, 0), (6, -24), (12, 0)])?, (-140, 0));
    ground.fill(&Shape::polygon(&[(0, 0), (48, 0), (24, 24)])?, (-100, -44));
    ground.fill(&Shape::rect(10, 6)?, (-30, -30));
    Ok(ground)
}

/// A rectangle whose origin is between its feet.
pub(crate) fn figure(width: u32, height: u32) -> Result<Shape, Error> {
    Shape::rect(width, height)?.with_origin((width as i32 / 2, height as i32))
}

/// Builds the level, and a controller for each of the two players.
pub(crate) fn build() -> Result<(World, [Controller; 2]), Error> {
    let mut world = World::new();
    let (wall, plank) = (Shape::rect(8, 256)?, Shape::rect(40, 3)?);
    let ramp = Shape::from_fn(48, 24, |x, y| y == 23 - x / 2)?;
    let scenery = [
        Collider::solid(ground()?).with_tag(GROUND),
        Collider::solid(wall.clone()).at((-328, -160)),
        Collider::solid(wall).at((320, -160)),
        Collider::solid(Shape::rect(656, 8)?).at((-328, 96)),
        Collider::one_way(ramp).at((-20, -24)),
        Collider::one_way(plank.clone()).at((28, -24)),
        Collider::one_way(plank.clone()).at((20, -48)),
        Collider::sensor(Shape::rect(16, 48)?)
            .at((32, -48))
            .with_tag(LADDER),
        Collider::solid(Shape::rect(4, 30)?)
            .at((70, -30))
            .with_layers(PLAYERS_ONLY)
            .with_tag(DOOR),
        Collider::one_way(plank).at((90, -4)).with_tag(LIFT),
        Collider::solid(Shape::ellipse(56, 12)?)
            .at((262, -60))
            .with_tag(FERRY),
        Collider::solid(Shape::rect(28, 20)?)
            .at((232, -50))
            .with_tag(CRUSHER),
    ];
    for collider in scenery {
        world.add(collider)?;
    }
    let coin = Shape::ellipse(5, 5)?;
    for x in (-300..300).step_by(75) {
        world.add(Collider::sensor(coin.clone()).at((x, -10)).with_tag(COIN))?;
    }
    for at in [(170, 0), (182, 0), (176, -12), (120, -4), (284, -60)] {
        world.add(
            Collider::pushable_body(figure(12, 12)?)
                .at(at)
                .with_tag(CRATE),
        )?;
    }

    let rules = Rules::default();
    let costly = rules.with_uphill_cost(0.4).with_downhill_cost(0.15);
    let oval = Shape::ellipse(9, 13)?.with_origin((4, 13))?;
    let walkers = [
        Collider::body(figure(6, 8)?)
            .at((-300, 0))
            .with_rules(Rules::classic(2)),
        Collider::body(oval).at((-295, 0)).with_rules(costly),
        Collider::body(figure(5, 9)?)
            .at((-215, 0))
            .with_rules(rules.with_step_max(4)),
        Collider::body(figure(1, 1)?)
            .at((-310, 0))
            .with_rules(rules.with_slope_max(5)),
        Collider::body(figure(6, 6)?)
            .at((30, -48))
            .with_rules(rules.with_stop_at_ledges(true)),
        Collider::body(figure(7, 10)?)
            .at((-110, 0))
            .with_rules(rules.with_corner_nudge(5)),
        Collider::body(figure(3, 70)?).at((205, 0)),
        Collider::solid_body(figure(14, 8)?).at((140, 0)),
        Collider::body(figure(4, 4)?).at((140, -8)),
        Collider::body(figure(6, 6)?).at((270, 0)),
    ];
    for walker in walkers {
        world.add(walker.with_layers(!PLAYERS_ONLY).with_tag(WALKER_RIGHT))?;
    }

    let mut player = |start| {
        let body = Collider::body(figure(8, 12)?).with_rules(Controller::RULES);
        let controller = Controller::new(world.add(body.at(start))?);
        Ok(controller.with_crouch(figure(8, 6)?).with_ladders(LADDER))
    };
    let players = [player(STARTS[0])?, player(STARTS[1])?];
    Ok((world, players))
}
