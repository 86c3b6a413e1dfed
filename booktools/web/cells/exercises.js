import { element } from "../dom.js";
import { contentsLinks } from "../layout/theme.js";
import { say } from "../words.js";
import { mark } from "./marks.js";
import { PAGE } from "./page.js";
import { work } from "./work.js";

/** @param {string} outcome as `mark` gives it */
function remarkOn(outcome) {
  /** @type {Record<string, string>} */
  const remarks = {
    right: `✓ ${say("correct")}`,
    blank: say("not attempted yet"),
    unread: say("write a number, such as 1.75 or 7/4"),
    rough: `✗ ${say("Too roughly rounded. Give more digits.")}`,
    wrong: `✗ ${say("Not right yet. See the hint.")}`,
  };
  return remarks[outcome] ?? `✗ ${outcome}`;
}

/** @param {ExerciseData} exercise */
function answerForm({ number, questions }) {
  const rows = questions.map((question) => {
    const input = element("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    const verdict = element("span", { role: "status", class: "lb-status" });
    const key = `answer/${number}/${question.key}`;
    const refresh = () => {
      if (input.value === (work.get(key) ?? "")) return;
      input.value = work.get(key) ?? "";
      verdict.textContent = "";
    };
    input.addEventListener("input", () => {
      verdict.textContent = "";
      work.set({ [key]: input.value || null });
    });
    work.addEventListener("change", refresh);
    refresh();
    return { ...question, input, verdict };
  });
  const lines = rows.flatMap(({ label, input, verdict }) => [element("label", {}, element("span", {}, label), input), verdict]);
  const form = element("form", { class: "lb-answers" }, ...lines, element("button", { class: "lb-button" }, say("Check")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const marks = rows.map(({ input, verdict, ...question }) => {
      const outcome = mark(question, input.value);
      verdict.textContent = remarkOn(outcome);
      return verdict.classList.toggle("lb-right", outcome === "right");
    });
    if (marks.every(Boolean)) work.set({ [`done/${number}`]: true });
  });
  return form;
}

/**
 * Give an exercise its answer boxes and its tick, which a passed check sets too.
 * @param {ExerciseData} exercise
 */
export function addExercise(exercise) {
  const block = document.getElementById(`exercise-${exercise.number.replaceAll(".", "-")}`);
  if (exercise.questions.length) {
    const analysis = document.querySelector(`.tag_cell-${exercise.cell}`);
    if (analysis) analysis.after(answerForm(exercise));
    else block?.querySelector("details")?.before(answerForm(exercise));
  }
  const key = `done/${exercise.number}`;
  const tick = element("input", { type: "checkbox", "aria-label": say("Exercise {} is done", exercise.number) });
  const refresh = () => block?.classList.toggle("lb-done", (tick.checked = Boolean(work.get(key))));
  tick.addEventListener("change", () => work.set({ [key]: tick.checked || null }));
  work.addEventListener("change", refresh);
  refresh();
  block?.append(element("label", { class: "lb-tick" }, tick, say("Done")));
}

/** In the contents, count the exercises of each section that are done. */
export function showProgress() {
  for (const link of contentsLinks()) {
    const page = link.pathname.replace(/^.*\/|\.html$/g, "");
    const numbers = PAGE.book[page] ?? [];
    const done = numbers.filter((number) => work.get(`done/${number}`)).length;
    const label = say("{} of {} exercises done", done, numbers.length);
    link.querySelector(".lb-progress")?.remove();
    if (done) link.append(element("span", { class: "lb-progress", role: "img", "aria-label": label, title: label, style: `--lb-done: ${(100 * done) / numbers.length}%` }, `${done}/${numbers.length}`));
  }
}
