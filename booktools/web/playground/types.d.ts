/** [x1, x2], or with its class [x1, x2, k]. */
type Point = number[];
/** One row [w1, w2, b] for each class. */
type Weights = number[][];

/** What linbook/playground/markup.py puts in a playground. */
interface Scene {
  start: Weights;
  presets: Record<string, Point[]>;
  sliders: Record<"rate" | "lam", { values: number[]; texts: string[] }>;
  words: Record<string, string>;
  reach: number;
  edge: number;
  rim: Point[];
  shapes: string[];
  curve: { steps: number; top: number; width: number; height: number };
}

interface PlaygroundState {
  preset: string;
  view: string;
  rate: number;
  lam: number;
  points: Point[];
  weights: Weights;
  steps: number;
  losses: number[];
  diverged: boolean;
  warnUntil: number;
}

type PlaygroundForm = HTMLFormElement & {
  elements: Record<"preset" | "view" | "tool", RadioNodeList> & Record<"rate" | "lam" | "run" | "step" | "restart", HTMLInputElement>;
};
