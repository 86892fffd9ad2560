// Compares `tavern` with Firestone's simulator. See docs/comparison.md.

import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { count, runCommand } from './command.js';
import { compareCards, compareRandom, compareText } from './compare.js';
import { FIRESTONES } from './firestone.js';
import { compareSpeed } from './speed.js';

const VERSIONS = FIRESTONES.map(({ version }) => version);

const USAGE = `usage: node tools/firestone/main.js MODE [--firestone ${VERSIONS.join('|')}]

  cards [--battles 2000]                              one board for each card
  random [--battles 500] [--boards 500] [--verbose]   the rate of agreement on random boards
  file FILE [--battles 2000]                          the matchups of a file
  speed [--rounds 5] [--milliseconds 1000]            battles a second on the boards in matchups/

It runs target/release/tavern, or the program that the variable TAVERN names.`;

/** @returns {number} The exit status. */
function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      firestone: { type: 'string' },
      battles: { type: 'string' },
      boards: { type: 'string', default: '500' },
      rounds: { type: 'string', default: '5' },
      milliseconds: { type: 'string', default: '1000' },
      verbose: { type: 'boolean', default: false },
    },
  });
  const [mode, file] = positionals;
  const battles = count('battles', values.battles ?? (mode === 'random' ? '500' : '2000'));
  const firestones = FIRESTONES.filter(({ version }) => version === (values.firestone ?? version));
  const isUsable = firestones.length > 0 && positionals.length === (mode === 'file' ? 2 : 1);

  if (isUsable && mode === 'cards') {
    return firestones.map((firestone) => compareCards(firestone, battles)).every(Boolean) ? 0 : 1;
  } else if (isUsable && mode === 'random') {
    const boards = count('boards', values.boards);
    for (const firestone of firestones) compareRandom(firestone, battles, boards, values.verbose);
  } else if (isUsable && mode === 'file' && file) {
    for (const firestone of firestones) compareText(firestone, battles, readFileSync(file, 'utf8'));
  } else if (isUsable && mode === 'speed') {
    const seconds = count('milliseconds', values.milliseconds) / 1000;
    compareSpeed(firestones, count('rounds', values.rounds), seconds);
  } else {
    console.error(USAGE);
    return 2;
  }
  return 0;
}

runCommand(main);
