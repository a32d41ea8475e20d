//! Whole frames of the window. It reports percentiles, which criterion does not.

#![allow(clippy::disallowed_methods, reason = "it times frames")]

use std::time::{Duration, Instant};

use ghostlight::bench::{BenchWindow, MapQueries};

/// The first frames of a window fill the font atlas.
const WARM_UP: usize = 20;

/// For each window.
const FRAMES: usize = 400;

const FRAME_TIME: Duration = Duration::from_micros(16_667);

fn percentile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

/// Frames come 60 to a second, so that the compiler's thread gets as far as it would.
fn drag_on_a_large_map() {
    let file = tempfile::Builder::new()
        .suffix(".ron")
        .tempfile()
        .unwrap()
        .into_temp_path();
    MapQueries::generate(2, 7, &file);
    let mut window = BenchWindow::editing(&file);
    let mut frames = Vec::new();
    for index in 0..FRAMES {
        let started = Instant::now();
        window.drag();
        window.frame();
        let took = started.elapsed();
        std::thread::sleep(FRAME_TIME.saturating_sub(took));
        if index >= WARM_UP {
            frames.push(took.as_secs_f64() * 1e3);
        }
    }
    let [median, worst] = [0.5, 1.0].map(|share| percentile(&mut frames, share));
    println!("a drag on 14 Skelds: median {median:.1} ms, worst {worst:.1} ms");
}

fn busiest_window() {
    let mut frames = Vec::new();
    let mut vision = Vec::new();
    let mut most_draw_calls = 0;
    let mut most_particles = 0;
    let mut most_texture_bytes = 0;
    // Early in a game all 15 are alive; later there are ghosts, bodies and a long history.
    let scenes =
        (0..6).flat_map(|seed| [60, 1_200, 6_000].map(|tick| BenchWindow::new(seed, tick)));
    for mut window in scenes.flatten() {
        for index in 0..FRAMES {
            let started = Instant::now();
            let Some(cost) = window.frame() else { break };
            if index >= WARM_UP {
                frames.push(started.elapsed().as_secs_f64() * 1e3);
                vision.push(cost.vision.as_secs_f64() * 1e3);
            }
            most_draw_calls = most_draw_calls.max(cost.draw_calls);
            most_particles = most_particles.max(cost.particles);
            most_texture_bytes = most_texture_bytes.max(cost.texture_bytes);
        }
    }
    println!("{} frames", frames.len());
    for (name, times) in [
        ("whole frame", &mut frames),
        ("vision polygons", &mut vision),
    ] {
        println!(
            "{name}: median {:.3} ms, p99 {:.3} ms",
            percentile(times, 0.5),
            percentile(times, 0.99)
        );
    }
    println!(
        "at most {most_draw_calls} draw calls, {most_particles} particles and {:.1} MB of textures",
        most_texture_bytes as f64 / 1e6
    );
}

fn main() {
    busiest_window();
    drag_on_a_large_map();
}
