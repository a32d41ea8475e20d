//! A trace's events and suspicions as tables.

use std::path::Path;

use super::*;

#[test]
fn a_table_with_no_rows_has_the_header_of_one_with_rows() {
    let empty = read(&[hello(json!({})), frame(0.0, json!([]))]);
    let full = read_with(
        View::default(),
        &std::fs::read_to_string("tests/formats/trace-1.jsonl").unwrap(),
    );
    let path = Path::new("log.csv");
    let tables = |trace: &Trace| {
        let history = trace.history();
        [
            crate::files::events_log(path, history),
            crate::files::suspicion_log(path, history, None),
        ]
        .map(|bytes| String::from_utf8(bytes.unwrap()).unwrap())
    };
    for (empty, full) in tables(&empty).iter().zip(tables(&full)) {
        let (header, row) = (empty.lines().next().unwrap(), full.lines().nth(1).unwrap());
        assert!(header.starts_with("tick,") && full.starts_with(header));
        assert!(header.split(',').count() <= row.split(',').count());
    }
}
