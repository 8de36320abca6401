use pixelstep::{Feel, Point, Rules, Shape};
use pixelstep_levels::{Level, Options, TileShape};
use pixelstep_stage::{Character, LevelOption, OptionKind, Settings, Stage, Value};

use crate::{feet, play, settings};

const VERSION_1: &str = include_str!("data/settings-v1.toml");
const YARD: &str = "...H\n...H\n...H\n.@.H\n############\n";

fn character(map: &str, settings: &Settings) -> Character {
    settings.character(&Level::from_text(map).unwrap()).unwrap()
}

#[test]
fn every_key_can_be_read_set_and_unset_by_its_name() {
    let (stored, mut copy) = (VERSION_1.parse::<Settings>().unwrap(), Settings::default());
    assert_eq!(stored.get("level.scale").unwrap(), 2);
    for (name, value) in stored.iter() {
        copy.set(name, value.clone()).unwrap();
    }
    assert_eq!(copy, stored);
    for name in Settings::names() {
        copy.unset(&name).unwrap();
    }
    assert_eq!(copy, Settings::default());
    let error = copy.set("feel.jump_hieght", 3).unwrap_err();
    assert!(error.to_string().contains("did you mean jump_height"));
}

#[test]
fn whole_numbers_can_come_as_doubles() {
    let mut doubles = Settings::default();
    for name in ["size", "spawn"] {
        doubles.set(name, [8.0, 9.0]).unwrap();
    }
    for name in ["level.scale", "respawn_ticks", "slope_max"] {
        doubles.set(name, 2.0).unwrap();
    }
    let tables = "level.scale = 2\nhero = { size = [8, 9], spawn = [8, 9] }\nrules.slope_max = 2\nstage.respawn_ticks = 2";
    assert_eq!(doubles, settings(tables));
}

#[test]
fn a_number_that_is_not_finite_is_refused_and_unsets_nothing() {
    let mut settings = settings("feel.run_speed = 2");
    for speed in [f64::NAN, f64::INFINITY] {
        assert!(settings.set("run_speed", speed).is_err());
        assert_eq!(settings.get("run_speed").unwrap(), 2);
    }
}

#[test]
fn each_level_option_takes_its_own_example() {
    for option in LevelOption::ALL {
        let values: Vec<Value> = match option.kind() {
            OptionKind::Choice(words) => words.iter().map(|&word| word.into()).collect(),
            OptionKind::Switch => vec![true.into()],
            OptionKind::Number => vec![option.example().parse::<u32>().unwrap().into()],
            _ => vec![option.example().into()],
        };
        for (index, value) in values.into_iter().enumerate() {
            let mut settings = Settings::default();
            settings
                .set(&format!("level.{}", option.key()), value)
                .unwrap();
            let is_default = matches!(
                (option.kind(), index),
                (OptionKind::Number | OptionKind::Choice(_), 0)
            );
            assert_eq!(
                settings.options() == Options::default(),
                is_default,
                "{option:?}"
            );
        }
    }
}

#[test]
fn merging_replaces_keys_and_named_entries() {
    let mut file = settings(
        "level = { solid = 'layer:A', sensor = ['a=layer:A', 'b=layer:B'] }\nhero.shape.ellipse = [8, 8]",
    );
    file.merge(&settings(
        "level = { solid = 'layer:C', sensor = 'b=layer:C' }\nhero.size = [4, 4]",
    ));
    let tables =
        "level = { solid = 'layer:C', sensor = ['b=layer:C', 'a=layer:A'] }\nhero.size = [4, 4]";
    assert_eq!(file, settings(tables));
}

