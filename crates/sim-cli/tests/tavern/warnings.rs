//! Warnings about board files, from every command that reads one.

use crate::tavern;

#[test]
fn a_warning_goes_to_standard_error_with_its_place() {
    let matchup = "* Imp\nvs\n* Rat\nvs\n* Imp\n";
    let boards = "Turn 1\n* Imp\n\nTurn 1\n* Rat\n====\n* Imp\n";
    let commands = ["odds", "optimize", "replay", "check"].map(|command| (command, matchup));
    for (command, input) in commands.into_iter().chain([("tournament", boards)]) {
        let run = tavern(&format!("{command} --json"), input).success();
        let output = run.get_output();
        let warning = String::from_utf8_lossy(&output.stderr);
        assert!(
            warning.starts_with("warning: ") && warning.contains("<stdin>:4:1"),
            "{command}: {warning}"
        );
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap();
    }
}
