#[derive(Default)]
pub struct Editor;
impl super::Panel for Editor { fn show(&mut self, _: &mut egui::Ui, _: &mut crate::app::state::Cx) {} }
