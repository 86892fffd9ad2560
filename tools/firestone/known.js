// Which classic cards each version of Firestone has, as read from its source.

/** @import { Minion } from './boards.js' */

const LACKED_IN_2020 = [
  ...['Arcane Cannon', 'Festeroot Hulk', 'Mounted Raptor', 'Phalanx Commander'],
  ...['Piloted Sky Golem', 'The Boogeymonster', 'Tortollan Shellraiser', 'Whirlwind Tempest'],
];
const GOLDEN_LACKED_IN_2020 = ['Nadina the Red', 'Yo-Ho-Ogre'];

/** The cards with an ability that today's game still plays as it did. */
const KEPT = [
  ...['Fiendish Servant', 'Harvest Golem', 'Imprisoner', 'Kaboom Bot', "Kangor's Apprentice"],
  ...['Khadgar', 'Kindly Grandmother', 'Mechano-Egg', 'Mecharoo', 'Pack Leader', 'Rat Pack'],
  ...['Replicating Menace', 'Savannah Highmane', 'Scallywag', 'Scavenging Hyena', 'Selfless Hero'],
  ...['Southsea Captain', "Spawn of N'Zoth", 'Voidlord', 'Wildfire Elemental'],
];
const KEPT_IF_PLAIN = [
  ...['Bolvar, Fireblood', 'Crackling Cyclone', 'Infested Wolf', 'Ironhide Direhorn', 'Junkbot'],
  ...['Murloc Warleader', 'Sated Threshadon', 'Unstable Ghoul', 'Zapp Slywick'],
];
const GAINED_AN_ABILITY = ['Salty Looter'];

/** @param {Minion} minion */
export function knownTo2020({ card, golden }) {
  if (golden && (!card.goldenId || GOLDEN_LACKED_IN_2020.includes(card.name))) return false;
  return !LACKED_IN_2020.includes(card.name);
}

/** @param {Minion} minion */
export function knownToCurrent({ card, golden }) {
  if (golden && !card.goldenId) return false;
  if (KEPT_IF_PLAIN.includes(card.name)) return !golden;
  return card.ability ? KEPT.includes(card.name) : !GAINED_AN_ABILITY.includes(card.name);
}
