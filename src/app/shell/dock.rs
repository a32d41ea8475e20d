//! The dock, and its conversion to and from a [`Layout`].

use std::path::Path;

use egui::{Id, Ui, WidgetText};
use egui_dock::{DockArea, DockState, Node, NodeIndex, Split, Style, TabViewer, Tree};

use crate::app::canvas::Canvas;
use crate::app::panel::{PanelContext, PanelSet};
use crate::app::panels::Panels;
use crate::app::widgets::hint;
use crate::files::{self, DockTree, Layout, Tab, bundled};

/// The share of the width that stays on the left when a tab needs a group of its own.
const LEFT_SHARE: f32 = 0.7;

/// The tabs, in groups that split the window.
pub struct Dock {
    tabs: DockState<Tab>,
    /// Whether the canvas has the whole window for now. The tabs wait as they were.
    is_canvas_alone: bool,
}

/// The first bundled layout, which a new user sees.
pub fn default_layout() -> Layout {
    files::load_layout(Path::new(bundled::LAYOUTS[0].name)).expect("bundled layouts are valid")
}

impl Dock {
    pub fn new(layout: &Layout) -> Self {
        let mut state = DockState::new(vec![Tab::Canvas]);
        build(state.main_surface_mut(), NodeIndex::root(), &layout.dock);
        Self {
            tabs: state,
            is_canvas_alone: false,
        }
    }

    /// The present arrangement of the tabs, or `None` if every tab is closed.
    pub fn layout(&self) -> Option<Layout> {
        read(self.tabs.main_surface(), NodeIndex::root()).map(Layout::new)
    }

    /// The tabs that are on top of their groups.
    pub fn visible(&self) -> Vec<Tab> {
        if self.is_canvas_alone {
            return vec![Tab::Canvas];
        }
        let leaves = self.tabs.main_surface().iter().filter_map(Node::get_leaf);
        leaves
            .filter_map(|leaf| leaf.tabs.get(leaf.active.0).copied())
            .collect()
    }

    /// Whether a tab is open, on top of its group or not.
    pub fn has(&self, tab: Tab) -> bool {
        self.tabs.find_tab(&tab).is_some()
    }

    pub fn is_visible(&self, tab: Tab) -> bool {
        self.visible().contains(&tab)
    }

    /// Gives the canvas the whole window, or gives it back. Revealing another tab also gives it back.
    pub fn show_canvas_alone(&mut self, is_alone: bool) {
        self.is_canvas_alone = is_alone;
    }

    /// Brings a tab to the top. One that is closed opens in the tallest group that is not the canvas's.
    pub fn reveal(&mut self, tab: Tab) {
        self.is_canvas_alone &= tab == Tab::Canvas;
        if let Some(path) = self.tabs.find_tab(&tab) {
            _ = self.tabs.set_active_tab(path);
            return;
        }
        let Some(layout) = self.layout() else {
            self.tabs = DockState::new(vec![tab]);
            return;
        };
        let leaves = self
            .tabs
            .main_surface_mut()
            .iter_mut()
            .filter_map(Node::get_leaf_mut);
        let side = leaves.filter(|leaf| tab != Tab::Canvas && !leaf.tabs.contains(&Tab::Canvas));
        if let Some(leaf) = side.max_by(|a, b| a.rect.height().total_cmp(&b.rect.height())) {
            leaf.append_tab(tab);
            return;
        }
        // No group will do, so the window is split. The canvas always takes the wider, left part.
        let old = Box::new(layout.dock);
        let new = Box::new(DockTree::Tabs {
            tabs: vec![tab],
            active: None,
        });
        let tree = if tab == Tab::Canvas {
            DockTree::Beside {
                share: LEFT_SHARE,
                left: new,
                right: old,
            }
        } else {
            DockTree::Beside {
                share: LEFT_SHARE,
                left: old,
                right: new,
            }
        };
        *self = Self::new(&Layout::new(tree));
    }

    /// Draws the tab bars, and the tab that is on top of each group.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        panels: &mut Panels,
        cx: &mut PanelContext,
    ) {
        let visible = self.visible();
        if self.is_canvas_alone {
            return canvas.show(ui, cx, panels, &visible);
        }
        if visible.is_empty() {
            hint(
                ui,
                "Every tab is closed. Open one from the Window menu, or pick a layout.",
            );
            return;
        }
        let mut style = Style::from_egui(ui.style());
        style.tab_bar.height = 26.0;
        style.tab_bar.corner_radius = 0.into();
        style.tab.tab_body.stroke = egui::Stroke::NONE;
        style.tab.tab_body.bg_fill = ui.visuals().panel_fill;
        style.tab.tab_body.corner_radius = 0.into();
        style.separator.extra = 60.0;
        let mut widened = Vec::new();
        widen_narrow_groups(
            self.tabs.main_surface_mut(),
            NodeIndex::root(),
            ui.available_width(),
            &mut widened,
        );
        DockArea::new(&mut self.tabs)
            .style(style)
            .show_close_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_inside(
                ui,
                &mut TabContents {
                    canvas,
                    panels,
                    cx,
                    visible,
                },
            );
        // The widening is for this frame alone, so the layout is as it was when the window grows again.
        for Widened { node, own, shown } in widened {
            if let Some(Node::Horizontal(split)) =
                self.tabs.main_surface_mut().iter_mut().nth(node.0)
                && split.fraction == shown
            {
                split.fraction = own;
            }
        }
    }
}

/// A split whose share of the width is not its own while the window is narrow.
struct Widened {
    node: NodeIndex,
    own: f32,
    shown: f32,
}

