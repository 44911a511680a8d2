/** The bets of the document that are written line by line. The fields of each share a prefix. */
import { state } from "../app/state.js";
import { enter, erase, erasePays, fieldsUnder, reprices, setup } from "./document.js";

/** @import { Fields } from "../app/state.js" */
/**
 * @typedef {object} Bet
 * @property {string} name as the engine spells it
 * @property {string} title
 * @property {Fields} fields of its form, such as "bet-title", "when-0" and "meter-now-1"
 * @property {string} place its prefix in the document, such as "written.0", if it is there
 * @property {boolean} typed whether `fields` are the document's own, and not the engine's reading
 */

export const LINE_PARTS = ["when", "pays", "line", "envy"];
export const METER_PARTS = ["meter-name", "meter-now", "meter-reset", "meter-share"];

/** @param {Fields} fields */
export const titleOf = (fields) =>
  fields["bet-title"] || fields["bet-name"] || "A bet with no name";

/** @returns {Bet[]} */
export function writtenBets() {
  const numbers = Object.keys(fieldsUnder("written.")).map((name) => name.split(".")[0]);
  return [...new Set(numbers)].sort().map((number) => {
    const place = `written.${number}`;
    const fields = fieldsUnder(`${place}.`);
    const name = setup()?.written[place] ?? "";
    const repriced = Object.keys(state.typed).some((field) => reprices(field, name));
    return { name, title: titleOf(fields), fields, place, typed: !repriced };
  });
}

/** The table's bets, and then the written ones. @returns {Bet[]} */
export function allBets() {
  const written = writtenBets();
  const offered = (setup()?.offered ?? []).flatMap((fields) => {
    const name = fields["bet-name"];
    const { place = "", typed = false } = written.find((bet) => bet.name === name) ?? {};
    return typed ? [] : { name, title: titleOf(fields), fields, place, typed };
  });
  return [...offered, ...written.filter((bet) => bet.typed)];
}

/** @param {Fields} fields @param {string} [place] @returns {string} where it was put */
export function writeBet(fields, place) {
  let number = 0;
  while (writtenBets().some((bet) => bet.place === `written.${number}`)) number++;
  const chosen = place || `written.${number}`;
  erase(chosen);
  for (const [part, text] of Object.entries(fields)) enter(`${chosen}.${part}`, text);
  return chosen;
}

/**
 * Change a bet's form. From now on its lines say all of it, so the fields that had a say go.
 * @type {(bet: Bet, fields: Fields) => string}
 */
export function rewrite(bet, fields) {
  if (bet.typed) return writeBet(fields, bet.place);
  erasePays(bet.name);
  for (const meter of rowsOf(bet.fields, METER_PARTS)) {
    erase(`meter.${meter["meter-name"]}`, `today.${meter["meter-name"]}`);
  }
  const replaces = bet.place ? state.typed[`${bet.place}.replaces`] : bet.name;
  return writeBet({ ...fields, replaces: replaces ?? "" }, bet.place);
}

/** A form's lines or its meters. @type {(fields: Fields, parts: string[]) => Fields[]} */
export function rowsOf(fields, parts) {
  const rows = [];
  for (let at = 0; `${parts[0]}-${at}` in fields; at++) {
    rows.push(Object.fromEntries(parts.map((part) => [part, fields[`${part}-${at}`] ?? ""])));
  }
  return rows;
}

/** @type {(fields: Fields, parts: string[], rows: Fields[]) => Fields} */
export function withRows(fields, parts, rows) {
  const others = Object.entries(fields).filter(
    ([name]) => !parts.includes(name.replace(/-\d+$/, "")),
  );
  const numbered = rows.flatMap((row, at) =>
    parts.map((part) => [`${part}-${at}`, row[part] ?? ""]),
  );
  return Object.fromEntries([...others, ...numbered]);
}

/**
 * Links made by version 1 hold a bet as JSON, under `draft`. A link may hold anything.
 * @param {string} json
 * @returns {string} where it was put
 */
export function writeLinkedDraft(json) {
  try {
    const { name, title, stake, fixed, lines, meters = [] } = JSON.parse(json);
    const head = { "bet-name": name, "bet-title": title, "bet-stake": stake, "bet-fixed": fixed };
    /** @type {Record<string, unknown>} */
    const fields = { ...head, replaces: name };
    for (const [at, line] of lines.entries()) {
      for (const part of LINE_PARTS)
        fields[`${part}-${at}`] = line[part === "line" ? "name" : part];
    }
    for (const [at, meter] of meters.entries()) {
      for (const part of METER_PARTS) fields[`${part}-${at}`] = meter[part.replace("meter-", "")];
    }
    const texts = Object.entries(fields).map(([part, text]) => [part, String(text ?? "")]);
    return writeBet(Object.fromEntries(texts));
  } catch {
    return "";
  }
}
