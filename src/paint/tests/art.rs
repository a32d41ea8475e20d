//! Ghosts from the user's own picture of a character.

use image::{Rgba, RgbaImage};

use super::*;
use crate::paint::sprites::art::{Art, ArtError, ArtMarks};

/// Pixel art of 12 by 18, each pixel `block` wide, with a margin: a yellow head, a green coat and two blue legs.
pub fn knight(block: u32) -> RgbaImage {
    RgbaImage::from_fn(16 * block, 20 * block, |x, y| {
        Rgba(match (x / block, y / block) {
            (6 | 9, 4) => [20, 20, 20, 255],
            (4..12, 1..7) => [250, 220, 60, 255],
            (2..14, 7..11) | (3..13, 11..16) => [30, 180, 70, 255],
            (4..7 | 9..12, 16..19) => [40, 60, 220, 255],
            _ => [0; 4],
        })
    })
}

/// A smooth red disc.
fn ball(side: u32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let half = side as f32 / 2.0;
        let inside =
            half - 2.0 - (pos2(x as f32 + 0.5, y as f32 + 0.5) - pos2(half, half)).length();
        Rgba([220, 30, 30, (255.0 * (inside + 0.5).clamp(0.0, 1.0)) as u8])
    })
}

fn ghost_of(art: &Art, time: f64) -> (ColorImage, GhostFrame) {
    let ghost = Params::default().ghost;
    let frame = GhostFrame::around(&ghost, Figure::Art(art), art.sharp_scale(64.0));
    (
        ghost::render(&ghost, &Tail::even(), Figure::Art(art), time, frame),
        frame,
    )
}

/// The strongest channel of the ghost at a height of its middle line.
fn hue_at(art: &Art, y: f32) -> usize {
    let (image, frame) = ghost_of(art, 0.0);
    let at = frame.origin + vec2(0.0, y - 0.15) * frame.scale;
    let pixel = image[(at.x as usize, at.y as usize)];
    assert!(pixel.a() > 40);
    (0..3).max_by_key(|&channel| pixel[channel]).unwrap()
}

#[test]
fn the_top_is_the_picture_and_the_tail_has_the_colour_at_the_hem() {
    let art = Art::new(&knight(1)).unwrap();
    assert_eq!(
        art.marks(),
        ArtMarks {
            feet: [8.0, 19.0],
            hem: 16.0
        }
    );
    assert_eq!([-0.6, 0.0, 0.55].map(|y| hue_at(&art, y)), [0, 1, 1]);
    let from_the_neck = art.with_marks(ArtMarks {
        feet: [8.0, 19.0],
        hem: 7.0,
    });
    assert_eq!(hue_at(&from_the_neck, -0.1), 0);
}

#[test]
fn pixel_art_stays_in_whole_blocks_however_large_its_file_is() {
    let art = Art::new(&knight(1)).unwrap();
    for time in [0.0, 0.21, 0.6] {
        let (image, frame) = ghost_of(&art, time);
        assert_eq!(image, ghost_of(&Art::new(&knight(7)).unwrap(), time).0);
        let block = (frame.scale / art.pixels_per_size()).round() as usize;
        let [width, height] = image.size;
        let differs = |x: usize, y: usize, [across, down]: [usize; 2]| {
            image[(x, y)] != image[(x - across, y - down)]
        };
        let columns: Vec<usize> = (1..width)
            .filter(|&x| (0..height).any(|y| differs(x, y, [1, 0])))
            .collect();
        let rows: Vec<usize> = (1..height)
            .filter(|&y| (0..width).any(|x| differs(x, y, [0, 1])))
            .collect();
        for edges in [columns, rows] {
            assert!(
                block == 5
                    && edges.len() > 10
                    && edges.iter().all(|edge| (edge - edges[0]) % block == 0),
                "{edges:?}"
            );
        }
    }
}

#[test]
fn any_marks_on_a_smooth_picture_give_a_ghost_that_fits_its_frame() {
    for side in [40, 700] {
        let art = Art::new(&ball(side)).unwrap();
        assert!(!art.is_pixel_art());
        for (feet, hem) in [
            ([0.0, 0.0], 0.0),
            ([1e9, 1e9], 1e9),
            ([f32::NAN; 2], f32::NAN),
            ([20.0, 30.0], -4.0),
        ] {
            let (image, _) = ghost_of(&art.with_marks(ArtMarks { feet, hem }), 0.3);
            let [width, height] = image.size;
            let border = (0..width)
                .flat_map(|x| [(x, 0), (x, height - 1)])
                .chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
            assert!(
                border.into_iter().all(|at| image[at].a() == 0),
                "{feet:?} {hem}"
            );
            assert!(image.pixels.iter().any(|pixel| pixel.a() > 100));
        }
    }
}

#[test]
fn a_picture_that_is_no_character_is_refused_with_its_cause() {
    let filled =
        |width, height, alpha| RgbaImage::from_pixel(width, height, Rgba([9, 9, 9, alpha]));
    let strip = RgbaImage::from_fn(200, 20, |x, _| {
        Rgba([9, 9, 9, if x % 20 < 15 { 255 } else { 0 }])
    });
    let cases = [
        (filled(30, 30, 255), ArtError::Opaque),
        (filled(30, 30, 0), ArtError::Empty),
        (filled(2049, 8, 0), ArtError::TooLarge(2049, 8)),
        (strip, ArtError::Strip(195, 20)),
    ];
    for (picture, cause) in cases {
        assert_eq!(Art::new(&picture), Err(cause));
    }
    let mut speck = filled(3, 3, 0);
    speck[(1, 1)] = Rgba([255; 4]);
    assert!(
        ghost_of(&Art::new(&speck).unwrap(), 0.0)
            .0
            .pixels
            .iter()
            .any(|pixel| pixel.a() > 0)
    );
}
