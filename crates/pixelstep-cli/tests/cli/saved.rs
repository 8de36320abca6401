//! Files that users saved with an earlier release. Never write them again.

use crate::{Folder, field};

#[test]
fn the_first_releases_recording_replays_in_its_text_level() {
    let folder = Folder::with(&[
        ("level.txt", include_str!("data/0.1.0/level.txt")),
        ("inputs.txt", include_str!("data/0.1.0/inputs.txt")),
    ]);
    let state = folder.ok("run level.txt --inputs inputs.txt");
    let end = ["tick", "x", "y", "floor"].map(|name| field(&state, name));
    assert_eq!(end, ["195", "88", "48", "one-way"]);
}
