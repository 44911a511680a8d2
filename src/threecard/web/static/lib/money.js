/** Cents as credits, for showing. The server reads whatever people type. */

/**
 * @param {number} cents
 * @param {{ sign?: boolean }} [options]
 */
export function credits(cents, { sign = false } = {}) {
  const decimals = cents % 100 ? 2 : 0;
  const size = (Math.abs(cents) / 100).toLocaleString("en-US", { minimumFractionDigits: decimals });
  if (cents < 0) return `−${size}`;
  return sign && cents ? `+${size}` : size;
}

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
