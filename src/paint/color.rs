//! The colours of the canvas, and ways to mix them.

use egui::Color32;

use crate::map::Rgb;
use crate::sim::{MAX_PLAYERS, PlayerId, Roster};

pub const fn hex(value: u32) -> Color32 {
    let [_, r, g, b] = value.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

pub const BACKGROUND: Color32 = hex(0x1A1A1A);
pub const PANEL: Color32 = hex(0x2D2D2D);
pub const WALL: Color32 = hex(0x3D3D3D);
pub const DOOR: Color32 = hex(0x6B6B6B);
pub const AVAILABLE: Color32 = hex(0xFFFF00);
pub const COMPLETE: Color32 = hex(0x00FF00);
pub const ALERT: Color32 = hex(0xFF0000);
pub const WARNING: Color32 = hex(0xFFA500);
pub const GHOST_VISOR: Color32 = hex(0x84D2F6);
pub const ACCENT: Color32 = hex(0x4FB3E8);
pub const MUTED: Color32 = hex(0xA8ADB5);

const PLAYERS: [u32; MAX_PLAYERS] = [
    0xC51111, 0x132ED1, 0x117F2D, 0xED54BA, 0xEF7D0E, 0xF5F557, 0x3F474E, 0xD6E0F0, 0x6B2FBB,
    0x71491E, 0x38FEDC, 0x50EF39, 0x6B2B3C, 0xECC0D3, 0xEC7578,
];

/// Our own colour for a seat.
pub fn player(id: PlayerId) -> Color32 {
    hex(PLAYERS[id.color_index()])
}

/// The colour of a player's suit: its game's own, or else ours.
pub fn suit(roster: &Roster, id: PlayerId) -> Color32 {
    roster.color(id).map_or(player(id), Color32::from)
}

/// Each suit's hue as thin text or a line on a dark ground, and on a light one. They are chosen one by one,
/// since a formula would turn Black and White, or Red and Maroon, into the same colour.
const PLAYERS_ON_DARK: [u32; MAX_PLAYERS] = [
    0xFF6B63, 0x7C97FF, 0x3DBE62, 0xFF7AD0, 0xFF9A33, 0xF5F557, 0x939DA6, 0xEEF3FB, 0xB58AF5,
    0xC49A6C, 0x38FEDC, 0x9BFF5C, 0xD67F98, 0xF7CFE0, 0xFFA38F,
];
const PLAYERS_ON_LIGHT: [u32; MAX_PLAYERS] = [
    0xC51111, 0x132ED1, 0x0E7538, 0xC21E8C, 0xB05200, 0x797000, 0x1C2126, 0x5F7089, 0x6B2FBB,
    0x71491E, 0x007A78, 0x4A7A00, 0x6B2B3C, 0x96567A, 0xBA4248,
];

/// The one colour of a player in every chart, name and line.
pub fn player_on(roster: &Roster, id: PlayerId, dark_background: bool) -> Color32 {
    if let Some(own) = roster
        .color(id)
        .map(Color32::from)
        .filter(|&own| own != player(id))
    {
        return readable(own, dark_background);
    }
    let colors = if dark_background {
        PLAYERS_ON_DARK
    } else {
        PLAYERS_ON_LIGHT
    };
    hex(colors[id.color_index()])
}

/// A colour, made lighter or darker just until it reads as text on a panel.
fn readable(color: Color32, dark_background: bool) -> Color32 {
    const MIN_CONTRAST: f32 = 4.5;
    let (ground, far_end) = if dark_background {
        (PANEL, Color32::WHITE)
    } else {
        (hex(0xF0F0F0), Color32::BLACK)
    };
    let mut shades = (0..10_u8).map(|step| color.lerp_to_gamma(far_end, f32::from(step) / 10.0));
    shades
        .find(|&shade| contrast(shade, ground) >= MIN_CONTRAST)
        .unwrap_or(far_end)
}

/// The contrast ratio of WCAG, from 1 to 21.
pub fn contrast(a: Color32, b: Color32) -> f32 {
    let [a, b] = [a, b].map(|color| {
        let linear = egui::Rgba::from(color);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    });
    a.max(b) / a.min(b)
}

impl From<Rgb> for Color32 {
    fn from(Rgb([r, g, b]): Rgb) -> Self {
        Self::from_rgb(r, g, b)
    }
}

pub fn darken(color: Color32, share: f32) -> Color32 {
    color.lerp_to_gamma(Color32::from_black_alpha(color.a()), share)
}

pub fn lighten(color: Color32, share: f32) -> Color32 {
    let alpha = color.a();
    color.lerp_to_gamma(
        Color32::from_rgba_premultiplied(alpha, alpha, alpha, alpha),
        share,
    )
}

pub fn desaturate(color: Color32, share: f32) -> Color32 {
    let grey = (color.intensity() * 255.0) as u8;
    color.lerp_to_gamma(
        Color32::from_rgba_premultiplied(grey, grey, grey, color.a()),
        share,
    )
}

pub fn fade(color: Color32, opacity: f64) -> Color32 {
    color.gamma_multiply(opacity.clamp(0.0, 1.0) as f32)
}

pub fn black(opacity: f64) -> Color32 {
    fade(Color32::BLACK, opacity)
}

pub fn white(opacity: f64) -> Color32 {
    fade(Color32::WHITE, opacity)
}

/// Black or white, whichever reads on `background`.
pub fn ink(background: Color32) -> Color32 {
    if background.intensity() > 0.52 {
        Color32::BLACK
    } else {
        Color32::WHITE
    }
}

/// The viridis scale from 0 to 1. It grows brighter all the way, so it reads with any colour vision.
pub fn heat(value: f64) -> Color32 {
    const STOPS: [u32; 6] = [0x440154, 0x414487, 0x2A788E, 0x22A884, 0x7AD151, 0xFDE725];
    let along = value.clamp(0.0, 1.0) * (STOPS.len() - 1) as f64;
    let stop = (along as usize).min(STOPS.len() - 2);
    hex(STOPS[stop]).lerp_to_gamma(hex(STOPS[stop + 1]), (along - stop as f64) as f32)
}
