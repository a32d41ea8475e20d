//! Copies a link to the moment on screen, and opens one.

use egui::Context;

use super::App;
use super::workspaces::WorkspaceKeeper;
use crate::app::dialogs::Dialog;
use crate::app::session::Session;
use crate::files::link::{Link, USUAL_PAGE};
use crate::host::page;
use crate::paint::PaintOptions;

/// Some chat programs cut off a longer message.
const LONG_LINK: usize = 2_000;

impl App {
    pub(super) fn copy_link(&mut self, ctx: &Context) {
        let fragment = match self
            .state
            .session
            .link_fragment(self.kept_view(), self.state.options.heat_name())
        {
            Ok(fragment) => fragment,
            Err(cause) => {
                self.dialog = Some(Dialog::NoLink(format!("{cause:#}")));
                return;
            }
        };
        let chosen = self
            .state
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
            self.notices.success(notice);
            ctx.copy_text(link);
        } else {
            page::show_link(&link);
        }
    }

    /// What was open stays among the earlier work.
    pub fn open_link(&mut self, link: &Link) -> anyhow::Result<()> {
        let options = PaintOptions::of_link(link)?;
        // A tab or a window that is opened only to look at a link does not take the place of the user's own work.
        let is_only_a_look = self.keeper.is_untouched();
        self.begin_other_work(Session::from_link(link));
        if is_only_a_look {
            self.keeper = WorkspaceKeeper::new(self.config.workspaces_folder());
        }
        self.show_as_in(link, options);
        Ok(())
    }

    pub fn show_as_in(&mut self, link: &Link, options: PaintOptions) {
        // Only with Spoilers could the sender have left the view of the seat, or selected another player.
        let seat = self.state.session.keyboard_player();
        self.state.shows_spoilers =
            seat.is_some() && [link.view.viewer, link.view.selected] != [seat; 2];
        self.state.options = options;
        match link.view.camera {
            Some(camera) => self.canvas.camera.restore(camera),
            None if link.view.viewer.is_some() && link.check.is_none() => {
                self.canvas.camera.follow()
            }
            None => {}
        }
        self.state.refresh();
    }
}
