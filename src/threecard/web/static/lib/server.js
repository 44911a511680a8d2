/** Requests to our own server. */
import { byId } from "./dom.js";

const PATIENCE_MS = 700;
let waiting = 0;

/** The server's reason for saying no, and the field that it concerns. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server could not be reached
   * @param {string} [field]
   */
  constructor(message, status, field) {
    super(message);
    this.status = status;
    this.field = field;
  }
}

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Show what the engine is busy with, if `work` keeps the user waiting.
 * @template T
 * @param {Promise<T>} work
 */
async function patiently(work) {
  const box = byId("working");
  let notice = "";
  const poll = setInterval(async () => {
    const news = await fetch("/ui/working").then(
      (reply) => reply.json(),
      () => ({}),
    );
    if (!waiting) return;
    notice = news.notice ?? notice;
    const [text, bar] = box.children;
    text.textContent = news.task ?? (notice || "Counting");
    if (news.share) bar.setAttribute("value", news.share);
    else bar.removeAttribute("value");
    box.hidden = false;
  }, PATIENCE_MS);
  waiting += 1;
  try {
    return await work;
  } finally {
    clearInterval(poll);
    waiting -= 1;
    if (!waiting) box.hidden = true;
  }
}

/**
 * @param {string} path
 * @param {object} [body] sent as JSON, unless it is a file
 * @param {RequestInit} [options]
 */
export async function send(path, body, options = {}) {
  const json = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const content = body === undefined ? {} : { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const reply = await patiently(fetch(path, { ...content, ...options })).catch((error) => {
    throw options.signal?.aborted
      ? error
      : new Refusal("Cannot reach threecard. Is it still running? Nothing is lost.", 0);
  });
  if (reply.ok) return reply;
  const refused = await reply.json().catch(() => ({ error: "threecard failed. Its terminal shows why." }));
  throw new Refusal(refused.error, reply.status, refused.field);
}

/**
 * @param {string} path
 * @param {object} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export const ask = async (path, body, options) => (await send(path, body, options)).json();
