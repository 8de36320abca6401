//! Three enemies chase a hero over slopes, planks, a ladder and a lift. It plays in the terminal.

use std::error::Error;
use std::io::{IsTerminal, stdout};
use std::time::Duration;

use pixelstep::{Collider, Controller, Feel, Filter, Id, Kind, Rect, Shape, World};
use pixelstep_levels::{Level, Route};
use pixelstep_reach::{Follower, Graph, Search};

const MAP: &str = r"#                                        #
#                                        #
#-----T---         <------      #####    #
#     H           <                      #
#     H          <                       #
#     H       ---                        #
#     H                                  #
#     H        uU##\                     #
#     H     uU######\       ##           #
#     H    /#########\      ##           #
##########################################";
const LADDER: u64 = 1;
/// Where the hero flees to, in turn. It stays at the last.
const HIDEOUTS: [(i32, i32); 3] = [(20, 16), (180, 16), (276, 16)];

struct Actor {
    controller: Controller,
    follower: Follower,
}

impl Actor {
    fn new(world: &mut World, x: i32, feel: Feel) -> Result<Self, pixelstep::Error> {
        // With every origin between the feet, one body's position is a target for any other.
        let shape = Shape::rect(8, 12)?.with_origin((4, 12))?;
        let body = world.add(
            Collider::body(shape)
                .with_rules(Controller::RULES)
                .at((x, 80)),
        )?;
        Ok(Self {
            controller: Controller::new(body).with_feel(feel).with_ladders(LADDER),
            follower: Follower::new(),
        })
    }

    fn body(&self) -> Id {
        self.controller.body()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let level = Level::from_text(MAP)?;
    let mut world = World::new();
    let ids = level.add_to(&mut world)?;
    world.set_tag(ids.sensor("ladder").ok_or("the map has no ladder")?, LADDER)?;
    let route = Route::back_and_forth([(304, 76), (304, 16)], 0.5)?;
    let lift = world.add(Collider::one_way(Shape::rect(20, 2)?).at(route.position(0)))?;

    // The enemies cannot jump as far as the hero, so they have to take the lift in the end.
    let clumsy = Feel::default()
        .with_run_speed(0.9)
        .with_jump_height(20)
        .with_wall_jump(false);
    let mut actors = vec![Actor::new(&mut world, 30, Feel::default())?];
    for x in [200, 260, 290] {
        actors.push(Actor::new(&mut world, x, clumsy)?);
    }

    // One graph for each kind of body.
    let graph_for = |actor: &Actor| {
        let (search, route) = (Search::new(&world, &actor.controller), route.clone());
        let search = search.with_level(&level, &ids);
        search
            .with_platform(lift, route.period(), move |tick| route.exact_position(tick))
            .graph()
    };
    let graphs: [Graph; 2] = [graph_for(&actors[0])?, graph_for(&actors[1])?];

    let (hero, mut hideout) = (actors[0].body(), 0);
    for tick in 0..3600 {
        if actors[0].follower.has_arrived() && hideout + 1 < HIDEOUTS.len() {
            hideout += 1;
        }
        let mut inputs = Vec::new();
        for Actor {
            controller,
            follower,
        } in &mut actors
        {
            let (graph, target) = if controller.body() == hero {
                (&graphs[0], HIDEOUTS[hideout].into())
            } else {
                (&graphs[1], world.position(hero)?)
            };
            inputs.push(follower.input(graph, &world, controller, target, tick)?);
        }
        world.move_platform_to(lift, route.exact_position(tick + 1))?;
        for (actor, input) in actors.iter_mut().zip(inputs) {
            actor.controller.update(&mut world, input)?;
        }

        if tick % 2 == 0 && stdout().is_terminal() {
            println!("\x1b[H\x1b[2J{}", draw(&world, hero)?);
            std::thread::sleep(Duration::from_millis(33));
        }
        if world.overlaps(hero, Filter::BODIES)?.len() == actors.len() - 1 {
            println!(
                "{}All three caught the hero after {tick} ticks.",
                draw(&world, hero)?
            );
            return Ok(());
        }
    }
    Err("the hero got away".into())
}

/// One character for each 4 by 8 pixels.
fn draw(world: &World, hero: Id) -> Result<String, pixelstep::Error> {
    let mut picture = String::new();
    for y in (1..88).step_by(8) {
        for x in (2..336).step_by(4) {
            let mut symbol = ' ';
            for id in world.overlaps_rect(Rect::new(x, y, 1, 4), Filter::ALL)? {
                symbol = match world.collider(id)?.kind() {
                    _ if id == hero => '@',
                    Kind::Body => 'e',
                    Kind::OneWay => '-',
                    Kind::Sensor => 'H',
                    _ => '#',
                };
            }
            picture.push(symbol);
        }
        picture.push('\n');
    }
    Ok(picture)
}
