//! The bundled presets as small live pictures. One from the row of looks leaves the rules alone, and the other way round.

use std::path::Path;
use std::sync::LazyLock;

use egui::{Align2, Painter, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::panels::vision_lab::first_eye;
use crate::files::{self, bundled};
use crate::paint::sprites::Figure;
use crate::paint::sprites::ghost::GhostSprite;
use crate::paint::stage::{self, GhostAct, GhostStage, SightStage};
use crate::paint::{Pen, View, color, theme};
use crate::params::{Class, Params};
use crate::sim::{PlayerId, Role};

const PICTURE_SIZE: Vec2 = vec2(112.0, 104.0);
const TITLE_HEIGHT: f32 = 20.0;

/// How many units a picture of sight shows on either side of the eye. All share it, so that radii compare.
const REACH: f64 = 8.0;

/// The values of each bundled preset.
static PRESETS: LazyLock<Vec<Params>> = LazyLock::new(|| {
    let load = |file: &bundled::BundledFile| {
        files::load_preset(Path::new(file.name)).expect("bundled presets are valid")
    };
    bundled::PRESETS.iter().map(load).collect()
});

/// What a row of the gallery changes.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Looks,
    Rules,
}

impl Part {
    fn title(self) -> &'static str {
        match self {
            Self::Looks => "Look",
            Self::Rules => "Rules",
        }
    }

    /// `params`, with this part taken from a `preset`.
    fn take(self, params: &Params, preset: &Params) -> Params {
        match self {
            Self::Looks => params.with_looks(preset),
            Self::Rules => preset.with_looks(params),
        }
    }

    /// Whether a preset is about this part. The default one is about both.
    fn is_topic_of(self, preset: &Params) -> bool {
        let defaults = Params::default();
        let is_own = |class: Class| (class == Class::Look) == (self == Self::Looks);
        *preset == defaults
            || preset
                .differences(&defaults)
                .any(|tunable| is_own(tunable.class))
    }
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    ui.ctx().request_repaint();
    for (part, note) in [
        (Part::Looks, "Looks: your rules stay"),
        (Part::Rules, "Rules: your look stays"),
    ] {
        ui.weak(note);
        ui.horizontal(|ui| {
            for index in (0..PRESETS.len()).filter(|&index| part.is_topic_of(&PRESETS[index])) {
                show_preset(ui, cx, part, index);
            }
        });
    }
}

fn show_preset(ui: &mut Ui, cx: &mut PanelContext, part: Part, index: usize) {
    let title = bundled::PRESETS[index].title;
    let name = format!("{} of {title}", part.title());
    let current = cx.state.session.params();
    let params = part.take(current, &PRESETS[index]);
    let (rect, response) =
        ui.allocate_exact_size(PICTURE_SIZE + vec2(0.0, TITLE_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &name));

    let picture = Rect::from_min_size(rect.min, PICTURE_SIZE);
    let painter = ui.painter_at(picture);
    let time = ui.input(|input| input.time);
    let slot = (part.title(), index);
    let is_about_vision = PRESETS[index]
        .differences(&Params::default())
        .any(|tunable| tunable.shapes_vision());
    if part == Part::Looks && !is_about_vision {
        paint_ghost(&painter, cx, &params, slot, time);
    } else {
        paint_sight(&painter, cx, &params, slot, time);
    }
    if part == Part::Rules {
        let lobby = format!(
            "{} against {}",
            params.game.players - params.game.impostors,
            params.game.impostors
        );
        stage::caption(
            &painter,
            picture.left_bottom() + vec2(3.0, -3.0),
            Align2::LEFT_BOTTOM,
            &lobby,
        );
    }
    let visuals = ui.visuals();
    if params == *current || response.hovered() || response.has_focus() {
        let ink = if params == *current {
            visuals.hyperlink_color
        } else {
            visuals.strong_text_color()
        };
        ui.painter()
            .rect_stroke(picture, 2.0, (2.0, ink), StrokeKind::Outside);
    }
    ui.painter().text(
        rect.center_bottom(),
        Align2::CENTER_BOTTOM,
        title,
        theme::regular(12.0),
        visuals.text_color(),
    );

    let response = response.on_hover_ui(|ui| {
        if params == *current {
            ui.label("You have these values.");
        }
        for tunable in params.differences(current) {
            ui.label(format!("{}: {}", tunable.label, tunable.text(&params)));
        }
    });
    cx.send_if(
        response.clicked(),
        Command::ReplaceTuning {
            params: params.into(),
            label: name.to_lowercase(),
        },
    );
}

fn paint_ghost(
    painter: &Painter,
    cx: &mut PanelContext,
    params: &Params,
    slot: (&'static str, usize),
    time: f64,
) {
    let rect = painter.clip_rect();
    let player = PlayerId(0);
    let figure = Figure::art_or_suit(cx.state.options.art.as_deref(), color::player(player));
    let textures = &mut cx
        .renderer
        .for_picture(slot, cx.state.session.level(), params)
        .textures;
    let mut pen = Pen::new(painter.ctx(), View::of_screen(rect), textures);
    pen.rect(rect, 0.0, color::BACKGROUND);
    let sprite = GhostSprite {
        ghost: &params.ghost,
        seed: 1,
        player,
        figure,
        time,
        faces_left: false,
    };
    let fit = GhostStage::fit(rect.size() * 1.1, figure, &[&params.ghost], 1.0);
    GhostStage {
        sprite,
        act: GhostAct::Hovering,
        has_living: false,
        ink: color::MUTED,
    }
    .draw(&mut pen, "preset", fit);
    painter.extend(pen.finish());
}

/// A crewmate's view, in which someone walks in and out of sight.
fn paint_sight(
    painter: &Painter,
    cx: &mut PanelContext,
    params: &Params,
    slot: (&'static str, usize),
    time: f64,
) {
    let level = cx.state.session.level();
    let eye = first_eye(level);
    let distance = REACH * (0.6 + 0.35 * libm::sin(time));
    let other = SightStage::place_in_view(level, eye, distance);
    let stage = SightStage {
        level,
        params,
        eye,
        role: Role::Crew,
        is_dark: false,
        other,
    };
    painter.extend(stage.paint(painter.ctx(), cx.renderer, slot, painter.clip_rect(), REACH));
}
