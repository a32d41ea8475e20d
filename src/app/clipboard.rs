//! What can be done to the map editor's selection as a whole.

use anyhow::Context as _;
use egui::{Context, ViewportCommand};

use super::App;
use crate::files::{self, Tab};
use crate::geom::{Bounds, pt};
use crate::map::Map;

#[derive(Clone, Debug, PartialEq)]
pub enum Clip {
    All,
    Cut,
    Copy,
    /// The system answers with [`Self::Paste`].
    AskToPaste,
    Paste(String),
    Duplicate,
    Delete,
}

impl Clip {
    pub const LISTED: [Self; 6] =
        [Self::Cut, Self::Copy, Self::AskToPaste, Self::Duplicate, Self::Delete, Self::All];

    pub fn title(&self) -> &'static str {
        match self {
            Self::All => "Select all",
            Self::Cut => "Cut",
            Self::Copy => "Copy",
            Self::AskToPaste | Self::Paste(_) => "Paste",
            Self::Duplicate => "Duplicate",
            Self::Delete => "Delete",
        }
    }
}

impl App {
    pub(super) fn clip(&mut self, ctx: &Context, clip: Clip) -> anyhow::Result<()> {
        if !self.dock.is_visible(Tab::MapEditor) {
            self.notices.remark("That is for the map editor: switch to the Edit layout");
            return Ok(());
        }
        let (mut map, mut picked) = (Map::clone(self.state.session.map()), self.state.picked.clone());
        if matches!(clip, Clip::Cut | Clip::Copy) && !picked.is_empty() {
            ctx.copy_text(files::excerpt_text(&map.excerpt(&picked)));
        }
        let mut add = |mut part: Map, map: &mut Map, pointer: Option<crate::geom::Point>| {
            let items: Vec<_> = part.items().collect();
            let middle = Bounds::of(items.iter().flat_map(|&item| part.points(item))).center();
            // Whole units keep what was on the grid on it.
            part.translate(&items, pointer.map_or(pt(1.0, 1.0), |pointer| (pointer - middle).rounded(1.0)));
            picked = map.merge(part);
        };
        match &clip {
            Clip::All => picked = map.items().collect(),
            Clip::Copy => {}
            Clip::AskToPaste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Clip::Paste(text) => {
                let pointer = self
                    .canvas
                    .view
                    .zip(ctx.pointer_hover_pos())
                    .filter(|(view, pos)| view.rect.contains(*pos));
                let part = files::read_excerpt(text).context("the clipboard holds no part of a map")?;
                add(part, &mut map, pointer.map(|(view, pos)| view.world_from_screen(pos)));
            }
            Clip::Duplicate => add(map.excerpt(&self.state.picked), &mut map, None),
            Clip::Cut | Clip::Delete => map.remove_all(&std::mem::take(&mut picked)),
        }
        self.state.session.set_map(map, &clip.title().to_lowercase(), self.gesture)?;
        self.state.picked = picked;
        Ok(())
    }
}
