use pixelstep::Rect;
use pixelstep_levels::Options;
use png::{BitDepth, ColorType};

use crate::support::*;

fn row(color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    png(3, 1, data, |png| {
        png.set_color(color);
        png.set_depth(depth);
    })
}

#[test]
fn every_kind_of_png_gives_the_same_mask() {
    use BitDepth::{Eight, One, Sixteen, Two};
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let palette = png(3, 1, &[0b0100_0100], |png| {
        png.set_color(Indexed);
        png.set_depth(Two);
        png.set_palette(&[0, 0, 0, 255, 255, 255][..]);
        png.set_trns(&[0][..]);
    });
    for bytes in [
        palette,
        image("#+#"),
        image("#m#."),
        row(Grayscale, One, &[0b0100_0000]),
        row(Grayscale, Eight, &[127, 128, 0]),
        row(Grayscale, Sixteen, &[0, 255, 255, 0, 127, 255]),
        row(GrayscaleAlpha, Eight, &[255, 128, 0, 127, 0, 255]),
        row(Rgb, Eight, &[0, 0, 255, 255, 0, 255, 255, 0, 0]),
        row(
            Rgba,
            Eight,
            &[0, 0, 0, 255, 255, 255, 255, 255, 9, 9, 9, 255],
        ),
    ] {
        assert_eq!(
            picture_of(load(bytes).solid(), Rect::new(0, 0, 3, 1)),
            "#.#"
        );
    }
}

#[test]
fn threshold_and_scale() {
    let options = Options::default().with_alpha_threshold(100).with_scale(2);
    let level = load_with(image("#+. ..#"), &options).unwrap();
    assert_eq!(picture(level.solid()), "####.. ####.. ....## ....##");
    assert_eq!(
        (level.tile_size(), load(image("#.")).tile_size()),
        (Some(2), None)
    );
}

#[test]
fn colours_can_be_selected() {
    let bytes = row(
        ColorType::Rgb,
        BitDepth::Eight,
        &[0, 0, 0, 0, 0, 255, 255, 255, 0],
    );
    let roles_with = |options: Options| roles(&load_with(&bytes, &options.with_scale(4)).unwrap());
    let blue = || "color:#0000FF".parse().unwrap();
    assert_eq!(roles_with(Options::default()), "##.");
    assert_eq!(roles_with(Options::default().with_one_way(blue())), "#-.");
    assert_eq!(
        roles_with(solid("color:ffff00").with_sensor("water", blue())),
        ".w#"
    );
    assert_refused(
        load_with(&bytes, &solid("color:123456")),
        &["color:123456 matches nothing", "000000, 0000ff, ffff00"],
    );
}

#[test]
fn a_bad_png_is_refused() {
    let bytes = image("#.#. .#.#");
    // The last 20 bytes are checksums and the end marker, which come after every pixel.
    for length in 4..bytes.len() - 24 {
        refused(&bytes[..length], &["level: the PNG is"]);
    }
    refused(image(".+m"), &["no collision"]);
    refused(
        row(ColorType::Grayscale, BitDepth::Eight, &[255; 3]),
        &["no collision"],
    );

    let header_only = |width, height| {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, width, height)
            .write_header()
            .unwrap();
        writer.write_chunk(png::chunk::IDAT, &[]).unwrap();
        drop(writer);
        bytes
    };
    refused(header_only(60_000, 60_000), &["limit", "60000 x 60000"]);
    refused(header_only(70_000, 1), &["limit", "70000 x 1"]);
}
