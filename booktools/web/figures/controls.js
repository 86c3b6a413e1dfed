import { spoken } from "./hooks.js";

/** A figure's slider or choice. */
export class FigureControl {
  /** @param {Element} figure */
  static allOf(figure) {
    return [...figure.querySelectorAll("[type=range], [role=radiogroup]")].map((box) => new FigureControl(box));
  }

  /** @param {Element} box */
  constructor(box) {
    this.box = box;
    this.slider = box instanceof HTMLInputElement ? box : null;
    this.options = [...box.querySelectorAll("input")];
  }

  /** There may be none, as when the reader has changed the playground's points. */
  get chosen() {
    return this.options.find((option) => option.checked);
  }

  /** Such as "λ: 8.3", or empty. */
  get setting() {
    const label = this.chosen?.parentElement;
    const value = this.slider?.getAttribute("aria-valuetext") ?? (label && spoken(label));
    return value ? `${this.box.getAttribute("aria-label")}: ${value}` : "";
  }

  focus() {
    (this.slider ?? this.chosen ?? this.options[0]).focus();
  }

  /** @param {number} stops */
  move(stops) {
    if (this.slider) {
      this.slider.valueAsNumber += stops;
      this.slider.dispatchEvent(new Event("input", { bubbles: true }));
    } else this.options[this.chosen ? this.options.indexOf(this.chosen) + stops : 0]?.click();
  }
}
