//! `ghostlight import`: converts a traced, Tiled or LDtk map.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Context as _;

use super::check::report_problems;
use super::values::ValueError;
use super::{Outcome, Outputs, status, tell};
use crate::files::{self, Aliases, Endings, ForeignMap, ImportedMap, ObjectKind};
use crate::map::{self, Unplayable};

#[derive(clap::Args)]
pub struct Args {
    /// A traced JSON map, a Tiled map (.tmx, .tmj), an LDtk project (.ldtk) or a Universal VTT map (.dd2vtt, .uvtt)
    file: PathBuf,
    /// Pixels to a unit [default: 32 for a traced map, and otherwise one cell of the wall layer]
    #[arg(long, value_name = "PX_PER_UNIT", value_parser = parse_scale)]
    scale: Option<f64>,
    /// Say what a layer, class, name, property, "property=value", tag, IntGrid value or group, "tile 12" or "object 7" is: room, corridor, floor, wall, furniture,
    /// window, curtain, door, vent, task, button, camera, decontamination, reactor_panel, oxygen_keypad,
    /// light_panel, radio, security_desk, admin_table, ignore, or unused to take a guess back
    #[arg(long = "as", value_name = "NAME=KIND", value_parser = parse_alias)]
    aliases: Vec<(String, ObjectKind)>,
    /// Find rooms, and add the tasks, vents, button and other equipment that are missing
    #[arg(long)]
    make_playable: bool,
    /// Where to write the map
    #[arg(short, long, value_name = "MAP.ron")]
    output: PathBuf,
}

fn parse_scale(text: &str) -> Result<f64, ValueError> {
    text.trim()
        .parse()
        .ok()
        .filter(|scale: &f64| scale.is_finite() && *scale > 0.0)
        .ok_or(ValueError::NotPositive)
}

fn parse_alias(text: &str) -> Result<(String, ObjectKind), ValueError> {
    let (name, kind) = text.rsplit_once('=').ok_or(ValueError::NotAnAlias)?;
    let kind =
        ObjectKind::parse(kind).ok_or_else(|| ValueError::UnknownObjectKind(kind.to_owned()))?;
    Ok((name.to_owned(), kind))
}

impl Args {
    pub fn run(self) -> Outcome {
        let output = Outputs::reading([&self.file]).claim(&self.output, Endings::MAP)?;
        let source = files::read_foreign(&self.file)?;
        let aliases = Aliases(self.aliases);
        if matches!(&source, ForeignMap::Labelled(map) if map.census(&aliases).needs_answers()) {
            tell(
                "note",
                format_args!(
                    "{}: say what a label is with --as, as in --as \"tile 12=wall\"",
                    self.file.display()
                ),
            );
        }
        let ImportedMap {
            mut level,
            mut notes,
        } = source.convert(self.scale, &aliases)?;
        if self.make_playable {
            let completed = map::make_playable(&level)
                .with_context(|| format!("{}: cannot be made playable", self.file.display()))?;
            notes.push(completed.summary());
            level = completed.level;
        } else if level.play_area.check_playable() == Err(Unplayable::NoTask) {
            notes.push(
                "--make-playable would add the tasks and equipment that a game needs".to_owned(),
            );
        }
        output.save(files::map_text(
            &self.output,
            &level.map,
            &Default::default(),
        ))?;
        for note in notes {
            tell("note", format_args!("{}: {note}", self.file.display()));
        }
        report_problems(&self.output, &level);
        writeln!(stdout(), "{}: {}", self.output.display(), level.summary())?;
        Ok(status(true))
    }
}
