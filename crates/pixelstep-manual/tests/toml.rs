//! The manual keeps settings in TOML, which has no null, so they must come back from it.

use pixelstep::{Rules, Shape};

#[test]
fn rules_and_shapes_come_back_from_toml() {
    let rules = Rules::classic(3).with_uphill_cost(0.4);
    assert_eq!(toml::from_str(&toml::to_string(&rules).unwrap()), Ok(rules));
    let oval = Shape::ellipse(8, 12).unwrap().with_origin((4, 12));
    for shape in [Shape::rect(8, 12), oval].map(Result::unwrap) {
        assert_eq!(toml::from_str(&toml::to_string(&shape).unwrap()), Ok(shape));
    }
}
