use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

pyo3::create_exception!(
    ghostlight,
    Error,
    PyValueError,
    "Input that Ghostlight refuses. The message says why."
);

pub fn refusal(cause: impl std::fmt::Display) -> PyErr {
    Error::new_err(format!("{cause:#}"))
}
