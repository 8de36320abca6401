//! The palette.

use embedded_graphics::pixelcolor::PixelColor;

macro_rules! palette {
    ($($name:ident $rgb:literal,)*) => {
        /// One of the few colours that everything is drawn in. As a `u8`, its place in the palette.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        #[expect(missing_docs, reason = "the names say it")]
        pub enum Ink { $($name,)* }

        impl Ink {
            /// Each ink as `0xRRGGBB`.
            pub const PALETTE: &[u32] = &[$($rgb,)*];
        }
    };
}

palette! {
    Clear 0x000000, Night 0x1b1a2e, Slate 0x33354f, Grey 0x5d6585, Silver 0x9aa7c2,
    Mist 0xd3deec, White 0xffffff,
    Sky0 0x5a9fdc, Sky1 0x6fb2e4, Sky2 0x8ac6ea, Sky3 0xaddaec, Sky4 0xd2e9e6, Sky5 0xf3efd8,
    Cloud 0xf4f9fc, Peak 0xa3c0de, Hill 0x86b3c6, Forest 0x6aa2ac,
    Lime 0xb6e35c, Grass 0x6cbf47, Moss 0x35874b,
    Clay 0xb07a52, Soil 0x865442, Loam 0x603c3c, Deep 0x432c38, Cave 0x2a2640, CaveRock 0x332f4d,
    Sand 0xf0d08a, Ochre 0xd6a35c, Bark 0x74452f,
    Frost 0xb8f1fa, Ice 0x74cdee, Water 0x3f86d4,
    Gold 0xffd84a, Orange 0xf5853a, Rust 0xc9532f, Red 0xe83b4e, Cream 0xfff1d6,
    Pink 0xf78fc0, Violet 0xb45cd6, Plum 0x7a3aa6, Teal 0x1fb8b0,
}

impl Ink {
    /// As `0xRRGGBB`.
    pub fn rgb(self) -> u32 {
        Self::PALETTE[self as usize]
    }

    /// The palette as red, green and blue bytes, as image files have it.
    pub fn palette_bytes() -> Vec<u8> {
        Self::PALETTE
            .iter()
            .flat_map(|rgb| rgb.to_be_bytes().into_iter().skip(1))
            .collect()
    }
}

impl PixelColor for Ink {
    type Raw = ();
}
