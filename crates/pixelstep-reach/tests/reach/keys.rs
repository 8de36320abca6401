//! Keys and locks, on a stage.

use pixelstep::{Id, Input};
use pixelstep_levels::{Level, Options, Project};
use pixelstep_reach::{Budget, Reach, Search};
use pixelstep_stage::{EventKind, Role, Settings, Stage};

use crate::scene::seeds;

/// A Tiled map of a text in which a small letter is a key, the same capital is a tile of its lock,
/// `$` is the exit, `!` a checkpoint and `^` spikes.
fn tiled(map: &str) -> String {
    let (mut ground, mut things) = (String::new(), String::new());
    let rows: Vec<_> = map.trim().lines().collect();
    for (y, row) in rows.iter().enumerate() {
        for (x, tile) in row.chars().enumerate() {
            let class = match tile {
                '.' => continue,
                '#' => "wall",
                '@' => "player_start",
                '$' => "exit",
                '!' => "checkpoint",
                '^' => "spikes",
                'a'..='z' => "key",
                _ => "lock",
            };
            *(if tile == '#' {
                &mut ground
            } else {
                &mut things
            }) += &format!(
                r#"<object id="{}" class="{class}" x="{}" y="{}" width="8" height="8"><properties><property name="color" value="tint{}"/></properties></object>"#,
                1 + y * 1000 + x,
                8 * x,
                8 * y,
                tile.to_ascii_lowercase()
            );
        }
    }
    format!(
        r#"<map orientation="orthogonal" width="{}" height="{}" tilewidth="8" tileheight="8"><objectgroup name="collision">{ground}</objectgroup><objectgroup name="things">{things}</objectgroup></map>"#,
        rows[0].len(),
        rows.len()
    )
}

fn settings() -> Settings {
    "version = 1\nfeel.wall_jump = false".parse().unwrap()
}

fn stage(map: &str) -> Stage {
    let level = Level::read("a.tmx", &Options::default(), |_| Ok(tiled(map).into()));
    Stage::new(&level.unwrap(), &settings()).unwrap()
}

fn search(stage: &Stage) -> Search {
    let middle = |exit| stage.world().position(exit).unwrap().offset(0, -4);
    (stage.with_role(Role::Exit).map(middle))
        .fold(Search::on_stage(stage, 0).unwrap(), Search::with_exit)
}

fn letter(stage: &Stage, id: Id) -> char {
    let color = stage
        .object_of(id)
        .unwrap()
        .properties
        .get("color")
        .unwrap();
    color.as_str().unwrap().chars().last().unwrap()
}

/// Replays the route to the exit, and gives the keys in the order in which it takes them.
#[track_caller]
fn replay(start: &Stage, reach: &Reach) -> String {
    let (mut stage, mut taken, mut has_finished) = (start.clone(), Vec::new(), false);
    let route = reach.route(0).expect("no route");
    assert_eq!(reach.goals()[0].ticks, Some(route.len() as u64));
    for input in route {
        for event in stage.tick(&[input]).unwrap() {
            assert_ne!(event.kind, EventKind::Died);
            has_finished |= event.kind == EventKind::Finished;
            if event.kind == EventKind::Collected {
                taken.push((event.collider.unwrap(), Some(stage.ticks())));
            }
        }
    }
    assert!(has_finished && reach.is_complete());
    let listed: Vec<_> = reach
        .keys()
        .iter()
        .filter(|it| it.is_on_route)
        .map(|it| (it.id, it.ticks))
        .collect();
    taken.retain(|(id, _)| start.locks().iter().any(|lock| lock.keys.contains(id)));
    assert_eq!(listed, taken);
    taken.iter().map(|&(id, _)| letter(start, id)).collect()
}

#[test]
fn it_goes_back_and_forth_for_the_keys() {
    let stage = stage(
        "
############################
#....B.....#......A...C....#
#....B............A...C....#
#.c..B...a....@...A.b.C..$.#
############################",
    );
    let reach = search(&stage).run().unwrap();
    assert_eq!(replay(&stage, &reach), "abc");
    assert!(reach.traps().is_empty() && reach.ground().all(|it| it.is_reached));
    // An enemy's graph is of the level as it stands.
    let path = reach.graph().path((116, 32), (204, 32)).unwrap();
    assert!(path.positions.iter().all(|it| it.x < 144));
}

#[test]
fn a_key_behind_its_own_lock_is_named() {
    let stage = stage(
        "
######################
#....A.......B...C...#
#....A.......B...C...#
#.a..A.@..b..B...C.$.#
######################
#.c..................#
######################",
    );
    let reach = search(&stage).run().unwrap();
    let fates: Vec<_> = (reach.keys().iter())
        .map(|it| {
            (
                letter(&stage, it.id),
                it.ticks.is_some(),
                it.is_behind_own_lock,
                it.behind.is_empty(),
            )
        })
        .collect();
    assert_eq!(
        fates,
        [
            ('b', true, false, true),
            ('a', false, true, false),
            ('c', false, false, true)
        ]
    );
    assert_eq!(
        (reach.route(0), reach.nearest((156, 28))),
        (None, Some((132, 32).into()))
    );
    assert!(reach.traps().is_empty() && reach.is_complete());
}

