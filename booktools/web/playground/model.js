// Softmax regression in the plane, as pure functions.

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(row: number[], place: Point) => number} */
export const score = ([w1, w2, b], [x1, x2]) => w1 * x1 + w2 * x2 + b;

/**
 * The logarithms of the probabilities, shifted by the largest score so that none overflows.
 * @param {Weights} weights
 * @param {Point} place
 */
function logProbabilities(weights, place) {
  const scores = weights.map((row) => score(row, place));
  const largest = Math.max(...scores);
  const logSum = Math.log(sum(scores.map((z) => Math.exp(z - largest))));
  return scores.map((z) => z - largest - logSum);
}

/**
 * @param {Weights} weights
 * @param {Point} place
 */
export const probabilities = (weights, place) => logProbabilities(weights, place).map(Math.exp);

/**
 * @param {Weights} weights
 * @param {Point} place
 */
export function predict(weights, place) {
  const scores = weights.map((row) => score(row, place));
  return scores.indexOf(Math.max(...scores));
}

/**
 * The mean loss plus (λ/2)‖W‖², the biases unpenalised; null without points.
 * @param {Weights} weights
 * @param {Point[]} points
 * @param {number} lam
 */
export function objective(weights, points, lam) {
  if (points.length === 0) return null;
  const losses = points.map((point) => -logProbabilities(weights, point)[point[2]]);
  return sum(losses) / points.length + (lam / 2) * sum(weights.map(([a, b]) => a * a + b * b));
}

/**
 * The weights after one step of gradient descent on the objective.
 * @param {Weights} weights
 * @param {Point[]} points
 * @param {number} rate
 * @param {number} lam
 */
export function descend(weights, points, rate, lam) {
  const P = points.map((point) => probabilities(weights, point));
  return weights.map(([w1, w2, b], k) => {
    const shortfalls = points.map(([, , y], i) => (y === k ? 1 : 0) - P[i][k]);
    /** @param {(x: Point) => number} feature */
    const pull = (feature) => sum(points.map((x, i) => shortfalls[i] * feature(x))) / points.length;
    return [
      w1 + rate * (pull((x) => x[0]) - lam * w1),
      w2 + rate * (pull((x) => x[1]) - lam * w2),
      b + rate * pull(() => 1),
    ];
  });
}
