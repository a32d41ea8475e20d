//! Reads `.tmx`, `.tx` and `.tsx` into the model.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::json;

use super::model::{
    CollisionShapes, Object, Offset, Properties, Property, Template, Tile, TiledChunk, TiledLayer,
    TiledMap, Tiles, Tileset,
};
use super::tile_data::TileData;
use crate::files::error::ContentError;
use crate::files::value_limit::limit_values;

/// A part of the model that can be read from an XML element.
pub trait FromXml: Sized {
    /// The elements that hold one.
    const TAGS: &[&str];

    fn from_xml(node: Node) -> Result<Self, ContentError>;
}

/// Parses XML whose root element is a `T`.
pub fn parse<T: FromXml>(text: &str) -> Result<T, ContentError> {
    limit_depth(text)?;
    // Old versions of Tiled wrote a DOCTYPE. Entities in it could hide nesting from the count above.
    let options = ParsingOptions {
        allow_dtd: !text.contains("<!ENTITY"),
        ..ParsingOptions::default()
    };
    let document =
        Document::parse_with_options(text.trim_start(), options).map_err(|error| ContentError {
            line: Some(error.pos().row as usize),
            cause: format!("bad XML: {error}"),
        })?;
    let root = document.root_element();
    if !T::TAGS.contains(&root.tag_name().name()) {
        return Err(error_at(
            root,
            format!(
                "this is a <{}>, where a <{}> is needed",
                root.tag_name().name(),
                T::TAGS[0]
            ),
        ));
    }
    T::from_xml(root)
}

fn error_at(node: Node, cause: String) -> ContentError {
    ContentError {
        line: Some(node.document().text_pos_at(node.range().start).row as usize),
        cause,
    }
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
    node.attribute(name)
        .map(|value| parse_number(node, name, value))
        .transpose()
}

fn child<'a, 'input>(node: Node<'a, 'input>, tag: &str) -> Option<Node<'a, 'input>> {
    node.children().find(|child| child.has_tag_name(tag))
}

fn children<T: FromXml>(node: Node) -> Result<Vec<T>, ContentError> {
    node.children()
        .filter(|child| T::TAGS.contains(&child.tag_name().name()))
        .map(T::from_xml)
        .collect()
}

fn points(node: Node) -> Result<Vec<Offset>, ContentError> {
    let text = node.attribute("points").unwrap_or_default();
    limit_values(text, b",")?;
    let pairs = text.split_whitespace().map(|pair| {
        let (x, y) = pair
            .split_once(',')
            .ok_or_else(|| error_at(node, format!("`{pair}` is not a point")))?;
        Ok(Offset {
            x: parse_number(node, "x", x)?,
            y: parse_number(node, "y", y)?,
        })
    });
    pairs.collect()
}

fn properties(node: Node) -> Result<Properties, ContentError> {
    Ok(Properties(
        child(node, "properties")
            .map(children)
            .transpose()?
            .unwrap_or_default(),
    ))
}

/// An attribute of the node's `<image>`.
fn image_number(node: Node, name: &str) -> Result<Option<f64>, ContentError> {
    child(node, "image").map_or(Ok(None), |image| number(image, name))
}

fn image_source(node: Node) -> Option<String> {
    attribute(child(node, "image")?, "source")
}

fn clear_color(node: Node) -> Option<String> {
    attribute(child(node, "image")?, "trans")
}

fn visible(node: Node) -> Option<bool> {
    node.attribute("visible").map(|value| value != "0")
}

/// Reads the tiles of a `<data>` or a `<chunk>`.
fn tile_data(node: Node, encoding: &str) -> Result<TileData, ContentError> {
    let text: String = node
        .children()
        .filter(Node::is_text)
        .filter_map(|part| part.text())
        .collect();
    let tile_number = |text: &str| {
        text.parse()
            .map_err(|_| error_at(node, format!("`{text:.20}` is not a tile's number")))
    };
    let numbers: Result<Vec<u32>, ContentError> = match encoding {
        "base64" => return Ok(TileData::Base64(text)),
        "csv" => text
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|own| !own.is_empty())
            .map(tile_number)
            .collect(),
        "" => {
            let tiles = node.children().filter(|child| child.has_tag_name("tile"));
            tiles
                .map(|tile| tile_number(tile.attribute("gid").unwrap_or("0")))
                .collect()
        }
        other => Err(error_at(
            node,
            format!("`{other}` is not one of Tiled's encodings: csv or base64"),
        )),
    };
    numbers.map(TileData::Numbers)
}

fn chunk(node: Node, encoding: &str) -> Result<TiledChunk, ContentError> {
    Ok(TiledChunk {
        x: number(node, "x")?.unwrap_or_default(),
        y: number(node, "y")?.unwrap_or_default(),
        width: number(node, "width")?.unwrap_or_default(),
        height: number(node, "height")?.unwrap_or_default(),
        data: tile_data(node, encoding)?,
    })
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
            properties: properties(node)?,
        })
    }
}

