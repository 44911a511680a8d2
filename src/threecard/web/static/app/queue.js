/**
 * The pages' one queue: a single request is under way at a time, so replies cannot cross.
 *
 * A question follows from the state. It is asked when its answer is missing, and dropped once it
 * is no longer wanted. It changes nothing, so one that cannot reach the engine is asked again.
 *
 * An action is something that a person did. Actions run in order, after the urgent questions and
 * before the rest.
 */
import { Refusal, send } from "./engine.js";
import { inputs, onUpdate, state, update } from "./state.js";

/** @import { Replies } from "./replies.js" */
/** @import { Fault, Fields } from "./state.js" */
/**
 * @typedef {object} Question
 * @property {string} name under which its answer is kept
 * @property {keyof Replies} route
 * @property {object} [body]
 * @property {Fields} [query]
 * @property {unknown} [about] anything else that, if it changes, calls for a new answer
 * @property {boolean} [urgent] what comes after depends on it
 * @property {boolean} [whole] it is short, and is never dropped half way
 * @property {boolean} [quiet] nobody is waiting for it, so it shows no progress
 * @property {(reply: any) => void} [take]
 * @property {(fault: Fault) => void} [refuse]
 *
 * @typedef {object} Engine what an action makes its requests with
 * @property {<R extends keyof Replies>(route: R, body?: object, query?: Fields) =>
 *   Promise<Replies[R]>} ask
 * @property {(route: keyof Replies, body?: object, query?: Fields) => Promise<Blob>} file
 *
 * @typedef {{place: string, task: (engine: Engine) => Promise<unknown>, stoppable: boolean}} Action
 * @typedef {{reply?: any, fault?: Fault, dropped?: boolean}} Outcome
 */

/** Progress is shown for work that takes longer than this. */
const PATIENCE_MS = 500;
const RETRY_MS = 700;
/** Asked only to learn when the engine is back. @type {Question} */
const PING = { name: "ping", route: "GET api/v1/rules", whole: true };
/** @type {() => Question[]} */
let wanted = () => [];
/** @type {Action[]} */
const actions = [];
/** @type {{abort: AbortController, question?: Question, key?: string} | null} */
let running = null;

/** @param {Question} question */
export const keyOf = ({ route, body, query, about }) => JSON.stringify([route, body, query, about]);

/** @param {Question} question */
export const isAnswered = (question) => state.answers[question.name]?.key === keyOf(question);

/** @param {() => Question[]} questions what the state calls for, the most pressing first */
export function startQueue(questions) {
  wanted = questions;
  onUpdate(() => queueMicrotask(advance));
}

/** The faults that the present questions met. */
export const faults = () =>
  wanted().flatMap((one) => (isAnswered(one) && state.answers[one.name].fault) || []);

export const isWaiting = () => state.acting.length > 0 || !wanted().every(isAnswered);

export function askAgain() {
  update(() => {
    for (const answer of Object.values(state.answers)) if (answer.fault) answer.key = "";
  });
}

/**
 * @param {string} place where its outcome is shown. A press does nothing while one is under way
 * @param {Action["task"]} task any text that it gives is shown
 */
export function act(place, task, { stoppable = false, repeatable = false } = {}) {
  if (!repeatable && state.acting.includes(place)) return;
  actions.push({ place, task, stoppable });
  update(() => {
    state.said = null;
    state.acting.push(place);
  });
}

/**
 * For a request that does no harm if it arrives twice.
 * @template T
 * @param {() => Promise<T>} request
 * @returns {Promise<T>}
 */
export async function withRetries(request, left = 2) {
  try {
    return await request();
  } catch (error) {
    if (!left || !(error instanceof Refusal) || error.status) throw error;
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
    return withRetries(request, left - 1);
  }
}

export const stopWork = () => running?.abort.abort("stopped");

