/** The rules and stakes that the tabs share. They travel in the address, so a link reproduces a view. */
import { ask } from "./server.js";

/** @typedef {import("./types.js").TableState} TableState */
/** @typedef {Record<string, string>} Fields */

const KEY = "threecard.shared";

/** The fields in this page's address. */
export const linked = Object.fromEntries(new URLSearchParams(location.search));

/**
 * The address's fields if it names rules; else those last shared in this browser tab; else the table's.
 * @param {TableState} [table]
 * @returns {Promise<Fields>}
 */
export async function sharedFields(table) {
  if (linked.rules) return linked;
  const remembered = sessionStorage.getItem(KEY);
  if (remembered) return { ...JSON.parse(remembered), ...linked };
  const { rules } = table ?? /** @type {TableState} */ (await ask("/api/v1/table"));
  const main = rules.bets.filter((bet) => bet.main);
  const stakes = main.map((bet, at) => [bet.name, String((bet.min_cents * (at ? 1 : 2)) / 100)]);
  return {
    rules: rules.line,
    ...(main.some((bet) => bet.name in linked) ? {} : Object.fromEntries(stakes)),
    ...linked,
  };
}

/**
 * Hand rules and stakes on to the other tabs.
 * @param {Fields} fields
 */
export function share(fields) {
  const filled = Object.entries(fields).filter(([, value]) => value);
  sessionStorage.setItem(KEY, JSON.stringify(Object.fromEntries(filled)));
  for (const link of document.querySelectorAll("a[data-shares]")) {
    if (link instanceof HTMLAnchorElement) link.search = String(new URLSearchParams(filled));
  }
}

/** @param {Fields} fields */
export function setAddress(fields) {
  const query = String(new URLSearchParams(fields));
  history.replaceState(null, "", `${location.pathname}${query && `?${query}`}${location.hash}`);
}

/** The table's rules, with the shared stakes: for the pages beside the table. */
export async function tableFields() {
  /** @type {TableState} */
  const table = await ask("/api/v1/table");
  return { ante: "10", ...(await sharedFields(table)), rules: linked.rules ?? table.rules.line };
}
