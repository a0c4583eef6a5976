/** Reads a roll formula into a flat list of terms and operators. */

import { raise } from "../../doubt.js";
import { CONFIG } from "../config.js";
import { DiceTerm } from "./dice.js";
import { FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm, PoolTerm, rollOf, StringTerm } from "./terms.js";

/** @import { RollTerm } from "./terms.js" */

const WORD_CHARACTER = String.raw`[^\s(){}[\]+\-*/%,]`;
const OPERATOR = /\s*([-+*/%])/y;
const SIGNS = /[-+\s]*/y;
const NUMBER = new RegExp(String.raw`(\d+(?:\.\d+)?|\.\d+)(?!${WORD_CHARACTER})`, "y");
const DICE = /(\d+(?:\.\d+)?)?d(\d+|[a-z](?![a-z]{3})|(?=\())/iy;
const FUNCTION = /([a-z_$][\w$]*)(?=\()/iy;
const REFERENCE = /@[\w.-]+/y;
const WORD = new RegExp(`${WORD_CHARACTER}+`, "y");
const FLAVOR = /\s*\[([^[\]]*)]/y;

/**
 * @param {string} formula With its data already filled in.
 * @returns {RollTerm[]}
 */
export function parse(formula) {
  return formula.trim() ? new Parser(formula.trim()).expression() : [];
}

class Parser {
  position = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  expression() {
    const terms = [this.signedTerm()];
    for (let match; (match = this.take(OPERATOR));) {
      if ("+-".includes(match[1])) {
        const isMinus = (match[1] === "-") !== this.takeSigns();
        terms.push(new OperatorTerm({ operator: isMinus ? "-" : "+" }), this.flavoredTerm());
      } else {
        terms.push(new OperatorTerm({ operator: match[1] }), this.signedTerm());
      }
    }
    if (this.position < this.text.length) throw this.error();
    return terms;
  }

  /** Takes a run of signs, and says whether they come to a minus. */
  takeSigns() {
    const minuses = this.take(SIGNS)?.[0].match(/-/g) ?? [];
    return minuses.length % 2 === 1;
  }

  /** @returns {RollTerm} */
  signedTerm() {
    const isNegative = this.takeSigns();
    const term = this.flavoredTerm();
    if (!isNegative) return term;
    if (term instanceof NumericTerm) return Object.assign(term, { number: -term.number });
    return new ParentheticalTerm({ term: `${term.formula} * -1` });
  }

  flavoredTerm() {
    const term = this.term();
    const flavor = this.take(FLAVOR);
    if (flavor) term.options.flavor = flavor[1];
    return term;
  }

  /** @returns {RollTerm} */
  term() {
    if (this.isAt("(")) {
      const inside = this.bracketed().join(",");
      return this.dice(inside) ?? new ParentheticalTerm({ term: inside });
    }
    if (this.isAt("{")) return new PoolTerm({ terms: this.bracketed(), modifiers: this.modifiers() });
    return this.dice() ?? this.call() ?? this.word();
  }

  /** @param {string} [count] A formula that stood before the `d`. */
  dice(count) {
    const start = this.position;
    const [, digits, sides] = this.take(DICE) ?? [];
    const type = CONFIG.Dice.terms[/^\d*$/.test(sides) ? "d" : sides?.toLowerCase()];
    if (!type) {
      this.position = start;
      return undefined;
    }
    const number = count ? rollOf(count) : Number(digits ?? 1);
    const faces = sides ? Number(sides) || undefined : rollOf(this.bracketed().join(","));
    return new type({ number, faces: sides === "0" ? 0 : faces, modifiers: this.modifiers(), options: {} });
  }

  call() {
    const name = this.take(FUNCTION);
    if (!name) return undefined;
    const call = new FunctionTerm({ fn: name[1], terms: this.bracketed().filter(Boolean) });
    return this.dice(call.formula) ?? call;
  }

  word() {
    const number = this.take(NUMBER);
    if (number) return new NumericTerm({ number: number[1] });
    const word = this.take(REFERENCE) ?? this.take(WORD);
    if (!word) throw this.error();
    return new StringTerm({ term: word[0] });
  }

  modifiers() {
    return this.take(WORD)?.[0].match(DiceTerm.MODIFIER_REGEXP) ?? [];
  }

  /** Takes a pair of brackets, and gives the texts between its commas. */
  bracketed() {
    const parts = [""];
    let depth = 0;
    while (++this.position < this.text.length) {
      const character = this.text[this.position];
      if ("({[".includes(character)) depth++;
      if (")}]".includes(character) && --depth < 0) {
        this.position++;
        return parts.map((part) => part.trim());
      }
      if (character === "," && depth === 0) parts.push("");
      else parts[parts.length - 1] += character;
    }
    throw this.error();
  }

  /** @param {string} character */
  isAt(character) {
    return this.text[this.position] === character;
  }

  /** @param {RegExp} pattern */
  take(pattern) {
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.text);
    if (match) this.position = pattern.lastIndex;
    return match;
  }

  /** Systems often catch this error and go on with 0. Foundry's grammar might have read the formula. */
  error() {
    raise({ reason: `it has the formula ${this.text}, which cannot be read` });
    return new SyntaxError(`${this.text} is not a roll formula`);
  }
}
