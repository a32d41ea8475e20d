//! The list of branches, and the bookmarks of the current one.

use egui::{Align, Button, Layout, Ui};
use egui_material_icons::icons::{ICON_COMPARE, ICON_DELETE};

use super::{comparison, hidden};
use crate::app::command::{Command, FileAction, TimeTravel};
use crate::app::panel::{Panel, PanelContext, command_button, moment_or_hint};
use crate::app::session::{Branch, Branches};
use crate::app::widgets::{heading, hint, icon_button, page, text_field};
use crate::paint::{Viewpoint, theme};

/// A branch is indented once for each ancestor, up to this many.
const MAX_INDENT: usize = 4;

/// The Branches tab.
#[derive(Default)]
pub struct BranchesPanel {
    comparison: comparison::Comparison,
}

impl Panel for BranchesPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(branches) = moment_or_hint(ui, cx).and(cx.state.session.branches()) else {
            return;
        };
        let current = branches.current();
        // The list is hidden in a player's view, since titles and tooltips would give away edits and endings.
        if cx.state.options.viewpoint != Viewpoint::Spectator {
            page(ui, |ui| {
                hidden::notice(ui, cx, "the branches and how they end");
                bookmarks(ui, cx, current);
            });
            return;
        }
        page(ui, |ui| {
            for branch in branches.all().iter() {
                ui.push_id(branch.id, |ui| row(ui, cx, branches, branch));
            }
            if current.trace().is_some() {
                hint(
                    ui,
                    "A trace cannot be forked or compared, since only your game can play it on.",
                );
            } else if branches.all().len() == 1 {
                hint(
                    ui,
                    "Go back in time and change a rule, the map or the world. The game forks there, and both futures are listed here.",
                );
            }
            ui.horizontal(|ui| {
                ui.weak("Name");
                let name = ui
                    .push_id(current.id, |ui| {
                        text_field(
                            ui,
                            "Branch name",
                            &current.name,
                            (ui.available_width() - 130.0).max(30.0),
                        )
                    })
                    .inner;
                if let Some(name) = name {
                    cx.send(Command::TimeTravel(TimeTravel::RenameBranch {
                        branch: current.id,
                        name,
                    }));
                }
                cx.send_if(
                    ui.button(if current.trace().is_some() {
                        "Save trace…"
                    } else {
                        "Save recording…"
                    })
                    .clicked(),
                    Command::AskForPath(FileAction::SaveRecording),
                );
            });
            if cx.state.level().map != cx.state.session.level().map {
                ui.horizontal_wrapped(|ui| {
                    ui.colored_label(
                        ui.visuals().warn_fg_color,
                        "At this tick the game is on another map than yours.",
                    );
                    command_button(
                        ui,
                        cx,
                        Command::UseMapOfGame,
                        "Makes it the map that you edit. It can be undone",
                    );
                });
            }
            if let Some(other) = branches.compared() {
                self.comparison.show(ui, cx, current, other);
            }
            bookmarks(ui, cx, current);
        });
    }
}

fn row(ui: &mut Ui, cx: &mut PanelContext, branches: &Branches, branch: &Branch) {
    let title = branches.title_of(branch);
    let is_current = branch.id == branches.current().id;
    let is_compared = branches
        .compared()
        .is_some_and(|other| other.id == branch.id);
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 22.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let delete = ui
                .add_enabled_ui(branches.all().len() > 1, |ui| {
                    icon_button(ui, ICON_DELETE, &format!("Delete {title}"))
                })
                .inner;
            // The next row moves under the pointer, where a double click would delete it too.
            let delete_was_repeated = delete.double_clicked() || delete.triple_clicked();
            cx.send_if(
                delete
                    .on_hover_text(if branch.is_unsaved() {
                        "Move this branch to Earlier work"
                    } else {
                        "Delete this branch"
                    })
                    .clicked()
                    && !delete_was_repeated,
                Command::DeleteBranch(branch.id),
            );
            let compare =
                Button::new(egui::RichText::new(ICON_COMPARE.codepoint).font(theme::icons(15.0)))
                    .selected(is_compared);
            let compare = ui
                .add_enabled(
                    !is_current && branch.run().and(branches.current().run()).is_some(),
                    compare,
                )
                .accessible_name(format!("Compare with {title}"))
                .on_hover_text("Compare the current branch with this one");
            cx.send_if(
                compare.clicked(),
                Command::TimeTravel(TimeTravel::Compare(if is_compared {
                    None
                } else {
                    Some(branch.id)
                })),
            );
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let ancestors =
                    std::iter::successors(Some(branch), |own| branches.get(own.fork?.parent))
                        .count()
                        - 1;
                ui.add_space(10.0 * ancestors.min(MAX_INDENT) as f32);
                let button = ui
                    .add(Button::selectable(is_current, &title).truncate())
                    .accessible_name(format!("Switch to {title}"));
                cx.send_if(
                    button.on_hover_text(comparison::outcome(branch)).clicked(),
                    Command::TimeTravel(TimeTravel::SwitchBranch(branch.id)),
                );
            });
        },
    );
}

fn bookmarks(ui: &mut Ui, cx: &mut PanelContext, branch: &Branch) {
    heading(ui, "Bookmarks");
    if branch.bookmarks.is_empty() {
        hint(
            ui,
            "Press M to bookmark the tick on screen. A branch with a name or a bookmark is never dropped when there are too many.",
        );
    }
    let mut all = branch.bookmarks.clone();
    all.retain_mut(|bookmark| {
        let is_removed = ui.push_id((branch.id, bookmark.tick), |ui| {
            ui.horizontal(|ui| {
                cx.send_if(
                    ui.link(bookmark.tick.to_string()).clicked(),
                    Command::JumpTo {
                        tick: bookmark.tick,
                        place: None,
                    },
                );
                if let Some(name) = text_field(
                    ui,
                    &format!("Bookmark at {}", bookmark.tick),
                    &bookmark.name,
                    (ui.available_width() - 44.0).max(30.0),
                ) {
                    bookmark.name = name;
                }
                icon_button(ui, ICON_DELETE, &format!("Remove {}", bookmark.name)).clicked()
            })
            .inner
        });
        !is_removed.inner
    });
    cx.send_if(
        all != branch.bookmarks,
        Command::TimeTravel(TimeTravel::SetBookmarks {
            branch: branch.id,
            bookmarks: all,
        }),
    );
}
