/* global PAGE, button, download, element, say, work */
/* exported downloadNotebook, notebookOffer */

/** Save this page's notebook, with the reader's code and answers in it. */
function downloadNotebook() {
  const notebook = structuredClone(PAGE.notebook);
  for (const cell of notebook?.cells ?? []) {
    let source = work.get(`code/${cell.id}`)?.text ?? cell.source;
    const exercise = PAGE.exercises.find((each) => each.cell === cell.id);
    for (const { key } of exercise?.questions ?? []) {
      const answer = JSON.stringify(work.get(`answer/${exercise?.number}/${key}`) ?? "");
      source = source.replace(new RegExp(`\\b${key}=""`), () => `${key}=${answer}`);
    }
    if (source !== cell.source) Object.assign(cell, { source, outputs: [], execution_count: null });
  }
  download(`${PAGE.name}.ipynb`, notebook);
}

/** @param {string} reason why the page is not enough */
function notebookOffer(reason) {
  return element("p", { class: "lb-offer" }, reason, " ", button(say("Download notebook"), downloadNotebook));
}
