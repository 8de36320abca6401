//! Small files that ask for much work.

use pixelstep_sandbox::Ink;
use serde_json::json;

use crate::Folder;
use crate::check::{count, decode, painted, report};

fn map(objects: &str) -> Folder {
    let map = format!(
        r#"<map orientation="orthogonal" width="250" height="4" tilewidth="16" tileheight="16">
<objectgroup name="collision"><object id="1" x="0" y="48" width="16" height="16"/>{objects}</objectgroup></map>"#
    );
    Folder::with(&[("a.tmx", &map)])
}

#[test]
fn a_mask_of_two_far_tiles_is_refused() {
    let folder = map(r#"<object id="2" x="65000" y="65000" width="16" height="16"/>"#);
    let error = folder.fails("check a.tmx --mask m.png");
    assert!(
        error.contains("65016x64968 px, which is over the limit"),
        "{error}"
    );
    assert_eq!(folder.names(), ["a.tmx"]);
}

#[test]
fn findings_past_the_cap_are_counted() {
    // 60 floors, each with 100 bumps that snag from both sides.
    let folder = painted(906, 60 * 8, |x, y| y % 8 == 7 || (x % 9 >= 6 && y % 8 >= 4));
    let json = report(&folder, "a.png --hero-size 2x3 --spawn 2,7");
    assert_eq!(json["findings"].as_array().unwrap().len(), 10_000);
    assert_eq!(
        [&json["finding_count"], &json["warnings"]],
        [&json!(12_000), &json!([])]
    );
    let end = "and 11950 more; --json lists 10000\n12000 warnings\n";
    assert!(
        folder
            .ok("check a.png --hero-size 2x3 --spawn 2,7")
            .ends_with(end)
    );
}

#[test]
fn a_search_that_stops_early_says_so() {
    let folder = painted(400, 400, |x, y| x % 2 == 0 && y % 10 == 9);
    let args = "a.png --hero-size 1000x1000 --spawn 200,0";
    let warning = "the level is too detailed to search: snags from y = 9 down are not counted";
    assert_eq!(report(&folder, args)["warnings"], json!([warning]));
    folder.fails(&format!("check {args} --strict"));
    assert_eq!(report(&folder, "a.png")["warnings"], json!([]));
}

#[test]
fn the_end_of_an_endless_path_is_drawn_as_its_corners() {
    let gold = |legs: usize| {
        let points = "0,0 3900,0 ".repeat(legs / 2) + "0,20";
        let folder = map(&format!(
            r#"<object id="2" class="moving_platform" width="8" height="8">
<properties><property name="path" type="object" value="3"/></properties></object>
<object id="3"><polyline points="{points}"/></object>"#
        ));
        folder.ok("check a.tmx --png p.png");
        count(&decode(&folder, "p.png").1, Ink::Gold)
    };
    assert!(gold(2) > 7000 && gold(40_000) < 4100);
}