/// Moves the splits from `at` down so that each group gets the width that it needs, as far as `width` goes.
fn widen_narrow_groups(
    tree: &mut Tree<Tab>,
    at: NodeIndex,
    width: f32,
    widened: &mut Vec<Widened>,
) {
    let [left, right] = [at.left(), at.right()].map(|half| min_width(tree, half));
    let widths = match tree.iter_mut().nth(at.0) {
        Some(Node::Horizontal(split)) if width > 0.0 => {
            let own = split.fraction;
            let shown = if left + right >= width {
                left / (left + right)
            } else {
                own.max(left / width).min(1.0 - right / width)
            };
            split.fraction = shown;
            widened.push(Widened {
                node: at,
                own,
                shown,
            });
            [width * shown, width * (1.0 - shown)]
        }
        Some(Node::Vertical(_)) => [width; 2],
        _ => return,
    };
    widen_narrow_groups(tree, at.left(), widths[0], widened);
    widen_narrow_groups(tree, at.right(), widths[1], widened);
}

/// The width in which the groups from `at` down can be used, in points.
fn min_width(tree: &Tree<Tab>, at: NodeIndex) -> f32 {
    let halves = || [at.left(), at.right()].map(|half| min_width(tree, half));
    let of_tab = |tab: &Tab| match tab {
        Tab::Canvas => 200.0,
        Tab::MapEditor | Tab::Outline => 210.0,
        Tab::Experiments => 340.0,
        _ => 285.0,
    };
    match tree.iter().nth(at.0) {
        Some(Node::Leaf(leaf)) => leaf.tabs.iter().map(of_tab).fold(1.0, f32::max),
        Some(Node::Horizontal(_)) => halves().iter().sum(),
        Some(Node::Vertical(_)) => halves().into_iter().fold(1.0, f32::max),
        _ => 1.0,
    }
}

/// Writes a layout's tree into egui_dock's, at the node `at`.
fn build(tree: &mut Tree<Tab>, at: NodeIndex, dock: &DockTree) {
    match dock {
        DockTree::Tabs { tabs, active } => {
            tree[at] = Node::leaf_with(tabs.clone());
            if let Some(leaf) = tree[at].get_leaf_mut() {
                leaf.active = tabs
                    .iter()
                    .position(|tab| Some(*tab) == *active)
                    .unwrap_or(0)
                    .into();
            }
        }
        DockTree::Beside { share, left, right } => {
            build_split(tree, at, Split::Right, *share, [left, right])
        }
        DockTree::Above { share, top, bottom } => {
            build_split(tree, at, Split::Below, *share, [top, bottom])
        }
    }
}

/// Splits the node `at`, and builds both halves.
fn build_split(
    tree: &mut Tree<Tab>,
    at: NodeIndex,
    split: Split,
    share: f32,
    halves: [&DockTree; 2],
) {
    let placeholder = Node::leaf(Tab::Canvas);
    let nodes = tree.split(at, split, share, placeholder);
    for (node, half) in nodes.into_iter().zip(halves) {
        build(tree, node, half);
    }
}

/// Reads egui_dock's tree from the node `at` down. Empty groups are left out, and `None` means that
/// all were.
fn read(tree: &Tree<Tab>, at: NodeIndex) -> Option<DockTree> {
    let node = tree.iter().nth(at.0)?;
    let (Node::Horizontal(split) | Node::Vertical(split)) = node else {
        let leaf = node.get_leaf().filter(|leaf| !leaf.tabs.is_empty())?;
        let active = leaf
            .tabs
            .get(leaf.active.0)
            .copied()
            .filter(|_| leaf.active.0 > 0);
        return Some(DockTree::Tabs {
            tabs: leaf.tabs.clone(),
            active,
        });
    };
    // Three decimals keep the stored file short.
    let share = if split.fraction.is_finite() {
        (split.fraction.clamp(0.0, 1.0) * 1000.0).round() / 1000.0
    } else {
        0.5
    };
    match [at.left(), at.right()].map(|child| read(tree, child).map(Box::new)) {
        [Some(left), Some(right)] if node.is_horizontal() => {
            Some(DockTree::Beside { share, left, right })
        }
        [Some(top), Some(bottom)] => Some(DockTree::Above { share, top, bottom }),
        [first, second] => first.or(second).map(|only| *only),
    }
}

/// Draws the contents of each tab for egui_dock.
struct TabContents<'a, 'b> {
    canvas: &'a mut Canvas,
    panels: &'a mut Panels,
    cx: &'a mut PanelContext<'b>,
    visible: Vec<Tab>,
}

impl TabViewer for TabContents<'_, '_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> Id {
        Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        tab.title().into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        match self.panels.get(*tab) {
            Some(panel) => panel.show(ui, self.cx),
            None => self.canvas.show(ui, self.cx, self.panels, &self.visible),
        }
    }

    /// Turns the dock's scroll bars off: panels scroll their own lists, under headers that stay
    /// put.
    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false, false]
    }

    /// Keeps tabs docked, since a floating window could not be stored in a layout.
    fn allowed_in_windows(&self, _: &mut Tab) -> bool {
        false
    }

    fn tab_style_override(
        &self,
        tab: &Tab,
        usual: &egui_dock::TabStyle,
    ) -> Option<egui_dock::TabStyle> {
        let mut style = usual.clone();
        style.tab_body.inner_margin = if *tab == Tab::Canvas { 0 } else { 8 }.into();
        Some(style)
    }
}