async function advance() {
  const open = wanted().filter((question) => !isAnswered(question));
  if (running) {
    const { question, abort, key } = running;
    const needed = open.some((one) => keyOf(one) === key);
    const inTheWay = !question?.urgent && (actions.length > 0 || open.some((one) => one.urgent));
    if (question && !question.whole && (!needed || inTheWay)) abort.abort("dropped");
    return;
  }
  if (state.unreachable) open.push(PING);
  const question = open.find((one) => one.urgent) ?? (actions.length ? undefined : open[0]);
  const action = question ? undefined : actions.shift();
  if (!question && !action) return;
  // Typing may change the body while it is away, and the reply is for the body as it is now.
  const key = question && keyOf(question);
  running = { abort: new AbortController(), question, key };
  const outcome = await inTurn(running.abort.signal, question, action);
  if (!outcome.dropped) update(() => noteConnection(outcome.fault));
  if (question && outcome.fault?.unreachable)
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  running = null;
  update(() => {
    state.working = null;
    if (question && key && !outcome.fault?.unreachable) recordAnswer(question, key, outcome);
    if (action) recordAction(action, outcome);
  });
}

/** What is said of a lost connection lasts only as long as that does. @param {Fault} [fault] */
function noteConnection(fault) {
  if (state.unreachable && !fault?.unreachable) {
    // A move may have been made whose reply was lost.
    delete state.answers.table;
    if (state.said?.fault?.unreachable) {
      const text = state.said.place === "move" ? "" : "The connection is back. Try that again.";
      state.said = { ...state.said, fault: undefined, text };
    }
  }
  state.unreachable = fault?.unreachable ? `${fault.message} Trying again...` : "";
}

/**
 * @param {AbortSignal} signal
 * @param {Question | undefined} question
 * @param {Action | undefined} action
 * @returns {Promise<Outcome>}
 */
async function inTurn(signal, question, action) {
  const stoppable = action ? action.stoppable : !question?.urgent && !question?.whole;
  /** @type {{task: string, share: number | null}} */
  let progress = { task: "Counting", share: null };
  let overdue = false;
  const show = () => {
    if (!overdue || question?.quiet || running?.abort.signal !== signal) return;
    update(() => (state.working = { ...progress, stoppable }));
  };
  const timer = setTimeout(() => {
    overdue = true;
    show();
  }, PATIENCE_MS);
  const onProgress = (/** @type {typeof progress} */ news) => {
    progress = news;
    show();
  };
  /** @type {Engine} */
  const engine = {
    ask: async (...request) => (await send({ signal, onProgress }, ...request)).json(),
    file: async (...request) => (await send({ signal, onProgress }, ...request)).blob(),
  };
  try {
    if (question) return { reply: await engine.ask(question.route, question.body, question.query) };
    return { reply: await action?.task(engine) };
  } catch (error) {
    return failure(error, signal);
  } finally {
    clearTimeout(timer);
  }
}

/** @type {(error: unknown, signal: AbortSignal) => Outcome} */
function failure(error, signal) {
  if (signal.reason === "dropped") return { dropped: true };
  if (signal.aborted) return { fault: { message: "Stopped." } };
  if (error instanceof Refusal) {
    const { message, field, choices, status } = error;
    return { fault: { message, field, choices, unreachable: !status } };
  }
  reportError(error);
  return { fault: { message: `The page failed: ${error}` } };
}

/**
 * @param {Question} question
 * @param {string} key
 * @param {Outcome} outcome
 */
function recordAnswer(question, key, { reply, fault, dropped }) {
  if (dropped || !wanted().some((one) => keyOf(one) === key)) return;
  state.answers[question.name] = {
    key,
    reply: reply ?? state.answers[question.name]?.reply,
    fault,
  };
  if (fault) question.refuse?.(fault);
  else question.take?.(reply);
}

/**
 * @param {Action} action
 * @param {Outcome} outcome
 */
function recordAction({ place }, { reply, fault }) {
  state.acting.splice(state.acting.indexOf(place), 1);
  if (fault || typeof reply === "string")
    state.said = { place, about: inputs(), text: fault ? undefined : reply, fault };
}
