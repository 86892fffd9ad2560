//! The other heroes of the classic set's time. The C++ simulator takes a `hp` line for any hero, and
//! plays these with no power, so files name them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::names::fold;

/// Each hero, and its power.
const HEROES: [[&str; 2]; 50] = [
    ["A. F. Kay", "Procrastinate"],
    ["Alexstrasza", "Queen of Dragons"],
    ["Aranna Starseeker", "Demon Hunter Training"],
    ["Arch-Villain Rafaam", "I'll Take That!"],
    ["Bartendotron", "Dispenser"],
    ["Brann Bronzebeard", "Battle Brand"],
    ["Captain Eudora", "Buried Treasure"],
    ["Captain Hooktusk", "Trash for Treasure"],
    ["Chenvaala", "Avalanche"],
    ["Dancin' Deryl", "Hat Trick"],
    ["Dinotamer Brann", "Battle Brand"],
    ["Edwin VanCleef", "Sharpen Blades"],
    ["Elise Starseeker", "Lead Explorer"],
    ["Forest Warden Omu", "Everbloom"],
    ["Fungalmancer Flurgl", "Gone Fishing"],
    ["Galakrond", "Galakrond's Greed"],
    ["George the Fallen", "Boon of Light"],
    ["Infinite Toki", "Temporal Tavern"],
    ["Jandice Barov", "Swap, Lock, & Shop It"],
    ["Kael'thas Sunstrider", "Verdant Spheres"],
    ["King Mukla", "Bananarama"],
    ["Lady Vashj", "Evolve!"],
    ["Lich Baz'hial", "Graveyard Shift"],
    ["Lord Barov", "Friendly Wager"],
    ["Lord Jaraxxus", "Bloodfury"],
    ["Maiev Shadowsong", "Imprison"],
    ["Malygos", "Arcane Alteration"],
    ["Millhouse Manastorm", "Manastorm"],
    ["Millificent Manastorm", "Tinker"],
    ["Mr. Bigglesworth", "Kel'Thuzad's Kitty"],
    ["Nozdormu", "Clairvoyance"],
    ["Patchwerk", "All Patched Up"],
    ["Pyramad", "Brick by Brick"],
    ["Queen Wagtoggle", "Wax Warband"],
    ["Rakanishu", "Tavern Lighting"],
    ["Reno Jackson", "Gonna Be Rich!"],
    ["Shudderwock", "Burbling"],
    ["Sindragosa", "Stay Frosty"],
    ["Sir Finley Mrrgglton", "Adventure!"],
    ["Skycap'n Kragg", "Piggy Bank"],
    ["Sylvanas Windrunner", "Banshee's Blessing"],
    ["Tess Greymane", "Bob's Burgles"],
    ["The Curator", "Menagerist"],
    ["The Great Akazamzarak", "Prestidigitation"],
    ["The Rat King", "A Tale of Kings"],
    ["Tirion Fordring", "Honorable Warband"],
    ["Trade Prince Gallywix", "Smart Savings"],
    ["Yogg-Saron, Hope's End", "Puzzle Box"],
    ["Ysera", "Dream Portal"],
    ["Zephrys, the Great", "Three Wishes"],
];

/// Whether this is one of those heroes or powers. A leading "The" may be left out.
pub(super) fn is_idle_hero(name: &str) -> bool {
    static NAMES: LazyLock<BTreeSet<String>> =
        LazyLock::new(|| HEROES.into_iter().flatten().map(fold).collect());
    let name = fold(name);
    NAMES.contains(&name) || NAMES.contains(&format!("the{name}"))
}
