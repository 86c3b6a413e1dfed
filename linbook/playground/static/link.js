// The playground's settings and points in an address, as docs/figures.md describes it.

/**
 * The stop nearest to the number in a link, or undefined if its text makes no sense.
 * @param {number[]} values
 * @param {string | null} text
 */
export function linkedStop(values, text) {
  const asked = text?.trim() ? Number(text.replace("−", "-")) : NaN;
  if (!Number.isFinite(asked)) return undefined;
  // Far beyond the last stop, rounding would make all distances equal.
  const wanted = Math.min(Math.max(asked, values[0]), values[values.length - 1]);
  const distances = values.map((value) => Math.abs(value - wanted));
  return distances.indexOf(Math.min(...distances));
}

/**
 * Each point is x₁_x₂_class, and a star stands between two. An address need escape neither sign.
 * @param {number[][]} points
 */
export function pointsText(points) {
  return points.map(([x1, x2, k]) => `${x1}_${x2}_${k + 1}`).join("*");
}

/**
 * The points in a link, or undefined if its text makes no sense.
 * @param {string | null} text
 * @param {number} reach how far the plane extends
 */
export function linkedPoints(text, reach) {
  if (text === null) return undefined;
  const points = text.split("*").filter(Boolean).map((point) => point.split("_").map(Number));
  const isValid = points.every(([x1, x2, k]) => Math.max(Math.abs(x1), Math.abs(x2)) <= reach && [1, 2, 3].includes(k));
  return isValid ? points.map(([x1, x2, k]) => [x1, x2, k - 1]) : undefined;
}
