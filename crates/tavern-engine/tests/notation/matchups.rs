//! Lines together: sides, what carries over, `give`, labels and run control.

use tavern_engine::notation::{Scenario, parse_matchups};
use tavern_engine::{Board, CardSet, Keywords, Side};

use crate::{card, first, parse, stats};

fn scenarios(text: &str) -> Vec<Scenario> {
    parse_matchups(text, &CardSet::classic()).unwrap()
}

/// Each matchup as its text, on one line.
fn printed(text: &str) -> Vec<String> {
    let one_line = |scenario: &Scenario| scenario.matchup().to_string().trim().replace('\n', "|");
    scenarios(text).iter().map(one_line).collect()
}

#[test]
fn line_ends_case_and_punctuation_change_nothing() {
    let plain = "board\nlevel 4\nhealth 25\nhp Nefarian\n* Imp\nvs\n* Rat\n";
    let typed =
        "\u{feff}Board:\n\n LEVEL: 4,\nHealth\t25 # low\nHero Power: nefarian\n* Imp\nVs.\n* Rat";
    let power = CardSet::classic().hero_power_id("Nefarian").unwrap();
    let board = Board::new([card("Imp")])
        .with_level(4)
        .with_health(25)
        .with_hero_power(power);
    assert_eq!(parse(plain).board(Side::First), &board);
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(parse(&typed.replace('\n', line_end)), parse(plain));
    }
}

#[test]
fn an_empty_board_is_fine() {
    assert_eq!(printed("board\nvs"), ["board|vs"]);
}

#[test]
fn a_side_that_is_not_restated_stays_as_it_was() {
    let text = "level 2\nhp Nefarian\n* Imp\nvs\n* Rat\n====\nvs\n* Snake\n====\nboard\n* Plant";
    let wanted = [
        "board|level 2|hp Nefarian|* 1/1 Imp|vs|* 1/1 Rat",
        "board|level 2|hp Nefarian|* 1/1 Imp|vs|* 1/1 Snake",
        "board|* 1/1 Plant|vs|* 1/1 Snake",
    ];
    assert_eq!(printed(text), wanted);
}

#[test]
fn a_carried_side_leaves_its_old_enemys_auras_behind() {
    let text = "* 3/4 Old Murk-Eye\nvs\n* Primalfin\n====\nvs\n* Rat";
    assert_eq!(printed(text)[1], "board|* 2/4 Old Murk-Eye|vs|* 1/1 Rat");
}

#[test]
fn a_minion_after_a_separator_joins_the_first_board() {
    let text = "* 1/1 Imp\nvs\n* Rat\n====\n* Dire Wolf Alpha";
    assert_eq!(
        printed(text)[1],
        "board|* 2/1 Imp|* 2/2 Dire Wolf Alpha|vs|* 1/1 Rat"
    );
}

#[test]
fn board_keeps_what_this_matchup_has_said_of_its_hero_and_forgets_the_rest() {
    let text = "level 2\nhealth 9\nboard\n* Imp\nvs\n====\nhealth 7\nboard\n* Rat\nclear\n* Snake";
    assert_eq!(
        printed(text),
        [
            "board|level 2|health 9|* 1/1 Imp|vs",
            "board|health 7|* 1/1 Snake|vs"
        ]
    );
}

#[test]
fn hp_none_takes_a_carried_hero_power_away() {
    assert_eq!(
        printed("board\nhp Nefarian\nvs\n====\nhp none")[1],
        "board|vs"
    );
}