#[test]
fn two_keys_that_lock_each_other_in_are_each_behind_the_others_lock() {
    let stage = stage(
        "
###############
#...B.....A...#
#.a.B..@..A.b.#
###############",
    );
    let reach = search(&stage).run().unwrap();
    for key in reach.keys() {
        assert!(!key.is_behind_own_lock && letter(&stage, key.behind[0]) != letter(&stage, key.id));
    }
    assert_eq!(reach.keys().len(), 2);
}

/// There is no way back up the shaft. `1` is at the top, and `2` at the bottom.
const SHAFT: &str = "
########################
#......................#
#.1...........@........#
################..######
################..######
################..######
################..######
################..######
#....#...#.....#..#....#
#....A...B.............#
#.$..A...B...3....2..4.#
########################";

fn shaft(things: [char; 4]) -> Stage {
    stage(
        &('1'..='4')
            .zip(things)
            .fold(SHAFT.to_owned(), |map, (from, to)| {
                map.replace(from, &to.to_string())
            }),
    )
}

#[test]
fn it_takes_the_far_key_before_a_drop_and_reports_the_drop() {
    // The near key is at the bottom, and taking it first loses the level.
    for things in [
        ['a', 'b', '.', '.'],
        ['a', '.', 'b', '.'],
        ['b', 'a', '.', '.'],
    ] {
        let stage = shaft(things);
        let reach = search(&stage).run().unwrap();
        assert!(replay(&stage, &reach).starts_with(things[0]));
        let [trap] = reach.traps() else {
            panic!("{:?}", reach.traps())
        };
        assert!(trap.needs_key && trap.position.y == 88 && !trap.has_checkpoint);
    }
}

#[test]
fn a_drop_with_its_keys_at_the_bottom_is_no_trap() {
    let stage = shaft(['.', 'a', 'b', '.']);
    let reach = search(&stage).run().unwrap();
    assert_eq!((replay(&stage, &reach).len(), reach.traps()), (2, &[][..]));
}

#[test]
fn dying_is_a_way_out_unless_there_is_a_checkpoint() {
    let traps = |checkpoint| {
        search(&shaft(['a', 'b', checkpoint, '^']))
            .run()
            .unwrap()
            .traps()
            .to_vec()
    };
    assert_eq!(traps('.'), []);
    let traps = traps('!');
    assert!(
        matches!(traps[..], [trap] if trap.has_checkpoint && trap.needs_key),
        "{traps:?}"
    );
}

#[test]
fn a_lock_can_be_the_floor_that_its_key_lies_on() {
    let stage = stage(
        "
############
#..........#
#.@.....a..#
######AAAA##
#..........#
#..........#
#..........#
#.$........#
############",
    );
    assert_eq!(replay(&stage, &search(&stage).run().unwrap()), "a");
}

#[test]
fn a_key_is_taken_while_crawling_and_a_lock_can_take_two() {
    let mut stage = stage(
        "
################
######....A....#
#.b..a..@.A..$.#
################",
    );
    let keys: Vec<_> = stage.with_role(Role::Key).collect();
    let hero = stage.hero(0).unwrap().controller();
    let both = (stage.with_role(Role::Lock)).fold(Search::new(stage.world(), hero), |it, lock| {
        it.with_lock(lock, keys.clone())
    });
    let reach = both.with_exit((108, 20)).run().unwrap();
    assert_eq!(
        String::from_iter(reach.keys().iter().map(|it| letter(&stage, it.id))),
        "ab"
    );
    reach
        .route(0)
        .unwrap()
        .into_iter()
        .for_each(|input| drop(stage.tick(&[input]).unwrap()));
    assert_eq!(
        (
            stage.keys().count(),
            stage.hero(0).unwrap().position().x / 8
        ),
        (2, 13)
    );
}

