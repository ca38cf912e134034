// Choosing a game, its stake, its deck and its house rules: for a new table, and for an evening's next game.
//
// The server says what each game offers. What has been picked is kept apart from that, so it outlasts a change of game,
// even to one that has no use for it.

import { element, fill, paragraphs } from "../../components/dom.js";
import { field, menu } from "./parts.js";

const KEPT = {
  "by-hand": ["Every move", "Nobody is fined until you confirm that it happened."],
  complete: ["Every move, strictly", "You vouch that no move is missing or wrong."],
  score: ["Only the score", "Just who scores. The play is not judged."],
};
const STAKE = "stake_each";
/** Stands for a deck that a program gave to the last game, and that no field can show. */
const OWN_DECK = "the-same-as-before";

export const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");

const note = () => element("p", { class: "faint" });

const valueLabel = ({ choices, labels }, value) => labels[choices.indexOf(value)] ?? value;

/** A refusal names house rules as a log spells them. This puts in the labels that the form shows. */
export function inTheFormsWords(message, rules) {
  const keys = rules.map(({ key }) => key).join("|");
  const spelt = new RegExp(`(the rule )?\\b(${keys})\\b(?:: ([a-z0-9-]+))?`, "gi");
  return message.replace(spelt, (whole, introduced, key, value) => {
    const isOrdinaryWord = !(introduced || value || key.includes("_"));
    if (isOrdinaryWord) return whole;
    const rule = rules.find((one) => one.key === key.toLowerCase());
    return value ? `“${rule.label}: ${valueLabel(rule, value)}”` : `“${rule.label}”`;
  });
}

/** What would have been picked to make the `choices` of a game that was played. */
export function picksFor({ game, rules, deck, kept }, games) {
  const usuallyKept = games.find(({ name }) => name === game).kept[0];
  const picks = { game, rules: { ...rules }, kept: kept === usuallyKept ? null : kept };
  if (deck?.ranks) return { ...picks, ranks: deck.ranks.join(" ") };
  return deck?.sets ? { ...picks, deck: OWN_DECK, ownDeck: deck } : { ...picks, deck };
}

export class GameChoice {
  /** The fields that everyone needs, and the folds that few do. */
  main = element("div");
  folds = element("div", { class: "stack" });
  #more = element("div");
  #keeping = element("div");
  #notes = { game: note(), stake: note(), kept: note(), changes: element("div") };
  #described = element("div");
  #asked = 0;