#[test]
fn the_stored_file_of_version_1_opens_whole() {
    let settings: Settings = VERSION_1.parse().unwrap();
    let selector = |text: &str| text.parse().unwrap();
    let options = Options::default()
        .with_solid(selector("class:block"))
        .with_solid(selector("class:slope"))
        .with_one_way(selector("class:plank"))
        .with_sensor("ladder", selector("class:ladder"))
        .with_material("ice", selector("class:slope"))
        .with_ignore(selector("class:ceiling"))
        .with_keep_defaults(true)
        .with_shape(TileShape::Cell)
        .with_level("Cave")
        .with_whole_world(true)
        .with_tiled_project("../game.tiled-project")
        .with_alpha_threshold(64)
        .with_scale(2);
    assert_eq!(settings.options(), options);

    let rules = Rules::default()
        .with_slope_max(3)
        .with_step_max(5)
        .with_corner_nudge(2)
        .with_side_nudge(1)
        .with_fall_nudge(1)
        .with_slide_steep(false)
        .with_stop_at_ledges(true)
        .with_uphill_cost(0.4)
        .with_downhill_cost(0.1);
    let feel = Feel::default()
        .with_run_speed(2.2)
        .with_fall_speed(5.0)
        .with_wall_slide_speed(0.6)
        .with_climb_speed(1.1)
        .with_crouch_speed(0.7)
        .with_wall_climb_speed(0.9)
        .with_dash_speed(6.0)
        .with_gravity_scale(0.9)
        .with_fall_gravity(1.5)
        .with_apex_gravity(0.5)
        .with_apex_speed(1.2)
        .with_wind(-0.1)
        .with_jump_height(40)
        .with_ticks_to_apex(18)
        .with_ticks_to_run(4)
        .with_air_ticks_to_run(7)
        .with_coyote_ticks(3)
        .with_buffer_ticks(2)
        .with_unstick_radius(6)
        .with_air_jumps(1)
        .with_dash_ticks(9)
        .with_dash_nudge(3)
        .with_wall_jump_reach(4)
        .with_wall_jump_lock_ticks(10)
        .with_wall_coyote_ticks(5)
        .with_variable_jump(false)
        .with_drop_through(false)
        .with_lift_momentum(false)
        .with_wall_slide(false)
        .with_wall_jump(false)
        .with_wall_climb(true)
        .with_ticks_to_stop(2)
        .with_ticks_to_turn(3)
        .with_air_ticks_to_stop(11)
        .with_air_ticks_to_turn(12)
        .with_wall_jump_speed(2.5);
    let hero = character(YARD, &settings);
    assert_eq!(
        Ok(hero.shape),
        Shape::ellipse(10, 14).unwrap().with_origin((5, 14))
    );
    assert_eq!(
        hero.crouch,
        Shape::rect(10, 6).unwrap().with_origin((5, 6)).ok()
    );
    assert_eq!((hero.rules, hero.feel), (rules, feel));
    assert_eq!(
        (hero.ladders, hero.spawn),
        (false, Some(Point::new(40, -8)))
    );
}

#[test]
fn what_is_written_reads_back_the_same() {
    let mut all: Settings = VERSION_1.parse().unwrap();
    all.set("level.level", "a \"b\"\\\n\u{7f}'''é").unwrap();
    let boxed = settings(
        "[hero]\nsize = [6, 9]\ncrouch = false\n[stage]\nwalls = false\n[roles]\nkey = false\nexit = 'Gate'",
    );
    for settings in [Settings::default(), all, boxed] {
        assert_eq!(settings.to_string().parse(), Ok(settings));
    }
}

#[test]
fn a_tuned_hero_is_saved_exactly_and_in_short_decimals() {
    let mut settings = Settings::default();
    for step in 0..300 {
        let speed = step as f32 * step as f32 / 29.0;
        let rules = Rules::top_down().with_uphill_cost(speed);
        let feel = Feel::default().with_run_speed(speed).with_wind(-0.4);
        settings.set("style", "top_down").unwrap();
        settings.set("uphill_cost", rules.uphill_cost()).unwrap();
        settings.set("run_speed", feel.run_speed()).unwrap();
        settings.set("wind", feel.wind()).unwrap();
        let saved: Settings = settings.to_string().parse().unwrap();
        let hero = character(YARD, &saved);
        assert_eq!(hero.rules.uphill_cost(), rules.uphill_cost());
        assert_eq!(
            (hero.feel.run_speed(), hero.feel.wind()),
            (feel.run_speed(), feel.wind())
        );
    }
    assert!(settings.to_string().contains("\nwind = -0.4\n"));
    let mut settings = Settings::default();
    settings.set("run_speed", 1.3_f32).unwrap();
    settings.set("air_jumps", 2.0_f32).unwrap();
    let text = "version = 1\n\n[feel]\nair_jumps = 2\nrun_speed = 1.3\n";
    assert_eq!(settings.to_string(), text);
}

#[test]
fn what_is_left_out_follows_the_level() {
    let map = format!("!tile 32\n{YARD}");
    let mut usual = character(&map, &Settings::default());
    usual.feel = usual.feel.with_air_jumps(1);
    usual.rules = usual.rules.with_step_max(3);
    let tables = "[feel]\nair_jumps = 1\n[rules]\nstep_max = 3";
    assert_eq!(character(&map, &settings(tables)), usual);
}

#[test]
fn the_fall_keeps_up_with_the_jump_unless_it_is_set() {
    let fall_speed = |tables| character(YARD, &settings(tables)).feel.fall_speed();
    assert_eq!(fall_speed("[feel]\njump_height = 75"), 8.0);
    assert_eq!(fall_speed("[feel]\njump_height = 75\nfall_speed = 2"), 2.0);
}

