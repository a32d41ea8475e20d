//! Splits a wall in two, and joins several into one.

use super::{Item, Map, WallShape};
use crate::geom::{Point, Region};

impl Map {
    /// Splits a wall that is a line in two, at its point nearest to `at`. Says whether that is between its ends.
    pub fn split_wall(&mut self, index: usize, at: Point) -> bool {
        let sides = self.edges(Item::Wall(index));
        let Some((before, side)) = sides
            .iter()
            .enumerate()
            .min_by(|(_, a), (_, b)| a.distance(at).total_cmp(&b.distance(at)))
        else {
            return false;
        };
        let joint = side.nearest(at).on_grid();
        let (head, tail) = self.walls[index].points.split_at(before + 1);
        let mut pieces = vec![[head, &[joint]].concat(), [&[joint], tail].concat()];
        pieces.iter_mut().for_each(Vec::dedup);
        let is_split = self.walls[index].shape == WallShape::Line
            && pieces.iter().all(|piece| piece.len() > 1);
        if is_split {
            self.replace_wall(index, pieces);
        }
        is_split
    }

    /// Whether the items are two or more walls, all lines or all solids.
    pub(super) fn can_join(&self, items: &[Item]) -> bool {
        let is_like_first = |&item: &Item| {
            matches!(item, Item::Wall(_)) && self.is_closed(item) == self.is_closed(items[0])
        };
        items.len() > 1 && items.iter().all(is_like_first)
    }

    /// Makes one wall of several, like the earliest of them. Lines are joined at their nearest ends, and solids
    /// where they touch. Gives the joined wall.
    pub(super) fn join_walls(&mut self, items: &[Item]) -> Vec<Item> {
        let Some(&first @ Item::Wall(index)) = items.iter().min().filter(|_| self.can_join(items))
        else {
            return items.to_vec();
        };
        let others: Vec<Item> = items
            .iter()
            .copied()
            .filter(|&item| item != first)
            .collect();
        let mut rest: Vec<Vec<Point>> = others.iter().map(|&item| self.points(item)).collect();
        let mut joined = self.points(first);
        let pieces = if self.is_closed(first) {
            Region::union_of(rest.into_iter().chain([joined])).solid_outlines()
        } else {
            let end = |line: &[Point], is_last: bool| {
                line.get(if is_last {
                    line.len().saturating_sub(1)
                } else {
                    0
                })
                .copied()
                .unwrap_or_default()
            };
            while let Some((next, at_last, from_last)) = (0..rest.len())
                .flat_map(|next| {
                    [
                        (next, true, false),
                        (next, true, true),
                        (next, false, false),
                        (next, false, true),
                    ]
                })
                .min_by_key(|&(next, at_last, from_last)| {
                    end(&joined, at_last)
                        .distance(end(&rest[next], from_last))
                        .to_bits()
                })
            {
                let mut line = rest.swap_remove(next);
                if !at_last {
                    joined.reverse();
                }
                if from_last {
                    line.reverse();
                }
                joined.extend(line);
            }
            joined.dedup();
            vec![joined]
        };
        self.remove_all(&others);
        self.replace_wall(index, pieces);
        vec![first]
    }
}
