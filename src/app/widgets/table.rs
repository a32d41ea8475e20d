//! The table that panels list things in.

use egui::style::ScrollAnimation;
use egui::{Align, Color32, Rect, Response, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use crate::paint::theme;

const ROW_HEIGHT: f32 = 19.0;

/// A table that starts this far below the visible area only takes up its room.
const OFFSCREEN_MARGIN: f32 = 30.0;

/// Rows of text, of which only those in view are built.
pub struct Table<'a> {
    /// Titles and widths. The last column takes what is left.
    pub columns: &'a [(&'a str, f32)],
    /// The number of rows.
    pub rows: usize,
    pub max_height: f32,
    /// Scrolls so that the first rows, this many, end at the bottom.
    pub scroll_to: Option<usize>,
}

/// The contents of one row of a [`Table`].
pub struct Row {
    pub cells: Vec<String>,
    /// The colour of the text, if it is not the usual one.
    pub color: Option<Color32>,
    pub selected: bool,
}

impl<const N: usize> From<[String; N]> for Row {
    fn from(cells: [String; N]) -> Self {
        Self {
            cells: cells.into(),
            color: None,
            selected: false,
        }
    }
}

impl<'a> Table<'a> {
    pub fn new(columns: &'a [(&'a str, f32)], rows: usize, max_height: f32) -> Self {
        Self {
            columns,
            rows,
            max_height,
            scroll_to: None,
        }
    }

    /// Draws the table, and asks `row` for each row in view. Gives the row that is pointed at or
    /// clicked.
    pub fn show(self, ui: &mut Ui, mut row: impl FnMut(usize) -> Row) -> Option<(usize, Response)> {
        let height = ROW_HEIGHT + (ROW_HEIGHT * self.rows as f32).min(self.max_height);
        if ui.cursor().top() > ui.clip_rect().bottom() + OFFSCREEN_MARGIN {
            ui.add_space(height + ui.spacing().item_spacing.y);
            return None;
        }
        let titles = self
            .columns
            .iter()
            .map(|(title, _)| (*title).to_owned())
            .collect();
        let mut pointed_at = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            self.row(
                ui,
                Row {
                    cells: titles,
                    color: Some(ui.visuals().weak_text_color()),
                    selected: false,
                },
                None,
            );
            let area = ScrollArea::vertical()
                .id_salt(self.columns[0].0)
                .max_height(self.max_height)
                .min_scrolled_height(self.max_height.min(150.0));
            area.auto_shrink([false, true])
                .show_rows(ui, ROW_HEIGHT, self.rows, |ui, range| {
                    // An offset on the area itself would bounce, as it is checked against the last frame's rows.
                    if let Some(rows) = self.scroll_to {
                        let bottom = ui.cursor().min
                            + vec2(0.0, ROW_HEIGHT * (rows as f32 - range.start as f32));
                        ui.scroll_to_rect_animation(
                            Rect::from_pos(bottom),
                            Some(Align::BOTTOM),
                            ScrollAnimation::none(),
                        );
                    }
                    for index in range {
                        let response = self.row(ui, row(index), Some(index));
                        if response.hovered() || response.clicked() {
                            pointed_at = Some((index, response));
                        }
                    }
                });
        });
        pointed_at
    }

    /// Draws one row. `index` is `None` for the row of titles.
    fn row(&self, ui: &mut Ui, row: Row, index: Option<usize>) -> Response {
        let (rect, mut response) = ui.allocate_exact_size(
            vec2(ui.available_width(), ROW_HEIGHT),
            index.map_or(Sense::hover(), |_| Sense::click()),
        );
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, row.cells.join(" ")));
        let visuals = ui.visuals();
        let fill = match index {
            Some(_) if row.selected => visuals.selection.bg_fill,
            Some(_) if response.hovered() => visuals.widgets.hovered.bg_fill,
            Some(index) if index % 2 == 0 => visuals.faint_bg_color,
            _ => Color32::TRANSPARENT,
        };
        ui.painter().rect_filled(rect, 2.0, fill);
        let mut left = rect.left() + 4.0;
        let ink = row.color.unwrap_or(visuals.text_color());
        for (column, (text, &(_, width))) in row.cells.iter().zip(self.columns).enumerate() {
            let room = if column + 1 == self.columns.len() {
                rect.right() - left
            } else {
                width - 4.0
            };
            let mut job =
                egui::text::LayoutJob::simple_singleline(text.clone(), theme::regular(12.0), ink);
            job.wrap = egui::text::TextWrapping::truncate_at_width(room.max(1.0));
            let galley = ui.painter().layout_job(job);
            if galley.elided {
                response = response.on_hover_text(text);
            }
            ui.painter().galley(
                egui::pos2(left, rect.center().y - galley.size().y / 2.0),
                galley,
                ink,
            );
            left += width;
        }
        response
    }
}
