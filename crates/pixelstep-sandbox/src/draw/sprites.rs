//! Small pictures, typed out. All face right.

use pixelstep::Point;

use super::{Canvas, Ink};

pub(super) type Art = &'static [&'static str];

#[rustfmt::skip]
pub(super) const HEAD: Art = &[
    "...o....o...",
    "...od..do...",
    "...oooooo...",
    "..oooooooo..",
    "..oookooko..",
    "..oookooko..",
    "..dowwwwwwk.",
    "...dwwwww...",
];
#[rustfmt::skip]
pub(super) const BLINKING_HEAD: Art = &[
    "...o....o...",
    "...od..do...",
    "...oooooo...",
    "..oooooooo..",
    "..oooooooo..",
    "..ookkokko..",
    "..dowwwwwwk.",
    "...dwwwww...",
];
#[rustfmt::skip]
pub(super) const BACK_OF_HEAD: Art = &[
    "...o....o...",
    "...oo..oo...",
    "...oooooo...",
    "..oooooooo..",
    "..oooooooo..",
    "..oooooooo..",
    "..wdoooodw..",
    "...dddddd...",
];
#[rustfmt::skip]
pub(super) const STANDING: Art = &[
    "...tttttt...",
    "w..toowwo...",
    "wo.ooowwo...",
    ".ooooowwo...",
    "...dd..dd...",
    "...bb..bb...",
];
#[rustfmt::skip]
pub(super) const STRIDING: Art = &[
    ".tttttttt...",
    "...ooowwoo..",
    "wwoooowwo...",
    ".o.ooowwd...",
    "..bdd...db..",
    "..b......b..",
];
#[rustfmt::skip]
pub(super) const PASSING: Art = &[
    "..ttttttt...",
    ".t.ooowwo...",
    ".ooooowwo...",
    "ww.ooowwo...",
    "....dddb....",
    ".....bb.....",
];
#[rustfmt::skip]
pub(super) const RISING: Art = &[
    "...tttttto..",
    "..tooowwo...",
    ".t.ooowwo...",
    ".ooooowwdb..",
    "wo.dd....b..",
    "w..bb.......",
];
#[rustfmt::skip]
pub(super) const FALLING: Art = &[
    "wt.tttttt...",
    "wotooowwoo..",
    ".ooooowwo...",
    "...ooowwo...",
    "..dd....dd..",
    "..b......b..",
];
#[rustfmt::skip]
pub(super) const CLIMBING: Art = &[
    "..otttttt...",
    "...oootooo..",
    "...oooooo...",
    "...odoodd...",
    "...ddww.bb..",
    "...bb.......",
];
#[rustfmt::skip]
pub(super) const DASHING: Art = &[
    "tttttttttt..",
    "....oowwooob",
    "wwoooowwo...",
    "..ooowwo....",
    "bddddd......",
    ".bb.........",
];
/// Paws on the wall that it faces, one hand over the other.
#[rustfmt::skip]
pub(super) const WALL_CLIMBING: [Art; 2] = [
    &[
        "...ttttttob.",
        "..tooowwo...",
        "...ooowwob..",
        "..oooowwddb.",
        ".oo..ddd....",
        ".ww....db...",
    ],
    &[
        "...tttttt...",
        "..tooowwoob.",
        "...ooowwo...",
        "..oooowwdb..",
        ".oo..ddd....",
        ".ww....dddb.",
    ],
];
#[rustfmt::skip]
pub(super) const SWIMMING: [Art; 2] = [
    &[
        "wt.tttttt...",
        "wooooowwooob",
        "..oooowwo...",
        "bddddd......",
        "............",
        "............",
    ],
    &[
        "..ttttttt...",
        "wwoooowwo...",
        "..oooowwob..",
        "..dddd......",
        ".bb.........",
        "............",
    ],
];
/// Curled up, for a loop.
#[rustfmt::skip]
pub(super) const BALL: Art = &[
    "...oooo...",
    ".oooooooo.",
    ".ootttooo.",
    "ootooooood",
    "ootowwoood",
    "oooowwwood",
    "woooowoodd",
    ".wwoooodd.",
    ".wwwodddd.",
    "...wddd...",
];
#[rustfmt::skip]
pub(super) const CROUCHING: Art = &["wootbbttbb.."];

