//! Writes an exported map in each of Tiled's two syntaxes.

use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::export::{ExportedMap, ExportedObject, ExportedProperty, ObjectShape, TILE};
use crate::files::labelled::text_of;
use crate::files::svg::xml_text;
use crate::map::Map;

const FORMAT_VERSION: &str = "1.10";
const BACKGROUND: &str = "#1a1a1a";

/// Writes a map as Tiled's JSON.
pub fn tmj(map: &Map) -> String {
    let map = ExportedMap::new(map);
    let layers = map.layers.iter().zip(1..).map(|(layer, id)| {
        json!({
            "id": id, "name": layer.name, "type": "objectgroup", "color": layer.color, "draworder": "index",
            "visible": true, "opacity": 1, "x": 0, "y": 0, "offsetx": map.offset.x, "offsety": map.offset.y,
            "objects": layer.objects.iter().map(object_json).collect::<Value>(),
        })
    });
    let whole = json!({
        "type": "map", "version": FORMAT_VERSION, "orientation": "orthogonal", "renderorder": "right-down",
        "width": map.size.x as u32, "height": map.size.y as u32, "tilewidth": TILE as u32, "tileheight": TILE as u32,
        "infinite": false, "backgroundcolor": BACKGROUND,
        "nextlayerid": map.layers.len() + 1, "nextobjectid": map.next_object_id,
        "properties": properties_json(&map.properties), "tilesets": [], "layers": layers.collect::<Value>(),
    });
    format!("{whole:#}\n")
}

fn object_json(object: &ExportedObject) -> Value {
    let mut written = json!({
        "id": object.id, "name": object.name, "type": object.class, "x": object.at.x, "y": object.at.y,
        "width": 0, "height": 0, "rotation": object.rotation, "visible": true,
        "properties": properties_json(&object.properties),
    });
    let points = || {
        object
            .points
            .iter()
            .map(|p| json!({ "x": p.x, "y": p.y }))
            .collect()
    };
    match object.shape {
        ObjectShape::Point => written["point"] = true.into(),
        ObjectShape::Polygon => written["polygon"] = points(),
        ObjectShape::Polyline => written["polyline"] = points(),
    }
    written
}

fn properties_json(properties: &[ExportedProperty]) -> Value {
    properties
        .iter()
        .map(|own| json!({ "name": own.name, "type": own.r#type, "value": own.value }))
        .collect()
}

/// Writes a map as Tiled's XML.
pub fn tmx(map: &Map) -> String {
    let map = ExportedMap::new(map);
    let whole = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="UTF-8"?>"#)) "\n"
        map version=(FORMAT_VERSION) orientation="orthogonal" renderorder="right-down" width=(map.size.x)
            height=(map.size.y) tilewidth=(TILE) tileheight=(TILE) infinite="0" backgroundcolor=(BACKGROUND)
            nextlayerid=(map.layers.len() + 1) nextobjectid=(map.next_object_id) {
            "\n " (properties_xml(&map.properties)) "\n"
            @for (index, layer) in map.layers.iter().enumerate() {
                " " objectgroup id=(index + 1) name=(layer.name) color=(layer.color) draworder="index"
                    offsetx=(map.offset.x) offsety=(map.offset.y) {
                    "\n" @for object in &layer.objects { "  " (object_xml(object)) "\n" } " "
                } "\n"
            }
        } "\n"
    };
    whole.into_string()
}

fn object_xml(object: &ExportedObject) -> Markup {
    let points = || {
        object
            .points
            .iter()
            .map(|p| format!("{},{}", p.x, p.y))
            .collect::<Vec<_>>()
            .join(" ")
    };
    html! {
        object id=(object.id) name=(xml_text(&object.name)) type=(object.class) x=(object.at.x) y=(object.at.y)
            rotation=(object.rotation) {
            (properties_xml(&object.properties))
            @match object.shape {
                ObjectShape::Point => { point {} }
                ObjectShape::Polygon => { polygon points=(points()) {} }
                ObjectShape::Polyline => { polyline points=(points()) {} }
            }
        }
    }
}

fn properties_xml(properties: &[ExportedProperty]) -> Markup {
    html! { properties { @for own in properties {
        property name=(own.name) type=(own.r#type) value=(xml_text(&text_of(&own.value))) {}
    } } }
}
