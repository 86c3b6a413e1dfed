import { readJson } from "../dom.js";

/** @type {PageData} What Python says of this page; null outside the book's text, as on the search page. */
export const PAGE = readJson(document, "#lb-page");