#[rustfmt::skip]
pub(super) const SLIME: [Art; 2] = [
    &[
        "...vvvv...",
        "..vPPvvv..",
        ".vPvvvvvv.",
        ".vvvWkvWk.",
        "vvvvWkvWkv",
        "vvvvvvvvvv",
        "pppppppppp",
    ],
    &[
        "..vvvvvv..",
        ".vPPvvvvv.",
        "vPvvWkvWkv",
        "vvvvWkvWkv",
        "vvvvvvvvvv",
        "pppppppppp",
    ],
];
#[rustfmt::skip]
pub(super) const FLAT_SLIME: Art = &["..vPPvvvvv..", ".vvvkkvvkkv.", "pppppppppppp"];

#[rustfmt::skip]
pub(super) const COIN: [Art; 3] = [
    &[".gggg.", "gWgggo", "gWgogo", "gggogo", "gggggo", ".oooo."],
    &[".gg.", "gWgo", "gWgo", "gggo", "gggo", ".oo."],
    &["gg", "Wo", "Wo", "go", "go", "oo"],
];

#[rustfmt::skip]
pub(super) const KEY: Art = &[
    ".ggg.......",
    "gW.gggggggg",
    "go.go..o.go",
    ".ooo...o..o",
];

#[rustfmt::skip]
pub(super) const SCOWL: Art = &[
    "kk..........kk",
    ".kkkk....kkkk.",
    ".WWkkk..kkkWW.",
    ".WWrr....rrWW.",
    "..WWW....WWW..",
    "..............",
    "...kkkkkkkk...",
    "..kWkWkkWkWk..",
];

/// Draws `art` with the middle of its bottom edge at `feet`, `zoom` sixteenths of its size.
/// With a negative vertical zoom, it hangs upside down from there.
pub(super) fn draw(canvas: &mut Canvas, art: &[&str], feet: Point, facing: i32, zoom: [i32; 2]) {
    each_pixel(art, feet, facing, zoom, |x, y, ink| canvas.put(x, y, ink));
}

/// As [`draw`], with a dark line round it that stays out of the floor.
pub(super) fn draw_outlined(
    canvas: &mut Canvas,
    art: &[&str],
    feet: Point,
    facing: i32,
    zoom: [i32; 2],
) {
    each_pixel(art, feet, facing, zoom, |x, y, _| {
        for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            if (y + dy < feet.y) == (y < feet.y) {
                canvas.put(x + dx, y + dy, Ink::Night);
            }
        }
    });
    draw(canvas, art, feet, facing, zoom);
}

pub(super) const LIFE_SIZE: [i32; 2] = [16, 16];

fn each_pixel(
    art: &[&str],
    feet: Point,
    facing: i32,
    zoom: [i32; 2],
    mut put: impl FnMut(i32, i32, Ink),
) {
    let (columns, rows) = (art[0].len() as i32, art.len() as i32);
    let (width, height) = (
        (columns * zoom[0] / 16).max(1),
        (rows * zoom[1].abs() / 16).max(1),
    );
    for y in 0..height {
        let row = art[(y * rows / height) as usize].as_bytes();
        let y = if zoom[1] < 0 {
            height - 1 - y
        } else {
            y - height
        };
        for x in 0..width {
            let from = if facing < 0 { width - 1 - x } else { x };
            if let Some(ink) = ink(row[(from * columns / width) as usize]) {
                put(feet.x - width / 2 + x, feet.y + y, ink);
            }
        }
    }
}

fn ink(letter: u8) -> Option<Ink> {
    Some(match letter {
        b'o' => Ink::Orange,
        b'd' => Ink::Rust,
        b'w' => Ink::Cream,
        b'W' => Ink::White,
        b'k' => Ink::Night,
        b't' => Ink::Teal,
        b'b' => Ink::Bark,
        b'v' => Ink::Violet,
        b'p' => Ink::Plum,
        b'P' => Ink::Pink,
        b'g' => Ink::Gold,
        b'r' => Ink::Red,
        _ => return None,
    })
}
