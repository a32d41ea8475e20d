use serde_json::json;

use super::*;

#[test]
fn each_line_gets_its_answer_and_a_bad_one_does_not_stop_the_rest() {
    let queries = [
        r#"{"vision": {"at": [34, 8], "radius": 2}}"#,
        r#"{"sight": {"from": [34, 8], "to": [34, 22]}, "closed": ["cafeteria-south"]}"#,
        r#"{"vision": {"at": [-50, 0]}}"#,
        r#"{"path": {"from": [34, 8], "to": [34, 22], "radius": 0}}"#,
        "nonsense",
        r#"{"path": {"from": [34, 8], "to": [34, 22], "radius": 0.8}}"#,
        r#"{"sight": {"from": [34, 8], "to": [34, 22]}, "closed": ["cafeteria-suoth"]}"#,
    ];
    let run = ghostlight("probe")
        .write_stdin(format!("\u{feff}{}", queries.join("\r\n")))
        .assert()
        .code(1);
    let answers = json_lines(&stdout(&run));
    assert!((answers[0]["area"].as_f64().unwrap() - 4.0 * std::f64::consts::PI).abs() < 1e-9);
    assert_eq!(
        answers[1],
        json!({ "visible": false, "hit": [34.0, 13.25], "blocked_by": "door cafeteria-south" })
    );
    assert_eq!(
        answers[2],
        json!({ "error": "(-50, 0) is not on the floor" })
    );
    assert_eq!(
        answers[3],
        json!({ "length": 14.0, "points": [[34.0, 8.0], [34.0, 22.0]] })
    );
    assert!(answers[4]["error"].is_string());
    assert_eq!(
        answers[5],
        json!({ "length": null, "reason": "every way is too narrow for the radius 0.8" })
    );
    assert_eq!(
        answers[6],
        json!({ "error": "unknown door `cafeteria-suoth`; did you mean `cafeteria-south`?" })
    );
}
