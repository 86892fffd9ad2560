// Compares the live set with Firestone's simulator, and with real fights. See docs/live.md.

import { parseArgs } from 'node:util';
import { count, runCommand } from '../command.js';
import { compareOdds } from './agreement.js';
import { checkFights } from './fights.js';
import { loadFirestone } from './firestone.js';
import { readLines, vectors } from './lines.js';
import { printMixedBoards } from './mix.js';
import { compareSpeed } from './speed.js';
import { comparePackage } from './wasm.js';

const USAGE = `usage: node tools/firestone/live/main.js MODE

  agree [FILE...] [--cards JSON] [--battles 20000]     the odds of each line against Firestone's
  mix --cards JSON [--boards 200] [--seed 1]           print new boards with Firestone's odds
  speed --cards JSON [--rounds 5] [--milliseconds 500] battles a second on late boards
  wasm --cards JSON [--rounds 5] [--milliseconds 500]  the same for the npm package, once it is built
  fights FILE                                          real results and attacks, through tavern check

--cards is the list that tools/patch/firestone_cards.py prints. With it, agree runs Firestone again
on each miss. It runs target/release/tavern, or the program that the variable TAVERN names.`;

runCommand(() => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      cards: { type: 'string' },
      battles: { type: 'string', default: '20000' },
      boards: { type: 'string', default: '200' },
      seed: { type: 'string', default: '1' },
      rounds: { type: 'string', default: '5' },
      milliseconds: { type: 'string', default: '500' },
    },
  });
  const [mode, ...files] = positionals;
  const firestone = values.cards === undefined ? undefined : loadFirestone(values.cards);
  const known = [vectors('cards.jsonl'), vectors('boards.jsonl')];

  if (mode === 'agree') {
    const battles = count('battles', values.battles);
    for (const path of files.length > 0 ? files : known) compareOdds(path, battles, firestone);
  } else if (mode === 'mix' && firestone && files.length === 0) {
    const [boards, seed] = [count('boards', values.boards), count('seed', values.seed)];
    printMixedBoards(known.flatMap(readLines), firestone, boards, seed);
  } else if ((mode === 'speed' || mode === 'wasm') && firestone && files.length === 0) {
    const seconds = count('milliseconds', values.milliseconds) / 1000;
    const lines = readLines(vectors('speed.jsonl'));
    const compare = mode === 'speed' ? compareSpeed : comparePackage;
    compare(lines, firestone, count('rounds', values.rounds), seconds);
  } else if (mode === 'fights' && files[0] && files.length === 1) {
    return checkFights(files[0]) ? 0 : 1;
  } else {
    console.error(USAGE);
    return 2;
  }
  return 0;
});
