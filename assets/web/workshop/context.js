// Where the cursor stands in a file that may be half written: inside which word, and in which of its fields.

/**
 * @typedef {object} Context
 * @property {string} bracket the innermost open one, or "" outside them all
 * @property {string} word that the innermost round bracket belongs to
 * @property {string} field whose value the cursor is in, or "" where a field's name would come next
 * @property {string[]} used the fields that the word has been given so far
 * @property {"code" | "string" | "comment"} within
 */

/** The words that are written as bare brackets, by the field that holds them. @type {Record<string, string>} */
const UNNAMED = { bullets: "Bullet", actors: "Actor", scripts: "Script", phases: "Phase", drops: "Drops" };
const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\]|\\[^])*"?|\w+|\S/g;

/** @param {string} before all the text ahead of the cursor @returns {Context} */
export function contextAfter(before) {
  /** @type {Context[]} */
  const outer = [];
  /** @type {Context} */
  let context = { bracket: "", word: "", field: "", used: [], within: "code" };
  let previous = "";
  for (const { 0: token, index } of before.matchAll(TOKEN)) {
    const isLast = index + token.length === before.length;
    if (token.startsWith("//") || token.startsWith("/*")) {
      if (isLast && !token.endsWith("*/")) return { ...context, within: "comment" };
      continue;
    }
    if (token.startsWith('"') && isLast && !/^"(?:[^"\\]|\\[^])*"$/.test(token)) return { ...context, within: "string" };
    if ("([{".includes(token)) {
      outer.push(context);
      context = enter(context, token, previous);
    } else if (")]}".includes(token)) {
      context = outer.pop() ?? context;
    } else if (token === ":" && context.bracket === "(") {
      context.used.push((context.field = previous));
    } else if (token === "," && context.bracket === "(") {
      context.field = "";
    }
    previous = token;
  }
  return context;
}

/** @type {(outer: Context, bracket: string, previous: string) => Context} */
function enter(outer, bracket, previous) {
  if (bracket !== "(") return { ...outer, bracket };
  const word = /^[A-Z]/.test(previous) ? previous : Object.hasOwn(UNNAMED, outer.field) ? UNNAMED[outer.field] : "";
  return { bracket, word, field: "", used: [], within: "code" };
}

/** The keys of the file's maps and the names of its counters, by what they name. @param {string} text */
export function declaredNames(text) {
  /** @type {Record<string, Set<string>>} */
  const names = { bullets: new Set(), actors: new Set(), scripts: new Set(), imports: new Set(), values: new Set() };
  for (const { 1: key, index } of text.matchAll(/"([\w.-]+)"\s*:/g)) {
    const { field, within } = contextAfter(text.slice(0, index));
    if (within === "code") (Object.hasOwn(names, field) ? names[field] : names.values).add(key);
  }
  for (const [, counter] of text.matchAll(/\bindex\s*:\s*"(\w+)"/g)) names.values.add(counter);
  for (const [, fields] of text.matchAll(/\bLet\s*\(((?:"[^"]*"|[^")])*)/g)) {
    for (const [, name] of fields.matchAll(/(\w+)\s*:/g)) names.values.add(name);
  }
  return names;
}
