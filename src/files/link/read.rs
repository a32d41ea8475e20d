//! From a link to a moment.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context as _, anyhow, bail, ensure};

use super::moment::{Link, MAX_CHARACTERS, TOO_LONG};
use super::packed::unpack;
use crate::files::bundled::{self, BundledFile};
use crate::files::kind::{FileKind, LINK_VERSION};
use crate::files::recording::StoredLog;
use crate::files::syntax::{SourceText, from_json};
use crate::files::workspace::{KeptCamera, KeptView};
use crate::files::{load_map, load_preset, map};
use crate::game::{Input, InputLog, Setup};
use crate::geom::Point;
use crate::map::Level;
use crate::params::{Params, Tunable, did_you_mean};
use crate::sim::{Edit, PlayerId, Tick};

const KEYS: [&str; 16] = [
    "v", "check", "seed", "tick", "preset", "set", "view", "select", "overlay", "heat", "zoom",
    "x", "y", "map", "map_data", "edits",
];

/// The most edits, keys and answers in a link. Each takes time to play, and far fewer fill a link.
const MAX_INPUTS: usize = 20_000;
const MAX_MAP_EDITS: usize = 200;

/// The zooms that a link may have. They go far past what the canvas allows, which has the last
/// word.
const ZOOMS: std::ops::RangeInclusive<f64> = 0.0..=1000.0;

/// The smallest zoom. A link writes four decimals, so a smaller one reads as 0.
const MIN_ZOOM: f64 = 1e-4;

/// Strips the brackets or quotes that mail and chat programs put around a link.
fn bare(text: &str) -> &str {
    text.trim().trim_matches(['<', '>', '"', '\''])
}

/// Whether a text is meant as a link, rather than as a path or a part of a map.
pub fn is_link(text: &str) -> bool {
    let text = bare(text);
    text.starts_with('#')
        || ["http://", "https://"]
            .iter()
            .any(|scheme| text.starts_with(scheme))
}

impl Link {
    /// Parses a link, given as a whole address or only its fragment.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        Pairs::read(text)
            .and_then(|pairs| pairs.link())
            .context("the link cannot be opened")
    }
}

