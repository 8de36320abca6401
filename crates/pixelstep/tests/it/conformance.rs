//! `Rules::classic` against recorded traces of the GameMaker loop.

use pixelstep::{Collider, Rules, Shape, World};

#[derive(serde::Deserialize)]
struct Trace {
    name: String,
    slope_max: u8,
    origin: (i32, i32),
    terrain: Vec<String>,
    body: Vec<String>,
    start: (i32, i32),
    moves: Vec<(i32, i32)>,
    /// After each move: x, y, vx and vy, a blocked velocity being 0.
    expect: Vec<[i32; 4]>,
}

#[test]
fn classic_rules_match_every_trace() {
    let traces = include_str!("../data/classic.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Trace>(line).unwrap());
    let mut moves = 0;
    for trace in traces {
        let shape = |rows: &[String]| Shape::from_text(&rows.join("\n")).unwrap();
        let mut world = World::new();
        world
            .add(Collider::solid(shape(&trace.terrain)).at(trace.origin))
            .unwrap();
        let body = Collider::body(shape(&trace.body))
            .at(trace.start)
            .with_rules(Rules::classic(trace.slope_max));
        let body = world.add(body).unwrap();
        for (tick, (&(vx, vy), expected)) in trace.moves.iter().zip(&trace.expect).enumerate() {
            let moved = world.move_body(body, (vx, vy)).unwrap();
            let got = [
                moved.position.x,
                moved.position.y,
                moved.blocked_x.map_or(vx, |_| 0),
                moved.blocked_y.map_or(vy, |_| 0),
            ];
            assert_eq!(&got, expected, "trace {}, tick {tick}", trace.name);
            moves += 1;
        }
    }
    assert_eq!(moves, 120 * 60);
}
