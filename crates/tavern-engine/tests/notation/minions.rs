//! One minion's line: names, stats, auras and buffs.

use tavern_engine::cards::{Ability, Buff, Card, Filter, Group, Target, Trigger};
use tavern_engine::{Board, CardSet, Keywords, Matchup, Minion, Rules, Side};

use crate::{card, first, golden, parse, stats};

#[track_caller]
fn all_read_as(lines: &[&str], minion: Minion) {
    for line in lines {
        assert_eq!(first(line).minions(), [minion], "{line:?}");
    }
}

#[test]
fn names_match_whatever_their_case_spaces_and_punctuation() {
    all_read_as(
        &["* Alley Cat", "*ALLEYCAT", "* CFM_315", "* “Alleycat”."],
        card("Alleycat"),
    );
    all_read_as(
        &["* Mal’Ganis", "* malganis", "* Mal\u{a0}Ganis"],
        card("Mal'Ganis"),
    );
    all_read_as(&["* PsychOTron", "* Psych–o–Tron"], card("Psych-o-Tron"));
}

#[test]
fn a_name_may_hold_a_comma_or_leave_it_out() {
    let lines = [
        "* Bolvar, Fireblood, taunt",
        "* Bolvar Fireblood,taunt",
        "* bolvar ,fireblood , taunt",
    ];
    all_read_as(
        &lines,
        card("Bolvar, Fireblood").with_keywords(Keywords::TAUNT),
    );
}

#[test]
fn golden_may_stand_wherever_people_put_it() {
    let lines = [
        "* 5/6 golden Alleycat",
        "* 5/6 Gold Alleycat",
        "* 5/6 GoldenAlleyCat",
        "* golden 5/6 Alleycat",
        "* 5/6 Alleycat, golden",
        "* golden Alleycat, +3/+4",
    ];
    all_read_as(&lines, golden("Alleycat").with_stats(5, 6));
}

#[test]
fn a_name_that_begins_with_gold_is_not_golden() {
    all_read_as(&["* Goldgrubber", "* Gold Grubber"], card("Goldgrubber"));
    all_read_as(&["* gold Goldgrubber"], golden("Goldgrubber"));
    all_read_as(&["* Goldrinn, the Great Wolf"], card("BGS_018"));
}

#[test]
fn ordinary_typing_reads_the_same() {
    let lines = [
        "* Kaboom Bot, +2/-1",
        "- Kaboom Bot, +2 / -1",
        "• Kaboom Bot, +2/−1,",
        "– Kaboom Bot,+2 attack,–1 Health.",
        "\t*\tKaboom Bot, + 2/- 1   # buffed, taunt",
        "\u{feff}* 4 / 1 Kaboom Bot\u{200b}",
        "- 4/1 Kaboom Bot#",
    ];
    all_read_as(&lines, card("Kaboom Bot").with_stats(4, 1));
}

#[test]
fn keywords_are_given_and_taken_from_left_to_right() {
    let wanted = Keywords::POISONOUS | Keywords::MEGA_WINDFURY | Keywords::REBORN | Keywords::TAUNT;
    let board =
        first("* Annoy-o-Tron, no taunt, poison, Mega Windfury, reborn, taunt, No Divine-Shield");
    assert_eq!(board.minions()[0].keywords(), wanted);
}

#[test]
fn a_magnetic_minion_adds_its_stats_and_keywords_on_top_of_written_stats() {
    let keywords = Keywords::TAUNT | Keywords::DIVINE_SHIELD;
    let wanted = card("Mecharoo").with_stats(14, 18).with_keywords(keywords);
    all_read_as(&["* 10/10 Mecharoo, golden Annoy-o-Module"], wanted);
}

#[test]
fn attachments_keep_their_order() {
    let cards = CardSet::classic();
    let names = ["plants", "Replicating Menace", "golden microbots"];
    let attach = |minion, name| cards.attach(minion, name).unwrap();
    let wanted = names.into_iter().fold(card("Imp"), attach);
    assert_eq!((wanted.attack(), wanted.health()), (4, 2));
    all_read_as(
        &["* Imp, plants, Replicating Menace, golden microbots"],
        wanted,
    );
}

#[test]
fn attack_stops_at_zero_and_sums_saturate() {
    assert_eq!(
        stats(&first("* Imp, -5 attack\n* Imp, -5 attack, +6 attack")),
        [(0, 1), (2, 1)]
    );
    assert_eq!(
        stats(&first("* Imp, -5 attack\ngive 1 +3 attack")),
        [(3, 1)]
    );
    let board = first("* 2000000000/2000000000 Imp, +2000000000/+2000000000");
    assert_eq!(stats(&board), [(i32::MAX, i32::MAX)]);
}

