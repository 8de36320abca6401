use pixelstep::{Feel, Point, Rules, Shape, Stance};
use pixelstep_levels::{Level, Options, TileShape};
use pixelstep_sandbox::{Crouch, Hero, Sandbox, Settings, showcase};

use crate::play;

const VERSION_1: &str = include_str!("data/settings-v1.toml");
const YARD: &str = "...H\n...H\n...H\n.@.H\n############\n";

fn settings(tables: &str) -> Settings {
    format!("version = 1\n{tables}").parse().unwrap()
}

fn sandbox(map: &str, tables: &str) -> Sandbox {
    let level = Level::from_text(map).unwrap();
    settings(tables).sandbox(&level).unwrap()
}

#[test]
fn every_key_survives_the_way_through_json() {
    let settings: Settings = VERSION_1.parse().unwrap();
    assert_eq!(settings.to_json()["level"]["scale"], 2);
    assert_eq!(Settings::from_json(&settings.to_json()), Ok(settings));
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
    assert_eq!(settings.level.options(), options);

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
    let hero = Hero {
        width: 10,
        height: 14,
        pixels: Shape::ellipse(10, 14).ok(),
        crouch: Crouch::Shape(Shape::rect(10, 6).unwrap()),
        ladders: false,
        rules,
        feel,
        spawn: Some(Point::new(40, -8)),
    };
    assert_eq!(settings.adjust(showcase::hero()), Ok(hero));
}

#[test]
fn what_is_written_reads_back_the_same() {
    let mut all: Settings = VERSION_1.parse().unwrap();
    all.level.level = Some("a \"b\"\\\n\u{7f}'''é".into());
    let boxed = settings("[hero]\nsize = [6, 9]\ncrouch = false");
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
        settings.set_movement(rules, feel);
        let saved: Settings = settings.to_string().parse().unwrap();
        let hero = saved.adjust(showcase::hero()).unwrap();
        assert_eq!((hero.rules, hero.feel), (rules, feel));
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
    let mut usual = Hero::for_level(&Level::from_text(&map).unwrap());
    assert_eq!(sandbox(&map, "").hero(), &usual);
    usual.feel = usual.feel.with_air_jumps(1);
    usual.rules = usual.rules.with_step_max(3);
    let tables = "[feel]\nair_jumps = 1\n[rules]\nstep_max = 3";
    assert_eq!(sandbox(&map, tables).hero(), &usual);
}

#[test]
fn the_fall_keeps_up_with_the_jump_unless_it_is_set() {
    let fall_speed = |tables| sandbox(YARD, tables).feel().fall_speed();
    assert_eq!(fall_speed("[feel]\njump_height = 75"), 8.0);
    assert_eq!(fall_speed("[feel]\njump_height = 75\nfall_speed = 2"), 2.0);
}

#[test]
fn any_shape_stands_on_its_lowest_pixels_and_crouches_to_its_lower_part() {
    let rows = r#####"["......", "..##..", ".####.", ".####.", "..##..", "......"]"#####;
    let tables = format!("[hero]\nshape = {{ rows = {rows}, origin = [1, 1] }}");
    let mut sandbox = sandbox(YARD, &tables);
    let pixels = |sandbox: &Sandbox| {
        let hero = sandbox.world().collider(sandbox.body()).unwrap();
        (hero.shape().pixel_count(), hero.frame().bottom())
    };
    play(&mut sandbox, "5 wait");
    assert_eq!(sandbox.moved().position, Point::new(12, 32));
    assert_eq!(pixels(&sandbox), (12, 32));
    play(&mut sandbox, "5 down");
    assert_eq!(pixels(&sandbox), (10, 32));
}

#[test]
fn crouching_and_ladders_can_be_switched_off() {
    let stance = |tables, inputs| {
        let mut sandbox = sandbox(YARD, tables);
        play(&mut sandbox, inputs);
        sandbox.controller().stance()
    };
    assert_eq!(stance("", "5 down"), Stance::Crouching);
    assert_eq!(stance("hero.crouch = false", "5 down"), Stance::Grounded);
    assert_eq!(stance("", "10 right\n9 up"), Stance::Climbing);
    assert_eq!(
        stance("hero.ladders = false", "10 right\n9 up"),
        Stance::Grounded
    );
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
        ("[level]\nscale = 0", "scale: it must be at least 1"),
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

#[test]
fn ice_is_slippery_for_a_hero_that_stops_and_turns_at_once() {
    let ice = "level.material = 'ice=class:block'\n";
    let rink = format!(".\n.@\n{}", "#".repeat(40));
    let options = settings(ice).level.options();
    let level = Level::read("rink.txt", &options, |_| Ok(rink.clone().into())).unwrap();
    let end = |feel: &str| {
        let mut sandbox = settings(feel).sandbox(&level).unwrap();
        play(&mut sandbox, "60 right\n10 wait\n10 left");
        sandbox.moved().position
    };
    assert_eq!(end("[feel]\nticks_to_stop = 1\nticks_to_turn = 1"), end(""));
}
