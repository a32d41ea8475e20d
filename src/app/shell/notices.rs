//! Short messages in the window's corner. An error stays for its whole time, whatever comes after it.

use std::fmt::Display;
use std::time::Duration;

use egui::{Color32, Context, FontId, TextStyle, vec2};
use egui_notify::{Anchor, Toasts};

use crate::paint::color;

const MAX_COLUMNS: usize = 70;
const MAX_LINES: usize = 12;

/// How many notices are shown. Past this, the oldest that is no error goes, and further errors wait
/// their turn.
const MAX_SHOWN: usize = 4;

/// How many errors may wait. Those that came first are kept, as they tell the cause.
const MAX_ERRORS: usize = 32;

/// Points around a notice, and between its edge and its text.
const GAP: f32 = 8.0;
const PADDING: f32 = 10.0;

/// The time that each line of text adds to a notice's stay.
const SECONDS_PER_LINE: f32 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum NoticeKind {
    Info,
    Success,
    Error,
}

impl NoticeKind {
    /// The sign beside the text. The library's own are emoji, which no bundled font has.
    fn sign(self) -> &'static str {
        match self {
            Self::Info => "i",
            Self::Success => "✓",
            Self::Error => "!",
        }
    }

    fn color(self) -> Color32 {
        match self {
            Self::Info => color::ACCENT,
            Self::Success => color::hex(0x2DB84D),
            Self::Error => color::hex(0xE5484D),
        }
    }

    fn base_seconds(self) -> f32 {
        match self {
            Self::Info | Self::Success => 2.0,
            Self::Error => 8.0,
        }
    }
}

/// One message, wrapped and cut to fit.
struct Notice {
    kind: NoticeKind,
    text: String,
    /// A stack of its own, since the library cannot take one toast out of the middle of a stack.
    /// Its time runs only while it is shown.
    toast: Toasts,
}

impl Notice {
    fn new(kind: NoticeKind, text: &str) -> Self {
        let wrapped = text
            .lines()
            .flat_map(|line| textwrap::wrap(line, MAX_COLUMNS));
        let lines: Vec<_> = wrapped.take(MAX_LINES).collect();
        let stay =
            Duration::from_secs_f32(kind.base_seconds() + SECONDS_PER_LINE * lines.len() as f32);
        let text = lines.join("\n");
        let mut toast = Toasts::new()
            .with_anchor(Anchor::BottomRight)
            .with_padding(vec2(PADDING, PADDING));
        toast
            .custom(text.clone(), kind.sign().to_owned(), kind.color())
            .closable(false)
            .duration(Some(stay));
        Self { kind, text, toast }
    }

    fn is_error(&self) -> bool {
        self.kind == NoticeKind::Error
    }

    /// Draws the notice, `bottom` points above the bottom of the window.
    fn show(&mut self, ctx: &Context, bottom: f32) {
        self.toast = std::mem::take(&mut self.toast).with_margin(vec2(GAP, bottom));
        self.toast.show(ctx);
    }

    /// The notice's height as the library lays it out: the sign's font is as large as one line of
    /// the text is high.
    fn height(&self, ctx: &Context) -> f32 {
        let layout = |text: &str, font| {
            ctx.fonts_mut(|fonts| fonts.layout_no_wrap(text.to_owned(), font, Color32::WHITE))
        };
        let text = layout(&self.text, TextStyle::Body.resolve(&ctx.global_style()));
        let line_height = text.size().y / text.rows.len().max(1) as f32;
        let sign = layout(self.kind.sign(), FontId::proportional(line_height));
        text.size().y.max(sign.size().y) + 2.0 * PADDING
    }
}

/// The stack of notices that are shown or waiting.
#[derive(Default)]
pub struct Notices {
    /// Oldest first, which is from the bottom up.
    all: Vec<Notice>,
}

impl Notices {
    /// Adds an error. The same error again takes its own place, so that a drag does not pile it up.
    pub fn error(&mut self, error: impl Display) {
        let notice = Notice::new(NoticeKind::Error, &format!("{error:#}"));
        match self
            .all
            .iter_mut()
            .find(|old| old.is_error() && old.text == notice.text)
        {
            Some(old) => *old = notice,
            None => self.add(notice),
        }
    }

    pub fn success(&mut self, text: impl Display) {
        self.add(Notice::new(NoticeKind::Success, &text.to_string()));
    }

    /// Adds a hint in place of the last one, so that a drag that repeats it shows it once.
    pub fn info(&mut self, text: impl Display) {
        self.all.retain(|notice| notice.kind != NoticeKind::Info);
        self.add(Notice::new(NoticeKind::Info, &text.to_string()));
    }

    fn add(&mut self, notice: Notice) {
        if self.all.len() >= MAX_SHOWN
            && let Some(oldest) = self.all.iter().position(|old| !old.is_error())
        {
            self.all.remove(oldest);
        }
        if !notice.is_error() || self.all.len() < MAX_ERRORS {
            self.all.push(notice);
        }
    }

    /// Draws the notices, and drops those whose time is up.
    pub fn show(&mut self, ctx: &Context) {
        let mut bottom = GAP;
        for (index, notice) in self.all.iter_mut().enumerate() {
            let is_waiting = notice.is_error() && index >= MAX_SHOWN;
            if !is_waiting {
                notice.show(ctx, bottom);
                bottom += notice.height(ctx) + GAP;
            }
        }
        self.all.retain(|notice| !notice.toast.is_empty());
    }

    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.all.len()
    }
}