#[test]
fn written_stats_include_auras_and_printed_stats_do_not() {
    let board = first("* 5/5 Imp\n* Imp\n* 11/9 Mal'Ganis\n* 11/9 Mal'Ganis\n* 5/5 Imp, +1/+2");
    assert_eq!(stats(&board), [(1, 1), (1, 1), (9, 7), (9, 7), (2, 3)]);
}

#[test]
fn written_stats_include_auras_that_come_from_the_other_side() {
    let matchup = parse("* 9/4 Old Murk-Eye\nvs\nhp Deathwing\n* 3/1 Primalfin\n* Primalfin");
    // 2 from Deathwing, and 1 for each enemy murloc.
    assert_eq!(stats(matchup.board(Side::First)), [(5, 4)]);
    assert_eq!(stats(matchup.board(Side::Second)), [(1, 1), (1, 1)]);
}

#[test]
fn auras_see_the_keywords_of_the_minions_own_line_but_not_of_a_give() {
    let board = first("* Phalanx Commander\n* 5/1 Imp, taunt\n* 5/1 Imp\ngive 3 taunt");
    assert_eq!(stats(&board), [(4, 5), (3, 1), (5, 1)]);
}

#[test]
fn a_card_printed_with_no_health_may_start_so() {
    let cards = CardSet::built_in(Rules::REFERENCE);
    let dying = cards
        .cards()
        .iter()
        .find(|card| card.health() == 0)
        .unwrap();
    let matchup = Matchup::parse(&format!("* 3/0 {}\nvs", dying.name()), &cards).unwrap();
    assert_eq!(stats(matchup.board(Side::First)), [(3, 0)]);
}

/// Names that could be taken for stats, `golden`, buffs or comments, and stats near the limit.
pub(crate) fn awkward_cards() -> CardSet {
    let names = [
        "Egg",
        "Golden Egg",
        "Gold Egg",
        "Egg, Taunt",
        "Egg Reborn",
        "7th Legion",
        "1/2 Pint",
        "Unit #9",
        "-Dash-",
        "Enemy Spy",
        "Яйцо",
        "A, B, C, D, E, F, G, H, I, J",
        "Two\nLines",
        "2",
        "Gold",
    ];
    let magnet = Card::new("Clamp, the Heavy", 2_000_000_000, 5)
        .with_keywords(Keywords::MAGNETIC | Keywords::TAUNT)
        .with_ability(
            Ability::new(Trigger::Death, Buff::new(1, 1)).with_target(Target::each(Group::Friends)),
        );
    let taunts =
        Target::each(Group::Enemies).with_filter(Filter::new().with_keywords(Keywords::TAUNT));
    let banner = Card::new("Banner", 1, 1)
        .with_ability(Ability::new(Trigger::Aura, Buff::new(2_000_000_000, 3)).with_target(taunts));
    let cards = names
        .into_iter()
        .map(|name| Card::new(name, 1, 2))
        .chain([magnet, banner]);
    cards
        .fold(CardSet::builder(), |set, card| set.with_card(card))
        .build()
        .unwrap()
}

#[test]
fn users_names_are_told_from_stats_golden_and_buffs() {
    let cards = awkward_cards();
    let plain = |name| cards.minion(name).unwrap();
    let cases = [
        ("* Golden Egg", plain("Golden Egg")),
        ("* Egg, golden", cards.golden_minion("Egg").unwrap()),
        (
            "* golden Golden Egg",
            cards.golden_minion("Golden Egg").unwrap(),
        ),
        ("* Egg, Taunt", plain("Egg, Taunt")),
        (
            "* Egg, reborn",
            plain("Egg").with_keywords(Keywords::REBORN),
        ),
        ("* 7th Legion", plain("7th Legion")),
        ("- 3/4 7th Legion", plain("7th Legion").with_stats(3, 4)),
        ("* ЯЙЦО", plain("Яйцо")),
        (
            "* Egg, Clamp, the Heavy",
            cards.attach(plain("Egg"), "Clamp the Heavy").unwrap(),
        ),
        (
            "* Enemy Spy\ngive Enemy Spy +1/+1",
            plain("Enemy Spy").with_stats(2, 3),
        ),
        (
            "* 7th Legion\ngive 7th Legion +1/+1",
            plain("7th Legion").with_stats(2, 3),
        ),
    ];
    for (line, minion) in cases {
        let matchup = Matchup::parse(&format!("{line}\nvs"), &cards).unwrap();
        assert_eq!(
            matchup.board(Side::First),
            &Board::new([minion]),
            "{line:?}"
        );
    }
}
