// The page's own few texts, in the game's language, or until that is known in the browser's.

/** Marks a text for the catalogues, as `phrase` does in the game. @param {string} english */
export const phrase = (english) => english;

let wishes = navigator.languages;

/** @param {string} tag */
export function setLanguage(tag) {
  wishes = [tag];
}

/** @param {string} english */
export function translated(english) {
  const languages = wishes.map((tag) => tag.split("-")[0].toLowerCase());
  const language = languages.find((language) => language === "en" || Object.hasOwn(PAGE_TEXTS, language));
  return PAGE_TEXTS[language ?? "en"]?.[english] ?? english;
}
