/** What the two ways of reaching the engine, HTTP and the static site's worker, have in common. */
export type Progress = { task: string; share: number | null };
/** How a request is stopped, and who hears of its progress. */
export type Turn = { signal: AbortSignal; onProgress: (progress: Progress) => void };
export type Call = Turn & { method: string; path: string; body?: string | Blob };