#[test]
fn give_names_minions_by_position_name_tribe_or_all() {
    let board = "* Imp\n* Murloc Scout\n* golden Imp\n* 1/1 Amalgam\n* 1/1 Bolvar, Fireblood\n";
    let cases = [
        ("all", [1, 1, 1, 1, 1]),
        ("2", [0, 1, 0, 0, 0]),
        ("first", [1, 0, 0, 0, 0]),
        ("last:", [0, 0, 0, 0, 1]),
        ("imp", [1, 0, 1, 0, 0]),
        ("golden Imp", [0, 0, 1, 0, 0]),
        ("Murloc", [0, 1, 0, 1, 0]),
        ("demons,", [1, 0, 1, 1, 0]),
        ("Murloc Scout", [0, 1, 0, 0, 0]),
        ("Bolvar, Fireblood", [0, 0, 0, 0, 1]),
    ];
    for (who, wanted) in cases {
        for buffs in ["reborn, +10 health", "+0/+10, reborn"] {
            let board = first(&format!("{board}give {who} {buffs}"));
            for (minion, wanted) in board.minions().iter().zip(wanted) {
                let got = [
                    minion.keywords().contains(Keywords::REBORN),
                    minion.health() > 10,
                ];
                assert_eq!(got, [wanted == 1; 2], "give {who} {buffs}");
            }
        }
    }
}

#[test]
fn give_buffs_the_first_board_unless_it_says_enemy_and_only_minions_so_far() {
    let matchup =
        parse("* Imp\nvs\n* Rat\ngive all +1/+1\ngive enemy all +0/+5\n* Rat\ngive mech taunt");
    assert_eq!(stats(matchup.board(Side::First)), [(2, 2)]);
    assert_eq!(stats(matchup.board(Side::Second)), [(1, 6), (1, 1)]);
}

#[test]
fn labels_and_results_belong_to_one_matchup() {
    let text = "Info: a title\n====\nTurn 3 vs Bob # easy\nInfo: game #2\nInfo:\n* Imp\nvs\n\
                Actual: −3\nOutcome 4\n==== rematch ====\nvs\n====\nvs\n====\n";
    let scenarios = scenarios(text);
    let notes: Vec<_> = scenarios.iter().map(|s| (s.label(), s.actual())).collect();
    let wanted: [(_, &[i32]); 3] = [
        (Some("Turn 3 vs Bob; game #2"), &[-3, 4]),
        (Some("rematch"), &[]),
        (None, &[]),
    ];
    assert_eq!(notes, wanted);
}

#[test]
fn lines_that_only_steer_the_cpp_simulator_change_nothing() {
    let steering = "show\nruns 500\nobjective win rate\nstep\nsteps\nback\ntrace\nreset\nhelp\n?\n\
                    list\nminions\nminion Rat\nheropowers\nobjectives\nrun\nsimulate: 100\n\
                    optimize\noptimize buff +1/+1";
    assert_eq!(
        parse(&format!("* Imp\nvs\n* Rat\n{steering}")),
        parse("* Imp\nvs\n* Rat")
    );
}

#[test]
fn an_edit_after_run_begins_another_matchup() {
    let text = "Info: before\n* Imp\nvs\n* Rat\nrun\nActual: 0\nInfo: after\n* Snake\ngive 1 taunt";
    let wanted = [
        "board|* 1/1 Imp|vs|* 1/1 Rat",
        "board|* 1/1 Imp, taunt|vs|* 1/1 Rat|* 1/1 Snake",
    ];
    assert_eq!(printed(text), wanted);
    let scenarios = scenarios(text);
    assert_eq!(
        (scenarios[0].label(), scenarios[0].actual()),
        (Some("before"), &[0][..])
    );
    assert_eq!(
        (scenarios[1].label(), scenarios[1].actual()),
        (Some("after"), &[][..])
    );
}

#[test]
fn swap_exchanges_the_sides_with_their_heroes() {
    assert_eq!(
        printed("level 3\n* Imp\nvs\n* Rat\nswap"),
        ["board|* 1/1 Rat|vs|level 3|* 1/1 Imp"]
    );
}

#[test]
fn quit_ends_the_file() {
    assert_eq!(
        printed("* Imp\nvs\nquit\n* Rat\nnot notation"),
        ["board|* 1/1 Imp|vs"]
    );
}