  /**
   * `picks` is changed in place. `describe(choices)` resolves to the rules in sentences, and `complain(text)` is told
   * why the choices make no game, or with nothing that they do.
   */
  constructor(games, picks, { dealt, describe, complain }) {
    Object.assign(this, { games, picks, dealt, describe, complain });
    picks.rules ??= {};
    const fold = (title, content) => element("details", { class: "panel" }, element("summary", {}, title), content);
    fill(this.folds, fold("Deck and house rules", this.#more), fold("The rules, as they stand", this.#described));
    this.#drawMain();
    this.#drawForTheGame();
    this.#drawNotes();
  }

  get game() {
    return this.games.find(({ name }) => name === this.picks.game) ?? this.games[0];
  }

  /** As the server takes them. */
  get choices() {
    const rules = Object.fromEntries(this.#rulesInForce.map(({ key }) => [key, this.picks.rules[key]]));
    return { game: this.game.name, rules, deck: this.#deck, kept: this.dealt ? "complete" : this.#kept };
  }

  refuse(error) {
    this.complain(inTheFormsWords(error.message, this.game.rules));
  }

  /** Ask the server what the choices come to. Only the answer to the latest asking is shown. */
  async check() {
    const number = ++this.#asked;
    const answer = await this.describe(this.choices).catch((error) => error);
    if (number !== this.#asked) return;
    const refused = answer instanceof Error;
    fill(this.#described, paragraphs(refused ? ["These choices make no game."] : answer, { class: "faint" }));
    if (refused) this.refuse(answer);
    else this.complain();
  }

  get #kept() {
    return this.picks.kept ?? this.game.kept[0];
  }

  get #decks() {
    return this.picks.ownDeck ? [...this.game.decks, OWN_DECK] : this.game.decks;
  }

  get #deck() {
    const { deck, ownDeck, ranks = "" } = this.picks;
    const few = ranks.split(/[\s,]+/).filter(Boolean);
    if (few.length > 0) return { ranks: few };
    if (deck === OWN_DECK) return ownDeck;
    return this.#decks.indexOf(deck) > 0 ? deck : null;
  }

  /** The game's house rules for which something has been picked that it takes, and that is not its own way. */
  get #rulesInForce() {
    return this.game.rules.filter(({ key, usual, choices }) => {
      const value = this.picks.rules[key];
      return value && value !== usual && (choices.length === 0 || choices.includes(value));
    });
  }

  /** A control that shows `value`, and gives what is then put in it to `pick`. */
  #bound(control, value, pick) {
    control.value = value;
    // The notes follow each key. Were they to wait for the field to be left, they would move under the next tap.
    control.addEventListener("input", () => {
      pick(control.value.trim());
      this.#drawNotes();
    });
    control.addEventListener("change", () => this.check());
    return control;
  }

  #drawMain() {
    const { picks } = this;
    const titles = menu(this.games.map(({ name, title }) => [name, title]));
    const game = this.#bound(titles, this.game.name, (name) => {
      picks.game = name;
      this.#drawForTheGame();
    });
    const chips = element("input", { type: "number", min: 0, inputmode: "numeric", placeholder: "No chips" });
    const stake = this.#bound(chips, picks.rules[STAKE] ?? "", (typed) =>
      Object.assign(picks.rules, { [STAKE]: typed }),
    );
    const notes = this.#notes;
    fill(this.main, field("Game", game), notes.game, field("Stake", stake), notes.stake, this.#keeping, notes.changes);
  }

  #drawForTheGame() {
    const { picks, game } = this;
    const pick = (key) => (value) => Object.assign(picks, { [key]: value });
    const ways = menu(game.kept.map((way) => [way, KEPT[way][0]]));
    const keeping = field("I will enter", this.#bound(ways, this.#kept, pick("kept")));
    fill(this.#keeping, !this.dealt && [keeping, this.#notes.kept]);

    const decks = menu(this.#decks.map((name) => [name, words(name)]));
    const deck = this.#bound(decks, this.#decks.includes(picks.deck) ? picks.deck : game.decks[0], pick("deck"));
    const some = element("input", { placeholder: "All, or such as A K Q" });
    const ranks = this.#bound(some, picks.ranks ?? "", pick("ranks"));
    const rules = game.rules.filter(({ key }) => key !== STAKE).map((rule) => this.#houseRule(rule));
    fill(this.#more, field("Deck", deck), field("Only these ranks", ranks), rules);
  }

  #houseRule(rule) {
    const { key, label, usual, choices } = rule;
    const option = (choice) =>
      choice === usual ? ["", `${valueLabel(rule, choice)} (usual)`] : [choice, valueLabel(rule, choice)];
    const control =
      choices.length > 0
        ? menu(choices.map(option))
        : element("input", { placeholder: usual || "Not set", autocapitalize: "none" });
    const value = this.#rulesInForce.includes(rule) ? this.picks.rules[key] : "";
    return field(
      label,
      this.#bound(control, value, (chosen) => Object.assign(this.picks.rules, { [key]: chosen })),
    );
  }

  /** What is folded away is named here, so that nothing comes along from another game unseen. */
  #drawNotes() {
    const { game, picks } = this;
    const deck = this.#deck;
    const changes = this.#rulesInForce
      .filter(({ key }) => key !== STAKE)
      .map((rule) => `${rule.label}: ${valueLabel(rule, picks.rules[rule.key])}.`);
    if (deck) changes.unshift(deck.ranks ? `Only these ranks: ${picks.ranks}.` : `Deck: ${words(picks.deck)}.`);
    const notes = this.#notes;
    const besides = game.has_chips && " This game also moves chips by its own rules.";
    fill(notes.game, `${game.summary}.`);
    fill(notes.stake, "Each player puts in so many chips, and the winner takes them.", besides);
    fill(notes.kept, KEPT[this.#kept][1]);
    const changed = element("p", { class: "changes" }, element("b", {}, "Changed: "), changes.join(" "));
    fill(notes.changes, changes.length > 0 && changed);
  }
}
