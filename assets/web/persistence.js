// Browsers erase a site's storage as they see fit, Safari after a week without a visit, unless they have agreed not to.

import { tellGame } from "./events.js";

/** It is outside the game's own keys, so no export has it. */
const WARNED = "squall-warned-of-erasing";

let hasAsked = false;

/** Call once there is something to lose, since Firefox puts the question to the player. */
export async function askToKeepStorage() {
  if (hasAsked) return;
  hasAsked = true;
  const isKept = await navigator.storage?.persist?.().catch(() => false);
  if (!isKept && isFirstWarning()) tellGame({ notice: "This browser may erase your saves. To keep a copy, export them under Options." });
}

/** Most browsers refuse most sites, so a warning on each visit would only nag. */
function isFirstWarning() {
  try {
    if (localStorage.getItem(WARNED)) return false;
    localStorage.setItem(WARNED, "yes");
  } catch {
    // With nowhere to note it, each visit has the warning.
  }
  return true;
}
