//! The dock, and its conversion to and from a [`Layout`].

use std::path::Path;

use egui::{Id, Ui, WidgetText};
use egui_dock::{DockArea, DockState, Node, NodeIndex, Split, Style, TabViewer, Tree};

use crate::app::canvas::Canvas;
use crate::app::panel::{PanelContext, PanelSet};
use crate::app::panels::Panels;
use crate::app::widgets::hint;
use crate::files::{self, Layout, Tab, bundled};

pub struct Dock(DockState<Tab>);

pub fn default_layout() -> Layout {
    files::load_layout(Path::new(bundled::LAYOUTS[0].name)).expect("bundled layouts are valid")
}

impl Dock {
    pub fn new(layout: &Layout) -> Self {
        let mut state = DockState::new(vec![Tab::Canvas]);
        build(state.main_surface_mut(), NodeIndex::root(), &layout.dock);
        Self(state)
    }

    /// `None` if every tab is closed.
    pub fn layout(&self) -> Option<Layout> {
        read(self.0.main_surface(), NodeIndex::root()).map(Layout::new)
    }

    /// The tabs that are on top of their groups.
    pub fn visible(&self) -> Vec<Tab> {
        let leaves = self.0.main_surface().iter().filter_map(Node::get_leaf);
        leaves.filter_map(|leaf| leaf.tabs.get(leaf.active.0).copied()).collect()
    }

    pub fn is_visible(&self, tab: Tab) -> bool {
        self.visible().contains(&tab)
    }

    /// Brings a tab to the top. One that is closed opens in the tallest group that is not the canvas's.
    pub fn reveal(&mut self, tab: Tab) {
        if let Some(path) = self.0.find_tab(&tab) {
            _ = self.0.set_active_tab(path);
            return;
        }
        let Some(layout) = self.layout() else { return self.0 = DockState::new(vec![tab]) };
        let leaves = self.0.main_surface_mut().iter_mut().filter_map(Node::get_leaf_mut);
        let side = leaves.filter(|leaf| tab != Tab::Canvas && !leaf.tabs.contains(&Tab::Canvas));
        if let Some(leaf) = side.max_by(|a, b| a.rect.height().total_cmp(&b.rect.height())) {
            return leaf.append_tab(tab);
        }
        let [old, new] = [layout.dock, files::DockTree::Tabs { tabs: vec![tab], active: None }].map(Box::new);
        let (left, right) = if tab == Tab::Canvas { (new, old) } else { (old, new) };
        *self = Self::new(&Layout::new(files::DockTree::Beside { share: 0.7, left, right }));
    }

    pub fn show(&mut self, ui: &mut Ui, canvas: &mut Canvas, panels: &mut Panels, cx: &mut PanelContext) {
        let visible = self.visible();
        if visible.is_empty() {
            return hint(ui, "Every tab is closed. Open one from the Window menu, or pick a layout.");
        }
        let mut style = Style::from_egui(ui.style());
        style.tab_bar.height = 26.0;
        style.tab_bar.corner_radius = 0.into();
        style.tab.tab_body.stroke = egui::Stroke::NONE;
        style.tab.tab_body.bg_fill = ui.visuals().panel_fill;
        style.tab.tab_body.corner_radius = 0.into();
        style.separator.extra = 60.0;
        DockArea::new(&mut self.0)
            .style(style)
            .show_close_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_inside(ui, &mut Viewer { canvas, panels, cx, visible });
    }
}

fn build(tree: &mut Tree<Tab>, at: NodeIndex, dock: &files::DockTree) {
    let (split, share, first, second) = match dock {
        files::DockTree::Tabs { tabs, active } => {
            tree[at] = Node::leaf_with(tabs.clone());
            let active = tabs.iter().position(|tab| Some(*tab) == *active).unwrap_or(0);
            return tree[at].get_leaf_mut().into_iter().for_each(|leaf| leaf.active = active.into());
        }
        files::DockTree::Beside { share, left, right } => (Split::Right, share, left, right),
        files::DockTree::Above { share, top, bottom } => (Split::Below, share, top, bottom),
    };
    let [old, new] = tree.split(at, split, *share, Node::leaf(Tab::Canvas));
    build(tree, old, first);
    build(tree, new, second);
}

fn read(tree: &Tree<Tab>, at: NodeIndex) -> Option<files::DockTree> {
    let node = tree.iter().nth(at.0)?;
    let (Node::Horizontal(split) | Node::Vertical(split)) = node else {
        let leaf = node.get_leaf().filter(|leaf| !leaf.tabs.is_empty())?;
        let active = leaf.tabs.get(leaf.active.0).copied().filter(|_| leaf.active.0 > 0);
        return Some(files::DockTree::Tabs { tabs: leaf.tabs.clone(), active });
    };
    let share = if split.fraction.is_finite() {
        (split.fraction.clamp(0.0, 1.0) * 1000.0).round() / 1000.0
    } else {
        0.5
    };
    match [at.left(), at.right()].map(|child| read(tree, child).map(Box::new)) {
        [Some(left), Some(right)] if node.is_horizontal() => {
            Some(files::DockTree::Beside { share, left, right })
        }
        [Some(top), Some(bottom)] => Some(files::DockTree::Above { share, top, bottom }),
        [first, second] => first.or(second).map(|only| *only),
    }
}

struct Viewer<'a, 'b> {
    canvas: &'a mut Canvas,
    panels: &'a mut Panels,
    cx: &'a mut PanelContext<'b>,
    visible: Vec<Tab>,
}

impl TabViewer for Viewer<'_, '_> {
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

    /// Panels scroll their own lists, under headers that stay put.
    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false, false]
    }

    /// A floating window could not be stored in a layout.
    fn allowed_in_windows(&self, _: &mut Tab) -> bool {
        false
    }

    fn tab_style_override(&self, tab: &Tab, usual: &egui_dock::TabStyle) -> Option<egui_dock::TabStyle> {
        let mut style = usual.clone();
        style.tab_body.inner_margin = if *tab == Tab::Canvas { 0 } else { 8 }.into();
        Some(style)
    }
}
