//! Characters that the bundled fonts lack are taken from the system's fonts, or else reported.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::sync::Arc;

use egui::Context;
use egui::epaint::text::{FallbackRequest, FontInsert, FontProvider};
use egui::mutex::Mutex;
#[cfg(not(target_arch = "wasm32"))]
use egui_system_font_provider::SystemFontProvider;

/// A warning quotes no more of the missing characters than this.
const MAX_QUOTED_CHARACTERS: usize = 12;

/// Looks up missing characters in the system's fonts, and remembers those that none has.
#[derive(Default)]
pub struct FontFallback {
    /// The system's fonts. Listing them takes a while, so it waits until one is needed.
    #[cfg(not(target_arch = "wasm32"))]
    system: std::sync::OnceLock<SystemFontProvider>,
    missing: Mutex<Missing>,
}

/// The characters that no font has, and how many of them have been reported.
#[derive(Default)]
struct Missing {
    all: Vec<String>,
    /// How many of them a warning has told of.
    reported: usize,
}

impl FontFallback {
    pub fn install(ctx: &Context) -> Arc<Self> {
        let fallback = Arc::new(Self::default());
        ctx.set_font_providers(vec![fallback.clone()]);
        fallback
    }

    /// Tells of the characters that no font had, since the last call.
    pub fn take_warning(&self) -> Option<String> {
        let mut missing = self.missing.lock();
        let new = missing
            .all
            .get(missing.reported..)
            .filter(|new| !new.is_empty())?;
        // A code can be read where the character cannot.
        let codes = new
            .iter()
            .flat_map(|cluster| cluster.chars().next())
            .take(MAX_QUOTED_CHARACTERS);
        let codes: Vec<String> = codes
            .map(|character| format!("U+{:04X}", u32::from(character)))
            .collect();
        missing.reported = missing.all.len();
        Some(format!(
            "no installed font has some characters of a name ({}), so they are drawn as boxes; install one that does, such as Noto Sans for that script",
            codes.join(" ")
        ))
    }
}

impl FontProvider for FontFallback {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        #[cfg(not(target_arch = "wasm32"))]
        let font = self
            .system
            .get_or_init(SystemFontProvider::new)
            .font_for(request);
        // A page may not read the system's fonts.
        #[cfg(target_arch = "wasm32")]
        let font = None;
        let mut missing = self.missing.lock();
        if font.is_none() && !missing.all.iter().any(|known| known == request.cluster) {
            missing.all.push(request.cluster.to_owned());
        }
        font
    }
}
