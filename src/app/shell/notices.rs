//! Toasts. The library's own signs are emoji, which no bundled font has.

use std::fmt::Display;
use std::time::Duration;

use egui::{Color32, Context};
use egui_notify::{Anchor, Toasts};

use crate::paint::color;

const COLUMNS: usize = 70;
const LINES: usize = 12;

pub struct Notices {
    toasts: Toasts,
    /// The last one.
    complaint: String,
}

fn toasts() -> Toasts {
    Toasts::new().with_anchor(Anchor::BottomRight)
}

impl Default for Notices {
    fn default() -> Self {
        Self { toasts: toasts(), complaint: String::new() }
    }
}

impl Notices {
    /// A longer text stays for longer.
    fn add(&mut self, sign: &str, color: Color32, text: &str, least: f32) {
        if self.toasts.len() > 3 {
            self.toasts.dismiss_oldest_toast();
        }
        let lines: Vec<_> =
            text.lines().take(LINES).flat_map(|line| textwrap::wrap(line, COLUMNS)).take(LINES).collect();
        let stay = Duration::from_secs_f32(least + 2.0 * lines.len() as f32);
        self.toasts.custom(lines.join("\n"), sign.to_owned(), color).closable(false).duration(Some(stay));
    }

    /// The same complaint again takes the place of all that is shown, so that a drag does not pile it up.
    pub fn error(&mut self, error: impl Display) {
        if std::mem::replace(&mut self.complaint, format!("{error:#}")) == self.complaint {
            self.toasts = toasts();
        }
        self.add("!", color::hex(0xE5484D), &format!("{error:#}"), 8.0);
    }

    pub fn success(&mut self, news: impl Display) {
        self.add("✓", color::hex(0x2DB84D), &news.to_string(), 2.0);
    }

    /// Replaces any others, so that a drag that repeats it shows it once.
    pub fn info(&mut self, text: impl Display) {
        *self = Self::default();
        self.add("i", color::ACCENT, &text.to_string(), 2.0);
    }

    pub fn show(&mut self, ctx: &Context) {
        self.toasts.show(ctx);
    }

    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.toasts.len()
    }
}
