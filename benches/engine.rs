//! The map compiler and whole games.

use criterion::{Criterion, criterion_group, criterion_main};
use ghostlight::{Map, Params, bench};

fn recompile(criterion: &mut Criterion) {
    for (name, with_scenery) in
        [("recompile the Skeld", false), ("recompile the Skeld and its scenery", true)]
    {
        let mut edit = bench::recompile(with_scenery);
        criterion.bench_function(name, |bencher| bencher.iter(&mut edit));
    }
}

fn game(criterion: &mut Criterion) {
    let (map, params, mut seeds) = (Map::load("skeld").unwrap(), Params::default(), (0..100).cycle());
    criterion.bench_function("one default game", |bencher| {
        bencher.iter(|| ghostlight::play(&map, &params, seeds.next().unwrap()))
    });
}

criterion_group!(benches, recompile, game);
criterion_main!(benches);
