// What booktools/python/plots records. Sizes are in points, as in matplotlib, and null is a gap.
type Column = (number | null)[];
interface Caption { text: string; size: number; weight?: string | null }
interface ColourScale { stops: string[]; limits: number[] }
interface Mark {
  kind: "line" | "dot" | "rect" | "area" | "link" | "rule" | "text" | "arrow" | "image";
  x: Column; y: Column; x2: Column; y2: Column;
  fill?: string | string[]; stroke?: string | string[]; width: number; dashes?: number[] | null; alpha: number;
  /** Colours from numbers: one for each point or pixel, or a contour's level. */
  scale?: ColourScale; values?: Column; level?: number;
  marker: string; size: number | number[];
  text: string; ha: "left" | "center" | "right"; va: "top" | "center" | "bottom" | "baseline"; rotation: number; offset?: number[]; head: boolean;
  /** Of an image, whose rows run upwards: left, right, bottom, top. */
  box: number[]; columns: number;
}
interface Side {
  limits: number[]; isLog?: boolean; label?: Caption; grid?: Mark | null;
  ticks?: number[] | null; labels?: string[] | null; rotation?: number; size?: number;
}
interface Legend { entries: { text: string; marks: Mark[] }[]; title: string; size: number; isMoved: boolean }
interface Panel {
  x: Side; y: Side; marks: Mark[]; place: number; title?: Caption; legend?: Legend; colorbar?: { scale: ColourScale; label: Caption };
  isSquare?: boolean; isBare?: boolean; isThinned?: boolean;
}
interface Scene {
  /** Width and height in inches, and rows and columns. */
  size: number[]; shape: number[];
  title?: Caption; description?: string;
  controls: { label: string; texts: string[]; start: number }[];
  /** One for each setting, the last control running fastest. */
  frames: { panels: Panel[]; readout: string[][] }[];
}
declare const linbookPlots: typeof import("./layout.js");
