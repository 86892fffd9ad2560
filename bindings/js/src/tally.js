// Counts battles, and gives the figures under the keys of Firestone's result.

/** @import * as Api from "./types.js" */

/** The battles that one side won. */
class Wins {
  count = 0;
  lethal = 0;
  damage = 0;
  /** @type {number[]} How many dealt each amount. */
  #byDamage = [];
  #isBlocked;

  /** @param {boolean} isBlocked Whether the loser takes no damage. */
  constructor(isBlocked) {
    this.#isBlocked = isBlocked;
  }

  /**
   * @param {number} damage
   * @param {boolean} isLethal
   * @param {number} count
   */
  add(damage, isLethal, count) {
    const dealt = this.#isBlocked ? 0 : damage;
    this.count += count;
    this.damage += dealt * count;
    this.lethal += isLethal && dealt > 0 ? count : 0;
    this.#byDamage[dealt] = (this.#byDamage[dealt] ?? 0) + count;
  }

  get average() {
    return this.count && this.damage / this.count;
  }

  /** @param {number} confidence */
  range(confidence) {
    if (this.count === 0) return null;
    return { min: this.#quantile(1 - confidence), max: this.#quantile(confidence) };
  }

  /** @param {number} share */
  #quantile(share) {
    const rank = Math.min(Math.floor(share * this.count), this.count - 1);
    let seen = 0;
    return this.#byDamage.findIndex((count = 0) => (seen += count) > rank);
  }
}

export class Tally {
  /** It includes the unfinished. */
  battles = 0;
  #tied = 0;
  #won;
  #lost;

  /**
   * @param {boolean} opponentBlocks
   * @param {boolean} playerBlocks
   */
  constructor(opponentBlocks, playerBlocks) {
    this.#won = new Wins(opponentBlocks);
    this.#lost = new Wins(playerBlocks);
  }

  /**
   * @param {Float64Array} outcomes As `Combat.sample` gives them.
   * @param {number} battles
   */
  add(outcomes, battles) {
    this.battles += battles;
    for (let at = 0; at < outcomes.length; at += 3) {
      const [damage, lethal, count] = [outcomes[at], outcomes[at + 1], outcomes[at + 2]];
      if (damage === 0) this.#tied += count;
      else (damage > 0 ? this.#won : this.#lost).add(Math.abs(damage), lethal === 1, count);
    }
  }

  /**
   * @param {number} confidence
   * @returns {Api.SimulationResult}
   */
  result(confidence) {
    const [won, tied, lost] = [this.#won, this.#tied, this.#lost];
    const finished = won.count + tied + lost.count;
    /** Only what never or always happened shows as 0 or as 100. */
    const shown = (/** @type {number} */ count, /** @type {number} */ rounded) => {
      if (finished === 0) return 0;
      if (rounded === 0 && count > 0) return 0.01;
      return rounded === 100 && count < finished ? 99.9 : rounded;
    };
    const percent = (/** @type {number} */ count) =>
      shown(count, Math.round((1000 * count) / finished) / 10);
    const [wonPercent, lostPercent] = [percent(won.count), percent(lost.count)];
    const remainder = Math.max(0, Math.round(100 * (100 - wonPercent - lostPercent)) / 100);
    return {
      won: won.count,
      tied,
      lost: lost.count,
      wonLethal: won.lethal,
      lostLethal: lost.lethal,
      wonPercent,
      tiedPercent: shown(tied, remainder),
      lostPercent,
      wonLethalPercent: percent(won.lethal),
      lostLethalPercent: percent(lost.lethal),
      damageWon: won.damage,
      damageLost: lost.damage,
      averageDamageWon: won.average,
      averageDamageLost: lost.average,
      damageWonRange: won.range(confidence),
      damageLostRange: lost.range(confidence),
      damageWons: [],
      damageLosts: [],
      ...(finished < this.battles && { unfinished: this.battles - finished }),
    };
  }
}
