// The shapes that the weights make in the plane. Each is convex: a square cut by half-planes.
import { predict, probabilities, score } from "./model.js";

/**
 * The part of a convex polygon where a half-plane's score is at least 0.
 * @param {Point[]} polygon
 * @param {number[]} halfPlane
 */
function cut(polygon, halfPlane) {
  return polygon.flatMap((from, i) => {
    const to = polygon[(i + 1) % polygon.length];
    const [here, there] = [score(halfPlane, from), score(halfPlane, to)];
    const kept = here >= 0 ? [from] : [];
    if (here * there >= 0) return kept;
    return [...kept, from.map((x, j) => x + ((to[j] - x) * here) / (here - there))];
  });
}

/** @param {number} edge */
const square = (edge) => [[-edge, -edge], [edge, -edge], [edge, edge], [-edge, edge]];

/**
 * For each rival of class k, the half-plane where k scores at least as high.
 * @param {Weights} weights
 * @param {number} k
 */
const leads = (weights, k) =>
  weights.filter((_, j) => j !== k).map((rival) => rival.map((w, i) => weights[k][i] - w));

/** @type {(weights: Weights, k: number, edge: number) => Point[]} */
export const decisionRegion = (weights, k, edge) => leads(weights, k).reduce(cut, square(edge));

// Shares q from near 0 to near 1, closest together where the contours bend most.
const MIXTURES = Array.from({ length: 41 }, (_, i) => 1 / (1 + Math.exp(Math.sinh(0.15 * i - 3))));

/**
 * Where class k has at least this probability. With leads a and b over its rivals, its log odds
 * are the least over q of qa + (1 − q)b − entropy(q), so each q gives a tangent of the contour.
 * @param {Weights} weights
 * @param {number} k
 * @param {number} level
 * @param {number} edge
 */
export function likelyRegion(weights, k, level, edge) {
  const [a, b] = leads(weights, k);
  const tangents = MIXTURES.map((q) => {
    const [w1, w2, bias] = a.map((_, i) => q * a[i] + (1 - q) * b[i]);
    const entropy = -q * Math.log(q) - (1 - q) * Math.log(1 - q);
    return [w1, w2, bias - entropy - Math.log(level / (1 - level))];
  });
  return tangents.reduce(cut, square(edge));
}

/**
 * Of the places where class k is predicted, the one where it is likeliest, if there is any.
 * @param {Weights} weights
 * @param {number} k
 * @param {Point[]} places
 */
export function stronghold(weights, k, places) {
  const chance = (/** @type {Point} */ place) => probabilities(weights, place)[k];
  const won = places.filter((place) => predict(weights, place) === k);
  return won.sort((first, second) => chance(second) - chance(first))[0];
}

/**
 * The point nearest to a place, the latest of equals, if there is one within the radius.
 * @param {Point[]} points
 * @param {Point} place
 * @param {number} radius
 */
export function nearestPoint(points, [x1, x2], radius) {
  const distances = points.map((point) => Math.hypot(point[0] - x1, point[1] - x2));
  const least = Math.min(...distances);
  return least <= radius ? points[distances.lastIndexOf(least)] : undefined;
}
