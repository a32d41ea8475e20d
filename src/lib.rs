#![allow(dead_code, unused_imports)]
mod agent;
mod app;
mod cli;
mod files;
mod game;
mod geom;
mod map;
mod paint;
mod params;
mod sim;
mod study;
pub use cli::main;
