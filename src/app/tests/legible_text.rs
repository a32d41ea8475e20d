//! No text covers other text or is cut off, in any layout, size or theme.

use egui::{Rect, Shape};

use super::*;
use crate::files::bundled;
use crate::sim::EventKind;

struct PaintedText {
    words: String,
    rect: Rect,
    clip: Rect,
}

fn collect(shape: &Shape, clip: Rect, texts: &mut Vec<PaintedText>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect(shape, clip, texts)),
        // Icons on the map are part of its picture.
        Shape::Text(text) if text.galley.text().chars().any(char::is_alphanumeric) => {
            // A wrapped text may start in the middle of a line, so each row counts by itself.
            let rows = text.galley.rows.iter().map(|row| {
                row.visuals
                    .mesh_bounds
                    .translate(text.pos.to_vec2() + row.pos.to_vec2())
            });
            let rects: Vec<Rect> = if text.angle == 0.0 {
                rows.collect()
            } else {
                vec![text.visual_bounding_rect()]
            };
            for rect in rects
                .into_iter()
                .filter(|rect| rect.is_positive() && rect.intersects(clip))
            {
                texts.push(PaintedText {
                    words: text.galley.text().to_owned(),
                    rect: rect.shrink(1.0),
                    clip,
                });
            }
        }
        _ => {}
    }
}

impl User {
    /// Each text that runs into another, or past the side of its panel. Lists scroll up and down, and the map every way.
    pub(super) fn illegible_texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for clipped in &self.harness.output().shapes {
            collect(&clipped.shape, clipped.clip_rect, &mut texts);
        }
        let canvas = self.canvas().view.unwrap().rect;
        let mut faults = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            let is_cut =
                text.rect.left() < text.clip.left() || text.rect.right() > text.clip.right();
            if is_cut && !canvas.expand(1.0).contains_rect(text.clip) {
                faults.push(format!("“{}” is cut off", text.words));
            }
            let shown = |text: &PaintedText| text.rect.intersect(text.clip);
            // An outline is the same text again, a point to the side.
            let is_outline = |other: &PaintedText| {
                other.words == text.words && other.rect.min.distance(text.rect.min) < 2.5
            };
            let mut others = texts[..index].iter().filter(|other| !is_outline(other));
            if let Some(other) =
                others.find(|other| shown(other).intersect(shown(text)).is_positive())
            {
                faults.push(format!("“{}” covers “{}”", text.words, other.words));
            }
        }
        faults.dedup();
        faults
    }
}

#[test]
fn no_text_overlaps_or_is_cut_off_in_any_layout_size_or_theme() {
    let mut user = User::paused("inspect");
    user.press(Key::End);
    let first = |is_meant: fn(&EventKind) -> bool| {
        user.moment()
            .events()
            .iter()
            .find(|event| is_meant(&event.kind))
            .unwrap()
            .tick
    };
    let ticks = [
        first(|kind| matches!(kind, EventKind::Kill { .. })),
        first(|kind| matches!(kind, EventKind::Verdict { .. })),
    ];
    user.hover(Pos2::ZERO);
    let mut faults = Vec::new();
    for size in [
        vec2(800.0, 600.0),
        vec2(1280.0, 720.0),
        vec2(1920.0, 1080.0),
    ] {
        user.harness.set_size(size);
        for (index, layout) in bundled::LAYOUTS.iter().enumerate() {
            user.execute(Command::BundledLayout(index));
            for (is_light, tick) in [false, true]
                .into_iter()
                .flat_map(|is_light| ticks.map(|tick| (is_light, tick)))
            {
                user.state_mut().settings.light = is_light;
                user.execute(Command::Seek(tick));
                for tab in user.dock().layout().unwrap().dock.groups().concat() {
                    user.execute(Command::ShowTab(tab));
                    user.wait(3);
                    for fault in user.illegible_texts() {
                        if !faults.iter().any(|known: &String| known.ends_with(&fault)) {
                            faults.push(format!("{} at {size:?}, {tab:?}: {fault}", layout.title));
                        }
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_phone_gets_the_canvas_a_few_controls_and_what_the_rest_needs() {
    let mut user = User::paused("inspect");
    user.harness.set_size(vec2(360.0, 700.0));
    user.wait(4);
    assert!(user.canvas().view.unwrap().rect.width() > 330.0 && user.sees("need a window of"));
    assert_eq!(user.illegible_texts(), [""; 0]);
    user.click("Play");
    assert!(user.session().time().is_playing());
}

#[test]
fn a_narrow_window_leaves_the_layout_as_it_was() {
    let mut user = User::paused("tune");
    let layout = user.dock().layout();
    user.harness.set_size(vec2(800.0, 600.0));
    user.wait(4);
    assert_eq!(user.dock().layout(), layout);
    user.click("Layout");
    user.click("Edit");
    assert!(user.dock().is_visible(Tab::MapEditor));
}
