//! The source's files import one way: in no circle, and never from a later layer.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::{Item, UseTree, Visibility};

/// Each may import only from those before it, as `docs/architecture.md` draws them.
const LAYERS: &[&str] = &[
    "host", "geom", "params", "map", "sim", "agent", "game", "study", "files", "trace", "remote",
    "learning", "api", "paint", "kit", "app", "cli", "web", "python", "bench",
];

/// The same within `app`. Those in one list share a layer.
const APP_LAYERS: &[&[&str]] = &[
    &["widgets", "logging"],
    &["session"],
    &["command"],
    &["panel"],
    &["panels", "canvas", "dialogs"],
    &["shell"],
];

/// A module's or an item's path from the crate's root, like `["sim", "world"]`.
type Name = Vec<String>;

#[derive(Default)]
struct Module {
    /// The path, as written, of each name that a `use` brings in.
    used: BTreeMap<String, Name>,
    /// The paths, as written, of all that its own code names. Passing a name on does not count.
    mentions: Vec<Name>,
}

fn flatten(tree: &UseTree, prefix: &[String], found: &mut Vec<(String, Name)>) {
    let with = |last: String| [prefix, &[last]].concat();
    match tree {
        UseTree::Path(path) => flatten(&path.tree, &with(path.ident.to_string()), found),
        UseTree::Name(name) if name.ident == "self" => {
            found.push((prefix[prefix.len() - 1].clone(), prefix.into()))
        }
        UseTree::Name(name) => found.push((name.ident.to_string(), with(name.ident.to_string()))),
        UseTree::Rename(name) => {
            found.push((name.rename.to_string(), with(name.ident.to_string())))
        }
        UseTree::Glob(_) => found.push(("*".to_owned(), prefix.into())),
        UseTree::Group(group) => {
            for tree in &group.items {
                flatten(tree, prefix, found);
            }
        }
    }
}

/// Every `a::b::c` in the tokens, also inside macros.
fn paths_in(tokens: TokenStream, found: &mut Vec<Name>) {
    let mut colons = 0;
    for token in tokens {
        match &token {
            TokenTree::Ident(word) if colons == 2 => {
                found.last_mut().unwrap().push(word.to_string())
            }
            TokenTree::Ident(word) => found.push(vec![word.to_string()]),
            TokenTree::Group(group) => paths_in(group.stream(), found),
            _ => {}
        }
        colons = if token.to_string() == ":" {
            colons + 1
        } else {
            0
        };
    }
}

fn parse(text: &str) -> Module {
    let mut module = Module::default();
    for item in syn::parse_file(text).unwrap().items {
        match item {
            Item::Use(item) => {
                let mut names = Vec::new();
                flatten(&item.tree, &[], &mut names);
                if matches!(item.vis, Visibility::Inherited) {
                    module
                        .mentions
                        .extend(names.iter().map(|(_, path)| path.clone()));
                }
                module.used.extend(names);
            }
            Item::Mod(_) => {}
            code => {
                let mut paths = Vec::new();
                paths_in(quote::ToTokens::to_token_stream(&code), &mut paths);
                // A lone word may be a variable, unless it is a type's name.
                paths.retain(|path| path.len() > 1 || path[0].starts_with(char::is_uppercase));
                module.mentions.extend(paths);
            }
        }
    }
    module
}

fn read_modules(folder: &Path, parent: &[String], modules: &mut BTreeMap<Name, Module>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = [parent, std::slice::from_ref(&stem)].concat();
        if stem == "tests" || stem == "main" {
            continue;
        } else if path.is_dir() {
            read_modules(&path, &own, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let name = if stem == "mod" || stem == "lib" {
                parent.to_vec()
            } else {
                own
            };
            modules.insert(name, parse(&std::fs::read_to_string(path).unwrap()));
        }
    }
}

