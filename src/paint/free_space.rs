//! Finds places on the canvas for cards and captions, so that none covers another or what it tells of.

use egui::{Align2, Rect, Vec2, pos2};

/// Points between the cards.
const GAP: f32 = 6.0;
/// Points between a card and the canvas's edge.
const MARGIN: f32 = 8.0;
/// What a square point costs if it covers a card, and if it covers the subject. A point of distance costs 1.
const CARD_COST: f32 = 100.0;
const SUBJECT_COST: f32 = 5.0;

/// What lies over the canvas so far.
#[derive(Clone, Default)]
pub struct FreeSpace {
    cards: Vec<Rect>,
    /// Room that the window's own controls may take. Names can go there, but no card.
    reserved: Vec<Rect>,
}

impl FreeSpace {
    pub fn take(&mut self, card: Rect) {
        self.cards.push(card);
    }

    pub fn reserve(&mut self, room: Rect) {
        self.reserved.push(room);
    }

    pub fn cards(&self) -> &[Rect] {
        &self.cards
    }

    /// Takes the free place for a card that is nearest to one side or corner of the canvas, and off the `subject`.
    /// With no free place, it takes the one that covers least.
    pub fn place(&mut self, canvas: Rect, side: Align2, size: Vec2, subject: Option<Rect>) -> Rect {
        let wanted = side.align_size_within_rect(size, canvas.shrink(MARGIN));
        self.place_near(canvas, wanted, subject)
    }

    /// Whether a card of that size has a place where it covers neither another card nor the `subject`.
    pub fn has_room(&self, canvas: Rect, size: Vec2, subject: Option<Rect>) -> bool {
        let wanted = Rect::from_center_size(canvas.center(), size);
        let card = self.best_place(canvas, wanted, subject);
        let mut others = self.cards.iter().chain(&self.reserved).chain(&subject);
        others.all(|other| !other.intersects(card))
    }

    /// Takes the free place that is nearest to the `wanted` one, and off the `subject`.
    pub fn place_near(&mut self, canvas: Rect, wanted: Rect, subject: Option<Rect>) -> Rect {
        let card = self.best_place(canvas, wanted, subject);
        self.take(card);
        card
    }

    fn best_place(&self, canvas: Rect, wanted: Rect, subject: Option<Rect>) -> Rect {
        let inner = canvas.shrink(MARGIN);
        let size = wanted.size();
        let taken = || self.cards.iter().chain(&self.reserved);
        // A card lies against the canvas's edge, or against another card.
        let starts = |axis: usize| {
            let beside = taken()
                .flat_map(move |other| [other.max[axis] + GAP, other.min[axis] - GAP - size[axis]]);
            let range = inner.min[axis]..=inner.max[axis] - size[axis];
            let inside = [*range.start(), *range.end()]
                .into_iter()
                .chain(beside)
                .filter(move |start| range.contains(start));
            [wanted.min[axis]].into_iter().chain(inside)
        };
        let places =
            starts(1).flat_map(|y| starts(0).map(move |x| Rect::from_min_size(pos2(x, y), size)));
        let cost = |place: &Rect| {
            let covered = |other: &Rect| place.intersect(*other).size().max(Vec2::ZERO);
            let area = |other: &Rect| covered(other).x * covered(other).y;
            CARD_COST * taken().map(area).sum::<f32>()
                + SUBJECT_COST * subject.as_ref().map_or(0.0, area)
                + place.min.distance(wanted.min)
        };
        places
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .unwrap_or(wanted)
    }
}
