//! Whole transcripts, each worked out from the rules.

use tavern_engine::replay::Replay;

use crate::matchup;

fn transcript(boards: &str, choices: &[u32]) -> String {
    Replay::scripted(&matchup(boards), choices)
        .unwrap()
        .to_string()
}

#[test]
fn a_chain_of_deaths_is_told_in_order() {
    let boards = "* Kaboom Bot\n* Righteous Protector\nvs\n* Harvest Golem";
    let expected = "\
No choices

The first board
  Kaboom Bot #0 (2/2)
  Righteous Protector #1 (1/1, taunt, divine shield)

The second board
  Harvest Golem #2 (2/3)

Step 1
  first   The first board begins.
  first   Kaboom Bot #0 attacks Harvest Golem #2.
  second  Harvest Golem #2 takes 2 damage, leaving 2/1.
  first   Kaboom Bot #0 takes 2 damage, leaving 2/0.
  first   Kaboom Bot #0 dies.
  first   Kaboom Bot #0 triggers on a death.
  second  Harvest Golem #2 takes 4 damage, leaving 2/-3.
  second  Harvest Golem #2 dies.
  second  Harvest Golem #2 triggers on a death.
  second  Damaged Golem #3 (2/1) is summoned to place 1.

Step 2
  second  Damaged Golem #3 attacks Righteous Protector #1.
  first   Righteous Protector #1 loses its divine shield.
  second  Damaged Golem #3 takes 1 damage, leaving 2/0.
  second  Damaged Golem #3 dies.

The first board wins and deals 1 damage.";
    assert_eq!(transcript(boards, &[]), expected);
}

#[test]
fn hero_powers_auras_poison_and_reborn_are_told() {
    let boards = "health 5\nhp Nefarian\n* Dire Wolf Alpha\n* Maexxna
        vs\nlevel 2\n* Bronze Warden\n* golden Spawn of N'Zoth";
    let expected = "\
Choices 1,0,1

The first board (health 5, hero power Nefarian)
  Dire Wolf Alpha #0 (2/2)
  Maexxna #1 (3/8, poisonous)

The second board (level 2)
  Bronze Warden #2 (2/1, divine shield, reborn)
  Golden Spawn of N'Zoth #3 (4/4)

Step 1
  second  The second board begins.
  first   The hero uses Nefarian.
  second  Bronze Warden #2 loses its divine shield.
  second  Golden Spawn of N'Zoth #3 takes 1 damage, leaving 4/3.

Step 2
  second  Bronze Warden #2 attacks Dire Wolf Alpha #0.
  first   Dire Wolf Alpha #0 takes 2 damage, leaving 2/0.
  second  Bronze Warden #2 takes 2 damage, leaving 2/-1.
  first   Dire Wolf Alpha #0 dies.
  second  Bronze Warden #2 dies.
  first   Maexxna #1 becomes 2/8.
  second  Bronze Warden #4 (2/1, divine shield) is summoned to place 1.

Step 3
  first   Maexxna #1 attacks Golden Spawn of N'Zoth #3.
  second  Golden Spawn of N'Zoth #3 takes 2 damage, leaving 4/1.
  second  Golden Spawn of N'Zoth #3 is destroyed.
  first   Maexxna #1 takes 4 damage, leaving 2/4.
  second  Golden Spawn of N'Zoth #3 dies.
  second  Golden Spawn of N'Zoth #3 triggers on a death.
  second  Bronze Warden #4 becomes 4/3.

Step 4
  second  Bronze Warden #4 attacks Maexxna #1.
  first   Maexxna #1 takes 4 damage, leaving 2/0.
  second  Bronze Warden #4 loses its divine shield.
  first   Maexxna #1 dies.

The second board wins and deals 5 damage, which is lethal.";
    assert_eq!(transcript(boards, &[1, 0, 1]), expected);
}

#[test]
fn a_pass_a_new_keyword_and_a_stalemate_are_told() {
    let boards = "* 0/9 Alleycat\n* 1/1 Selfless Hero\nvs\n* 1/1 Alleycat\n* 0/5 Alleycat";
    let expected = "\
Choices 0,0

The first board
  Alleycat #0 (0/9)
  Selfless Hero #1 (1/1)

The second board
  Alleycat #2 (1/1)
  Alleycat #3 (0/5)

Step 1
  first   The first board begins.
  first   Selfless Hero #1 attacks Alleycat #2.
  second  Alleycat #2 takes 1 damage, leaving 1/0.
  first   Selfless Hero #1 takes 1 damage, leaving 1/0.
  first   Selfless Hero #1 dies.
  second  Alleycat #2 dies.
  first   Selfless Hero #1 triggers on a death.
  first   Alleycat #0 gains divine shield.

Step 2

Neither board can attack: a tie.";
    assert_eq!(transcript(boards, &[0, 0]), expected);

    let passing = transcript("* 0/1 Alleycat\nvs\n* Alleycat", &[0]);
    assert!(passing.contains("first   The first board cannot attack, and passes.\n  second  "));
}
