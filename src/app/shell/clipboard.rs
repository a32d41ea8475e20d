//! What goes through the clipboard: the map editor's picked items, and a link to the moment on screen.

use anyhow::Context as _;
use egui::{Context, ViewportCommand};

use super::feedback::Feedback;
use super::workbench::Workbench;
use crate::app::canvas::Canvas;
use crate::app::command::ClipboardAction;
use crate::app::dialogs::Dialog;
use crate::files::link::USUAL_PAGE;
use crate::files::{self, Tab};
use crate::geom::{Point, pt};
use crate::host::page;
use crate::map::{Item, Map};

/// The length past which some chat programs cut a message off, in characters.
const LONG_LINK: usize = 2_000;

/// Cuts, copies, pastes, duplicates and deletes the map editor's picked items.
#[derive(Default)]
pub struct Clipboard {
    /// What was copied last, for a page that may not use the system's clipboard.
    copied: Option<String>,
}

impl Clipboard {
    /// Applies `action` to the picked items as one undo step, if the map editor is in view.
    pub fn execute(
        &mut self,
        ctx: &Context,
        action: ClipboardAction,
        workbench: &mut Workbench,
        feedback: &mut Feedback,
    ) -> anyhow::Result<()> {
        if !workbench.dock.is_visible(Tab::MapEditor) {
            feedback.info("That is for the map editor: switch to the Edit layout");
            return Ok(());
        }
        if action == ClipboardAction::Delete && workbench.take_back_corner() {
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
        let mut map = Map::clone(workbench.state.session.map());
        let mut picked = workbench.state.picked.clone();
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
                picked = paste(&mut map, excerpt, pointer_on_map(ctx, &workbench.canvas));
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
        workbench.set_map(map, &action.title().to_lowercase())?;
        workbench.state.picked = picked;
        Ok(())
    }
}

/// The point of the map under the pointer, if that is over the canvas.
fn pointer_on_map(ctx: &Context, canvas: &Canvas) -> Option<Point> {
    let view = canvas.view?;
    let pos = ctx.pointer_hover_pos()?;
    view.rect.contains(pos).then(|| view.world_from_screen(pos))
}

/// Adds the excerpt around `centre`, or else just beside where it came from. Gives the new items.
fn paste(map: &mut Map, mut excerpt: Map, centre: Option<Point>) -> Vec<Item> {
    let items: Vec<Item> = excerpt.items().collect();
    let old_centre = excerpt.bounds_of(&items).center();
    // Whole units keep what was on the grid on it.
    let offset = centre.map_or(pt(1.0, 1.0), |centre| (centre - old_centre).rounded(1.0));
    excerpt.translate(&items, offset);
    map.merge(excerpt)
}

/// Copies a link to the moment on screen. If no link can hold it, a dialog offers a file.
pub fn copy_link(ctx: &Context, workbench: &Workbench, feedback: &mut Feedback) {
    let state = &workbench.state;
    let fragment = match state
        .session
        .link_fragment(workbench.kept_view(), state.options.heat_name())
    {
        Ok(fragment) => fragment,
        Err(cause) => {
            feedback.open(Dialog::NoLink(format!("{cause:#}")));
            return;
        }
    };
    // The setting may be a whole link that was pasted there, or lack its scheme.
    let chosen = state
        .settings
        .page_address
        .split('#')
        .next()
        .unwrap_or_default()
        .trim();
    let address = page::address().unwrap_or_else(|| match chosen {
        "" => USUAL_PAGE.to_owned(),
        _ if chosen.contains("://") => chosen.to_owned(),
        _ => format!("https://{chosen}"),
    });
    let link = format!("{address}#{fragment}");
    let mut notice = "Copied a link to this moment. Paste it into Ghostlight".to_owned();
    notice += if address == USUAL_PAGE && page::address().is_none() {
        ". To open it in a browser, name your copy of the web page in Settings"
    } else {
        ", or open it in a browser"
    };
    if link.len() > LONG_LINK {
        notice += &format!(
            ". It has {} characters, more than some chat programs take",
            link.len()
        );
    }
    if page::has_clipboard() {
        feedback.success(notice);
        ctx.copy_text(link);
    } else {
        page::show_link(&link);
    }
}
