//! Cuts, copies, pastes, duplicates and deletes the map editor's picked items.

use anyhow::Context as _;
use egui::{Context, ViewportCommand};

use super::App;
use crate::app::command::ClipboardAction;
use crate::files::{self, Tab};
use crate::geom::{Bounds, Point, pt};
use crate::host::page;
use crate::map::{Item, Map};

impl App {
    pub(super) fn run_clipboard_action(
        &mut self,
        ctx: &Context,
        action: ClipboardAction,
    ) -> anyhow::Result<()> {
        if !self.dock.is_visible(Tab::MapEditor) {
            self.notices
                .info("That is for the map editor: switch to the Edit layout");
            return Ok(());
        }
        if action == ClipboardAction::Delete && self.take_back_corner() {
            return Ok(());
        }
        // A page without a clipboard has copied to itself alone, so it pastes from there too.
        let action = match (action, &self.copied) {
            (ClipboardAction::AskToPaste | ClipboardAction::Paste(_), Some(copied))
                if !page::has_clipboard() =>
            {
                ClipboardAction::Paste(copied.clone())
            }
            (action, _) => action,
        };
        let mut map = Map::clone(self.state.session.map());
        let mut picked = self.state.picked.clone();
        if matches!(action, ClipboardAction::Cut | ClipboardAction::Copy) && !picked.is_empty() {
            let text = self
                .copied
                .insert(files::excerpt_text(&map.excerpt(&picked)));
            if page::has_clipboard() {
                ctx.copy_text(text.clone());
            }
        }
        match &action {
            ClipboardAction::SelectAll => picked = map.items().collect(),
            ClipboardAction::Copy => {}
            ClipboardAction::AskToPaste if page::ask_for_paste() => {}
            ClipboardAction::AskToPaste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            ClipboardAction::Paste(text) => {
                let excerpt =
                    files::read_excerpt(text).context("the clipboard holds no part of a map")?;
                picked = paste(&mut map, excerpt, self.pointer_on_map(ctx));
            }
            ClipboardAction::Duplicate => {
                let excerpt = map.excerpt(&picked);
                picked = paste(&mut map, excerpt, None);
            }
            ClipboardAction::Cut | ClipboardAction::Delete => {
                map.remove_all(&picked);
                picked.clear();
            }
        }
        self.state
            .session
            .set_map(map, &action.title().to_lowercase(), self.gesture)?;
        self.state.picked = picked;
        Ok(())
    }

    /// While an outline is being drawn, deleting and undoing mean its last corner. Says whether there was one.
    pub(super) fn take_back_corner(&mut self) -> bool {
        self.dock.is_visible(Tab::MapEditor) && self.panels.editor.take_back_corner()
    }

    /// `None` unless the pointer is over the canvas.
    fn pointer_on_map(&self, ctx: &Context) -> Option<Point> {
        let view = self.canvas.view?;
        let pos = ctx.pointer_hover_pos()?;
        view.rect.contains(pos).then(|| view.world_from_screen(pos))
    }
}

/// Adds the excerpt around `centre`, or else just beside where it came from. Gives the new items.
fn paste(map: &mut Map, mut excerpt: Map, centre: Option<Point>) -> Vec<Item> {
    let items: Vec<Item> = excerpt.items().collect();
    let old_centre = Bounds::of(items.iter().flat_map(|&item| excerpt.points(item))).center();
    // Whole units keep what was on the grid on it.
    let offset = centre.map_or(pt(1.0, 1.0), |centre| (centre - old_centre).rounded(1.0));
    excerpt.translate(&items, offset);
    map.merge(excerpt)
}
