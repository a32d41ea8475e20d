//! `ghostlight probe`: answers questions about a map's vision, sight and paths.

use std::io::{BufRead, Write, stdin, stdout};

use anyhow::{bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::setup::MapFlag;
use super::{Outcome, status};
use crate::geom::{Point, Router, Sight};
use crate::map::{Level, PLAYER_RADIUS};

/// Degrees between the vertices of an arc in a vision polygon. The area is exact regardless.
const ARC_STEP: f64 = 1.0;

const CACHED_ROUTERS: usize = 8;

#[derive(clap::Args)]
#[command(
    after_help = r#"Queries, one on each line of stdin; any may add "closed": [door ids]:
  {"vision": {"at": [34, 8], "radius": 5}}
  {"sight": {"from": [34, 8], "to": [34, 22]}, "closed": ["cafeteria-south"]}
  {"path": {"from": [34, 8], "to": [70, 11], "radius": 0.4}}"#
)]
pub struct Args {
    #[command(flatten)]
    map: MapFlag,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with `vision`, `sight` or `path`"
)]
struct Query {
    vision: Option<VisionRequest>,
    sight: Option<SightRequest>,
    path: Option<PathRequest>,
    closed: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `at`")]
struct VisionRequest {
    at: Point,
    radius: Option<f64>,
    closed: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `from` and `to`")]
struct SightRequest {
    from: Point,
    to: Point,
    closed: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `from` and `to`")]
struct PathRequest {
    from: Point,
    to: Point,
    radius: Option<f64>,
    closed: Option<Vec<String>>,
}

struct Prober {
    level: Level,
    /// The last few routers that were built, since queries tend to repeat their radius.
    routers: Vec<CachedRouter>,
}

struct CachedRouter {
    radius: f64,
    router: Router,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut prober = Prober {
            level: self.map.load()?,
            routers: Vec::new(),
        };
        let mut out = stdout().lock();
        let mut all_good = true;
        for line in stdin().lock().split(b'\n') {
            let line = line?;
            let (text, _, malformed) = encoding_rs::UTF_8.decode(&line);
            if text.trim().is_empty() {
                continue;
            }
            let answer = if malformed {
                Err(anyhow::anyhow!("the line is not UTF-8 text"))
            } else {
                prober.answer(&text)
            };
            all_good &= answer.is_ok();
            writeln!(
                out,
                "{}",
                answer.unwrap_or_else(|error| json!({ "error": format!("{error:#}") }))
            )?;
        }
        Ok(status(all_good))
    }
}

impl Prober {
    fn answer(&mut self, line: &str) -> anyhow::Result<Value> {
        let Query {
            vision,
            sight,
            path,
            closed: outer,
        } = serde_json::from_str(line)?;
        let level = &self.level;
        let doors = |inner: Option<Vec<String>>| {
            let ids = [
                outer.as_deref().unwrap_or_default(),
                inner.as_deref().unwrap_or_default(),
            ]
            .concat();
            level
                .doors_named(ids.iter().map(String::as_str))
                .map_err(anyhow::Error::from)
        };
        match (vision, sight, path) {
            (Some(VisionRequest { at, radius, closed }), None, None) => {
                let vision =
                    level
                        .sight
                        .vision(at, radius_or(radius, f64::INFINITY)?, &doors(closed)?)?;
                let polygon: Vec<Point> = vision
                    .outline(ARC_STEP.to_radians())
                    .into_iter()
                    .map(Point::on_grid)
                    .collect();
                Ok(json!({ "area": vision.area(), "polygon": polygon }))
            }
            (None, Some(SightRequest { from, to, closed }), None) => {
                Ok(match level.sight.sight(from, to, &doors(closed)?)? {
                    Sight::Clear => json!({ "visible": true, "hit": null, "blocked_by": null }),
                    Sight::Blocked(hit) => {
                        json!({ "visible": false, "hit": hit.at.on_grid(), "blocked_by": level.describe(hit.by) })
                    }
                })
            }
            (
                None,
                None,
                Some(PathRequest {
                    from,
                    to,
                    radius,
                    closed,
                }),
            ) => {
                let radius = radius_or(radius, PLAYER_RADIUS)?;
                let closed = doors(closed)?;
                Ok(match self.router(radius)?.path(from, to, &closed) {
                    Ok(path) => json!({ "length": path.length(), "points": path.points }),
                    Err(reason) => {
                        json!({ "length": null, "reason": self.level.explain(reason, radius) })
                    }
                })
            }
            _ => bail!("a query has exactly one of `vision`, `sight` and `path`"),
        }
    }

    fn router(&mut self, radius: f64) -> anyhow::Result<&Router> {
        if radius == PLAYER_RADIUS {
            return Ok(&self.level.router);
        }
        let router = match self
            .routers
            .iter()
            .position(|cached| cached.radius == radius)
        {
            Some(index) => self.routers.remove(index).router,
            None => self.level.router_for(radius)?,
        };
        self.routers.insert(0, CachedRouter { radius, router });
        self.routers.truncate(CACHED_ROUTERS);
        Ok(&self.routers[0].router)
    }
}

fn radius_or(radius: Option<f64>, default: f64) -> anyhow::Result<f64> {
    let radius = radius.unwrap_or(default);
    ensure!(radius >= 0.0, "a radius cannot be negative");
    Ok(radius)
}
