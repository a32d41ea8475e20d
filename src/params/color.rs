//! A colour, as tunables, maps and traces give it.

/// An sRGB colour, written `"#RRGGBB"` as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const fn hex(value: u32) -> Self {
        let [_, r, g, b] = value.to_be_bytes();
        Self([r, g, b])
    }
}

/// A text that is not `#RRGGBB` or `#RGB`.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a colour: write it like \"#84D2F6\"")]
pub struct NotAColor(String);

impl TryFrom<String> for Rgb {
    type Error = NotAColor;

    fn try_from(text: String) -> Result<Self, NotAColor> {
        let digits = text.trim().trim_start_matches('#');
        let value = u32::from_str_radix(digits, 16)
            .ok()
            .filter(|_| !digits.starts_with('+'));
        match (value, digits.len()) {
            (Some(value), 6) => Ok(Self::hex(value)),
            // `#ABC` is short for `#AABBCC`.
            (Some(value), 3) => Ok(Self(
                [8, 4, 0].map(|shift| (value >> shift & 0xF) as u8 * 0x11),
            )),
            _ => Err(NotAColor(text)),
        }
    }
}

impl From<Rgb> for String {
    fn from(Rgb([r, g, b]): Rgb) -> Self {
        format!("#{r:02X}{g:02X}{b:02X}")
    }
}