impl FromXml for TiledLayer {
    const TAGS: &[&str] = &["objectgroup", "group", "layer", "imagelayer"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        let data = child(node, "data");
        let encoding = data
            .and_then(|data| data.attribute("encoding"))
            .unwrap_or_default();
        let chunks = data
            .iter()
            .flat_map(Node::children)
            .filter(|child| child.has_tag_name("chunk"));
        let chunks = chunks
            .map(|node| chunk(node, encoding))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(Self {
            name: attribute(node, "name").unwrap_or_default(),
            class: attribute(node, "class").unwrap_or_default(),
            offsetx: number(node, "offsetx")?.unwrap_or_default(),
            offsety: number(node, "offsety")?.unwrap_or_default(),
            visible: visible(node),
            properties: properties(node)?,
            objects: children(node)?,
            layers: children(node)?,
            opacity: number(node, "opacity")?,
            transparentcolor: clear_color(node),
            image: image_source(node),
            width: number(node, "width")?,
            height: number(node, "height")?,
            compression: data
                .and_then(|data| attribute(data, "compression"))
                .unwrap_or_default(),
            data: data
                .filter(|_| chunks.is_empty())
                .map(|data| tile_data(data, encoding))
                .transpose()?,
            chunks,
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
            visible: visible(node),
            ellipse: child(node, "ellipse").is_some(),
            capsule: child(node, "capsule").is_some(),
            point: child(node, "point").is_some(),
            text: child(node, "text").map(|_| serde::de::IgnoredAny),
            polygon: child(node, "polygon").map(points).transpose()?,
            polyline: child(node, "polyline").map(points).transpose()?,
            template: attribute(node, "template"),
            properties: properties(node)?,
        })
    }
}

impl FromXml for Property {
    const TAGS: &[&str] = &["property", "item"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        let mut members: Vec<Self> = children(node)?;
        members.extend(properties(node)?.0);
        let value = if members.is_empty() {
            // A text of several lines is the element's content.
            node.attribute("value")
                .or(node.text())
                .unwrap_or_default()
                .into()
        } else {
            members
                .into_iter()
                .map(|member| json!({ "type": member.r#type, "value": member.value }))
                .collect()
        };
        Ok(Self {
            name: attribute(node, "name").unwrap_or_default(),
            r#type: attribute(node, "type").unwrap_or_default(),
            propertytype: attribute(node, "propertytype").unwrap_or_default(),
            value,
        })
    }
}

impl FromXml for Tileset {
    const TAGS: &[&str] = &["tileset"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        let offset = |node| -> Result<Offset, ContentError> {
            Ok(Offset {
                x: number(node, "x")?.unwrap_or_default(),
                y: number(node, "y")?.unwrap_or_default(),
            })
        };
        Ok(Self {
            firstgid: number(node, "firstgid")?.unwrap_or_default(),
            source: attribute(node, "source"),
            objectalignment: attribute(node, "objectalignment").unwrap_or_default(),
            tilewidth: number(node, "tilewidth")?,
            tileheight: number(node, "tileheight")?,
            tileoffset: child(node, "tileoffset").map(offset).transpose()?,
            tilerendersize: attribute(node, "tilerendersize").unwrap_or_default(),
            fillmode: attribute(node, "fillmode").unwrap_or_default(),
            transparentcolor: clear_color(node),
            image: image_source(node),
            imagewidth: image_number(node, "width")?,
            columns: number(node, "columns")?.unwrap_or_default(),
            margin: number(node, "margin")?.unwrap_or_default(),
            spacing: number(node, "spacing")?.unwrap_or_default(),
            tiles: Tiles(children(node)?),
            tileproperties: Default::default(),
        })
    }
}

impl FromXml for Tile {
    const TAGS: &[&str] = &["tile"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        Ok(Self {
            id: number(node, "id")?.unwrap_or_default(),
            r#type: attribute(node, "type")
                .or(attribute(node, "class"))
                .unwrap_or_default(),
            properties: properties(node)?,
            objectgroup: CollisionShapes {
                objects: child(node, "objectgroup")
                    .map(children)
                    .transpose()?
                    .unwrap_or_default(),
            },
            image: image_source(node),
            imagewidth: image_number(node, "width")?,
            imageheight: image_number(node, "height")?,
            x: number(node, "x")?.unwrap_or_default(),
            y: number(node, "y")?.unwrap_or_default(),
            width: number(node, "width")?,
            height: number(node, "height")?,
        })
    }
}

impl FromXml for Template {
    const TAGS: &[&str] = &["template"];

    fn from_xml(node: Node) -> Result<Self, ContentError> {
        let object = children(node)?
            .pop()
            .ok_or_else(|| error_at(node, "the template has no object".to_owned()))?;
        Ok(Self {
            object,
            tileset: children(node)?.pop(),
        })
    }
}

/// How deep elements may nest. The parser would run out of stack on far deeper ones, so this is
/// checked before it runs.
const MAX_DEPTH: usize = 64;

/// What follows the `<` of a part that may hold anything, even tags, and what ends that part.
const UNPARSED: [(&str, &str); 6] = [
    ("!--", "-->"),
    ("![CDATA[", "]]>"),
    ("?", "?>"),
    ("!ELEMENT", ">"),
    ("!ATTLIST", ">"),
    ("!NOTATION", ">"),
];

/// Refuses XML whose elements nest too deep. Bad syntax is left for the parser to name.
fn limit_depth(text: &str) -> Result<(), ContentError> {
    let mut depth = 0_usize;
    let mut rest = text;
    while let Some((_, markup)) = rest.split_once('<') {
        if let Some((opening, closing)) = UNPARSED
            .iter()
            .find(|(opening, _)| markup.starts_with(opening))
        {
            rest = markup[opening.len()..]
                .split_once(closing)
                .map_or("", |(_, after)| after);
            continue;
        }
        let (tag, after) = markup.split_at(tag_length(markup));
        rest = after;
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with('!') && !tag.ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Err(format!("elements are nested past the limit of {MAX_DEPTH} levels").into());
        }
    }
    Ok(())
}

/// The length of a tag: up to the `>` that is in no quotes, or to the first declaration inside a
/// DOCTYPE.
fn tag_length(markup: &str) -> usize {
    let mut quote = None;
    for (index, byte) in markup.bytes().enumerate() {
        match (byte, quote) {
            (b'<' | b'>', None) => return index,
            (b'"' | b'\'', None) => quote = Some(byte),
            (_, Some(open)) if byte == open => quote = None,
            _ => {}
        }
    }
    markup.len()
}
