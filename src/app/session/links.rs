//! A session as a link, and back.

use anyhow::ensure;

use super::Session;
use crate::files::Recording;
use crate::files::link::{Link, fingerprint};
use crate::files::workspace::KeptView;
use crate::game::{InputLog, Run, Setup};

const NOT_THE_SAME: &str = "This is not the moment that the link was made from. \
    The link was cut off, or another release plays its seed differently";

impl Session {
    /// Opens a link's game, paused at its moment. A message says so if that is not what the sender
    /// saw.
    pub fn from_link(link: &Link) -> Self {
        let mut session = Self::new(link.setup.clone());
        if !link.log.is_empty()
            && let Ok(run) = Run::from_log(&link.setup, &link.log, link.tick)
        {
            let last = run.history().last();
            let looks = (*link.setup.params).clone();
            session.open_recording(
                Recording {
                    run,
                    name: "Link".to_owned(),
                    bookmarks: Vec::new(),
                    looks,
                },
                None,
            );
            session.seek(last);
        } else {
            session.seek(link.tick);
        }
        if link.check.is_some() && link.check != session.moment().as_ref().map(fingerprint) {
            session.messages.error(NOT_THE_SAME);
        }
        session
    }

    /// The fragment of a link to the moment on screen. The error says why there can be none.
    pub fn link_fragment(&self, view: KeptView, heat: Option<String>) -> anyhow::Result<String> {
        ensure!(
            self.trace().is_none(),
            "a link holds a seed, and your own game has none"
        );
        let tick = self.cursor();
        let check = self.moment().as_ref().map(fingerprint);
        let (setup, log) = match self.run() {
            Some(run) => {
                let params = run.setup().params.with_looks(self.params());
                (
                    Setup::new(run.setup().level.clone(), params, run.setup().seed),
                    run.input_log(tick),
                )
            }
            None => (self.setup(), InputLog::default()),
        };
        let fragment = Link {
            setup,
            log,
            tick,
            view,
            heat,
            check,
        }
        .fragment()?;
        let opened = Self::from_link(&Link::parse(&fragment)?);
        ensure!(
            opened.moment().as_ref().map(fingerprint) == check,
            "the agents of another release played this game, and today's would play it differently"
        );
        Ok(fragment)
    }
}
