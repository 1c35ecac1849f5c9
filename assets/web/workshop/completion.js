// Completion and hover help. Every word and description comes from the game, which has them from the compiler's tables.

import { autocompletion, insertBracket, startCompletion } from "@codemirror/autocomplete";
import { hoverTooltip } from "@codemirror/view";
import { contextAfter, declaredNames } from "./context.js";
import { make, prose } from "./dom.js";
import { holdsName } from "./highlighting.js";

/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { Context } from "./context.js" */
/** @import { Vocabulary, Word } from "./messages.js" */

/** The group of words that each field takes. @type {Map<string, string>} */
const GROUP_OF_FIELD = new Map(
  Object.entries({
    ...Object.fromEntries(["script", "body", "then", "else", "threads", "on_death"].map((field) => [field, "Steps"])),
    ...{ shape: "Shapes", motion: "Motions", hull: "Hulls", edge: "Edges", ease: "Eases" },
  }),
);
/** Words that have no fields of their own, and still take brackets. */
const TAKE_NAMES = ["Let", "Set"];
/** A longer file is not searched for its author's names, which takes time in the square of its length. */
const LONGEST_SEARCHED = 60_000;

/** @type {(vocabulary: Vocabulary, name: string) => Word | undefined} */
const wordNamed = (vocabulary, name) => Object.values(vocabulary.words).flat().find((word) => word.name === name);

/** Opens the bracket as typing it would, so that typing the closing one steps over its twin. @type {Completion["apply"]} */
const withBrackets = (view, { label }, from, to) => {
  const end = from + label.length;
  view.dispatch({ changes: { from, to, insert: label }, selection: { anchor: end } });
  if (view.state.sliceDoc(end, end + 1) === "(") return;
  view.dispatch(insertBracket(view.state, "(") ?? view.state.update(view.state.replaceSelection("(")));
};

/** @param {Word} word @returns {Completion} */
function wordOption({ name, about, fields }) {
  const option = { label: name, type: "keyword", info: () => prose(about) };
  return fields.length || TAKE_NAMES.includes(name) ? { ...option, apply: withBrackets } : option;
}

/** @param {[string, string]} field @param {number} index @returns {Completion} */
function fieldOption([name, about], index) {
  /** @type {Completion["apply"]} */
  const apply = (view, _, from, to) => {
    view.dispatch({ changes: { from, to, insert: `${name}: ` }, selection: { anchor: from + name.length + 2 } });
    startCompletion(view);
  };
  return { label: name, type: "property", info: () => prose(about), boost: -index, apply };
}

/** @type {(vocabulary: Vocabulary, context: Context) => Completion[]} */
function inCode(vocabulary, { bracket, word, field, used }) {
  if (!bracket) return vocabulary.words.Files.map(wordOption);
  const fields = wordNamed(vocabulary, word)?.fields ?? [];
  // A word's first field may go without its name.
  const group = GROUP_OF_FIELD.get(field || (used.length ? "" : fields[0]?.[0])) ?? "";
  const fits = ["Steps", "Shapes"].includes(group) === (bracket === "[");
  const words = fits ? (vocabulary.words[group] ?? []).map(wordOption) : [];
  const unused = bracket === "(" && !field ? fields.filter(([name]) => !used.includes(name)) : [];
  return [...words, ...unused.map(fieldOption)];
}

/** @type {(vocabulary: Vocabulary, context: Context, text: string) => Completion[]} */
function inString(vocabulary, { word, field }, text) {
  const declared = declaredNames(text.length > LONGEST_SEARCHED ? "" : text);
  const scripts = [...declared.scripts, ...declared.imports];
  const { bulletLooks, actorLooks, colors, backdrops, tunes, cues, libraries } = vocabulary.names;
  const looks = word === "Actor" ? actorLooks : word === "Change" ? [...bulletLooks, ...actorLooks] : bulletLooks;
  const choices = new Map(
    Object.entries({
      ...{ look: looks, color: colors, backdrop: backdrops, music: tunes, imports: libraries },
      ...{ bullet: [...declared.bullets], actor: [...declared.actors], script: scripts, attack: scripts },
      ...{ Cue: cues, Call: scripts, Spawn: [...declared.actors] },
    }),
  );
  const names = (choices.get(word === "Cue" ? word : field || word) ?? []).map((label) => ({ label, type: "enum", boost: 9 }));
  if (holdsName(word, field)) return names;
  return [
    ...names,
    ...[...declared.values].map((label) => ({ label, type: "variable", boost: 2 })),
    ...vocabulary.variables.map(({ name, about }) => ({ label: name, type: "variable", boost: 1, info: () => prose(about) })),
    ...vocabulary.functions.map(({ name, parameters, about }) => ({
      label: name,
      type: "function",
      detail: `(${parameters.join(", ")})`,
      info: () => prose(about),
      apply: withBrackets,
    })),
  ];
}

/** The heading and the description of a name. @type {(vocabulary: Vocabulary, context: Context, name: string) => string[]} */
function describe(vocabulary, { within, word, field }, name) {
  if (within === "comment") return [];
  if (within === "code") {
    const named = wordNamed(vocabulary, name);
    if (named) return [named.fields.length ? `${name}(${named.fields.map(([field]) => field).join(", ")})` : name, named.about];
    return wordNamed(vocabulary, word)?.fields.find(([field]) => field === name) ?? [];
  }
  if (holdsName(word, field)) return [];
  const called = vocabulary.functions.find((known) => known.name === name);
  if (called) return [`${name}(${called.parameters.join(", ")})`, called.about];
  const variable = vocabulary.variables.find((known) => known.name === name);
  return variable ? [name, variable.about] : [];
}

/** @param {Vocabulary} vocabulary */
export function help(vocabulary) {
  /** @param {CompletionContext} asked */
  function complete(asked) {
    const typed = asked.matchBefore(/[A-Za-z_]\w*/);
    const from = typed?.from ?? asked.pos;
    if (!typed && !asked.explicit && !asked.matchBefore(/(look|color|bullet|actor|attack|backdrop|music): "/)) return null;
    const context = contextAfter(asked.state.sliceDoc(0, from));
    if (context.within === "comment") return null;
    const options = context.within === "code" ? inCode(vocabulary, context) : inString(vocabulary, context, asked.state.doc.toString());
    return { from, options, validFor: /^\w*$/ };
  }

  const hover = hoverTooltip(({ state }, position) => {
    const range = state.wordAt(position);
    if (!range) return null;
    const [heading, about] = describe(vocabulary, contextAfter(state.sliceDoc(0, range.from)), state.sliceDoc(range.from, range.to));
    if (!heading) return null;
    const create = () => ({ dom: make("div", { className: "hover" }, make("code", {}, heading), prose(about)) });
    return { pos: range.from, end: range.to, above: true, create };
  });
  return [autocompletion({ override: [complete], icons: false }), hover];
}
