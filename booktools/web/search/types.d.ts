type Passage = [number: string, text: string];

/** A place in the book that a search can find. booktools/site/search.py writes these. */
interface Hit {
  kind: "term" | "block" | "heading" | "figure" | "api";
  title: string;
  names: string[];
  page: string;
  anchor: string;
  passages: Passage[];
  entry: string;
}

/** A hit, with the patterns that found it and the passage to show. If named, it opens at its top. */
interface Found {
  hit: Hit;
  words: RegExp[];
  passage: Passage | undefined;
  named: boolean;
  score: number;
}

interface SearchIndex {
  folder: string;
  pages: Record<string, string>;
  kinds: Record<string, string>;
  greek: Record<string, string>;
  hits: Hit[];
}

/** From search-index.js, which only the search page loads. */
declare const SEARCH_INDEX: SearchIndex;
