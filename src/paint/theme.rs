//! Fonts, and the dark and light looks of the panels.

use std::sync::{Arc, LazyLock};

use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, Theme,
    Visuals, vec2,
};

use super::color::{self, hex};

static BOLD: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));

/// A family of its own, since the text face has other glyphs at the icons' code points.
static ICONS: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("icons".into()));

/// Sizes are rounded, so that zooming does not fill the font atlas.
fn font(size: f32, family: FontFamily) -> FontId {
    FontId::new(size.round().clamp(1.0, 128.0), family)
}

pub fn regular(size: f32) -> FontId {
    font(size, FontFamily::Proportional)
}

pub fn bold(size: f32) -> FontId {
    font(size, BOLD.clone())
}

pub fn icons(size: f32) -> FontId {
    font(size, ICONS.clone())
}

/// Installs the fonts and styles. Call once, before the context's first frame.
pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts
        .families
        .get(&FontFamily::Proportional)
        .cloned()
        .unwrap_or_default();
    let mut icons = FontData::from_static(include_bytes!("fonts/Icons.ttf"));
    icons.tweak.y_offset_factor = 0.05;
    let faces = [
        (
            "inter",
            FontFamily::Proportional,
            FontData::from_static(include_bytes!("fonts/Inter-Regular.otf")),
        ),
        (
            "inter-bold",
            BOLD.clone(),
            FontData::from_static(include_bytes!("fonts/Inter-Bold.otf")),
        ),
        ("icons", ICONS.clone(), icons),
    ];
    for (name, family, data) in faces {
        fonts.font_data.insert(name.to_owned(), Arc::new(data));
        fonts.families.insert(
            family,
            std::iter::once(name.to_owned())
                .chain(fallbacks.clone())
                .collect(),
        );
    }
    // The page leaves out egui's own fonts for their size. A browser draws any missing character.
    #[cfg(target_arch = "wasm32")]
    fonts
        .families
        .insert(FontFamily::Monospace, vec!["inter".to_owned()]);
    ctx.set_fonts(fonts);
    for theme in [Theme::Dark, Theme::Light] {
        ctx.style_mut_of(theme, |style| {
            style.visuals = visuals(theme);
            style.spacing.item_spacing = vec2(6.0, 5.0);
            style.spacing.button_padding = vec2(7.0, 3.0);
            style.spacing.interact_size.y = 20.0;
            style.spacing.scroll = egui::style::ScrollStyle {
                bar_width: 6.0,
                ..egui::style::ScrollStyle::solid()
            };
            style.interaction.selectable_labels = false;
            style.text_styles.insert(TextStyle::Heading, bold(16.0));
            style.text_styles.insert(TextStyle::Small, regular(11.0));
        });
    }
    ctx.set_theme(Theme::Dark);
}

fn visuals(theme: Theme) -> Visuals {
    let dark = theme == Theme::Dark;
    let pick = |in_dark: u32, in_light: u32| hex(if dark { in_dark } else { in_light });
    let mut visuals = theme.default_visuals();
    visuals.panel_fill = if dark { color::PANEL } else { hex(0xF5F6F8) };
    visuals.window_fill = visuals.panel_fill;
    visuals.extreme_bg_color = pick(0x202022, 0xFFFFFF);
    visuals.faint_bg_color = pick(0x343436, 0xEAECF0);
    visuals.hyperlink_color = if dark { color::ACCENT } else { hex(0x0B69A3) };
    visuals.selection.bg_fill = pick(0x1F6690, 0xB5DDF5);
    visuals.selection.stroke = Stroke::new(1.0, pick(0xFFFFFF, 0x0A3550));
    visuals.weak_text_color = Some(pick(0x9EA3AB, 0x646A73));
    visuals.warn_fg_color = if dark { color::WARNING } else { hex(0xA85B00) };
    visuals.error_fg_color = pick(0xFF6B6B, 0xC01818);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = pick(0xDADDE2, 0x23262B);
    widgets.noninteractive.bg_stroke.color = pick(0x444448, 0xD2D6DC);
    widgets.inactive.fg_stroke.color = pick(0xE4E6EA, 0x23262B);
    let fills = [
        (&mut widgets.inactive, pick(0x434346, 0xE0E3E8)),
        (&mut widgets.hovered, pick(0x535358, 0xD0D5DC)),
    ];
    for (state, fill) in fills {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.corner_radius = 4.into();
    }
    visuals
}

pub fn is_dark(ctx: &Context) -> bool {
    ctx.theme() == Theme::Dark
}

/// What lies around the ship.
pub fn space(ctx: &Context) -> Color32 {
    if is_dark(ctx) {
        color::BACKGROUND
    } else {
        hex(0xDCE2EA)
    }
}
