//! Saves a map together with the preset and the reference picture that its file names, and opens that picture.

use std::path::Path;

use super::workbench::Workbench;
use crate::app::panels::ReferencePicture;
use crate::app::session::{DocumentKind, Preset};
use crate::files::{self, Companions, FileError, NamedPicture, Output};
use crate::host;
use crate::map::Level;

/// Lays the picture that the file `map` names under the map editor.
pub fn open_picture(
    map: &Path,
    companions: &Companions,
    workbench: &mut Workbench,
) -> Result<(), FileError> {
    let Some(named) = &companions.picture else {
        return Ok(());
    };
    let picture = ReferencePicture::named_by(map, named, workbench.state.session.level().bounds)
        .map_err(|error| {
            FileError::new(
                map,
                format!("the picture that it names cannot be read: {error}"),
            )
        })?;
    workbench.panels.editor.set_picture(Some(picture));
    Ok(())
}

/// Saves the map alone. What its file has named so far stays named.
pub fn save(path: &Path, workbench: &mut Workbench) -> anyhow::Result<()> {
    let old_file = workbench.state.session.documents().path(DocumentKind::Map);
    let mut companions = old_file.map_or_else(Companions::default, |old| {
        Companions::of(old).moved(old, path)
    });
    let picture = workbench
        .panels
        .editor
        .picture()
        .filter(|picture| picture.is_in_map_file());
    if let Some((named, picture)) = companions.picture.as_mut().zip(picture) {
        *named = NamedPicture::new(named.file.clone(), picture.spot());
    }
    let has_picture = companions.picture.is_some() && picture.is_some();
    files::write_document(path, &map_text(path, &companions, workbench)?)?;
    mark_saved(path, has_picture, workbench);
    Ok(())
}

/// Saves the map, and beside it the tuning and any reference picture, in files that the map's then names.
pub fn save_with_companions(path: &Path, workbench: &mut Workbench) -> anyhow::Result<()> {
    let output = Output::replacing(path)?;
    let old = Companions::of(path);
    let session = &workbench.state.session;

    let open_preset = session.documents().path(DocumentKind::Preset);
    let name_of_open = open_preset.and_then(|own| own.file_name()?.to_str());
    let is_beside = |name: &&str| {
        open_preset.is_some_and(|own| host::paths::is_same_file(own, &Companions::path(path, name)))
    };
    let preset_name = match name_of_open.filter(is_beside) {
        Some(name) => name.to_owned(),
        None => free_name(path, "preset.ron", None),
    };
    let preset_path = Companions::path(path, &preset_name);
    let params = session.params().clone();
    let preset = files::preset_text(
        &preset_path,
        &params,
        &files::game_values_to_keep(&preset_path, &params),
    );
    files::keep_comments(&preset_path, &preset)?;
    output.add_file(&preset_path, preset.as_bytes())?;

    let mut companions = Companions {
        preset: Some(preset_name),
        picture: None,
    };
    if let Some(picture) = workbench.panels.editor.picture() {
        let bytes = picture.image().encoded()?;
        let ending = image::guess_format(&bytes)?.extensions_str()[0];
        let own_file = old
            .picture
            .filter(|_| picture.is_in_map_file())
            .map(|named| named.file);
        let name = free_name(path, &format!("picture.{ending}"), own_file.as_deref());
        output.add_file(&Companions::path(path, &name), &bytes)?;
        companions.picture = Some(NamedPicture::new(name, picture.spot()));
    }
    let text = map_text(path, &companions, workbench)?;
    files::keep_comments(path, &text)?;
    output.add_file(path, text.as_bytes())?;
    output.finish()?;

    let documents = workbench.state.session.documents_mut();
    documents.set_preset(Preset::in_file(&preset_path, params));
    mark_saved(path, true, workbench);
    Ok(())
}

/// A name beside `map`, such as `ship.preset.ron` or `ship.2.preset.ron`, that no file has but one that is our `own`.
fn free_name(map: &Path, ending: &str, own: Option<&str>) -> String {
    let stem = map.file_stem().unwrap_or_default().display();
    let mut name = format!("{stem}.{ending}");
    let mut number = 1;
    while Some(&*name) != own && host::storage::is_file(&Companions::path(map, &name)) {
        number += 1;
        name = format!("{stem}.{number}.{ending}");
    }
    name
}

/// The text of the open map's file. A map that does not compile is refused, since it would not open again.
fn map_text(path: &Path, companions: &Companions, workbench: &Workbench) -> anyhow::Result<String> {
    let level = Level::compile(workbench.state.session.map().clone())?;
    Ok(files::map_text(path, &level.map, companions))
}

fn mark_saved(path: &Path, has_picture: bool, workbench: &mut Workbench) {
    let session = &mut workbench.state.session;
    let map = session.map().clone();
    session.documents_mut().set_map_file(path.to_owned(), map);
    if let Some(picture) = workbench
        .panels
        .editor
        .picture_mut()
        .filter(|_| has_picture)
    {
        picture.mark_saved();
    }
}
