/** Requests to the engine: over HTTP in the installed app, and to a worker on the static site. */
import { ON_SITE, ROOT } from "../lib/place.js";

/** @import { Replies } from "./replies.js" */
/** @import { Call, Turn } from "./transport.js" */

const POLL_MS = 600;
const GATEWAY_ERRORS = [502, 503, 504];

/** The engine's reason for saying no, and the field that it concerns. */
export class Refusal extends Error {
  /**
   * @param {{error: string, field?: string, choices?: string[], understood?: Record<string, string>}} refused
   * @param {number} status 0 if the engine could not be reached
   */
  constructor({ error, field, choices, understood }, status) {
    super(error);
    this.status = status;
    this.field = field;
    this.choices = choices;
    this.understood = understood;
  }
}

/** @param {Call} call */
async function overHttp({ method, path, body, signal, onProgress }) {
  const key = String(Math.random());
  const ask = () => fetch(new URL(`ui/working?key=${key}`, ROOT)).then((reply) => reply.json());
  const poll = setInterval(() => ask().then(onProgress, () => {}), POLL_MS);
  const headers = new Headers({ "Work-Key": key });
  if (typeof body === "string") headers.set("Content-Type", "application/json");
  try {
    const reply = await fetch(new URL(path, ROOT), { method, body, headers, signal });
    // The engine refuses with a 503 too, but always in JSON.
    const isJson = reply.headers.get("Content-Type") === "application/json";
    if (!isJson && GATEWAY_ERRORS.includes(reply.status))
      throw new Error("a proxy could not reach it");
    // The body is read here, since the connection may drop half way through it.
    return new Response(await reply.blob(), reply);
  } catch {
    throw new Refusal(
      { error: "Cannot reach threecard. Is it still running? Nothing is lost." },
      0,
    );
  } finally {
    clearInterval(poll);
  }
}

const transport = ON_SITE
  ? import("../site/client.js").then((client) => client.toWorker)
  : overHttp;

/**
 * A browser will not read a file that was saved again after it was chosen. In a request, that
 * failure cannot be told from a lost connection.
 * @param {Blob} file
 */
async function requireReadable(file) {
  try {
    const reader = file.stream().getReader();
    await reader.read();
    await reader.cancel();
  } catch {
    throw new Refusal(
      { error: "That file has changed since it was chosen. Choose it again." },
      422,
    );
  }
}

/**
 * Makes one request, and throws a `Refusal` unless it succeeds.
 * @param {Turn} turn
 * @param {keyof Replies} route such as "POST ui/cost"
 * @param {object} [body] sent as JSON, unless it is a file
 * @param {Record<string, string>} [query] which also fills in the route's own names, such as `{kind}`
 */
export async function send(turn, route, body, query = {}) {
  const [method, pattern] = route.split(" ");
  const search = String(new URLSearchParams(query));
  const path = pattern.replace(/\{(\w+)\}/, (_, name) => query[name]) + (search && `?${search}`);
  if (body instanceof Blob) await requireReadable(body);
  const content = body instanceof Blob || body === undefined ? body : JSON.stringify(body);
  const reply = await (await transport)({ ...turn, method, path, body: content });
  if (reply.ok) return reply;
  const failed = {
    error: `threecard failed. ${ON_SITE ? "The browser's console" : "Its terminal"} shows why.`,
  };
  throw new Refusal(await reply.json().catch(() => failed), reply.status);
}
