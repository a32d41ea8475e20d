//! Builds the constrained Delaunay triangulation behind a [`Mesh`](super::Mesh).

use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::edges::{EdgeIndex, WELD_DISTANCE, snapped};
use super::grid::{GridPoint, crossing};
use super::half_edge::{FloorPart, HalfEdge, NONE};
use super::region::sides;
use super::{DoorId, DoorSet, EdgeSource, Point, Region, Segment};

/// Edges so nearly on top of each other that the grid cannot tell their order.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("edges near ({:.3}, {:.3}) are too close to tell apart; move one of them a little", .0.x, .0.y)]
pub struct TangledEdges(pub Point);

/// A finished triangulation, from which a mesh is made.
pub(super) struct Triangles {
    pub vertices: Vec<GridPoint>,
    /// The half-edges, three to a triangle.
    pub edges: Vec<HalfEdge>,
    /// The doors on each edge that has any.
    pub gates: Vec<DoorSet>,
    /// The connected piece of floor of each triangle.
    pub parts: Vec<FloorPart>,
}

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// Triangulates the inside of `region` so that every door runs along edges and every extra point is a vertex.
pub(super) fn triangulate(
    region: &Region,
    doors: &[Segment],
    extra: &[Point],
) -> Result<Triangles, TangledEdges> {
    let (walls, sources): (Vec<_>, Vec<_>) = region.rings().flat_map(sides).unzip();
    let chains = split_at_doors(&walls, doors);
    let mut vertices: Vec<GridPoint> = chains.iter().flatten().copied().collect();
    vertices.extend(extra.iter().map(|&p| GridPoint::snap(p)));
    vertices.sort_unstable();
    vertices.dedup();

    let positions = vertices
        .iter()
        .map(|v| Point2::new(v.x as f64, v.y as f64))
        .collect();
    let mut cdt = Cdt::bulk_load_cdt(positions, Vec::new())
        .map_err(|_| TangledEdges(region.bounds().center()))?;
    let handle = |p: GridPoint| FixedVertexHandle::from_index(vertices.partition_point(|&v| v < p));
    let mut wall_at = vec![None; cdt.num_directed_edges()];
    let mut gate_at = vec![NONE; cdt.num_undirected_edges()];
    let mut gates = Vec::new();
    for (index, chain) in chains.iter().enumerate() {
        for pair in chain.windows(2) {
            let edges = cdt.try_add_constraint(handle(pair[0]), handle(pair[1]));
            if edges.is_empty() {
                return Err(TangledEdges(pair[0].point()));
            }
            for edge in edges {
                // The walls come first among the chains, and only they have sources.
                if let Some(&source) = sources.get(index) {
                    wall_at[edge.index()] = Some(source);
                    continue;
                }
                let gate = &mut gate_at[edge.as_undirected().index()];
                if *gate == NONE {
                    *gate = gates.len() as u32;
                    gates.push(DoorSet::NONE);
                }
                gates[*gate as usize].set(DoorId((index - walls.len()) as u8), true);
            }
        }
    }

    let Flooded { order, parts } =
        flood(&cdt, &wall_at).ok_or(TangledEdges(region.bounds().center()))?;
    // Only the triangles on the floor are kept, so the library's edges get new numbers.
    let mut renumbered = vec![NONE; cdt.num_directed_edges()];
    for (new, edge) in order.iter().enumerate() {
        renumbered[edge.index()] = new as u32;
    }
    let edges = order.iter().map(|&fixed| {
        let edge = cdt.directed_edge(fixed);
        let vertex = edge.from().index();
        let wall = wall_at[fixed.index()];
        HalfEdge {
            from: vertices[vertex],
            vertex: vertex as u32,
            twin: if wall.is_some() {
                NONE
            } else {
                renumbered[fixed.rev().index()]
            },
            next: renumbered[edge.next().index()],
            tag: wall.map_or(
                gate_at[fixed.as_undirected().index()],
                |EdgeSource(source)| source,
            ),
        }
    });
    Ok(Triangles {
        edges: edges.collect(),
        vertices,
        gates,
        parts,
    })
}

/// Each wall and then each door as a chain of points, with a shared point wherever a door meets another line.
fn split_at_doors(walls: &[[GridPoint; 2]], doors: &[Segment]) -> Vec<Vec<GridPoint>> {
    let lines: Vec<[GridPoint; 2]> = walls
        .iter()
        .copied()
        .chain(doors.iter().map(|&d| snapped(d)))
        .collect();
    let mut cuts = vec![Vec::new(); lines.len()];
    if !doors.is_empty() {
        let index = EdgeIndex::new(
            lines
                .iter()
                .map(|[a, b]| Segment::new(a.point(), b.point()))
                .collect(),
        );
        for (own, &door) in (walls.len()..).zip(doors) {
            for (other, line) in index.around(door).filter(|&(other, _)| other < own) {
                // An end that touches the other line but for rounding is joined to it there.
                let mut touched = false;
                for (ends, onto, segment) in [(own, other, line), (other, own, door)] {
                    for end in lines[ends] {
                        if segment.distance(end.point()) <= WELD_DISTANCE && !touched {
                            touched = true;
                            cuts[onto].push(end);
                        }
                    }
                }
                if !touched && let Some(cut) = crossing(lines[own], lines[other]) {
                    cuts[own].push(cut);
                    cuts[other].push(cut);
                }
            }
        }
    }
    let chains = lines.iter().zip(cuts).map(|(&[a, b], mut chain)| {
        chain.retain(|&cut| cut != a && cut != b);
        chain.sort_by_key(|&cut| ((cut - a).dot(b - a), cut));
        chain.insert(0, a);
        chain.push(b);
        chain.dedup();
        chain
    });
    chains.collect()
}

/// The triangles on the floor's side of the walls.
struct Flooded {
    /// Their edges, three to a triangle.
    order: Vec<FixedDirectedEdgeHandle>,
    /// The part of each.
    parts: Vec<FloorPart>,
}

/// Spreads from the walls over the floor. `None` if the walls do not close around it.
fn flood(cdt: &Cdt, wall_at: &[Option<EdgeSource>]) -> Option<Flooded> {
    let mut reached = vec![false; cdt.num_all_faces()];
    let mut order = Vec::new();
    let mut parts = Vec::new();
    for seed in cdt
        .directed_edges()
        .filter(|edge| wall_at[edge.index()].is_some())
    {
        let part = FloorPart(parts.len() as u32);
        let mut open = vec![seed];
        while let Some(edge) = open.pop() {
            let face = edge.face().as_inner()?;
            if reached[face.index()] {
                continue;
            }
            reached[face.index()] = true;
            parts.push(part);
            for side in face.adjacent_edges() {
                order.push(side.fix());
                if wall_at[side.index()].is_none() {
                    open.push(side.rev());
                }
            }
        }
    }
    Some(Flooded { order, parts })
}
