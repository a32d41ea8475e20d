//! Whole frames of the busiest window. It reports percentiles, which criterion does not.

#![allow(clippy::disallowed_methods, reason = "it times frames")]

use std::time::Instant;

use ghostlight::bench::Window;

/// The first frames of a window fill the font atlas.
const WARM_UP: usize = 20;

fn percentile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

fn main() {
    let (mut frames, mut vision, mut most) = (Vec::new(), Vec::new(), [0; 3]);
    // Early in a game all 15 are alive; later there are ghosts, bodies and a long history.
    let scenes = (0..6).flat_map(|seed| [60, 1_200, 6_000].map(|tick| Window::new(seed, tick)));
    for mut window in scenes.flatten() {
        for index in 0..400 {
            let started = Instant::now();
            let Some(cost) = window.frame() else { break };
            if index >= WARM_UP {
                frames.push(started.elapsed().as_secs_f64() * 1e3);
                vision.push(cost.vision.as_secs_f64() * 1e3);
            }
            most =
                [most[0].max(cost.draw_calls), most[1].max(cost.particles), most[2].max(cost.texture_bytes)];
        }
    }
    println!("{} frames", frames.len());
    for (name, times) in [("whole frame", &mut frames), ("vision polygons", &mut vision)] {
        println!("{name}: median {:.3} ms, p99 {:.3} ms", percentile(times, 0.5), percentile(times, 0.99));
    }
    println!(
        "at most {} draw calls, {} particles and {:.1} MB of textures",
        most[0],
        most[1],
        most[2] as f64 / 1e6
    );
}
