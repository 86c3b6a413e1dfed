// The reader's own points in an address.

/**
 * Each point is x₁_x₂_class, and a star stands between two. An address need escape neither sign.
 * @param {Point[]} points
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
