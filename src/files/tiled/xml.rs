//! Reads `.tmx`, `.tx` and `.tsx` into the model.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::model::{Object, Offset, Property, Template, Tile, TiledLayer, TiledMap, Tileset};
use crate::files::error::ContentError;
use crate::files::syntax::limit_values;

/// The deepest that elements may nest. The parser would run out of stack on far deeper ones.
const MAX_DEPTH: usize = 64;

pub trait FromXml: Sized {
    /// The elements that hold one.
    const TAGS: &[&str];

    fn from_xml(node: Node) -> Result<Self, ContentError>;
}

/// Counts the nesting of tags without parsing them.
fn limit_depth(text: &str) -> Result<(), ContentError> {
    let mut depth = 0_usize;
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?'])) {
        let is_empty = tag.trim_end().ends_with("/>") && tag.matches('"').count().is_multiple_of(2);
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !is_empty {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Err(format!("elements are nested past the limit of {MAX_DEPTH} levels").into());
        }
    }
    Ok(())
}

pub fn parse<T: FromXml>(text: &str) -> Result<T, ContentError> {
    limit_depth(text)?;
    // Old versions of Tiled wrote a DOCTYPE. Entities in it could hide nesting from the count above.
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(|error| {
        ContentError { line: Some(error.pos().row as usize), cause: format!("bad XML: {error}") }
    })?;
    let root = document.root_element();
    if !T::TAGS.contains(&root.tag_name().name()) {
        return Err(error_at(
            root,
            format!("this is a <{}>, where a <{}> is needed", root.tag_name().name(), T::TAGS[0]),
        ));
    }
    T::from_xml(root)
}

fn error_at(node: Node, cause: String) -> ContentError {
    ContentError { line: Some(node.document().text_pos_at(node.range().start).row as usize), cause }
}

fn attribute(node: Node, name: &str) -> Option<String> {
    node.attribute(name).map(str::to_owned)
}

fn parse_number<T: FromStr>(node: Node, name: &str, value: &str) -> Result<T, ContentError> {
    let is_finite = value.trim().parse().is_ok_and(f64::is_finite);
    value
        .trim()
        .parse()
        .ok()
        .filter(|_| is_finite)
        .ok_or_else(|| error_at(node, format!("{name}=\"{value}\" is not a usable number")))
}

fn number<T: FromStr>(node: Node, name: &str) -> Result<Option<T>, ContentError> {
    node.attribute(name).map(|value| parse_number(node, name, value)).transpose()
}

fn child<'a, 'input>(node: Node<'a, 'input>, tag: &str) -> Option<Node<'a, 'input>> {
    node.children().find(|child| child.has_tag_name(tag))
}

fn children<T: FromXml>(node: Node) -> Result<Vec<T>, ContentError> {
    node.children().filter(|child| T::TAGS.contains(&child.tag_name().name())).map(T::from_xml).collect()
}

fn points(node: Node) -> Result<Vec<Offset>, ContentError> {
    let text = node.attribute("points").unwrap_or_default();
    limit_values(text, b",")?;
    let pairs = text.split_whitespace().map(|pair| {
        let (x, y) =
            pair.split_once(',').ok_or_else(|| error_at(node, format!("`{pair}` is not a point")))?;
        Ok(Offset { x: parse_number(node, "x", x)?, y: parse_number(node, "y", y)? })
    });
    pairs.collect()
}

impl FromXml for TiledMap {
    const TAGS: &[&str] = &["map"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        Ok(Self {
            orientation: attribute(node, "orientation").unwrap_or_default(),
            width: number(node, "width")?.unwrap_or_default(),
            height: number(node, "height")?.unwrap_or_default(),
            tilewidth: number(node, "tilewidth")?.unwrap_or_default(),
            tileheight: number(node, "tileheight")?.unwrap_or_default(),
            infinite: node.attribute("infinite") == Some("1"),
            layers: children(node)?,
            tilesets: children(node)?,
        })
    }
}

impl FromXml for TiledLayer {
    const TAGS: &[&str] = &["objectgroup", "group"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        Ok(Self {
            name: attribute(node, "name").unwrap_or_default(),
            class: attribute(node, "class").unwrap_or_default(),
            offsetx: number(node, "offsetx")?.unwrap_or_default(),
            offsety: number(node, "offsety")?.unwrap_or_default(),
            objects: children(node)?,
            layers: children(node)?,
        })
    }
}

impl FromXml for Object {
    const TAGS: &[&str] = &["object"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        Ok(Self {
            id: number(node, "id")?.unwrap_or_default(),
            name: attribute(node, "name"),
            r#type: attribute(node, "type"),
            class: attribute(node, "class"),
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
            template: attribute(node, "template"),
            properties: child(node, "properties").map(children).transpose()?.unwrap_or_default(),
        })
    }
}

impl FromXml for Property {
    const TAGS: &[&str] = &["property"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        Ok(Self {
            name: attribute(node, "name").unwrap_or_default(),
            r#type: attribute(node, "type").unwrap_or_default(),
            value: attribute(node, "value").unwrap_or_default().into(),
        })
    }
}

impl FromXml for Tileset {
    const TAGS: &[&str] = &["tileset"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        Ok(Self {
            firstgid: number(node, "firstgid")?.unwrap_or_default(),
            source: attribute(node, "source"),
            objectalignment: attribute(node, "objectalignment").unwrap_or_default(),
            tilewidth: number(node, "tilewidth")?,
            tileheight: number(node, "tileheight")?,
            tiles: children(node)?,
        })
    }
}

impl FromXml for Tile {
    const TAGS: &[&str] = &["tile"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        Ok(Self {
            id: number(node, "id")?.unwrap_or_default(),
            r#type: attribute(node, "type").or(attribute(node, "class")).unwrap_or_default(),
        })
    }
}

impl FromXml for Template {
    const TAGS: &[&str] = &["template"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        let object =
            children(node)?.pop().ok_or_else(|| error_at(node, "the template has no object".to_owned()))?;
        Ok(Self { object, tileset: children(node)?.pop() })
    }
}
