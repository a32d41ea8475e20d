//! Reads `.tmx`, `.tx` and `.tsx` into the model.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::model::{Layer, Object, Offset, Property, Template, Tile, TiledMap, Tileset};
use crate::files::error::ContentError;
use crate::files::syntax::limit_values;

/// The deepest that elements may nest. The parser would run out of stack on far deeper ones.
const MAX_DEPTH: usize = 64;

pub trait FromXml: Sized {
    const TAGS: &[&str];

    fn from_xml(node: Node) -> Result<Self, ContentError>;
}

pub fn parse<T: FromXml>(text: &str) -> Result<T, ContentError> {
    let mut depth = 0_usize;
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?'])) {
        let is_empty = tag.trim_end().ends_with("/>") && tag.matches('"').count().is_multiple_of(2);
        depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!is_empty) };
        if depth > MAX_DEPTH {
            return Err(format!("elements are nested past the limit of {MAX_DEPTH} levels").into());
        }
    }
    // Old versions of Tiled wrote a DOCTYPE. Entities in it could hide nesting from the count above.
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(|error| {
        ContentError { line: Some(error.pos().row as usize), cause: format!("bad XML: {error}") }
    })?;
    let root = document.root_element();
    if !T::TAGS.contains(&root.tag_name().name()) {
        return Err(fault(
            root,
            format!("this is a <{}>, where a <{}> is needed", root.tag_name().name(), T::TAGS[0]),
        ));
    }
    T::from_xml(root)
}

fn fault(node: Node, cause: String) -> ContentError {
    ContentError { line: Some(node.document().text_pos_at(node.range().start).row as usize), cause }
}

fn text(node: Node, name: &str) -> Option<String> {
    node.attribute(name).map(str::to_owned)
}

fn parsed<T: FromStr>(node: Node, name: &str, value: &str) -> Result<T, ContentError> {
    let is_finite = value.trim().parse().is_ok_and(f64::is_finite);
    value
        .trim()
        .parse()
        .ok()
        .filter(|_| is_finite)
        .ok_or_else(|| fault(node, format!("{name}=\"{value}\" is not a usable number")))
}

fn number<T: FromStr>(node: Node, name: &str) -> Result<Option<T>, ContentError> {
    node.attribute(name).map(|value| parsed(node, name, value)).transpose()
}

fn child<'a, 'input>(node: Node<'a, 'input>, tag: &str) -> Option<Node<'a, 'input>> {
    node.children().find(|child| child.has_tag_name(tag))
}

fn all<T: FromXml>(node: Node) -> Result<Vec<T>, ContentError> {
    node.children().filter(|child| T::TAGS.contains(&child.tag_name().name())).map(T::from_xml).collect()
}

fn points(node: Node) -> Result<Vec<Offset>, ContentError> {
    let text = node.attribute("points").unwrap_or_default();
    limit_values(text, b",")?;
    let pairs = text.split_whitespace().map(|pair| {
        let (x, y) = pair.split_once(',').ok_or_else(|| fault(node, format!("`{pair}` is not a point")))?;
        Ok(Offset { x: parsed(node, "x", x)?, y: parsed(node, "y", y)? })
    });
    pairs.collect()
}

impl FromXml for TiledMap {
    const TAGS: &[&str] = &["map"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        Ok(Self {
            orientation: text(node, "orientation").unwrap_or_default(),
            width: number(node, "width")?.unwrap_or_default(),
            height: number(node, "height")?.unwrap_or_default(),
            tilewidth: number(node, "tilewidth")?.unwrap_or_default(),
            tileheight: number(node, "tileheight")?.unwrap_or_default(),
            infinite: node.attribute("infinite") == Some("1"),
            layers: all(node)?,
            tilesets: all(node)?,
        })
    }
}

impl FromXml for Layer {
    const TAGS: &[&str] = &["objectgroup", "group"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        Ok(Self {
            name: text(node, "name").unwrap_or_default(),
            class: text(node, "class").unwrap_or_default(),
            offsetx: number(node, "offsetx")?.unwrap_or_default(),
            offsety: number(node, "offsety")?.unwrap_or_default(),
            objects: all(node)?,
            layers: all(node)?,
        })
    }
}

impl FromXml for Object {
    const TAGS: &[&str] = &["object"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        Ok(Self {
            id: number(node, "id")?.unwrap_or_default(),
            name: text(node, "name"),
            r#type: text(node, "type"),
            class: text(node, "class"),
            x: number(node, "x")?.unwrap_or_default(),
            y: number(node, "y")?.unwrap_or_default(),
            width: number(node, "width")?,
            height: number(node, "height")?,
            rotation: number(node, "rotation")?,
            gid: number(node, "gid")?,
            ellipse: child(node, "ellipse").is_some(),
            point: child(node, "point").is_some(),
            text: child(node, "text").map(|text| text.text().into()),
            polygon: child(node, "polygon").map(points).transpose()?,
            polyline: child(node, "polyline").map(points).transpose()?,
            template: text(node, "template"),
            properties: child(node, "properties").map(all).transpose()?.unwrap_or_default(),
        })
    }
}

impl FromXml for Property {
    const TAGS: &[&str] = &["property"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        let [name, r#type, value] =
            ["name", "type", "value"].map(|name| text(node, name).unwrap_or_default());
        Ok(Self { name, r#type, value: value.into() })
    }
}

impl FromXml for Tileset {
    const TAGS: &[&str] = &["tileset"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        Ok(Self {
            firstgid: number(node, "firstgid")?.unwrap_or_default(),
            source: text(node, "source"),
            objectalignment: text(node, "objectalignment").unwrap_or_default(),
            tilewidth: number(node, "tilewidth")?,
            tileheight: number(node, "tileheight")?,
            tiles: all(node)?,
        })
    }
}

impl FromXml for Tile {
    const TAGS: &[&str] = &["tile"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        Ok(Self {
            id: number(node, "id")?.unwrap_or_default(),
            r#type: text(node, "type").or(text(node, "class")).unwrap_or_default(),
        })
    }
}

impl FromXml for Template {
    const TAGS: &[&str] = &["template"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        let object = all(node)?.pop().ok_or_else(|| fault(node, "the template has no object".to_owned()))?;
        Ok(Self { object, tileset: all(node)?.pop() })
    }
}
