interface Window {
  /** Written by booktools/site/previews.py: the markup of each statement, by anchor. */
  linbookStatements?: Record<string, string>;
}
