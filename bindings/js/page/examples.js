import tracker from "../../../crates/tavern-live/examples/battle.json?raw";
import today from "../../../examples/today.txt?raw";
import early from "../../../matchups/early.txt?raw";
import late from "../../../matchups/mechs-murlocs.txt?raw";

/** The page opens with the first. */
export const EXAMPLES = new Map([
  ["Today's game", today],
  ["A deck tracker's JSON", tracker],
  ["2020: small boards, exact odds", early],
  ["2020: Mechs against Murlocs", late],
]);
