//! Counts the crossings among loose segments.

use super::Segment;
use super::edges::{EdgeIndex, snapped};
use super::grid::{GridPoint, crossing};

/// A segment, described so that sorting puts those of one line together, in their order along it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OnLine {
    /// The line's direction, in lowest terms.
    direction: GridPoint,
    offset: i128,
    /// The lesser end first.
    ends: [GridPoint; 2],
}

/// Segments that overlap on one line. They cannot cross each other, so they are never compared.
struct Stack {
    ends: [GridPoint; 2],
    members: std::ops::Range<usize>,
}

/// How many pairs of segments cross. Stops counting at `enough`.
pub fn count_crossings(segments: &[Segment], enough: usize) -> usize {
    let mut sorted: Vec<OnLine> = segments
        .iter()
        .filter_map(|&segment| on_line(segment))
        .collect();
    sorted.sort_unstable();
    let stacks = stacks(&sorted);
    let lines: Vec<Segment> = stacks
        .iter()
        .map(|own| Segment::new(own.ends[0].point(), own.ends[1].point()))
        .collect();
    let index = EdgeIndex::new(lines.clone());
    let members_across = |own: &Stack, other: &Stack| {
        sorted[own.members.clone()]
            .iter()
            .filter(|member| crossing(member.ends, other.ends).is_some())
            .count()
    };
    let mut count = 0;
    for (position, (own, &line)) in stacks.iter().zip(&lines).enumerate() {
        for (other, _) in index.around(line).filter(|&(other, _)| other > position) {
            let other = &stacks[other];
            if crossing(own.ends, other.ends).is_some() {
                count += members_across(own, other) * members_across(other, own);
            }
            if count >= enough {
                return enough;
            }
        }
    }
    count
}

/// Describes a segment by its line. `None` if it has no length.
fn on_line(segment: Segment) -> Option<OnLine> {
    let [a, b] = snapped(segment);
    let ends = [a.min(b), a.max(b)];
    let along = ends[1] - ends[0];
    let divisor = greatest_common_divisor(along.x.abs(), along.y.abs());
    let direction = GridPoint {
        x: along.x.checked_div(divisor)?,
        y: along.y / divisor,
    };
    Some(OnLine {
        direction,
        offset: direction.cross(a),
        ends,
    })
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}

/// Groups the sorted segments that overlap on one line.
fn stacks(sorted: &[OnLine]) -> Vec<Stack> {
    let mut stacks: Vec<Stack> = Vec::new();
    for (index, own) in sorted.iter().enumerate() {
        let is_on_last_line = sorted[..index]
            .last()
            .is_some_and(|last| last.direction == own.direction && last.offset == own.offset);
        match stacks.last_mut() {
            Some(stack) if is_on_last_line && own.ends[0] < stack.ends[1] => {
                stack.ends[1] = stack.ends[1].max(own.ends[1]);
                stack.members.end += 1;
            }
            _ => stacks.push(Stack {
                ends: own.ends,
                members: index..index + 1,
            }),
        }
    }
    stacks
}
