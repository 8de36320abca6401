//! Rules, shapes, sides and kinds in a game's data files.

use std::fmt::Debug;

use pixelstep::{Kind, MAX_SHAPE_SIZE, Rules, Shape, Side};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, from_value, json, to_value};

use crate::support::rect;

#[track_caller]
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(serde_json::from_str::<T>(&text).unwrap(), value, "{text}");
    let bytes = postcard::to_allocvec(&value).unwrap();
    assert_eq!(postcard::from_bytes::<T>(&bytes).unwrap(), value);
}

#[track_caller]
fn refuses<T: DeserializeOwned + Debug>(value: Value, cause: &str) {
    let message = from_value::<T>(value).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn rules_come_back_exactly() {
    for base in [Rules::default(), Rules::classic(3), Rules::top_down()] {
        round_trip(base);
        let rules = base.with_slope_max(1).with_step_max(2).with_corner_nudge(3);
        let rules = rules
            .with_side_nudge(4)
            .with_fall_nudge(5)
            .with_stop_at_ledges(true);
        round_trip(rules.with_slide_steep(!base.slide_steep()));
    }
    for bits in (0..=255 << 16)
        .step_by(4099)
        .chain([1, (255 << 16) - 1, 255 << 16])
    {
        let cost = bits as f32 / 65_536.0;
        round_trip(
            Rules::default()
                .with_uphill_cost(cost)
                .with_downhill_cost(255.0 - cost),
        );
    }
}

#[test]
fn rules_are_in_the_builders_units_and_a_missing_one_takes_its_default() {
    let hero = Rules::default()
        .with_step_max(4)
        .with_uphill_cost(0.4)
        .with_downhill_cost(1.0);
    for (text, rules) in [
        (json!({}), Rules::default()),
        (
            json!({"step_max": 4, "uphill_cost": 0.4, "downhill_cost": 1}),
            hero,
        ),
        (
            json!({"style": "classic", "slope_max": 4}),
            Rules::classic(4),
        ),
        (json!({"style": "top_down"}), Rules::top_down()),
    ] {
        assert_eq!(from_value::<Rules>(text).unwrap(), rules);
    }
    assert_eq!(to_value(hero).unwrap()["uphill_cost"], 0.4);
}

#[test]
fn a_mistake_in_rules_is_named() {
    refuses::<Rules>(json!({"slope": 2}), "unknown field `slope`");
    refuses::<Rules>(json!({"style": "isometric"}), "isometric");
    refuses::<Rules>(json!({"step_max": 256}), "256");
    refuses::<Rules>(json!({"slide_steep": null}), "null");
    refuses::<Rules>(
        json!({"uphill_cost": -0.5}),
        "`uphill_cost` must be 0 to 255, not -0.5",
    );
    refuses::<Rules>(json!({"downhill_cost": 300}), "`downhill_cost`");
}

#[test]
fn shapes_come_back_exactly() {
    let shapes = [
        rect(8, 12),
        rect(MAX_SHAPE_SIZE, MAX_SHAPE_SIZE),
        Shape::empty(3, 2).unwrap(),
        Shape::from_text("...\n.#.\n...").unwrap(),
        Shape::ellipse(700, 130).unwrap(),
    ];
    for shape in shapes {
        round_trip(shape.clone().with_origin((0, 0)).unwrap());
        round_trip(shape.clone().with_origin((-4, 12)).unwrap());
        round_trip(shape);
    }
}

#[test]
fn shapes_are_written_as_they_are_built() {
    let corners = [(-8, 0), (8, 0), (0, -9)];
    for (text, shape, is_written_so) in [
        (
            json!({"rect": [8, 12], "origin": [4, 12]}),
            rect(8, 12).with_origin((4, 12)),
            true,
        ),
        (
            json!({"rows": ["..#", "#.#"]}),
            Shape::from_text("..#\n#.#"),
            true,
        ),
        (json!({"ellipse": [8, 12]}), Shape::ellipse(8, 12), false),
        (json!({"polygon": corners}), Shape::polygon(&corners), false),
    ] {
        let shape = shape.unwrap();
        assert_eq!(to_value(&shape).unwrap() == text, is_written_so);
        assert_eq!(from_value::<Shape>(text).unwrap(), shape);
    }
}

#[test]
fn a_mistake_in_a_shape_is_named() {
    let far = [[i32::MIN, 0], [i32::MAX, 0], [0, 5]];
    for (text, cause) in [
        (json!({}), "exactly one of"),
        (json!({"rect": [1, 1], "rows": ["#"]}), "exactly one of"),
        (
            json!({"rect": [1, 1], "centre": [0, 0]}),
            "unknown field `centre`",
        ),
        (json!({"rect": [0, 5]}), "0x5"),
        (
            json!({"rect": [1, 1], "origin": [i32::MAX, 0]}),
            "out of range",
        ),
        (json!({"rows": []}), "0x0"),
        (
            json!({"rows": ["##", "#"]}),
            "row 2 of a shape is 1 px wide",
        ),
        (json!({"rows": ["##", " #"]}), "row 2 of a shape has ' '"),
        (json!({"rows": ["#\n#"]}), "row 1 of a shape has '\\n'"),
        (json!({"ellipse": [65_536, 65_536]}), "4096 px a side"),
        (json!({"polygon": far}), "4096 px a side"),
        (json!({"polygon": vec![[0, 0]; 257]}), "not 257"),
    ] {
        refuses::<Shape>(text, cause);
    }
}

#[test]
fn a_shape_too_large_for_text_still_saves_in_binary() {
    let mut level = rect(16_384, 8192);
    level.carve(&rect(1, 1), (5, 5));
    assert!(
        to_value(&level)
            .unwrap_err()
            .to_string()
            .contains("use a binary format")
    );
    let bytes = postcard::to_allocvec(&level).unwrap();
    assert_eq!(postcard::from_bytes::<Shape>(&bytes).unwrap(), level);
    assert!(postcard::from_bytes::<Shape>(&bytes[..bytes.len() / 2]).is_err());
}

#[test]
fn the_binary_forms_do_not_change() {
    let rules = postcard::to_allocvec(&Rules::classic(3).with_uphill_cost(2.0)).unwrap();
    assert_eq!(
        rules,
        [
            &[0, 1, 3, 0, 0, 0, 0, 0, 0][..],
            &2f64.to_le_bytes(),
            &[0; 8]
        ]
        .concat()
    );
    let shape = Shape::from_text(".#\n##")
        .unwrap()
        .with_origin((1, 2))
        .unwrap();
    assert_eq!(
        postcard::to_allocvec(&shape).unwrap(),
        [0, 1, 2, 2, 1, 1, 2, 2, 2, 3, 0, 1, 2, 4]
    );
    assert_eq!(
        postcard::to_allocvec(&(Side::Bottom, Kind::PushableBody)).unwrap(),
        [3, 5]
    );
}

#[test]
fn sides_and_kinds_go_by_name() {
    assert_eq!(
        to_value((Side::Top, Kind::OneWay)).unwrap(),
        json!(["top", "one_way"])
    );
    round_trip((Side::Left, Kind::SolidBody));
    refuses::<Side>(json!("up"), "`top`");
}