/// The module that defines what `path` names, seen from `from`. `None` for a module itself, or another crate's item.
fn definer(modules: &BTreeMap<Name, Module>, from: &[String], path: &[String]) -> Option<Name> {
    let mut here = from.to_vec();
    for (index, word) in path.iter().enumerate() {
        let child = [&here[..], std::slice::from_ref(word)].concat();
        let used = modules[&here].used.get(word);
        match (word.as_str(), used) {
            ("crate", _) => here.clear(),
            ("super", _) => _ = here.pop(),
            ("self", _) => {}
            // A function may have the name of the module that it is passed on from.
            _ if modules.contains_key(&child) && (index + 1 < path.len() || used.is_none()) => {
                here = child
            }
            (_, Some(source)) if source[0] != *word || modules.contains_key(&child) => {
                return definer(modules, &here, &[source, &path[index + 1..]].concat());
            }
            _ => return (index > 0).then_some(here),
        }
    }
    None
}

fn imports(modules: &BTreeMap<Name, Module>) -> BTreeMap<Name, BTreeSet<Name>> {
    let of = |(name, module): (&Name, &Module)| {
        let definers = module
            .mentions
            .iter()
            .filter_map(|path| definer(modules, name, path));
        (
            name.clone(),
            definers.filter(|other| other != name).collect(),
        )
    };
    modules.iter().map(of).collect()
}

fn source_imports() -> BTreeMap<Name, BTreeSet<Name>> {
    let mut modules = BTreeMap::new();
    read_modules(Path::new("src"), &[], &mut modules);
    imports(&modules)
}

/// The shortest circle through each file that is in one and in none before it.
fn circles(imports: &BTreeMap<Name, BTreeSet<Name>>) -> Vec<String> {
    let mut circles: Vec<Vec<&Name>> = Vec::new();
    for start in imports.keys() {
        let mut ways = std::collections::VecDeque::from([vec![start]]);
        let mut reached = BTreeSet::new();
        while let Some(way) = ways
            .pop_front()
            .filter(|_| circles.iter().all(|old| !old.contains(&start)))
        {
            for next in &imports[way[way.len() - 1]] {
                if next == start {
                    circles.push(way.clone());
                } else if reached.insert(next) {
                    ways.push_back([&way[..], &[next]].concat());
                }
            }
        }
    }
    let words = |way: &Vec<&Name>| {
        way.iter()
            .map(|name| name.join("::"))
            .collect::<Vec<_>>()
            .join(" -> ")
    };
    circles.iter().map(words).collect()
}

#[test]
fn no_files_import_one_another_in_a_circle() {
    let circles = circles(&source_imports());
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_found_through_a_name_that_is_passed_on_and_inside_a_macro() {
    let files = [
        (vec![], "mod a; mod b; pub use b::B;"),
        (vec!["a".to_owned()], "use super::B; pub fn f(_: B) {}"),
        (
            vec!["b".to_owned()],
            "pub struct B; fn g() { assert!(crate::a::f(B) == ()); }",
        ),
    ];
    assert_eq!(
        circles(&imports(
            &files.map(|(name, text)| (name, parse(text))).into()
        )),
        ["a -> b"]
    );
}

#[test]
fn no_file_imports_from_a_later_layer() {
    let rank = |name: &Name| {
        let layer = LAYERS.iter().position(|layer| name[0] == *layer).unwrap();
        let Some(part) = name.get(1).filter(|_| name[0] == "app") else {
            return (layer, APP_LAYERS.len());
        };
        (
            layer,
            APP_LAYERS
                .iter()
                .position(|layer| layer.contains(&part.as_str()))
                .unwrap_or(APP_LAYERS.len()),
        )
    };
    let mut upward = Vec::new();
    for (file, imported) in source_imports()
        .into_iter()
        .filter(|(file, _)| !file.is_empty())
    {
        for other in imported.iter().filter(|other| rank(other) > rank(&file)) {
            upward.push(format!("{} -> {}", file.join("::"), other.join("::")));
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
}