/// The values of a link's fragment, by key.
struct Pairs(BTreeMap<&'static str, Vec<String>>);

impl Pairs {
    fn read(text: &str) -> anyhow::Result<Self> {
        let fragment = match bare(text).split_once('#') {
            Some((_, fragment)) => fragment,
            None if is_link(text) => "",
            None => bare(text),
        };
        ensure!(
            !fragment.is_empty(),
            "it has nothing after a #, so it names no moment"
        );
        // A mail program breaks a long link into lines.
        let fragment: String = fragment.split_whitespace().collect();
        ensure!(fragment.len() <= MAX_CHARACTERS, TOO_LONG);
        let all = form_urlencoded::parse(fragment.as_bytes());
        let is_newer = |version: &str| {
            version
                .parse()
                .is_ok_and(|version: u64| version > LINK_VERSION.into())
        };
        ensure!(
            !all.clone()
                .any(|(key, value)| key == "v" && is_newer(&value)),
            "a newer release made it; update Ghostlight"
        );
        let mut pairs = Self(BTreeMap::new());
        for (key, value) in all {
            let Some(key) = KEYS.into_iter().find(|own| *own == key) else {
                bail!(
                    "unknown key `{key:.40}`{}",
                    did_you_mean(&key, KEYS.into_iter())
                );
            };
            let values = pairs.0.entry(key).or_default();
            ensure!(
                values.is_empty() || matches!(key, "set" | "overlay"),
                "it has `{key}` twice"
            );
            values.push(value.into_owned());
        }
        Ok(pairs)
    }

    fn all(&self, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.0.get(key).into_iter().flatten().map(String::as_str)
    }

    fn one(&self, key: &str) -> Option<&str> {
        self.all(key).next()
    }

    fn number<T: FromStr>(&self, key: &str) -> anyhow::Result<Option<T>> {
        let parse = |text: &str| {
            text.parse()
                .map_err(|_| anyhow!("`{text:.40}` is not a number that `{key}` can be"))
        };
        self.one(key).map(parse).transpose()
    }

    fn bundled(&self, key: &str, files: &'static [BundledFile]) -> anyhow::Result<&'static Path> {
        let name = self.one(key).unwrap_or(files[0].name);
        let file = bundled::find(files, Path::new(name)).with_context(|| {
            format!(
                "a link can name only a bundled {key} ({}), and not `{name:.40}`",
                bundled::names(files)
            )
        })?;
        Ok(Path::new(file.name))
    }

    fn link(&self) -> anyhow::Result<Link> {
        self.number::<std::num::NonZeroU32>("v")?;
        let setup = Setup::new(
            self.level()?,
            self.params()?,
            self.number("seed")?.unwrap_or(1),
        );
        let check = self.one("check").map(|text| u32::from_str_radix(text, 16));
        Ok(Link {
            log: self.log(&setup).context("its edits")?,
            tick: Tick(self.number("tick")?.unwrap_or(0)),
            view: self.view(setup.params.game.players)?,
            heat: self.one("heat").map(str::to_owned),
            check: check.transpose().ok().context("its `check` is damaged")?,
            setup,
        })
    }

    fn level(&self) -> anyhow::Result<Level> {
        let Some(data) = self.one("map_data") else {
            return Ok(load_map(self.bundled("map", bundled::MAPS)?)?);
        };
        ensure!(
            self.one("map").is_none(),
            "it has both `map` and `map_data`"
        );
        let json = unpack(data).map_err(|cause| anyhow!("its map: {cause}"))?;
        let source = SourceText::json(&json);
        let level = source
            .expect(FileKind::Map)
            .and_then(|()| map::parse_draft(&source));
        level.map_err(|error| anyhow!("its map: {}", error.cause))
    }

    fn params(&self) -> anyhow::Result<Params> {
        let mut params = load_preset(self.bundled("preset", bundled::PRESETS)?)?;
        for assignment in self.all("set") {
            let (key, value) = assignment
                .split_once('=')
                .with_context(|| format!("`set={assignment:.60}` lacks its value"))?;
            Tunable::find_stored(key)?.set(&mut params, &value.into())?;
        }
        params.check()?;
        Ok(params)
    }

    fn log(&self, setup: &Setup) -> anyhow::Result<InputLog> {
        let Some(data) = self.one("edits") else {
            return Ok(InputLog::default());
        };
        let stored: StoredLog =
            from_json(&unpack(data)?).map_err(|error| anyhow!("{:.200}", error.cause))?;
        let log = stored.load(setup)?;
        ensure!(
            log.inputs.len() <= MAX_INPUTS,
            "they are past the limit of 20,000"
        );
        let map_edits = log
            .inputs
            .iter()
            .filter(|(_, input)| matches!(input, Input::Edit(Edit::Level(_), _)));
        ensure!(
            map_edits.count() <= MAX_MAP_EDITS,
            "they are past the limit of 200 changes to the map"
        );
        Ok(log)
    }

    fn view(&self, players: u32) -> anyhow::Result<KeptView> {
        let player = |name: &str| {
            let player = PlayerId::parse(name).filter(|player| player.index() < players as usize);
            player.with_context(|| format!("`{name:.40}` is not in a game of {players} players"))
        };
        let viewer = self
            .one("view")
            .filter(|name| !name.eq_ignore_ascii_case("spectator"))
            .map(player)
            .transpose()?;
        let selected = self.one("select").map(player).transpose()?.or(viewer);
        let zoom = self.number::<f64>("zoom")?;
        ensure!(
            zoom.is_none_or(|zoom| ZOOMS.contains(&zoom)),
            "its `zoom` is out of range"
        );
        let centre = match (self.number("x")?, self.number("y")?) {
            (Some(x), Some(y)) => Some(Point::try_from([x, y])?),
            (None, None) => None,
            _ => bail!("it has only one of `x` and `y`"),
        };
        let camera = (zoom.is_some() || centre.is_some()).then(|| KeptCamera {
            centre: centre.unwrap_or_default(),
            zoom: zoom.unwrap_or(1.0).max(MIN_ZOOM),
            is_following: centre.is_none(),
        });
        let overlays = self
            .all("overlay")
            .flat_map(|names| names.split(','))
            .map(str::to_lowercase)
            .collect();
        Ok(KeptView {
            selected,
            viewer,
            overlays,
            camera,
        })
    }
}
