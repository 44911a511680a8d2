/** The table page. The server decides everything; this shows its state and sends the player's choices. */
import { showHtml } from "../lib/charts.js";
import { byId, put } from "../lib/dom.js";
import { credits } from "../lib/money.js";
import { ask, Refusal, reason } from "../lib/server.js";
import { linked, setAddress, share, sharedFields } from "../lib/shared.js";
import { actionButtons, keyButton, listenForKeys } from "./actions.js";
import { drawHands, drawSeats, printRules } from "./felt.js";
import { announcement, drawResult, drawTotals } from "./result.js";
import { wireSettings } from "./settings.js";
import { readCents, Spots } from "./spots.js";

/** @typedef {import("../lib/types.js").TableState} TableState */

const COACH_OFF = "threecard.coach-off";
const coach = /** @type {HTMLInputElement} */ (byId("coach"));
const spots = new Spots(betsChanged, refuse);
/** @type {TableState} */
let table = await ask("/api/v1/table");
let seat = 1;
let busy = false;
let charted = "";

/** @param {unknown} [error] */
function refuse(error) {
  byId("refusal").textContent = error ? reason(error) : "";
}

function betsChanged() {
  refuse();
  draw();
}

function draw() {
  const deciding = Boolean(table.round?.to_act);
  drawHands(table, seat);
  spots.draw(table, seat);
  drawSeats(table, seat, (number) => spots.stakes(number), chooseSeat);
  drawResult(table, seat, coach.checked);
  drawTotals(table.seats[seat - 1]);
  byId("betting").hidden = deciding;
  byId("deciding").hidden = !deciding;
  byId("copy").hidden = table.seats.length < 2;
  const stakes = Object.entries(spots.stakes(seat)).map(([bet, cents]) => [bet, cents ? credits(cents) : ""]);
  if (byId("offer").hidden) share({ rules: table.rules.line, ante: "", ...Object.fromEntries(stakes) });
  drawBankroll();
}

async function drawBankroll() {
  const { rounds, net_cents } = table.seats[seat - 1];
  const key = String([seat, rounds, net_cents]);
  if (key === charted) return;
  charted = key;
  const reply = rounds ? await ask("/ui/bankroll-chart", { seat: String(seat) }).catch(() => null) : null;
  if (key === charted) showHtml(byId("bankroll"), reply?.html ?? "");
}

/**
 * Show a refusal, and fetch the table again if it has moved on.
 * @param {unknown} error
 */
async function recover(error) {
  refuse(error);
  if (error instanceof Refusal && error.status === 409) adopt(await ask("/api/v1/table"));
}

async function showHint() {
  const asked = table;
  try {
    const reply = await ask(`/ui/hint?number=${asked.round?.number}&seat=${asked.round?.to_act}`);
    if (table === asked && coach.checked) showHtml(byId("hint"), reply.html);
  } catch (error) {
    if (table === asked && !busy) await recover(error);
  }
}

function drawActions() {
  const hint = keyButton("Hint", "H", showHint);
  put(byId("deciding"), coach.checked && hint, ...actionButtons(table.rules.actions, decide, "gold"));
}

/** @param {number} number */
async function chooseSeat(number) {
  await spots.settled().catch(refuse);
  seat = number;
  draw();
}

/** @param {TableState} next */
function adopt(next, rebuild = next.rules.fingerprint !== table.rules.fingerprint) {
  const before = spots.stakes(seat);
  table = next;
  for (const { seat: number } of table.seats) {
    const dealt = table.round?.hands.find((hand) => hand.seat === number);
    if (table.round?.to_act)
      spots.bets[number] = number === table.banker ? (spots.bets[number] ?? before) : (dealt?.cents ?? {});
    else spots.bets[number] ??= before;
  }
  printRules(table.rules);
  if (rebuild) spots.build(table.rules);
  drawActions();
  const shown =
    table.round?.hands.map((hand) => hand.seat) ??
    table.seats.map((one) => one.seat).filter((number) => number !== table.banker);
  seat = Math.min(table.round?.to_act ?? (shown.includes(seat) ? seat : shown[0]), table.seats.length);
  showHtml(byId("hint"), "");
  draw();
}

/**
 * Send one move. A second press while it is under way does nothing.
 * @param {() => Promise<TableState>} request
 */
async function move(request) {
  if (busy) return;
  busy = true;
  try {
    adopt(await request());
    refuse();
    byId("announcer").textContent = announcement(table, coach.checked);
    byId(table.round?.to_act ? "deciding" : "deal").focus({ preventScroll: true });
    byId("dealer-cards").scrollIntoView({ block: "nearest" });
  } catch (error) {
    await recover(error);
  } finally {
    busy = false;
  }
}

function deal() {
  return move(async () => {
    await spots.settled();
    const playing = table.seats.filter((one) => one.seat !== table.banker);
    const bets = Object.fromEntries(playing.map((one) => [one.seat, spots.stakes(one.seat)]));
    return ask("/api/v1/table/deal", { round: table.next_round, bets, fingerprint: table.rules.fingerprint });
  });
}

/** @param {string} action */
function decide(action) {
  return move(() => ask("/api/v1/table/decision", { round: table.round?.number, seat: table.round?.to_act, action }));
}

/** Bets from the link or the last round; and, if the link brings other rules, an offer to play them. */
async function takeSharedFields() {
  const fields = await sharedFields(table);
  for (const hand of table.round?.hands ?? []) spots.bets[hand.seat] = hand.cents;
  if (linked.rules || !table.round) {
    const typed = table.rules.bets.map(async ({ name }) => [name, await readCents(fields[name] ?? "").catch(() => 0)]);
    spots.bets[seat] = Object.fromEntries(await Promise.all(typed));
  }
  for (const one of table.round?.banker ? [] : table.round ? table.seats : []) spots.bets[one.seat] ??= {};
  setAddress({});
  if (!linked.rules || linked.rules === table.rules.line) return;
  byId("offer").hidden = false;
  byId("offer").children[0].textContent = `You were looking at other rules: ${linked.rules}.`;
  byId("accept-offer").addEventListener("click", () =>
    ask("/api/v1/table", { rules: linked.rules }, { method: "PATCH" }).then(
      () => location.assign(`/play?${new URLSearchParams(linked)}`),
      refuse,
    ),
  );
  byId("decline-offer").addEventListener("click", () => {
    byId("offer").hidden = true;
    draw();
  });
}

byId("table").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!table.round?.to_act) deal();
});
byId("deal").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
byId("clear").addEventListener("click", (event) => event.detail > 1 || spots.clear());
byId("copy").addEventListener("click", async () => {
  await spots.settled().catch(refuse);
  for (const one of table.seats) spots.bets[one.seat] = spots.stakes(seat);
  draw();
});
coach.checked = !localStorage.getItem(COACH_OFF);
coach.addEventListener("change", () => {
  localStorage.setItem(COACH_OFF, coach.checked ? "" : "off");
  adopt(table);
});
wireSettings(
  () => table,
  (next) => {
    byId("offer").hidden = true;
    refuse();
    adopt(next);
  },
);
const narrow = matchMedia("(max-width: 1120px)"); // where the side panel is out of sight, below the table
const placeHint = () => byId(narrow.matches ? "refusal" : "result").after(byId("hint"));
narrow.addEventListener("change", placeHint);
placeHint();
listenForKeys();
seat = table.round?.hands[0].seat ?? 1;
await takeSharedFields();
adopt(table, true);
