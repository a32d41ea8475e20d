//! `ghostlight._core`, the native part of the Python package. Structured values cross as JSON, and
//! `python/ghostlight` gives them their types and their documentation.

mod episode;
mod error;
mod games;
mod map;

use pyo3::prelude::*;

#[pymodule(name = "_core")]
mod native {
    #[pymodule_export]
    use super::episode::PyEpisode;
    #[pymodule_export]
    use super::error::Error;
    #[pymodule_export]
    use super::games::{load_params, play, save_preset, sweep};
    #[pymodule_export]
    use super::map::PyMap;
}
