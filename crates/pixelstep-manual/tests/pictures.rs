//! The manual's pictures show what the library does today. `UPDATE_EXPECT=1` redraws them.

use std::path::Path;

#[test]
fn the_committed_pictures_are_what_the_library_draws() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/images/rules");
    let pictures = pixelstep_manual::pictures().unwrap();
    for picture in &pictures {
        let file = folder.join(picture.name).with_extension("svg");
        expect_test::expect_file![file].assert_eq(&picture.svg);
    }
    let files = folder.read_dir().unwrap().count();
    assert_eq!(files, pictures.len(), "nothing draws one of the files");
}
