//! The viewer's choices as workspaces and links hold them: by their public names.

use anyhow::Context as _;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{Heat, Overlay, PaintOptions, Viewpoint};
use crate::files::link::Link;
use crate::files::workspace::{KeptCamera, KeptView};

fn name_of(choice: impl Serialize) -> Option<String> {
    Some(json!(choice).as_str()?.to_owned())
}

fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(json!(name)).ok()
}

impl PaintOptions {
    pub fn to_kept(&self, camera: Option<KeptCamera>) -> KeptView {
        KeptView {
            selected: self.selected,
            viewer: if let Viewpoint::Player(player) = self.viewpoint {
                Some(player)
            } else {
                None
            },
            overlays: self.overlays.iter().filter_map(name_of).collect(),
            camera,
        }
    }

    pub fn heat_name(&self) -> Option<String> {
        self.heat.and_then(name_of)
    }

    /// An unknown overlay is left out.
    pub fn from_kept(view: &KeptView) -> Self {
        Self {
            selected: view.selected,
            viewpoint: view.viewer.map_or(Viewpoint::Spectator, Viewpoint::Player),
            overlays: view
                .overlays
                .iter()
                .filter_map(|name| named(name))
                .collect(),
            ..Self::default()
        }
    }

    pub fn of_link(link: &Link) -> anyhow::Result<Self> {
        let unknown = |what: &str, name: &str| {
            format!("the link cannot be opened: there is no {what} `{name:.40}`")
        };
        for name in &link.view.overlays {
            named::<Overlay>(name).with_context(|| unknown("overlay", name))?;
        }
        let heat = link
            .heat
            .as_deref()
            .map(|name| named::<Heat>(name).with_context(|| unknown("heat map", name)));
        Ok(Self {
            heat: heat.transpose()?,
            ..Self::from_kept(&link.view)
        })
    }
}