#[test]
fn any_shape_stands_on_its_lowest_pixels_and_crouches_to_its_lower_part() {
    let rows = r#####"["......", "..##..", ".####.", ".####.", "..##..", "......"]"#####;
    let tables = format!("[hero]\nshape = {{ rows = {rows}, origin = [1, 1] }}");
    let mut stage = Stage::new(&Level::from_text(YARD).unwrap(), &settings(&tables)).unwrap();
    let pixels = |stage: &Stage| {
        let hero = stage
            .world()
            .collider(stage.hero(0).unwrap().body())
            .unwrap();
        (hero.shape().pixel_count(), hero.frame().bottom())
    };
    play(&mut stage, 5, "");
    assert_eq!((feet(&stage), pixels(&stage)), ((12, 32), (12, 32)));
    play(&mut stage, 5, "down");
    assert_eq!(pixels(&stage), (10, 32));
    stage.set("crouch", false).unwrap();
    play(&mut stage, 5, "down");
    assert_eq!(pixels(&stage), (12, 32));
}

#[test]
fn a_mistake_is_an_error_with_its_line() {
    for (tables, message) in [
        (
            "[feel]\njump_hieght = 3",
            "\"jump_hieght\"; did you mean jump_height, under [feel]?",
        ),
        (
            "[level]\none-way = []",
            "did you mean one_way, under [level]?",
        ),
        (
            "[hero]\nair_jumps = 1",
            "\"air_jumps\" belongs under [feel]",
        ),
        ("\nslope_max = 1", "\"slope_max\" belongs under [rules]"),
        ("[rules]\n\"\\u001b\" = 1", "unknown setting \"\\u{1b}\""),
        ("\n[fele]", "unknown table \"fele\""),
        (
            "\n[[feel]]",
            "expected a table that begins with the line [feel]",
        ),
        (
            "[feel]\nair_jumps = 256",
            "expected a whole number from 0 to 255",
        ),
        ("[feel]\nwall_climb = 1", "expected true or false"),
        ("[feel]\nrun_speed = -1", "run_speed is out of range"),
        (
            "[feel]\nrun_speed = nan",
            "run_speed: the number must be finite",
        ),
        ("[feel]\nrun_speed = 1,5", "this is not TOML"),
        ("[rules]\nstyle = \"side\"", "expected one of `platformer`"),
        (
            "[level]\nsolid = [\"Rock\"]",
            "solid: bad selector \"Rock\"",
        ),
        ("[level]\nsensor = \"layer:Vines\"", "expected NAME=SEL"),
        ("[stage]\nrespawn_ticks = -1", "from 0 to 65535"),
        ("[roles]\nhazard = [\"\"]", "expected a name such as"),
        ("[roles]\nhazard = \"kind:saw\"", "hazard: bad selector"),
        (
            "[roles]\nhazzard = false",
            "did you mean hazard, under [roles]?",
        ),
        ("[level]\nscale = 0", "a whole number from 1 up"),
        ("[level]\nscale = -1", "a whole number from 1 up"),
        ("[level]\nscale = 1.5", "a whole number from 1 up"),
        ("[hero]\nsize = \"8x12\"", "such as [8, 12]"),
        ("[hero]\nsize = [8, 1025]", "at most 1024 px a side"),
        ("[hero]\ncrouch = [8, 7]", "such as { rect = [8, 7] }"),
        ("[hero]\nshape = { rows = [\"..\"] }", "no pixels"),
        ("[hero]\nshape = { oval = [8, 8] }", "unknown field `oval`"),
        ("[hero]\nshape.rect = [8, 8]\nsize = [8, 8]", "not both"),
    ] {
        let error = format!("version = 1\n{tables}").parse::<Settings>();
        let error = error.unwrap_err().to_string();
        assert!(
            error.starts_with("line 3: ") && error.contains(message),
            "{error}"
        );
    }
}

#[test]
fn another_version_is_refused_by_name_whatever_its_keys() {
    let error = |text: &str| text.parse::<Settings>().unwrap_err().to_string();
    assert_eq!(
        error("new = 1\nversion = 2\n[feel]\nglide = true"),
        "line 2: the file is of version 2, and this program reads version 1"
    );
    assert!(error("[feel]").contains("must begin with \"version = 1\""));
}

#[test]
fn deep_nesting_is_refused() {
    for value in [
        "[".repeat(100_000),
        "{a=".repeat(100_000),
        format!("{{{}a=1}}", "a.".repeat(100_000)),
    ] {
        assert!(
            format!("version = 1\nhero.shape = {value}")
                .parse::<Settings>()
                .is_err()
        );
    }
}