#[test]
fn a_route_crosses_rooms_that_are_not_loaded() {
    let maps = [
        "#.....\n#.a...",
        "......\n..@...",
        "......\n......",
        "..A...\n..A...",
        ".....#\n..$..#",
    ];
    let maps = maps.map(|it| tiled(&format!("######\n{it}\n######")));
    let entries = Vec::from_iter((0..5).map(|it| {
        format!(
            r#"{{"fileName":"{it}.tmx","x":{},"y":0,"width":48,"height":32}}"#,
            48 * it
        )
    }));
    let read =
        |path: &std::path::Path| match path.file_stem().unwrap().to_str().unwrap().parse::<usize>()
        {
            Ok(index) => Ok(maps[index].clone().into()),
            Err(_) => Ok(format!(r#"{{"type":"world","maps":[{}]}}"#, entries.join(",")).into()),
        };
    let mut settings = settings();
    settings.set("room_margin", 0).unwrap();
    let project = Project::read("a.world", &Options::default(), read).unwrap();
    let mut stage = Stage::with_rooms(project.levels(), &settings).unwrap();
    assert_eq!(stage.loaded_rooms().count(), 3);
    let reach = Search::on_stage(&stage, 0)
        .unwrap()
        .with_exit((212, 20))
        .run()
        .unwrap();
    let tick = |input: Input| stage.tick(&[input]).unwrap();
    let events: Vec<_> = reach
        .route(0)
        .unwrap()
        .into_iter()
        .flat_map(tick)
        .map(|it| it.kind)
        .collect();
    assert!(events.contains(&EventKind::Opened) && events.contains(&EventKind::Finished));
}

#[test]
fn ten_keys_take_about_ten_times_the_work_of_none() {
    let hall = |keys: &str, locks: &str| {
        let (wall, air) = ("#".repeat(56), ".".repeat(40));
        let spread: String = keys.chars().flat_map(|key| [key, '.', '.', '.']).collect();
        let upper = format!("#{air}.{locks}...#\n").repeat(5);
        stage(&format!("{wall}\n{upper}#{spread}@{locks}.$.#\n{wall}"))
    };
    let work = |stage: &Stage| {
        let reach = search(stage).run().unwrap();
        (replay(stage, &reach).len(), reach.ticks_played())
    };
    let ((keys, with), (_, without)) = (
        work(&hall("cjafbhdige", "ABCDEFGHIJ")),
        work(&hall("..........", "..........")),
    );
    assert!(
        keys == 10 && with <= 10 * without,
        "{with} ticks against {without}"
    );

    let short = search(&hall("cjafbhdige", "ABCDEFGHIJ"))
        .with_budget(Budget::default().with_ticks(with / 3));
    let short = short.run().unwrap();
    assert!(!short.is_complete() && short.ticks_played() < with / 2 && short.route(0).is_none());
}

/// A row of cells with locks or drops between them has an answer that can be worked out.
#[test]
fn it_agrees_with_a_model_of_random_corridors() {
    const CELLS: usize = 7;
    let mut solved = 0;
    for seed in seeds(24) {
        let mut random = fastrand::Rng::with_seed(seed);
        // What is between each cell and the next: a lock's letter, or a drop.
        let mut borders = ['A', 'B', 'C', 'v', '.', '.'];
        random.shuffle(&mut borders);
        let (start, mut cells) = (random.usize(1..4), [0, 1, 2, 3, 4, 5]);
        random.shuffle(&mut cells);
        let mut rows = vec![vec!['#'; 5 * CELLS + 1]; 11];
        let mut floor = 3;
        for cell in 0..CELLS {
            let (x, border) = (5 * cell + 1, *borders.get(cell).unwrap_or(&'#'));
            for row in &mut rows[floor - 2..=floor] {
                row[x..x + 4].fill('.');
                row[x + 4] = border;
            }
            let key = cells[..3].iter().position(|&it| it == cell);
            rows[floor][x + 2] = key.map_or(if cell == CELLS - 1 { '$' } else { '.' }, |it| {
                ['a', 'b', 'c'][it]
            });
            rows[floor][x] = if cell == start { '@' } else { '.' };
            if border == 'v' {
                rows[floor - 2..=floor + 6]
                    .iter_mut()
                    .for_each(|row| row[x + 4] = '.');
                floor += 6;
            }
        }

        let (mut held, mut span) = (String::new(), (start, start));
        for _ in 0..4 * CELLS {
            held.extend(
                (0..3)
                    .filter(|&it| (span.0..=span.1).contains(&cells[it]))
                    .map(|it| ['A', 'B', 'C'][it]),
            );
            let is_open = |border: usize| {
                borders
                    .get(border)
                    .is_some_and(|&it| it == '.' || held.contains(it))
            };
            if span.0 > 0 && is_open(span.0 - 1) {
                span.0 -= 1;
            } else if is_open(span.1) {
                span.1 += 1;
            } else if borders.get(span.1) == Some(&'v') {
                span = (span.1 + 1, span.1 + 1);
            }
        }
        let map = Vec::from_iter(rows.into_iter().map(String::from_iter)).join("\n");
        let stage = stage(&map);
        let reach = search(&stage).run().unwrap();
        assert_eq!(
            reach.route(0).is_some(),
            span.1 == CELLS - 1,
            "seed {seed}\n{map}"
        );
        if span.1 == CELLS - 1 {
            replay(&stage, &reach);
            solved += 1;
        }
    }
    assert!(solved > 3);
}
